// Where a manuscript's story bible and its hidden record of chapters lie, and the reading of both.

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { JsonFile, KohanaError, type PathGuard } from '@kohana/core';
import { decodeText, type SavedText } from '@kohana/core/encoding';
import { z } from 'zod';
import type { Book } from '../manuscript/book.ts';
import { Digest } from './digest.ts';
import { type Entry, entriesOf } from './markdown.ts';

const Ledger = z.looseObject({
  /** By the hash of the chapter's text. */
  digests: z.record(z.string(), Digest).default({}),
  /** By chapter title, the hash that it was last read under. */
  lastRead: z.record(z.string(), z.string()).default({}),
  /** Each line of the bible as Kohana last wrote it. */
  written: z.record(z.string(), z.string()).default({}),
});

type Place = Pick<Book, 'path' | 'isFolder'>;

export function nameOf(book: Place): string {
  return basename(book.path, book.isFolder ? '' : extname(book.path));
}

/** Beside the manuscript's file, or among its files. */
export function biblePathsOf(book: Place, folder = book.isFolder ? book.path : dirname(book.path)) {
  const stem = join(folder, nameOf(book));
  return { zh: `${stem}.设定集.md`, en: `${stem}.bible.md` };
}

export function biblePathOf(book: Book): string {
  const paths = biblePathsOf(book);
  return Object.values(paths).find(existsSync) ?? paths[book.language];
}

/** Hidden beside the bible, so that the two move together. */
export function ledgerPathOf(biblePath: string): string {
  return join(dirname(biblePath), `.${basename(biblePath, '.md')}.json`);
}

export function ledgerAt(path: string) {
  return new JsonFile(path, Ledger);
}

export async function readBible(path: string): Promise<SavedText | undefined> {
  if (!existsSync(path)) return undefined;
  const saved = decodeText(await readFile(path));
  if (saved) return saved;
  throw new KohanaError('DAMAGED_FILE', {
    zh: `${path} 不是文本，没有改动它。请修好它，或把它移走。`,
    en: `${path} is not text and was left untouched. Fix it or move it away.`,
  });
}

export async function bibleOf(book: Book, guard: PathGuard): Promise<Entry[]> {
  const path = biblePathOf(book);
  return existsSync(path) ? entriesOf((await readBible(await guard.resolve(path, 'read')))?.text ?? '') : [];
}
