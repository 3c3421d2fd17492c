// Whether a file is read in a moment. Pictures and fonts are most of a document's size, and cost next to nothing.
import { stat } from 'node:fs/promises';
import { loadFile } from './read.ts';

const MOST_TEXT_BYTES = 300_000;
const MOST_FILE_BYTES = 30_000_000;
const MOST_PAGES = 50;

async function packedXmlBytes(path: string): Promise<number> {
  const zip = await (await import('yauzl')).default.openPromise(path, { decodeStrings: false });
  let bytes = 0;
  for await (const { fileNameRaw, compressedSize } of zip.eachEntry())
    if (fileNameRaw.toString('latin1').endsWith('.xml')) bytes += compressedSize;
  return bytes;
}

export async function isQuickToRead(path: string): Promise<boolean> {
  const { size } = await stat(path);
  if (size <= MOST_TEXT_BYTES) return true;
  if (size > MOST_FILE_BYTES) return false;
  if (/\.(?:docx|pptx|xlsx)$/i.test(path)) return (await packedXmlBytes(path)) <= MOST_TEXT_BYTES;
  return /\.pdf$/i.test(path) && (await (await import('./pdf/read.ts')).pagesIn(await loadFile(path))) <= MOST_PAGES;
}
