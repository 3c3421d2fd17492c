// Makes a file's preview, according to its kind.

import { access, constants, open, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import {
  type DeskFile,
  type DocumentText,
  type FilePreview,
  type GuardedPath,
  type Host,
  MAX_EDITABLE_BYTES,
  notAFile,
  type PathGuard,
  problemOf,
  type ReadDocument,
  sha256,
} from '@kohana/core';
import { decodeText } from '@kohana/core/encoding';
import { hasTables } from '@kohana/documents/tables';
import { isMarkdown, isShownImage, markdownOf } from './cover.ts';

const PREVIEW_CHARACTERS = 300_000;

export async function describeFile(path: GuardedPath, guard: PathGuard, { links }: Host): Promise<DeskFile> {
  const [stats, name] = [await stat(path), basename(path)];
  if (!stats.isFile()) throw notAFile(name);
  const mayWrite = await access(path, constants.W_OK).then(
    () => guard.allows(path, 'write'),
    () => false,
  );
  const [size, modifiedAt, url] = [stats.size, stats.mtimeMs, links.offer(path)];
  return { path: guard.display(path), realPath: path, name, size, modifiedAt, url, writable: mayWrite };
}

async function startOf(path: string, length: number): Promise<Buffer> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

function documentPreview(document: DocumentText): FilePreview {
  if (hasTables(document)) return { kind: 'sheets', sheets: document.shown };
  const { text, format } = document;
  const drawn = format === 'docx' || format === 'pptx' ? format : undefined;
  return {
    kind: 'document',
    markdown: text.slice(0, PREVIEW_CHARACTERS),
    partial: text.length > PREVIEW_CHARACTERS,
    drawn,
  };
}

interface Parts {
  guard: PathGuard;
  host: Host;
  readDocument: ReadDocument;
}

async function contentPreview(
  { realPath, size }: DeskFile,
  { guard, host, readDocument }: Parts,
): Promise<FilePreview> {
  if (/\.(docx|docm|xlsx|xlsm|rtf)$/i.test(realPath)) return documentPreview(await readDocument(realPath));
  // Reading a little more than may be edited shows whether the file grew since it was measured.
  const bytes = await startOf(realPath, MAX_EDITABLE_BYTES + 2);
  const saved = decodeText(bytes);
  // The reader either knows the format under another name, or says why it cannot be shown.
  if (!saved) return documentPreview(await readDocument(realPath));
  const partial = Math.max(size, bytes.length) > MAX_EDITABLE_BYTES;
  const text = partial ? saved.text.slice(0, PREVIEW_CHARACTERS) : saved.text;
  const markdown = isMarkdown(realPath) ? await markdownOf(realPath, text, guard, host) : undefined;
  const sheets = !partial && /\.[ct]sv$/i.test(realPath) ? documentPreview(await readDocument(realPath)) : undefined;
  return {
    kind: 'text',
    text,
    version: sha256(bytes),
    encoding: saved.format.encoding,
    partial,
    markdown,
    sheets: sheets?.kind === 'sheets' ? sheets.sheets : undefined,
  };
}

/** A file that cannot be shown can still be revealed and renamed, so the reason is its preview and no error. */
export async function previewOf(file: DeskFile, parts: Parts): Promise<FilePreview> {
  if (isShownImage(file.name)) return { kind: 'image' };
  if (/\.pdf$/i.test(file.name)) return { kind: 'pdf' };
  return contentPreview(file, parts).catch((error) => ({ kind: 'none', problem: problemOf(error) }));
}
