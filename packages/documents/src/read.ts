// Reads any file as text: checks its size, then extracts a known format or decodes plain text.
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { type DocumentText, KohanaError, notAFile, type ReadDocument, sha256 } from '@kohana/core';
import { decodeText } from '@kohana/core/encoding';
import type { DocumentFile } from './document-file.ts';
import { compoundWith } from './document-file.ts';
import { formatOf, isPackedDocument, readableFormOf } from './formats.ts';
import { binary, checkSize, damaged, LIMITS, locked, needsConverting, scanned } from './refusals.ts';

const KEEP_MILLISECONDS = 120_000;
/** A page's mark, a stamp, and the line that says why the page was not read. */
const CHARACTERS_OF_AN_UNREAD_PAGE = 160;

/** A long PDF is read page by page, so the last extraction is kept for a while. */
let last: { hash: string; document: DocumentText; timer: NodeJS.Timeout } | undefined;

async function extract(file: DocumentFile): Promise<DocumentText | undefined> {
  const format = await formatOf(file);
  if (!format) return undefined;
  const hash = sha256(file.bytes);
  const document = last?.hash === hash ? last.document : await (await format.load()).read(file, readBytes);
  clearTimeout(last?.timer);
  const forget = () => {
    last = undefined;
  };
  last = { hash, document, timer: setTimeout(forget, KEEP_MILLISECONDS).unref() };
  return document;
}

function unreadable(file: DocumentFile): KohanaError {
  const { name } = file;
  if (compoundWith('EncryptedPackage')(file)) return locked(name);
  const form = readableFormOf(name);
  if (form || compoundWith('')(file)) return needsConverting(name, form ?? '.docx / .xlsx');
  return isPackedDocument(name) ? damaged(name) : binary(name);
}

export async function loadFile(path: string): Promise<DocumentFile> {
  const name = basename(path);
  const found = await stat(path);
  if (!found.isFile()) throw notAFile(name);
  checkSize(name, found.size, isPackedDocument(name) ? LIMITS.documentBytes : LIMITS.textBytes);
  return { name, bytes: await readFile(path) };
}

export async function readBytes(file: DocumentFile): Promise<DocumentText> {
  const { name } = file;
  const extracted = await extract(file).catch((error) => {
    throw error instanceof KohanaError ? error : damaged(name, error);
  });
  if (extracted) return extracted;
  checkSize(name, file.bytes.length, LIMITS.textBytes);
  const saved = file.bytes.toString('latin1', 0, 5) === '{\\rtf' ? undefined : decodeText(file.bytes);
  if (!saved || isPackedDocument(name)) throw unreadable(file);
  if (!/\.(csv|tsv)$/i.test(name)) return { format: 'text', text: saved.text };
  return (await import('./csv/read.ts')).readCsv(name, saved.text);
}

/** With nothing read at all, a model would be asked about a document that it cannot see. */
export function refuseIfUnread({ name }: DocumentFile, document: DocumentText): DocumentText {
  const { text, unreadPages } = document;
  const isAll = unreadPages && unreadPages.length === text.match(/^\[Page \d+\]$/gm)?.length;
  if (isAll && text.length < unreadPages.length * CHARACTERS_OF_AN_UNREAD_PAGE) throw scanned(name);
  return document;
}

/** With no OCR; `createOcr` gives one that has it. */
export const readDocument: ReadDocument = async (path) => {
  const file = await loadFile(path);
  return refuseIfUnread(file, await readBytes(file));
};
