// Finds memories by their words and by their meaning, in an index that follows the log and holds nothing else.

import { join } from 'node:path';
import { type Host, isFolder, type MemoryItem, namesIn, sha256 } from '@kohana/core';
import type { Indexer, SearchIndex } from '../search/index.ts';
import type { MemoryLog } from './log.ts';
import { indexTerms } from './wording.ts';

const MOST_BY_WORDS = 30;
/** A fact asked for in other words is often not the nearest, and mostly among so many. */
const MOST_BY_MEANING = 10;
/** A longer message has words enough, and no one meaning. */
const LONGEST_BY_MEANING = 200;
/** A message waits for the search model to load, and for the vectors of a few new memories. A backlog is left for later. */
const PATIENCE = { loading: 8000, embedding: 1000, backlog: 100 };
const WAKING_MILLISECONDS = 30_000;

const stamps = new WeakMap<MemoryItem, string>();

function stampOf(item: MemoryItem): string {
  const stamp = stamps.get(item) ?? sha256(item.text).slice(0, 12);
  stamps.set(item, stamp);
  return stamp;
}

export class MemoryIndex {
  private readonly index: SearchIndex<null>;
  private followed = '';
  private wokenAt = 0;

  constructor(
    private readonly log: MemoryLog,
    private readonly indexer: Indexer,
    personaId: string,
  ) {
    this.index = indexer.index(`memory/${personaId}`);
  }

  async byWords(words: string[]): Promise<MemoryItem[]> {
    if (this.log.read().size === 0) return [];
    await this.follow();
    return this.itemsOf(await this.index.search([words.join(' ')], { limit: MOST_BY_WORDS, patience: 0 }));
  }

  /** The nearest, whether or not any is near. None without the search model. */
  async byMeaning(message: string, signal?: AbortSignal): Promise<MemoryItem[]> {
    const { index } = this;
    if (this.log.read().size === 0 || message.length > LONGEST_BY_MEANING) return [];
    if (!(await index.wake({ signal, patience: PATIENCE.loading }))) return [];
    await this.follow();
    const { passages, embedded } = await index.counts();
    if (embedded < passages) this.embedLater();
    if (passages - embedded <= PATIENCE.backlog) await index.embed({ signal, patience: PATIENCE.embedding });
    return this.itemsOf(
      await index.search([message], { limit: MOST_BY_MEANING, keepsAlike: true, signal, patience: PATIENCE.loading }),
    );
  }

  /** Also takes the words of a forgotten memory out of the cache. */
  embedLater(): void {
    this.indexer.later(this.index, async (signal) => {
      await this.follow();
      await this.index.embed({ signal });
    });
  }

  /** Loads the search model while the user types, so that the message need not wait for it. */
  async wake(): Promise<void> {
    if (Date.now() - this.wokenAt < WAKING_MILLISECONDS) return;
    this.wokenAt = Date.now();
    if (this.log.read().size > 0) await this.index.wake();
  }

  private itemsOf(found: { source: string }[]): MemoryItem[] {
    const items = this.log.read();
    return found.flatMap(({ source }) => items.get(source) ?? []);
  }

  private async follow(): Promise<void> {
    const items = this.log.read();
    const state = `${this.log.revision} ${this.index.generation}`;
    if (state === this.followed) return;
    await this.index.follow(new Map([...items].map(([id, item]) => [id, stampOf(item)])), (id) => {
      const text = items.get(id)?.text ?? '';
      return { passages: [{ text, aliases: indexTerms(text).join(' '), place: null }] };
    });
    this.followed = state;
  }
}

/** Has each persona's index follow its memories, be ready for a message, and go when the persona is deleted for good. */
export function keepIndexes(host: Host, indexer: Indexer, indexOf: (personaId: string) => MemoryIndex): void {
  host.subscribe((event) => {
    const { personaId, memory } = host.settings.current;
    if (event.type === 'memory.changed') indexOf(event.personaId).embedLater();
    // An unreadable file is reported with the message.
    else if (event.type === 'unsent.changed' && event.text && memory.enabled)
      indexOf(personaId)
        .wake()
        .catch(() => {});
  });
  host.erasers.push(async () => {
    const ids = namesIn(join(host.home.cache, 'memory')).flatMap((name) => /^(.+)\.db$/.exec(name)?.[1] ?? []);
    for (const id of ids) if (!isFolder(host.home.persona(id))) await indexer.index(`memory/${id}`).erase();
  });
}
