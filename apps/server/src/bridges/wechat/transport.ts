// The `Transport` for WeChat: polls for messages, downloads and uploads files, and sends replies.

import { createHash, randomBytes } from 'node:crypto';
import { errorCodeOf, type Host, sha256 } from '@kohana/core';
import { z } from 'zod';
import { SECRET_NAMES } from '../credentials.ts';
import { exchange, TRANSFER_SECONDS } from '../exchange.ts';
import { paused, refused, signedOut } from '../faults.ts';
import { isPhotoName, type Receiver, type Recipient, type Transport } from '../transport.ts';
import { backOff, pause } from '../waiting.ts';
import { callWechat } from './api.ts';
import { decrypt, encrypt } from './cipher.ts';
import { type Quotable, readWechatMessage } from './messages.ts';

const POLL_MILLISECONDS = 35_000;
const POLL_GRACE_MILLISECONDS = 5000;
/** A poll that has been held this long has got through. */
const HELD_MILLISECONDS = 1500;
const FAILURES_SHOWN_FROM = 3;
const PAUSE_MILLISECONDS = 3_600_000;
const MOST_QUOTABLE = 500;

const Anything = z.unknown();
const Sent = z.object({ message_id: z.string().catch('') });
const Updates = z.object({
  msgs: z.array(z.unknown()).nullish(),
  get_updates_buf: z.string().nullish(),
  longpolling_timeout_ms: z.number().nullish(),
});
const UploadPlace = z.object({ upload_param: z.string().nullish(), upload_full_url: z.string().nullish() });
const Config = z.object({ typing_ticket: z.string() });

export function wechatTransport(host: Host, signal: AbortSignal): Transport {
  const { apiUrl, botUrl = apiUrl, cdnUrl, ownerId } = host.settings.current.bridges.wechat;
  const token = host.secrets.get(SECRET_NAMES.wechat);
  if (!token) throw signedOut();
  let typingTicket: string | undefined;
  let pausedUntil = 0;
  const quotable = new Map<string, Quotable>();

  function keepForQuoting(id: string, message: Quotable): void {
    if (id) quotable.set(id, message);
    if (quotable.size > MOST_QUOTABLE) quotable.delete(quotable.keys().next().value ?? '');
  }

  /** While WeChat wants a pause, nothing is sent. */
  async function call<Shape extends z.ZodType>(route: string, body: object, shape: Shape, seconds?: number) {
    if (Date.now() < pausedUntil) throw paused();
    try {
      return await callWechat(botUrl, route, { body, shape, seconds, token, signal });
    } catch (error) {
      if (errorCodeOf(error) === 'BRIDGE_PAUSED') pausedUntil = Date.now() + PAUSE_MILLISECONDS;
      throw error;
    }
  }

  function read(value: unknown) {
    const messages = readWechatMessage(value, quotable);
    for (const message of messages) keepForQuoting(message.id, message);
    return messages;
  }

  async function send(to: Recipient, id: string, item: object, text: string): Promise<undefined> {
    const from = { from_user_id: '', message_type: 2, message_state: 2, client_id: `kohana-${id}` };
    const msg = { ...from, to_user_id: to.id, context_token: to.replyTo, item_list: [item] };
    keepForQuoting((await call('sendmessage', { msg }, Sent)).message_id, { text, media: [] });
  }

  async function listen(receiver: Receiver): Promise<void> {
    call('msg/notifystart', {}, Anything).catch(() => {});
    let patience = POLL_MILLISECONDS;
    for (let failures = 0; !signal.aborted; ) {
      const startedAt = Date.now();
      const held = failures < FAILURES_SHOWN_FROM ? setTimeout(receiver.connected, HELD_MILLISECONDS) : undefined;
      try {
        const seconds = (patience + POLL_GRACE_MILLISECONDS) / 1000;
        const updates = await call('getupdates', { get_updates_buf: receiver.cursor }, Updates, seconds);
        const messages = updates.msgs ?? [];
        // The next poll's cursor is the acknowledgement.
        receiver.receive(messages.flatMap(read), updates.get_updates_buf || undefined);
        receiver.connected();
        patience = updates.longpolling_timeout_ms || POLL_MILLISECONDS;
        failures = 0;
        // A server that holds nothing must not make this spin.
        await pause(Math.max(0, (messages.length > 0 ? 50 : 1000) - (Date.now() - startedAt)), signal);
      } catch (error) {
        clearTimeout(held);
        if (errorCodeOf(error) === 'BRIDGE_SIGNED_OUT') throw error;
        // WeChat often holds a poll past its own time.
        const isPaused = errorCodeOf(error) === 'BRIDGE_PAUSED';
        if (!isPaused && Date.now() - startedAt >= patience) {
          receiver.connected();
          continue;
        }
        if (isPaused) failures = Math.max(failures, FAILURES_SHOWN_FROM);
        if (++failures >= FAILURES_SHOWN_FROM) receiver.retrying(error);
        await backOff(failures, signal);
      } finally {
        clearTimeout(held);
      }
    }
  }

  async function upload(to: Recipient, bytes: Buffer, mediaType: number) {
    const [key, filekey] = [randomBytes(16), randomBytes(16).toString('hex')];
    const sealed = encrypt(bytes, key);
    const sizes = { rawsize: bytes.length, rawfilemd5: createHash('md5').update(bytes).digest('hex') };
    const wish = {
      filekey,
      media_type: mediaType,
      to_user_id: to.id,
      no_need_thumb: true,
      aeskey: key.toString('hex'),
    };
    const place = await call('getuploadurl', { ...wish, ...sizes, filesize: sealed.length }, UploadPlace);
    const query = new URLSearchParams({ encrypted_query_param: place.upload_param ?? '', filekey });
    const { status, headers } = await exchange('wechat', place.upload_full_url || `${cdnUrl}/upload?${query}`, {
      signal,
      seconds: TRANSFER_SECONDS,
      method: 'POST',
      headers: { 'Content-Type': 'application/octet-stream' },
      body: new Uint8Array(sealed),
    });
    const parameter = headers.get('x-encrypted-param');
    if (status !== 200 || !parameter) throw refused('wechat', `upload: HTTP ${status}`);
    const aes_key = Buffer.from(key.toString('hex')).toString('base64');
    return { media: { encrypt_query_param: parameter, aes_key, encrypt_type: 1 }, sealedSize: sealed.length };
  }

  return {
    account: sha256(token).slice(0, 16),
    ownerId,
    limits: { characters: 4000, fileBytes: 100 * 1024 * 1024, replies: 10 },
    listen,
    async download({ name, locator }) {
      const query = new URLSearchParams({ encrypted_query_param: locator.encrypt_query_param ?? '' });
      const url = locator.full_url || `${cdnUrl}/download?${query}`;
      const { status, body } = await exchange('wechat', url, { signal, name, seconds: TRANSFER_SECONDS });
      if (status !== 200) throw refused('wechat', `HTTP ${status}`);
      return decrypt(body, locator.aes_key);
    },
    sendText: (to, id, text) => send(to, id, { type: 1, text_item: { text } }, text),
    async sendFile(to, id, name, bytes) {
      const { media, sealedSize } = await upload(to, bytes, isPhotoName(name) ? 1 : 3);
      if (isPhotoName(name)) await send(to, id, { type: 2, image_item: { media, mid_size: sealedSize } }, name);
      else await send(to, id, { type: 4, file_item: { media, file_name: name, len: String(bytes.length) } }, name);
    },
    async showTyping(to, isTyping) {
      const user = { ilink_user_id: to.id };
      typingTicket ??= (await call('getconfig', { ...user, context_token: to.replyTo }, Config)).typing_ticket;
      const ticket = typingTicket;
      // Each turn gets a fresh ticket, since how long one lasts is not documented.
      typingTicket = undefined;
      await call('sendtyping', { ...user, typing_ticket: ticket, status: isTyping ? 1 : 2 }, Anything);
      if (isTyping) typingTicket = ticket;
    },
  };
}
