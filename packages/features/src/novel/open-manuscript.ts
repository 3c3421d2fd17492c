// Opens a chat's manuscript. Where it has been renamed or moved, this finds it, points the chat at it and brings its
// story bible along. Each opening also notes the book's length, for the count of words by day.

import { existsSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Chat, Language, NovelState, PathGuard, Safety } from '@kohana/core';
import { biblePathsOf, ledgerPathOf } from './bible/files.ts';
import type { Book } from './manuscript/book.ts';
import type { BookCache } from './manuscript/cache.ts';
import { findAgain, identityOf } from './manuscript/identity.ts';
import type { WordLog } from './manuscript/word-log.ts';

/** The turn under which a move is reported, and can be undone. */
export interface Occasion {
  chat: Chat;
  id: string;
  language: Language;
}

export interface OpenBook {
  book: Book;
  guard: PathGuard;
  /** The names in its folder that are no part of it. */
  skipped: string[];
}

const MOST_FORMER_PATHS = 10;

function updateState(chat: Chat, patch: Partial<NovelState>): void {
  chat.update({ novel: { mode: null, ...chat.meta.novel, ...patch } });
}

export class Manuscripts {
  constructor(
    private readonly safety: Safety,
    private readonly cache: BookCache,
    readonly words: WordLog,
  ) {}

  /** Makes this file or folder the chat's manuscript. */
  async choose({ chat, language }: Occasion, typed: string): Promise<OpenBook> {
    const guard = await this.safety.guardFor(chat);
    const state = chat.meta.novel;
    const isSame = guard.display(await guard.resolve(typed, 'read')) === state?.manuscript;
    const kept = { headings: isSame ? state.headings : undefined, formerPaths: isSame ? state.formerPaths : undefined };
    const { book, skipped } = await this.cache.open(typed, guard, language, kept.headings);
    const identity = identityOf(book.path);
    updateState(chat, { ...kept, mode: state?.mode ?? 'continue', manuscript: guard.display(book.path), identity });
    this.words.note(book);
    return { book, guard, skipped };
  }

  /** The chat's manuscript as it is now, if it has one. */
  async open(occasion: Occasion): Promise<OpenBook | undefined> {
    const { chat, language } = occasion;
    const state = chat.meta.novel;
    if (!state?.manuscript) return undefined;
    const guard = await this.safety.guardFor(chat);
    const former = await guard.resolve(state.manuscript, 'read', { exact: true });
    const isLost = !existsSync(former) && state.identity;
    const path = (isLost && (await findAgain(isLost, [dirname(former), guard.workspace], guard))) || former;
    const { book, skipped } = await this.cache.open(path, guard, language, state.headings);
    if (path !== former) await this.follow(occasion, former, book, guard);
    const identity = identityOf(book.path);
    if (JSON.stringify(identity) !== JSON.stringify(state.identity)) updateState(chat, { identity });
    this.words.note(book);
    return { book, guard, skipped };
  }

  private async follow({ chat, id }: Occasion, former: string, book: Book, guard: PathGuard): Promise<void> {
    const [was, now] = [guard.display(former), guard.display(book.path)];
    const targets = biblePathsOf(book);
    // A folder's bible has moved with it, under its old name.
    const sources = biblePathsOf({ ...book, path: former }, book.isFolder ? book.path : undefined);
    const language = (['zh', 'en'] as const).find((one) => existsSync(sources[one]));
    if (language && !Object.values(targets).some(existsSync)) {
      const moves = [
        [ledgerPathOf(sources[language]), ledgerPathOf(targets[language])],
        [sources[language], targets[language]],
      ].filter(([from = '', to = '']) => existsSync(from) && !existsSync(to));
      const paths = await Promise.all(moves.flat().map((path) => guard.resolve(path, 'write', { exact: true })));
      if (chat.meta.approvalMode !== 'read-only')
        await this.safety.changeForUser(chat, id, paths, async () => {
          for (const [from = '', to = ''] of moves) renameSync(from, to);
        });
    }
    this.words.rename(former, book.path);
    const formerPaths = [...(chat.meta.novel?.formerPaths ?? []), was].slice(-MOST_FORMER_PATHS);
    updateState(chat, { manuscript: now, formerPaths });
    const notice = { zh: `书稿 ${was} 现在是 ${now}。`, en: `The manuscript ${was} is now ${now}.` };
    chat.showCard(id, 'notice', notice, { tone: 'info' });
  }
}
