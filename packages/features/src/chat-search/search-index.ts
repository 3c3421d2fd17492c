// The tables of the chat search's index, and the writing of chats into them.

import type { Database } from '@kohana/core';
import { answerOf, Chat, type ChatFile, searchTerms, stampOf, type Turn } from '@kohana/core';

export const SCHEMA = `/* passages 2 */
  CREATE TABLE chats (id TEXT PRIMARY KEY, stamp TEXT NOT NULL, title TEXT NOT NULL);
  CREATE TABLE passages (id INTEGER PRIMARY KEY, chatId TEXT NOT NULL, turnId TEXT, at INTEGER NOT NULL, text TEXT NOT NULL);
  CREATE INDEX passagesOfChat ON passages (chatId);
  CREATE VIRTUAL TABLE terms USING fts5 (words, content='', contentless_delete=1, tokenize='unicode61 remove_diacritics 0')`;

/** All that was said in a turn. A draft or a transcript is said in a card. */
function wordsOf(turn: Turn): string {
  const cards = turn.steps.flatMap((step) => (step.type === 'card' ? [step.text.zh, step.text.en] : []));
  return [turn.text, answerOf(turn), ...turn.attachments.map(({ name }) => name), ...new Set(cards)].join('\n');
}

function passagesOf(chat: Chat): { turnId: string | null; at: number; text: string }[] {
  const turns = chat.turns.map((turn) => ({ turnId: turn.id, at: turn.at, text: wordsOf(turn) }));
  // A title that code took from a message would only find that message twice.
  const title = chat.meta.title.replace(/…$/, '');
  const hasOwnTitle = !chat.turns.some((turn) => turn.text.startsWith(title));
  return hasOwnTitle ? [{ turnId: null, at: chat.summary.updatedAt, text: title }, ...turns] : turns;
}

/** Puts chats into the index and takes them out. Its statements are prepared once, which costs more than running them. */
export function indexWriter(index: Database) {
  const isIndexed = index.prepare('SELECT 1 FROM chats WHERE id = ?');
  const removals = [
    'DELETE FROM terms WHERE rowid IN (SELECT id FROM passages WHERE chatId = ?)',
    'DELETE FROM passages WHERE chatId = ?',
    'DELETE FROM chats WHERE id = ?',
  ].map((sql) => index.prepare(sql));
  const addChat = index.prepare('INSERT INTO chats VALUES (?, ?, ?)');
  const addPassage = index.prepare('INSERT INTO passages (chatId, turnId, at, text) VALUES (?, ?, ?, ?)');
  const addTerms = index.prepare('INSERT INTO terms (rowid, words) VALUES (?, ?)');

  function remove(chatId: string): void {
    if (isIndexed.get(chatId)) for (const removal of removals) removal.run(chatId);
  }

  function add({ id, personaId, path }: ChatFile): void {
    remove(id);
    let chat: Chat;
    try {
      chat = new Chat(id, personaId, path, () => {});
    } catch {
      // The chat list reports a file that cannot be opened; the others stay searchable.
      return;
    }
    addChat.run(id, stampOf(path), chat.meta.title);
    for (const { turnId, at, text } of passagesOf(chat)) {
      const { lastInsertRowid } = addPassage.run(id, turnId, at, text.replaceAll('\0', ' '));
      addTerms.run(lastInsertRowid, searchTerms(text, { tails: true }).join(' '));
    }
  }

  return { add, remove };
}
