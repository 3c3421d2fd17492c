import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { answerOf, type CommandOutput } from '../protocol/index.ts';
import type { Home } from '../storage/home.ts';
import { type Database, openIndex } from '../storage/sqlite.ts';
import { foldText } from '../text/fold.ts';
import { searchTerms } from '../text/search-terms.ts';
import { type ChatFile, stampOf } from './catalog.ts';
import { Chat } from './chat.ts';
import type { ChatStore } from './store.ts';

const SCHEMA = `
  CREATE TABLE chats (id TEXT PRIMARY KEY, stamp TEXT NOT NULL, title TEXT NOT NULL);
  CREATE TABLE passages (id INTEGER PRIMARY KEY, chatId TEXT NOT NULL, turnId TEXT, at INTEGER NOT NULL, text TEXT NOT NULL);
  CREATE INDEX passagesOfChat ON passages (chatId);
  CREATE VIRTUAL TABLE terms USING fts5 (words, content='', contentless_delete=1, tokenize='unicode61 remove_diacritics 0')`;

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

  async close(): Promise<void> {
    (await this.index)?.close();
  }

  private open(): Promise<Database> {
    this.index ??= openIndex(join(this.home.cache, 'chat-search.db'), SCHEMA).catch((error) => {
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
    index.transaction(() => {
      for (const id of gone.keys()) this.remove(index, id);
    })();
    for (let start = 0; start < stale.length; start += CHATS_PER_BREATH) {
      index.transaction(() => {
        for (const file of stale.slice(start, start + CHATS_PER_BREATH)) this.add(index, file);
      })();
      await breathe();
    }
  }

  private remove(index: Database, chatId: string): void {
    index.prepare('DELETE FROM terms WHERE rowid IN (SELECT id FROM passages WHERE chatId = ?)').run(chatId);
    index.prepare('DELETE FROM passages WHERE chatId = ?').run(chatId);
    index.prepare('DELETE FROM chats WHERE id = ?').run(chatId);
  }

  private add(index: Database, { id, personaId, path }: ChatFile): void {
    this.remove(index, id);
    let chat: Chat;
    try {
      chat = new Chat(id, personaId, path, () => {});
    } catch {
      // The chat list reports a file that cannot be opened; the others stay searchable.
      return;
    }
    index.prepare('INSERT INTO chats VALUES (?, ?, ?)').run(id, stampOf(path), chat.meta.title);
    const addPassage = index.prepare('INSERT INTO passages (chatId, turnId, at, text) VALUES (?, ?, ?, ?)');
    const addTerms = index.prepare('INSERT INTO terms (rowid, words) VALUES (?, ?)');
    const turns = chat.turns.map((turn) => ({ turnId: turn.id, at: turn.at, text: `${turn.text}\n${answerOf(turn)}` }));
    // A title that code took from a message would only find that message twice.
    const title = chat.meta.title.replace(/…$/, '');
    const hasOwnTitle = !chat.turns.some((turn) => turn.text.startsWith(title));
    const titles = hasOwnTitle ? [{ turnId: null, at: chat.summary.updatedAt, text: title }] : [];
    for (const { turnId, at, text } of [...titles, ...turns]) {
      const { lastInsertRowid } = addPassage.run(id, turnId, at, text);
      addTerms.run(lastInsertRowid, searchTerms(text, { tails: true }).join(' '));
    }
  }
}
