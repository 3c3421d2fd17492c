// Reads a manuscript's files into a `Book`, and reuses what has not changed.

import { statSync } from 'node:fs';
import { KohanaError, type Language, type PathGuard, type ReadDocument } from '@kohana/core';
import { Book, type BookFile } from './book.ts';
import type { Corrections } from './chapters.ts';
import { filesOf } from './files.ts';

const MOST_CHARACTERS = 30_000_000;

/** Keeps the last manuscript that was read. Each use looks at its files again, and reads only those that changed. */
export class BookCache {
  private book: Book | undefined;
  private read = new Map<string, BookFile>();

  constructor(private readonly readDocument: ReadDocument) {}

  async open(
    typed: string,
    guard: PathGuard,
    language: Language,
    corrections: Corrections = {},
  ): Promise<{ book: Book; skipped: string[] }> {
    const path = await guard.resolve(typed, 'read');
    const { files: paths, skipped, isFolder } = await filesOf(path, guard);
    const read = new Map<string, BookFile>();
    let characters = 0;
    for (const filePath of paths) {
      const { size, mtimeMs, ctimeMs } = statSync(filePath);
      const stamp = `${filePath}:${size}:${mtimeMs}:${ctimeMs}`;
      const file = this.read.get(stamp) ?? {
        path: filePath,
        text: size ? await this.readDocument(filePath).then(({ body, text }) => body ?? text) : '',
      };
      read.set(stamp, file);
      characters += file.text.length;
      if (characters > MOST_CHARACTERS)
        throw new KohanaError('TOO_LARGE', {
          zh: '书稿超过了三千万字的上限。请分卷打开。',
          en: 'The manuscript is over the limit of 30 million characters. Open one volume at a time.',
        });
    }
    const files = [...read.values()];
    const known = this.book;
    const isSame =
      known?.path === path &&
      JSON.stringify(known.corrections) === JSON.stringify(corrections) &&
      known.files.length === files.length &&
      known.files.every((file, at) => file === files[at]);
    this.book = isSame ? known : new Book(path, isFolder, files, language, corrections);
    this.read = read;
    return { book: this.book, skipped };
  }
}
