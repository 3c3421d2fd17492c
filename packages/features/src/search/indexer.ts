// Holds the engine's search indexes, and runs their slow work only while no turn does, so that no reply shares the
// processor with it. A new message stops the job, which goes on when the last turn has ended.

import { join } from 'node:path';
import type { Embedder, Feature, Host } from '@kohana/core';
import { SearchIndex } from './search-index.ts';

const QUIET_MILLISECONDS = 1000;

type Job = (signal: AbortSignal) => Promise<unknown>;

export class Indexer implements Feature {
  private readonly indexes = new Map<string, SearchIndex<unknown>>();
  private readonly jobs = new Map<unknown, Job>();
  private readonly turns = new Set<string>();
  private running: { stop: AbortController; done: Promise<void> } | undefined;
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(
    private readonly host: Host,
    private readonly embedder: Embedder,
  ) {
    host.subscribe((event) => {
      if (event.type !== 'chat.entry') return;
      const { entry } = event;
      if (entry.type === 'user') this.turns.add(entry.turnId);
      else if (entry.type === 'end') this.turns.delete(entry.turnId);
      else return;
      this.reschedule();
    });
  }

  /** The index kept in the cache as `name.db`. Nothing is opened until it is used. */
  index<Place>(name: string): SearchIndex<Place> {
    const index = this.indexes.get(name) ?? new SearchIndex(join(this.host.home.cache, `${name}.db`), this.embedder);
    this.indexes.set(name, index);
    return index as SearchIndex<Place>;
  }

  async hasModel(): Promise<boolean> {
    return Boolean(await this.embedder.embed([]));
  }

  /** The job must be safe to stop and run again. It replaces one with the same key, and the latest runs first. */
  later(key: unknown, job: Job): void {
    this.jobs.delete(key);
    this.jobs.set(key, job);
    this.reschedule();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.reschedule();
    await this.running?.done;
    await Promise.all([...this.indexes.values()].map((index) => index.close()));
  }

  private reschedule(): void {
    clearTimeout(this.timer);
    this.running?.stop.abort();
    if (this.running || this.isClosed || this.turns.size > 0 || this.jobs.size === 0) return;
    this.timer = setTimeout(() => this.runLatest(), QUIET_MILLISECONDS).unref();
  }

  private runLatest(): void {
    const [key, job] = [...this.jobs].at(-1) ?? [];
    if (!job) return;
    const stop = new AbortController();
    const done = job(stop.signal)
      // A folder that is gone, say. The next search meets the same fault, and has someone to tell.
      .catch(() => {})
      .then(() => {
        if (!stop.signal.aborted) this.jobs.delete(key);
        this.running = undefined;
        this.reschedule();
      });
    this.running = { stop, done };
  }
}
