// The limits on a document's size, and the errors for one that is too large, damaged or locked.

import { KohanaError } from '@kohana/core';

const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  textBytes: 64 * MEGABYTE,
  documentBytes: 200 * MEGABYTE,
  /** The XML inside a docx or xlsx. Pictures are never unpacked. */
  unpackedBytes: 128 * MEGABYTE,
  /** The XML of a docx or pptx is held as a tree, at many times its size. */
  treeBytes: 32 * MEGABYTE,
  /** All that is inside a docx that is changed. */
  repackedBytes: 512 * MEGABYTE,
  zipEntries: 10_000,
  zipFilesRead: 300,
  pdfPages: 5000,
  cells: 5_000_000,
};

export function tooLarge(name: string, limit: { zh: string; en: string }): KohanaError {
  return new KohanaError('TOO_LARGE', {
    zh: `${name} 超过了上限（${limit.zh}）。请把它拆成几个小文件。`,
    en: `${name} is over the limit of ${limit.en}. It has to be split into smaller files.`,
  });
}

export function checkSize(name: string, size: number, limit: number, { unpacked = false } = {}): void {
  if (size <= limit) return;
  const megabytes = `${limit / MEGABYTE} MB`;
  throw tooLarge(
    name,
    unpacked ? { zh: `解压后 ${megabytes}`, en: `${megabytes} unpacked` } : { zh: megabytes, en: megabytes },
  );
}

export function damaged(name: string, cause?: unknown): KohanaError {
  return new KohanaError(
    'DAMAGED_FILE',
    {
      zh: `${name} 已损坏或不完整，无法读取。请用原来的软件重新保存一份。`,
      en: `${name} is damaged or incomplete and cannot be read. It has to be saved again from the program that made it.`,
    },
    { cause },
  );
}

export function locked(name: string): KohanaError {
  return new KohanaError('PASSWORD_PROTECTED', {
    zh: `${name} 有密码保护。请另存一份不带密码的。`,
    en: `${name} is protected by a password. A copy without one is needed.`,
  });
}

export function binary(name: string): KohanaError {
  return new KohanaError('BINARY_FILE', {
    zh: `${name} 是二进制文件，不能作为文字读取。`,
    en: `${name} is a binary file and cannot be read as text.`,
  });
}

export function needsConverting(name: string, format: string): KohanaError {
  return new KohanaError('BINARY_FILE', {
    zh: `${name} 是无法读取的二进制格式。请先把它另存为 ${format}。`,
    en: `${name} is in a binary format that cannot be read. It has to be saved as ${format} first.`,
  });
}

export function scanned(name: string): KohanaError {
  return new KohanaError('SCANNED_PDF', {
    zh: `${name} 里没有可以直接读取的文字：它是扫描件，或者字体没有写明对应的字符。`,
    en: `${name} has no text that can be read as it is: it is a scan, or its fonts do not say which characters they draw.`,
  });
}
