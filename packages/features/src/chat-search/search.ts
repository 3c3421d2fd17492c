// Searches all chats: for the very words, the latest first, or by meaning.

import type { ChatStore, CommandOutput } from '@kohana/core';
import { foldText, searchTerms, stampOf } from '@kohana/core';
import type { Indexer, SearchIndex, Stored } from '../search/index.ts';
import { type ChatPlace, passagesOf } from './passages.ts';

const MOST_HITS = 50;
const HITS_PER_CHAT = 3;
const MOST_BY_MEANING = 5;
/** The latest turns get their vectors while the user waits, and the rest later. It allows for loading the model. */
const PATIENCE_MILLISECONDS = 8000;

type Hits = CommandOutput<'chat.search'>['hits'];

const wordsIn = (query: string) => foldText(query).match(/[\p{L}\p{N}]+/gu) ?? [];

/** Pairs of characters can all be there without the word being there. */
function holdsAll(text: string, words: string[]): boolean {
  const folded = foldText(text);
  return words.every((word) => folded.includes(word));
}

function hitOf({ source, place: { turnId, title }, text }: Stored<ChatPlace>, word = ''): Hits[number] {
  const line = text.replace(/\s+/g, ' ');
  const plain = line.toLowerCase().indexOf(word);
  const start = Math.max(0, (plain < 0 ? foldText(line).indexOf(word) : plain) - 20);
  const snippet = `${start > 0 ? '…' : ''}${line.slice(start, start + 100)}${start + 100 < line.length ? '…' : ''}`;
  return { chatId: source, turnId, title, snippet };
}

/** The index catches up with the files when it is asked, so a turn never waits for it. */
export class ChatSearch {
  readonly index: SearchIndex<ChatPlace>;

  constructor(
    private readonly indexer: Indexer,
    private readonly chats: ChatStore,
  ) {
    this.index = indexer.index('chat-search');
  }

  async byWords(query: string): Promise<Hits> {
    const [terms, words] = [searchTerms(query), wordsIn(query)];
    if (terms.length === 0) return [];
    await this.catchUp();
    return this.index.holding(terms, 'at', (passages) => {
      const hits: Hits = [];
      for (const passage of passages) {
        if (hits.filter(({ chatId }) => chatId === passage.source).length >= HITS_PER_CHAT) continue;
        if (holdsAll(passage.text, words) && hits.push(hitOf(passage, words[0])) === MOST_HITS) break;
      }
      return hits;
    });
  }

  /** The nearest turn of each of a few chats, less those that `byWords` finds. */
  async byMeaning(query: string): Promise<Hits> {
    const { index } = this;
    const words = wordsIn(query);
    if (words.length === 0) return [];
    await this.catchUp();
    const { passages, embedded } = await index.counts();
    // While a backlog is worked off, what is ready is searched at once.
    if (embedded === 0 || passages - embedded < MOST_HITS) await index.embed({ patience: PATIENCE_MILLISECONDS });
    this.indexer.later(index, (signal) => index.embed({ signal }));
    const found = await index.search([query], { limit: MOST_HITS, patience: PATIENCE_MILLISECONDS });
    return found
      .filter(({ text, nearness }) => nearness !== undefined && nearness >= 0 && !holdsAll(text, words))
      .filter(({ source }, at, all) => all.findIndex((other) => other.source === source) === at)
      .slice(0, MOST_BY_MEANING)
      .map((passage) => hitOf(passage));
  }

  private async catchUp(): Promise<void> {
    const files = new Map(this.chats.files().map((file) => [file.id, file]));
    await this.index.follow(new Map([...files].map(([id, { path }]) => [id, stampOf(path)])), (id) => {
      const file = files.get(id);
      return { passages: file ? passagesOf(file) : [] };
    });
  }
}
