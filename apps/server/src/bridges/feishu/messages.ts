// Turns a Feishu event into a message in the bridge's own form.

import { parseJson } from '@kohana/core';
import { z } from 'zod';
import type { Incoming, Media } from '../transport.ts';

const text = z.string().catch('');

const Event = z.object({
  sender: z.object({ sender_id: z.object({ open_id: z.string().min(1) }), sender_type: z.literal('user') }),
  message: z.object({
    message_id: z.string().min(1),
    chat_id: z.string().min(1),
    chat_type: z.literal('p2p'),
    message_type: text,
    content: text,
    mentions: z.array(z.object({ key: z.string().min(1), name: text })).catch([]),
  }),
});

const Element = z.object({
  tag: text,
  text,
  href: text,
  user_name: text,
  language: text,
  image_key: text,
  emoji_type: text,
});
type Element = z.infer<typeof Element>;

const Post = z.object({ title: text, content: z.array(z.array(Element)) });
/** Rich text comes bare, or under the name of a language. */
const RichText = z.union([Post, z.record(z.string(), Post).transform((posts) => Object.values(posts)[0])]);
const Plain = z.object({ text, image_key: text, file_key: text, file_name: text });

function wordsOf({ tag, text, href, user_name, language, emoji_type }: Element): string {
  if (tag === 'a') return text && text !== href ? `[${text}](${href})` : href;
  if (tag === 'at') return `@${user_name}`;
  if (tag === 'code_block') return `\`\`\`${language.toLowerCase()}\n${text.trimEnd()}\n\`\`\``;
  if (tag === 'emotion') return `[${emoji_type}]`;
  return tag === 'hr' ? '---' : text;
}

function readContent(type: string, content: unknown, messageId: string): Pick<Incoming, 'text' | 'media'> {
  const image = (key: string): Media => ({ name: 'photo', isImage: true, locator: { messageId, key } });
  const post = type === 'post' ? RichText.safeParse(content).data : undefined;
  if (post) {
    const lines = [post.title, ...post.content.map((line) => line.map(wordsOf).join(''))];
    const pictures = post.content.flat().filter(({ tag }) => tag === 'img');
    return { text: lines.join('\n').trim(), media: pictures.map(({ image_key }) => image(image_key)) };
  }
  const plain = Plain.safeParse(content).data;
  if (plain && type === 'text') return { text: plain.text, media: [] };
  if (plain && type === 'image') return { text: '', media: [image(plain.image_key)] };
  if (!plain || type !== 'file') return { text: '', media: [] };
  const locator = { messageId, key: plain.file_key };
  return { text: '', media: [{ name: plain.file_name || 'file', isImage: false, locator }] };
}

/** Nothing for what no person wrote in a direct chat: in a group, others would read the owner's files and memories. */
export function readFeishuEvent(value: unknown): Incoming[] {
  const event = Event.safeParse(value).data;
  if (!event) return [];
  const { message_id: id, chat_id: replyTo, message_type: type, content, mentions } = event.message;
  const { text, media } = readContent(type, parseJson(content), id);
  const named = text.replace(/@_user_\d+/g, (key) => {
    const mention = mentions.find((other) => other.key === key);
    return mention ? `@${mention.name}` : key;
  });
  return [{ id, senderId: event.sender.sender_id.open_id, replyTo, text: named, media }];
}
