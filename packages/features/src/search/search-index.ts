/**
 * A search index over named sources: files, chats, chapters or memories. It is only a cache. `follow` brings its words
 * up to date, `embed` adds the vectors, and either can be stopped anywhere and goes on from there the next time.
 */

import { existsSync, rmSync } from 'node:fs';
import { setImmediate as breathe } from 'node:timers/promises';
import { type Embedder, openDatabase, openIndex } from '@kohana/core';
import { type Pace, throttled, within } from './pace.ts';
import { type Found, rank, type Wanted } from './ranking.ts';
import { type Content, SCHEMA, type Stored, Tables, wholeOf } from './tables.ts';
import { pack } from './vectors.ts';

/** Sources are written in batches, since a transaction costs more than a small source. */
const BATCH_MILLISECONDS = 40;

async function inMemory<Place>(): Promise<Tables<Place>> {
  const database = await openDatabase(':memory:');
  database.exec(SCHEMA);
  return new Tables(database);
}

export class SearchIndex<Place> {
  /** It goes up when all that the index held is lost, so that a caller knows to `follow` again. */
  generation = 0;
  private opened: Promise<Tables<Place>> | undefined;

  constructor(
    private readonly path: string,
    private readonly embedder: Embedder,
  ) {}

  get exists(): boolean {
    return this.opened !== undefined || existsSync(this.path);
  }

  /**
   * `stamps` names every source that there is now, each with a text that changes when it does. `load` is called for
   * those that are new or changed. Gives the names that patience left undone, which are not searched meanwhile.
   */
  async follow(
    stamps: Map<string, string>,
    load: (source: string) => Content<Place> | Promise<Content<Place>>,
    { signal, patience = Number.POSITIVE_INFINITY, onProgress }: Pace = {},
  ): Promise<string[]> {
    const { generation } = this;
    const known = await this.use((tables) => tables.stamps());
    const gone = [...known.keys()].filter((source) => !stamps.has(source));
    const stale = [...stamps].filter(([source, stamp]) => known.get(source) !== stamp);
    const deadline = Date.now() + patience;
    const report = throttled(onProgress);
    let done = 0;
    await this.write(gone, (tables, source) => tables.remove(source));
    while (done < stale.length && Date.now() < deadline) {
      report(done, stale.length);
      const batch: [string, string, Content<Place>][] = [];
      const batchEnd = Date.now() + BATCH_MILLISECONDS;
      for (const [source, stamp] of stale.slice(done, done + 200)) {
        signal?.throwIfAborted();
        batch.push([source, stamp, await load(source)]);
        if (Date.now() > batchEnd) break;
      }
      await this.write(batch, (tables, loaded) => tables.put(...loaded));
      done += batch.length;
      await breathe();
    }
    if (generation !== this.generation) return this.follow(stamps, load, { signal, patience, onProgress });
    const left = stale.slice(done).map(([source]) => source);
    await this.write(left, (tables, source) => known.has(source) && tables.remove(source));
    return left;
  }

  /** Gives each passage its vector, `first` before the rest. False where there is no search model. */
  async embed({ signal, patience, onProgress }: Pace = {}, first: number[] = []): Promise<boolean> {
    if (!(await this.embedder.embed([]))) return false;
    const waiting = new Set(await this.use((tables) => tables.unembedded()));
    const report = throttled(onProgress);
    const embedAll = async (stop?: AbortSignal) => {
      for (const id of new Set([...first.filter((wanted) => waiting.has(wanted)), ...waiting])) {
        stop?.throwIfAborted();
        const { passage, counts } = await this.use((tables) => ({
          passage: tables.passage(id),
          counts: tables.counts,
        }));
        if (!passage) continue;
        report(counts.embedded, counts.passages);
        const [vector] = (await this.embedder.embed([wholeOf(passage)], stop)) ?? [];
        if (!vector) return false;
        await this.use((tables) => tables.setVector(id, pack(vector)));
      }
      return true;
    };
    return (await within(patience, signal, embedAll)) ?? true;
  }

  /** Loads the search model. False where there is none, or it is not ready within `patience`. */
  async wake({ signal, patience }: Pace = {}): Promise<boolean> {
    return Boolean(await within(patience, signal, (stop) => this.embedder.embed(['.'], stop)));
  }

  /** The best passages for a question, which may be put in several ways. Past its `patience`, words alone decide. */
  async search(wordings: string[], { signal, patience, ...wanted }: Wanted & Pace): Promise<Found<Place>[]> {
    const { embedded } = await this.counts();
    const isWorthIt = embedded > 0 && patience !== 0;
    const vectors = isWorthIt ? await within(patience, signal, (stop) => this.embedder.embed(wordings, stop)) : [];
    return this.use((tables) => rank(tables, wordings.join('\n'), vectors ?? [], wanted));
  }

  /** Has `choose` go through the passages in which each term begins a word, from the highest `field` of their place. */
  holding<Result>(terms: string[], field: keyof Place & string, choose: (all: Iterable<Stored<Place>>) => Result) {
    return this.use((tables) => choose(tables.inOrder(terms.map((term) => `"${term}"*`).join(' '), field)));
  }

  counts() {
    return this.use(({ counts }) => ({ ...counts }));
  }

  problems() {
    return this.use((tables) => tables.problems());
  }

  /** Has these sources loaded again by the next `follow`. */
  forget(sources: string[]): Promise<void> {
    return this.write(sources, (tables, source) => tables.expire(source));
  }

  /** Deleted rows stay legible in a database's free pages, so the whole file goes. */
  async erase(): Promise<void> {
    this.generation++;
    await this.close();
    for (const suffix of ['', '-wal', '-shm']) if (existsSync(this.path + suffix)) rmSync(this.path + suffix);
  }

  async close(): Promise<void> {
    const { opened } = this;
    this.opened = undefined;
    (await opened)?.database.close();
  }

  private async write<Item>(items: Item[], change: (tables: Tables<Place>, item: Item) => unknown): Promise<void> {
    if (items.length === 0) return;
    await this.use((tables) =>
      tables.database.transaction(() => {
        for (const item of items) change(tables, item);
      })(),
    );
  }

  /** A full, read-only or damaged cache must not end a search, so the index goes on in memory. */
  private async use<Result>(work: (tables: Tables<Place>) => Result): Promise<Result> {
    this.opened ??= openIndex(this.path, SCHEMA)
      .then((database) => new Tables<Place>(database))
      .catch(() => inMemory<Place>());
    const { opened } = this;
    const tables = await opened;
    if (opened !== this.opened) return this.use(work);
    try {
      return work(tables);
    } catch (error) {
      if (!tables.database.location()) throw error;
      this.opened = inMemory();
      this.generation++;
      tables.database.close();
      return work(await this.opened);
    }
  }
}
