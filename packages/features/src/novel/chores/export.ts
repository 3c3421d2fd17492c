// Exports a manuscript as one Word file or e-book: its chapters' titles and plain paragraphs, under a name that is free.

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type ActiveTurn, KohanaError, type Safety, writeAtomically } from '@kohana/core';
import { createDocument } from '@kohana/documents';
import type { PlainBook } from '@kohana/documents/epub';
import { nameOf } from '../bible/files.ts';
import type { Book } from '../manuscript/book.ts';
import { titleOf } from '../manuscript/chapters.ts';
import type { OpenBook } from '../open-manuscript.ts';
import { refuseReadOnly } from './rewrite.ts';

/** All of the text: what stands before a chapter and is none, such as a dedication or a volume's title, goes with it. */
function plainBookOf(book: Book): PlainBook {
  const linesOf = (text: string) => text.split('\n').flatMap((line) => line.trim().replace(/^#+ /, '') || []);
  const chapters = book.chapters.map((chapter, at) => {
    const { title, start } = chapter;
    const [first = '', ...rest] = linesOf(book.text.slice(start, book.chapters[at + 1]?.start));
    return { title, paragraphs: title.endsWith(titleOf(first)) ? rest : [first, ...rest] };
  });
  const before = linesOf(book.text.slice(0, book.chapters[0]?.start));
  const title = nameOf(book);
  return {
    title,
    language: book.language,
    chapters: before.length ? [{ title, paragraphs: before }, ...chapters] : chapters,
  };
}

async function bytesOf(book: PlainBook, format: string): Promise<Uint8Array> {
  if (format === 'epub') return (await import('@kohana/documents/epub')).createEpub(book);
  const asText = (text: string) => text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
  const blocks = book.chapters.flatMap(({ title, paragraphs }) => [`# ${asText(title)}`, ...paragraphs.map(asText)]);
  return (await createDocument(`${book.title}.docx`, blocks.join('\n\n'))).bytes;
}

/** Gives the new file's path, as it is shown. */
export async function exportBook(turn: ActiveTurn, safety: Safety, { book, guard }: OpenBook, wanted: string) {
  const format = wanted
    .toLowerCase()
    .replace(/^[为成.\s]+/, '')
    .replace('word', 'docx');
  if (format !== 'docx' && format !== 'epub')
    throw new KohanaError('USAGE', {
      zh: '用法：`/novel export docx` 或 `/novel export epub`。',
      en: 'Usage: `/novel export docx` or `/novel export epub`.',
    });
  refuseReadOnly(turn);
  const bytes = await bytesOf(plainBookOf(book), format);
  const folder = book.isFolder && !guard.allows(dirname(book.path), 'write') ? guard.workspace : dirname(book.path);
  for (let copy = 1; ; copy++) {
    const name = `${nameOf(book)}${copy > 1 ? ` (${copy})` : ''}.${format}`;
    const path = await guard.resolve(join(folder, name), 'write', { exact: true });
    if (existsSync(path)) continue;
    await safety.changeForUser(turn.chat, turn.id, [path], async () => writeAtomically(path, bytes));
    return guard.display(path);
  }
}
