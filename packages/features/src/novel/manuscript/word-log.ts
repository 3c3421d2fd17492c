// How long each manuscript was at the end of each day on which it changed, kept in the home as `word-counts.json`.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { type Host, JsonFile } from '@kohana/core';
import { z } from 'zod';
import { lengthOf } from '../length.ts';
import type { Book } from './book.ts';

const Counts = z.object({ first: z.number(), days: z.record(z.string(), z.number()) });
/** By the manuscript's real path. */
const WordCounts = z.looseObject({ books: z.record(z.string(), Counts).default({}) });

export class WordLog {
  private readonly file: JsonFile<typeof WordCounts>;
  private readonly noted = new WeakSet<Book>();

  constructor(host: Host) {
    this.file = new JsonFile(join(host.home.root, 'word-counts.json'), WordCounts);
  }

  /** A change is put down to the day on which the book was last saved. */
  note(book: Book): void {
    if (this.noted.has(book)) return;
    this.noted.add(book);
    this.change((books) => {
      const total = lengthOf(book.text);
      const { first, days } = books[book.path] ?? { first: total, days: {} };
      const [lastDay = '', last = first] = Object.entries(days).at(-1) ?? [];
      const saved = new Date(Math.max(...book.files.map(({ path }) => statSync(path).mtimeMs)));
      const day = [lastDay, saved.toLocaleDateString('sv')].sort()[1] ?? '';
      return { ...books, [book.path]: { first, days: total === last ? days : { ...days, [day]: total } } };
    });
  }

  rename(from: string, to: string): void {
    this.change(({ [from]: counts, ...others }) => (counts ? { ...others, [to]: counts } : others));
  }

  /** What each day added or cut, the earliest first. */
  byDay(book: Book): { day: string; added: number }[] {
    const { first = 0, days = {} } = this.file.read().books[book.path] ?? {};
    const totals = Object.entries(days);
    return totals.map(([day, total], at) => ({ day, added: total - (totals[at - 1]?.[1] ?? first) }));
  }

  private change(changed: (books: z.infer<typeof WordCounts>['books']) => z.infer<typeof WordCounts>['books']): void {
    try {
      this.file.update((stored) => ({ ...stored, books: changed(stored.books) }));
    } catch {
      // A full disk or a damaged count must not stop the writing; `byDay` reports the damage.
    }
  }
}
