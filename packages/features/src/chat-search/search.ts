// Searches the text of all chats.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import type { ChatStore, CommandOutput, Home } from '@kohana/core';
import { type Database, foldText, openIndex, searchTerms, stampOf } from '@kohana/core';
import { indexWriter, SCHEMA } from './search-index.ts';

const MOST_HITS = 50;
const HITS_PER_CHAT = 3;
const CHATS_PER_BREATH = 50;

type Hits = CommandOutput<'chat.search'>['hits'];
type Row = Omit<Hits[number], 'snippet'> & { text: string };

function snippetOf(text: string, word: string): string {
  const line = text.replace(/\s+/g, ' ');
  const plain = line.toLowerCase().indexOf(word);
  const start = Math.max(0, (plain < 0 ? foldText(line).indexOf(word) : plain) - 20);
  return `${start > 0 ? '…' : ''}${line.slice(start, start + 100)}${start + 100 < line.length ? '…' : ''}`;
}

/** Search over all chats. The index catches up with the files when it is asked, so a turn never waits for it. */
export class ChatSearch {
  private index: Promise<Database> | undefined;

  constructor(
    private readonly home: Home,
    private readonly chats: ChatStore,
  ) {}

  async find(query: string): Promise<Hits> {
    const terms = searchTerms(query);
    if (terms.length === 0) return [];
    const index = await this.open();
    await this.catchUp(index);
    const rows = index
      .prepare<[string], Row>(
        `SELECT chatId, turnId, title, text FROM terms JOIN passages ON passages.id = terms.rowid
         JOIN chats ON chats.id = chatId WHERE terms MATCH ? ORDER BY at DESC`,
      )
      .iterate(terms.map((term) => `"${term}"*`).join(' '));
    const words = foldText(query).match(/[\p{L}\p{N}]+/gu) ?? [];
    const hits: Hits = [];
    for (const { text, ...hit } of rows) {
      if (hits.filter(({ chatId }) => chatId === hit.chatId).length >= HITS_PER_CHAT) continue;
      // Pairs of characters can all be there without the word being there.
      const folded = foldText(text);
      if (!words.every((word) => folded.includes(word))) continue;
      if (hits.push({ ...hit, snippet: snippetOf(text, words[0] ?? '') }) === MOST_HITS) break;
    }
    return hits;
  }

  /** Deleted rows stay legible in a database's free pages, so the whole index goes. The next search makes it again. */
  async erase(): Promise<void> {
    const { index } = this;
    this.index = undefined;
    (await index?.catch(() => undefined))?.close();
    for (const suffix of ['', '-wal', '-shm']) rmSync(this.path + suffix, { force: true });
  }

  async close(): Promise<void> {
    (await this.index)?.close();
  }

  private get path(): string {
    return join(this.home.cache, 'chat-search.db');
  }

  private open(): Promise<Database> {
    this.index ??= openIndex(this.path, SCHEMA).catch((error) => {
      this.index = undefined;
      throw error;
    });
    return this.index;
  }

  private async catchUp(index: Database): Promise<void> {
    const indexed = index.prepare<[], [string, string]>('SELECT id, stamp FROM chats').raw().all();
    const gone = new Map(indexed);
    const stale = this.chats.files().filter(({ id, path }) => {
      const stamp = gone.get(id);
      gone.delete(id);
      return stamp !== stampOf(path);
    });
    const writer = indexWriter(index);
    index.transaction(() => {
      for (const id of gone.keys()) writer.remove(id);
    })();
    for (let start = 0; start < stale.length; start += CHATS_PER_BREATH) {
      index.transaction(() => {
        for (const file of stale.slice(start, start + CHATS_PER_BREATH)) writer.add(file);
      })();
      await breathe();
    }
  }
}
