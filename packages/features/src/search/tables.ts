// An index's SQLite tables: its sources, their passages, and each passage's terms and vector.

import type { Database, Localized } from '@kohana/core';
import { termsOf } from './terms.ts';
import { type Packed, Vectors } from './vectors.ts';

/** Raise the number whenever the terms, the cutting of passages or the search model change. */
export const SCHEMA = `/* search 1 */
  CREATE TABLE sources (name TEXT PRIMARY KEY, stamp TEXT NOT NULL, problem TEXT) WITHOUT ROWID;
  CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, source TEXT NOT NULL, place TEXT NOT NULL, heading TEXT NOT NULL, text TEXT NOT NULL);
  CREATE INDEX passagesOfSource ON passages (source);
  CREATE TABLE vectors (id INTEGER PRIMARY KEY, scale REAL NOT NULL, bytes BLOB NOT NULL);
  CREATE VIRTUAL TABLE terms USING fts5 (
    words, content='', contentless_delete=1, detail=none, tokenize='unicode61 remove_diacritics 0')`;

export interface Passage<Place> {
  text: string;
  /** It is searched with the text, and says what the text is part of: a file's name, a section's title. */
  heading?: string;
  /** Other spellings of its words, by which it is found too. */
  aliases?: string;
  /** Whatever leads back to it, as JSON. */
  place: Place;
}

export interface Content<Place> {
  passages: Passage<Place>[];
  /** Why all or some of the source is not in them. */
  problem?: Localized;
}

export interface Stored<Place> extends Required<Omit<Passage<Place>, 'aliases'>> {
  id: number;
  source: string;
}

type Row = Stored<string>;

/** What is indexed and embedded of a passage. */
export const wholeOf = ({ heading, text }: Passage<unknown>) => (heading ? `${heading}\n${text}` : text);

export class Tables<Place> {
  /** How many passages there are, and how many of them have a vector. */
  readonly counts: { passages: number; embedded: number };
  private readonly statements = new Map<string, ReturnType<Database['prepare']>>();
  private loaded: Vectors | undefined;

  constructor(readonly database: Database) {
    const count = (table: string) => database.prepare<[], number>(`SELECT count(*) FROM ${table}`).pluck().get() ?? 0;
    this.counts = { passages: count('passages'), embedded: count('vectors') };
  }

  get vectors(): Vectors {
    if (this.loaded) return this.loaded;
    const vectors = new Vectors();
    for (const [id, scale, bytes] of this.sql<[number, number, Uint8Array]>('SELECT * FROM vectors').raw().iterate())
      vectors.set(id, { scale, bytes: new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length) });
    this.loaded = vectors;
    return vectors;
  }

  stamps(): Map<string, string> {
    return new Map(this.sql<[string, string]>('SELECT name, stamp FROM sources').raw().all());
  }

  problems(): { source: string; problem: Localized }[] {
    return this.sql<[string, string]>('SELECT name, problem FROM sources WHERE problem IS NOT NULL')
      .raw()
      .all()
      .map(([source, problem]) => ({ source, problem: JSON.parse(problem) }));
  }

  /** A passage whose words are the same as before keeps its terms and vector, so an edit costs only what it changed. */
  put(source: string, stamp: string, { passages, problem }: Content<Place>): void {
    const old = new Map<string, Row[]>();
    for (const row of this.sql<Row>('SELECT * FROM passages WHERE source = ?').all(source)) {
      const same = old.get(wholeOf(row));
      if (same) same.push(row);
      else old.set(wholeOf(row), [row]);
    }
    for (const passage of passages) {
      const [heading = '', text = ''] = [passage.heading, passage.text].map((words) => words?.replaceAll('\0', ' '));
      const place = JSON.stringify(passage.place);
      const whole = wholeOf({ heading, text, place });
      const kept = old.get(whole)?.shift();
      if (kept) {
        if (kept.place !== place) this.sql('UPDATE passages SET place = ? WHERE id = ?').run(place, kept.id);
        continue;
      }
      const added = this.sql('INSERT INTO passages VALUES (NULL, ?, ?, ?, ?)').run(source, place, heading, text);
      const terms = termsOf(`${whole}\n${passage.aliases ?? ''}`);
      this.sql('INSERT INTO terms (rowid, words) VALUES (?, ?)').run(BigInt(added.lastInsertRowid), terms);
      this.counts.passages++;
    }
    for (const { id } of [...old.values()].flat()) this.drop(id);
    this.sql('REPLACE INTO sources VALUES (?, ?, ?)').run(source, stamp, problem ? JSON.stringify(problem) : null);
  }

  remove(source: string): void {
    for (const id of this.idsOf(source)) this.drop(id);
    this.sql('DELETE FROM sources WHERE name = ?').run(source);
  }

  expire(source: string): void {
    this.sql("UPDATE sources SET stamp = '' WHERE name = ?").run(source);
  }

  idsOf(source: string): number[] {
    return this.sql<number>('SELECT id FROM passages WHERE source = ?').pluck().all(source);
  }

  passage(id: number): Stored<Place> | undefined {
    const row = this.sql<Row>('SELECT * FROM passages WHERE id = ?').get(id);
    return row && { ...row, place: JSON.parse(row.place) };
  }

  /** One JSON text crosses from SQLite several times faster than its rows would. */
  matching(query: string, limit: number): number[] {
    const sql = 'SELECT json_group_array(rowid) FROM (SELECT rowid FROM terms WHERE terms MATCH ? LIMIT ?)';
    return JSON.parse(this.sql<string>(sql).pluck().get(query, BigInt(limit)) ?? '[]');
  }

  *inOrder(query: string, field: string): Iterable<Stored<Place>> {
    const sql = 'SELECT id FROM terms JOIN passages ON id = terms.rowid WHERE terms MATCH ? ORDER BY place ->> ? DESC';
    for (const id of this.sql<number>(sql).pluck().all(query, field)) {
      const passage = this.passage(id);
      if (passage) yield passage;
    }
  }

  /** The passages with no vector, the latest first. */
  unembedded(): number[] {
    if (this.counts.embedded === this.counts.passages) return [];
    return this.sql<number>('SELECT id FROM passages EXCEPT SELECT id FROM vectors ORDER BY id DESC').pluck().all();
  }

  /** The passage may have gone, or got its vector, while this one was made. */
  setVector(id: number, packed: Packed): void {
    const sql = 'INSERT OR IGNORE INTO vectors SELECT id, ?, ? FROM passages WHERE id = ?';
    if (!this.sql(sql).run(packed.scale, new Uint8Array(packed.bytes.buffer), id).changes) return;
    this.counts.embedded++;
    this.loaded?.set(id, packed);
  }

  private drop(id: number): void {
    this.sql('DELETE FROM terms WHERE rowid = ?').run(BigInt(id));
    this.sql('DELETE FROM passages WHERE id = ?').run(id);
    this.counts.embedded -= Number(this.sql('DELETE FROM vectors WHERE id = ?').run(id).changes);
    this.counts.passages--;
    this.loaded?.delete(id);
  }

  /** Preparing a statement costs more than running it. */
  private sql<Result>(text: string) {
    const statement = this.statements.get(text) ?? this.database.prepare(text);
    this.statements.set(text, statement);
    return statement as ReturnType<typeof this.database.prepare<unknown[], Result>>;
  }
}
