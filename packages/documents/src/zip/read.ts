// Reads a zip without unpacking it to disk: the list of its files, then each file's text or why it was not read.

import { type DocumentText, problemOf } from '@kohana/core';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import type { DocumentFile, ReadBytes } from '../document-file.ts';
import { LIMITS, tooLarge } from '../refusals.ts';
import { pathOf } from './entry-name.ts';

const SYSTEM_FILE = /(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$|~\$)|\/$/;

async function entriesOf(name: string, zip: ZipFile): Promise<Entry[]> {
  if (zip.entryCount > LIMITS.zipEntries)
    throw tooLarge(name, { zh: `${LIMITS.zipEntries} 个文件`, en: `${LIMITS.zipEntries} files` });
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);
  return entries;
}

export async function read({ name, bytes }: DocumentFile, readInner: ReadBytes): Promise<DocumentText> {
  const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false });
  const entries = await entriesOf(name, zip);
  const [list, texts]: [string[], string[]] = [[], []];
  let [room, tried] = [LIMITS.textBytes, 0];

  async function whyUnread(entry: Entry, path: string): Promise<string | undefined> {
    if (entry.isEncrypted()) return 'it has a password';
    if (/\.zip$/i.test(path)) return 'it is another zip';
    if (entry.uncompressedSize > room || ++tried > LIMITS.zipFilesRead) return 'past the limit for one zip';
    room -= entry.uncompressedSize;
    const content = Buffer.concat(await (await zip.openReadStreamPromise(entry)).toArray());
    const { text } = await readInner({ name: path, bytes: content });
    room -= Math.max(0, text.length - content.length);
    texts.push(`[File: ${path}]\n${text.trimEnd()}`);
    return undefined;
  }

  for (const entry of entries) {
    const path = pathOf(entry);
    if (SYSTEM_FILE.test(path)) continue;
    const why = await whyUnread(entry, path).catch((error) => problemOf(error).message.en.replace(path, 'it'));
    list.push(`- ${path}${why ? ` (not read: ${why})` : ''}`);
  }
  return { format: 'zip', text: [[`Files in ${name}: ${list.length}`, ...list].join('\n'), ...texts].join('\n\n') };
}
