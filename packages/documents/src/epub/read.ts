// Reads an EPUB's chapters in their reading order.
import { posix } from 'node:path';
import { type DocumentText, KohanaError } from '@kohana/core';
import { decodeText } from '@kohana/core/encoding';
import type { DocumentFile } from '../document-file.ts';
import { htmlText } from '../html/read.ts';
import { Parts } from '../ooxml/parts.ts';
import { checkSize, LIMITS } from '../refusals.ts';

export async function read(file: DocumentFile): Promise<DocumentText> {
  const parts = new Parts(file);
  const index = parts.xml('META-INF/container.xml')?.find('rootfile')[0]?.attribute('full-path') ?? '';
  const book = parts.xml(index);
  if (!book) throw new Error('The book has no index.');
  const addresses = new Map(book.find('item').map((item) => [item.attribute('id'), item.attribute('href')]));
  const encrypted = parts.xml('META-INF/encryption.xml')?.find('CipherReference') ?? [];
  const chapters: string[] = [];
  let size = 0;
  for (const entry of book.find('itemref')) {
    const part = posix.join(posix.dirname(index), decodeURIComponent(addresses.get(entry.attribute('idref')) ?? ''));
    if (encrypted.some((reference) => decodeURIComponent(reference.attribute('URI') ?? '') === part))
      throw new KohanaError('PASSWORD_PROTECTED', {
        zh: `${file.name} 有版权保护（DRM），只能在购买它的阅读器里打开。`,
        en: `${file.name} is copy-protected (DRM), and opens only in the reader that it was bought for.`,
      });
    const bytes = parts.bytes(part);
    size += bytes?.length ?? 0;
    checkSize(file.name, size, LIMITS.textBytes, { unpacked: true });
    const saved = bytes && (await decodeText(Buffer.from(bytes)));
    chapters.push(saved ? htmlText(saved.text) : `[Chapter, not read: ${part} is missing or damaged]`);
    await new Promise(setImmediate);
  }
  return { format: 'epub', text: chapters.filter(Boolean).join('\n\n') };
}
