// The `Transport` for Feishu: listens, downloads, and sends or edits messages.

import { errorCodeOf, type Host } from '@kohana/core';
import { z } from 'zod';
import { SECRET_NAMES } from '../credentials.ts';
import { isPhotoName, type Recipient, type Transport } from '../transport.ts';
import { FeishuApi } from './api.ts';
import { stayConnected } from './connection.ts';

const PHOTO_BYTES = 10 * 1024 * 1024;

const Sent = z.object({ message_id: z.string() });
const ImageKey = z.object({ image_key: z.string() });
const FileKey = z.object({ file_key: z.string() });

function markdown(text: string): object {
  return { zh_cn: { content: [[{ tag: 'md', text }]] } };
}

function formOf(fields: Record<string, string>, field: string, name: string, bytes: Buffer): FormData {
  const form = new FormData();
  for (const [key, value] of Object.entries(fields)) form.set(key, value);
  form.set(field, new Blob([new Uint8Array(bytes)]), name);
  return form;
}

export function feishuTransport(host: Host, signal: AbortSignal): Transport {
  const { appId, domain } = host.settings.current.bridges.feishu;
  const app = { appId, domain: domain.replace(/\/+$/, ''), appSecret: host.secrets.get(SECRET_NAMES.feishu) ?? '' };
  const api = new FeishuApi(app, signal);

  async function send(to: Recipient, uuid: string, type: string, content: object): Promise<string> {
    const message = { receive_id: to.replyTo, msg_type: type, content: JSON.stringify(content), uuid };
    return (await api.call('POST', 'im/v1/messages?receive_id_type=chat_id', message, Sent)).message_id;
  }

  return {
    account: appId,
    // A post may take 30 KB, and a character up to 7 bytes once it is JSON inside JSON.
    limits: { characters: 4000, fileBytes: 30 * 1024 * 1024 },
    listen: (receiver) => stayConnected(app, receiver, signal),
    download({ name, isImage, locator: { messageId = '', key = '' } }) {
      const resource = `${encodeURIComponent(messageId)}/resources/${encodeURIComponent(key)}`;
      return api.download(`im/v1/messages/${resource}?type=${isImage ? 'image' : 'file'}`, name);
    },
    async sendText(to, id, text) {
      try {
        return await send(to, id, 'post', markdown(text));
      } catch (error) {
        // Feishu refuses some Markdown, such as a picture that it does not host.
        if (errorCodeOf(error) !== 'BRIDGE_REFUSED') throw error;
        return send(to, `${id}-plain`, 'text', { text });
      }
    },
    async editText(messageId, text) {
      const message = { msg_type: 'post', content: JSON.stringify(markdown(text)) };
      await api.call('PUT', `im/v1/messages/${encodeURIComponent(messageId)}`, message, z.unknown());
    },
    async sendFile(to, id, name, bytes) {
      if (isPhotoName(name) && bytes.length <= PHOTO_BYTES) {
        const form = formOf({ image_type: 'message' }, 'image', name, bytes);
        await send(to, id, 'image', await api.call('POST', 'im/v1/images', form, ImageKey));
      } else {
        const form = formOf({ file_type: 'stream', file_name: name }, 'file', name, bytes);
        await send(to, id, 'file', await api.call('POST', 'im/v1/files', form, FileKey));
      }
    },
  };
}
