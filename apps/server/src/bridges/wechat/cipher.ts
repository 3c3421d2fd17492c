// Encrypts and decrypts the files that go through WeChat's CDN.

import { createCipheriv, createDecipheriv } from 'node:crypto';
import { KohanaError } from '@kohana/core';

/** WeChat's choice for the files on its CDN. */
const CIPHER = 'aes-128-ecb';

export function encrypt(bytes: Buffer, key: Buffer): Buffer {
  const cipher = createCipheriv(CIPHER, key, null);
  return Buffer.concat([cipher.update(bytes), cipher.final()]);
}

/** The key is the base64 of either 16 bytes or their 32 hex digits. With none, the file is not encrypted. */
export function decrypt(bytes: Buffer, base64Key: string | undefined): Buffer {
  if (!base64Key) return bytes;
  const decoded = Buffer.from(base64Key, 'base64');
  try {
    const key = decoded.length === 32 ? Buffer.from(decoded.toString(), 'hex') : decoded;
    const decipher = createDecipheriv(CIPHER, key, null);
    return Buffer.concat([decipher.update(bytes), decipher.final()]);
  } catch {
    throw new KohanaError('DAMAGED_FILE', {
      zh: '文件在传输中损坏了，请再发一次。',
      en: 'It was damaged on the way. Please send it again.',
    });
  }
}
