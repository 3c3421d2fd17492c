// Finds memories by their words, in an index that is rebuilt from the file when needed.

import { type Database, type MemoryItem, openDatabase, openIndex, searchTerms, sha256 } from '@kohana/core';
import type { MemoryLog } from './log.ts';
import { indexTerms } from './wording.ts';

/** Raise the number whenever `indexTerms` changes what it gives. */
const SCHEMA = `/* terms 2 */ CREATE VIRTUAL TABLE terms USING fts5(text, content='', contentless_delete=1)`;

/** Ranking costs time for each match, so a word that matches more than this is used only with others. */
const MOST_RANKED = 400;

/** A row is numbered by its memory's id and text, so comparing numbers shows what the index lacks. */
const rowNumbers = new WeakMap<MemoryItem, number>();

function rowOf(item: MemoryItem): number {
  const row = rowNumbers.get(item) ?? Number.parseInt(sha256(`${item.id} ${item.text}`).slice(0, 12), 16);
  rowNumbers.set(item, row);
  return row;
}

async function inMemory(): Promise<Database> {
  const database = await openDatabase(':memory:');
  database.exec(SCHEMA);
  return database;
}

/** FTS5 over one persona's memories. It follows the log, and holds nothing that the log does not. */
export class SearchIndex {
  private database: Promise<Database> | undefined;
  private ids = new Map<number, string>();
  private synced: { database: Database; revision: number } | undefined;

  constructor(
    private readonly log: MemoryLog,
    private readonly path: string,
  ) {}

  /** Finds, with no wait in between, the memories that best match some words. */
  async finder(): Promise<(words: string[]) => MemoryItem[]> {
    if (this.log.read().size === 0) return () => [];
    this.database ??= openIndex(this.path, SCHEMA).catch(inMemory);
    try {
      this.sync(await this.database);
    } catch {
      // A full, read-only or damaged cache must not cost the user their memories.
      await this.close();
      this.database = inMemory();
    }
    const database = await this.database;
    return (words) => {
      this.sync(database);
      const items = this.log.read();
      const rows = bestRows(database, words);
      return [...new Set(rows)].flatMap((row) => items.get(this.ids.get(row) ?? '') ?? []);
    };
  }

  async close(): Promise<void> {
    const closing = this.database;
    this.database = undefined;
    (await closing)?.close();
  }

  private sync(database: Database): void {
    const items = this.log.read();
    const isCurrent = this.synced?.database === database;
    if (isCurrent && this.synced?.revision === this.log.revision) return;
    const stored = new Set(
      isCurrent ? this.ids.keys() : database.prepare<[], number>('SELECT rowid FROM terms').pluck().all(),
    );
    const ids = new Map<number, string>();
    const insert = database.prepare('INSERT INTO terms (rowid, text) VALUES (?, ?)');
    const remove = database.prepare('DELETE FROM terms WHERE rowid = ?');
    for (const item of items.values()) ids.set(rowOf(item), item.id);
    // FTS5 writes a new segment each time the numbers go down.
    const missing = [...items.values()].filter((item) => !stored.has(rowOf(item))).sort((a, b) => rowOf(a) - rowOf(b));
    database.transaction(() => {
      for (const row of stored) if (!ids.has(row)) remove.run(BigInt(row));
      for (const item of missing) insert.run(BigInt(rowOf(item)), indexTerms(item.text).join(' '));
    })();
    this.ids = ids;
    this.synced = { database, revision: this.log.revision };
  }
}

function rowsOf(database: Database, query: string, limit: number, order = ''): number[] {
  return database
    .prepare<[string, number], number>(`SELECT rowid FROM terms WHERE terms MATCH ? ${order} LIMIT ?`)
    .pluck()
    .all(query, limit);
}

function bestRows(database: Database, words: string[]): number[] {
  // Terms are letters and digits only, so quoting them is all the escaping that there is.
  const queries = words
    .map(
      (word) =>
        `(${searchTerms(word)
          .map((term) => `"${term}"`)
          .join(' ')})`,
    )
    .filter((query) => query !== '()');
  const count = database
    .prepare<[string], number>(`SELECT count(*) FROM (SELECT 1 FROM terms WHERE terms MATCH ? LIMIT ${MOST_RANKED})`)
    .pluck();
  const counted = queries.map((query) => ({ query, matches: count.get(query) ?? 0 })).filter(({ matches }) => matches);
  const rare = counted.filter(({ matches }) => matches < MOST_RANKED).sort((a, b) => a.matches - b.matches);
  const ranked: string[] = [];
  let total = 0;
  for (const { query, matches } of rare) {
    total += matches;
    if (total < 2 * MOST_RANKED) ranked.push(query);
  }
  const common = counted.map(({ query }) => query).filter((query) => !ranked.includes(query));
  const together = common.length > 0 ? rowsOf(database, common.slice(0, 4).join(' AND '), 10) : [];
  if (ranked.length > 0) return [...rowsOf(database, ranked.join(' OR '), 30, 'ORDER BY rank'), ...together];
  return together.length > 0 || !common[0] ? together : rowsOf(database, common.join(' OR '), 20);
}
