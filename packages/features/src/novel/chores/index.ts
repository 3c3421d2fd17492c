// A writer's chores, each a word of `/novel` that code does alone: listing and correcting chapters, counting words,
// renaming a character, splitting or joining chapters, and exporting. Each gives the reply.

import { type ActiveTurn, type Chat, KohanaError, type Language, type Safety } from '@kohana/core';
import { biblePathOf, readBible } from '../bible/files.ts';
import type { Book } from '../manuscript/book.ts';
import { titleOf } from '../manuscript/chapters.ts';
import { passageQuotedIn } from '../manuscript/passage.ts';
import type { WordLog } from '../manuscript/word-log.ts';
import type { OpenBook } from '../open-manuscript.ts';
import { asText, describeChapters, describeDays } from './counts.ts';
import { joinToPrevious, splitAt } from './divide.ts';
import { exportBook } from './export.ts';
import { parseRenaming, placesOf, previewOf, type Renaming, rewritesFor } from './rename.ts';
import { refuseWordFiles, rewrite } from './rewrite.ts';

interface Job extends OpenBook {
  turn: ActiveTurn;
  safety: Safety;
  words: WordLog;
  language: Language;
  argument: string;
  /** The book as it is after the chore. */
  reopen(): Promise<Book>;
}

/** The rename that each chat was last shown, and for which book. */
const previewed = new WeakMap<Chat, Renaming & { path: string }>();

const notFound = (zh: string, en: string) => new KohanaError('NOT_FOUND', { zh, en });

/** By its place in `/novel chapters`, or by name: `3`, `第三章`. */
function chapterIndexIn(book: Book, argument: string): number {
  const [named] = book.chaptersNamed(argument).chapters;
  const typed = argument.normalize('NFKC');
  const byTitle = book.chapters.findIndex(({ title }) => title === titleOf(argument));
  const index = /^\d+$/.test(typed) ? Number(typed) - 1 : byTitle < 0 && named ? book.chapters.indexOf(named) : byTitle;
  if (book.chapters[index]) return index;
  throw notFound(
    `没有“${argument}”这一章。发送 /novel chapters 可以看到序号。`,
    `There is no chapter “${argument}”. Send /novel chapters for their numbers.`,
  );
}

async function correct({ turn: { chat }, language, reopen }: Job, title: string, isHeading: boolean) {
  const state = chat.meta.novel ?? { mode: null };
  chat.update({ novel: { ...state, headings: { ...state.headings, [title]: isHeading } } });
  return describeChapters(await reopen(), language);
}

/** The text was worked out from the book as it was read, so a file that has changed since is left alone. */
async function saveWhole({ turn, safety, guard, book, language, reopen }: Job, changed: string) {
  const change = (text: string) => {
    if (text === book.text) return changed;
    throw new KohanaError('CHANGED_MEANWHILE', {
      zh: '书稿刚刚改过，所以没有动它。请再试一次。',
      en: 'The manuscript has just changed, so it was left alone. Try again.',
    });
  };
  await rewrite(turn, safety, guard, [{ path: book.files[0]?.path ?? book.path, change }]);
  return describeChapters(await reopen(), language);
}

export const CHORES = {
  chapters: ({ book, language }: Job) => describeChapters(book, language),

  words: ({ book, words, language }: Job) => describeDays(book, words.byDay(book), language),

  mark(job: Job) {
    const title = titleOf(job.argument);
    if (title && job.book.text.match(/^.{1,120}$/gm)?.some((line) => titleOf(line) === title))
      return correct(job, title, true);
    throw notFound(
      `书稿里没有单独一行是“${title}”。请把标题那一行完整地写在后面。`,
      `No line of the manuscript reads “${title}”. Give the heading's whole line.`,
    );
  },

  unmark(job: Job) {
    const { book, argument } = job;
    const { start = 0 } = book.chapters[chapterIndexIn(book, argument)] ?? {};
    return correct(job, titleOf(book.text.slice(start, start + 121).split('\n')[0] ?? ''), false);
  },

  rename({ turn, book, argument, language }: Job) {
    const renaming = parseRenaming(argument);
    const rewrites = rewritesFor(renaming, book.files);
    if (!rewrites.length) throw notFound(`书稿里没有“${renaming.from}”。`, `The manuscript has no “${renaming.from}”.`);
    refuseWordFiles(rewrites.map(({ path }) => path));
    previewed.set(turn.chat, { ...renaming, path: book.path });
    return previewOf(renaming, book, language);
  },

  async confirm({ turn, safety, guard, book, language }: Job) {
    const renaming = previewed.get(turn.chat);
    if (renaming?.path !== book.path)
      throw notFound(
        '没有等着确认的改名。请先发 /novel rename 旧名 新名。',
        'No rename is waiting. Send /novel rename OLD NEW first.',
      );
    const path = await guard.resolve(biblePathOf(book), 'read', { exact: true });
    const bible = { path, text: (await readBible(path))?.text ?? '' };
    await rewrite(turn, safety, guard, rewritesFor(renaming, [...book.files, bible]));
    previewed.delete(turn.chat);
    const [count, from, to] = [placesOf(renaming, book).length, asText(renaming.from), asText(renaming.to)];
    return language === 'zh'
      ? `已把 ${count} 处“${from}”改成“${to}”。`
      : `Changed “${from}” to “${to}” ${count} times.`;
  },

  split(job: Job) {
    const quoted = passageQuotedIn(job.book, job.argument);
    if (quoted) return saveWhole(job, splitAt(job.book, quoted.start));
    throw notFound(
      '请在 /novel split 后面抄上新一章的第一句话。它在书稿里要只出现一次。',
      'After /novel split, quote the first sentence of the new chapter. It must stand only once in the manuscript.',
    );
  },

  async export(job: Job) {
    const path = asText(await exportBook(job.turn, job.safety, job, job.argument));
    return job.language === 'zh' ? `已导出为 ${path}。` : `Exported as ${path}.`;
  },

  join: (job: Job) => saveWhole(job, joinToPrevious(job.book, chapterIndexIn(job.book, job.argument))),
} satisfies Record<string, (job: Job) => string | Promise<string>>;

type Chore = keyof typeof CHORES;

export function isChore(word: string | undefined): word is Chore {
  return word !== undefined && Object.hasOwn(CHORES, word);
}
