// Reads the small text files of personas, memory and skills, which people edit by hand. Any feature may import this
// folder.

import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { errorCodeOf, KohanaError } from '@kohana/core';
import { decodeIfPossible } from '@kohana/core/encoding';

const MAX_BYTES = 1024 * 1024;
const MOST_KEPT = 2000;

export function unreadable(path: string, zh: string, en = zh): KohanaError {
  return new KohanaError('DAMAGED_FILE', {
    zh: `无法读取 ${path}：${zh}。没有改动它，请修好后重试。`,
    en: `${path} cannot be read: ${en}. It was left untouched; fix it and try again.`,
  });
}

/** A file that is not sound text is refused, since Kohana writes these files back. */
export function soundTextOf(bytes: Buffer, path: string): string {
  const text = decodeIfPossible(bytes)?.text;
  if (text === undefined || text.includes('\0') || (text.includes('\ufffd') && !isUtf8(bytes)))
    throw unreadable(path, '它不是 UTF-8、UTF-16、GBK 或 Big5 文本', 'it is not UTF-8, UTF-16, GBK or Big5 text');
  return text;
}

/** Changes whenever the file does. Empty where there is none. */
export function stampIfThere(path: string): string {
  try {
    const found = statSync(path, { throwIfNoEntry: false });
    return found ? `${found.ino}:${found.size}:${found.mtimeMs}` : '';
  } catch (error) {
    if (errorCodeOf(error) === 'ENOTDIR') return '';
    throw error;
  }
}

/** Small text files that people edit by hand. One is parsed again only when it has changed. */
export class HandFiles<Value> {
  private readonly known = new Map<string, { stamp: string; value: Value }>();

  constructor(private readonly parse: (text: string, path: string) => Value) {}

  read(path: string): Value | undefined {
    const stamp = stampIfThere(path);
    if (!stamp) return undefined;
    const known = this.known.get(path);
    if (known?.stamp === stamp) return known.value;
    const found = statSync(path);
    if (!found.isFile()) throw unreadable(path, '它不是文件', 'it is not a file');
    if (found.size > MAX_BYTES) throw unreadable(path, '它超过了 1 MB', 'it is over 1 MB');
    const value = this.parse(soundTextOf(readFileSync(path), path), path);
    // Previews and installs read files that are soon gone.
    if (this.known.size >= MOST_KEPT) this.known.clear();
    this.known.set(path, { stamp, value });
    return value;
  }
}
