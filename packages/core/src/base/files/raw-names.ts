// Handles file names that are not valid UTF-8, so that such files can still be listed and restored.

import { isUtf8 } from 'node:buffer';
import { readdirSync, readlinkSync } from 'node:fs';

/*
 * On Linux a name can be any bytes: a zip made on Chinese Windows unpacks to GBK names. Such a name is carried as a
 * string with each high byte turned into a lone surrogate, which no real text holds and JSON keeps.
 */
const ESCAPED_BYTE = /[\uDC80-\uDCFF]/u;

function nameOf(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return String.fromCharCode(...[...bytes].map((byte) => (byte < 0x80 ? byte : 0xdc00 + byte)));
}

/** What to hand to `node:fs` for a path made of such names. */
export function onDisk(path: string): string | Buffer {
  if (!ESCAPED_BYTE.test(path)) return path;
  return Buffer.concat(
    [...path].map((char) => (ESCAPED_BYTE.test(char) ? Buffer.of(char.charCodeAt(0) & 0xff) : Buffer.from(char))),
  );
}

export function listNames(folder: string): string[] {
  const names = readdirSync(onDisk(folder));
  if (!names.some((name) => name.includes('\uFFFD'))) return names;
  return readdirSync(onDisk(folder), 'buffer').map(nameOf);
}

export function linkTarget(path: string): string {
  return nameOf(readlinkSync(onDisk(path), 'buffer'));
}
