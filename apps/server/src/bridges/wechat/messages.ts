// Turns a WeChat message into one in the bridge's own form, with what it quotes.

import { z } from 'zod';
import type { Incoming, Media } from '../transport.ts';

const FROM_A_BOT = 2;

const text = z.string().catch('');
const Stored = z.object({ encrypt_query_param: text, aes_key: text, full_url: text });
const Content = z.object({
  text_item: z.object({ text }).nullish(),
  voice_item: z.object({ text }).nullish(),
  image_item: z.object({ media: Stored, aeskey: text }).nullish(),
  file_item: z.object({ media: Stored, file_name: text }).nullish(),
});
type Content = z.infer<typeof Content>;

const Item = Content.extend({
  ref_msg: z.object({ title: text, svr_id: text, message_item: Content.catch({}) }).nullish(),
});

/** What a quotation needs of the message that it names. */
export type Quotable = Pick<Incoming, 'text' | 'media'>;

const NOT_AT_HAND = '[An earlier message, which is no longer at hand]';

const Message = z.object({
  message_id: text,
  seq: z.number().catch(0),
  create_time_ms: z.number().catch(0),
  from_user_id: z.string().min(1),
  group_id: text,
  message_type: z.number().catch(1),
  context_token: text,
  item_list: z.array(Item.catch({})).catch([]),
});

function wordsOf({ text_item, voice_item }: Content): string {
  return text_item?.text || voice_item?.text || '';
}

function mediaOf({ image_item: image, file_item: file }: Content): Media[] {
  if (file) return [{ name: file.file_name || 'file', isImage: false, locator: file.media }];
  if (!image) return [];
  const aes_key = image.aeskey ? Buffer.from(image.aeskey).toString('base64') : image.media.aes_key;
  return [{ name: 'photo', isImage: true, locator: { ...image.media, aes_key } }];
}

function canBeFetched({ locator }: Media): boolean {
  return Boolean(locator.encrypt_query_param || locator.full_url);
}

/** Nothing for what no person wrote in a direct chat. Newer phones send only the id of a quoted message. */
export function readWechatMessage(value: unknown, earlier: Map<string, Quotable>): Incoming[] {
  const message = Message.safeParse(value).data;
  if (!message || message.group_id) return [];
  const { from_user_id: senderId, item_list: items } = message;
  if (message.message_type === FROM_A_BOT || senderId.endsWith('@im.bot')) return [];
  const quoted = items.find((item) => item.ref_msg)?.ref_msg;
  const named = earlier.get(quoted?.svr_id ?? '');
  const quotedMedia = named?.media ?? (quoted ? mediaOf(quoted.message_item).filter(canBeFetched) : []);
  const quote = quoted && (named?.text || wordsOf(quoted.message_item) || quoted.title);
  return [
    {
      id: message.message_id || `${senderId} ${message.seq} ${message.create_time_ms}`,
      senderId,
      replyTo: message.context_token,
      text: items.map(wordsOf).filter(Boolean).join('\n'),
      quote: quote || (quoted && quotedMedia.length === 0 ? NOT_AT_HAND : undefined),
      // Quoting a picture is how WeChat's users put words to it.
      media: [...quotedMedia, ...items.flatMap(mediaOf)],
    },
  ];
}
