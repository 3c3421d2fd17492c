// Decides what a draft is to be made from: the end of the book, an open draft, or a passage to expand.

import { NOVEL_MODES, type NovelMode } from '@kohana/core';
import type { Draft } from './accept.ts';
import { lengthOf } from './length.ts';
import { type Book, holdsWords } from './manuscript/book.ts';
import { titleOf } from './manuscript/chapters.ts';
import { paragraphDescribedIn, passageQuotedIn } from './manuscript/passage.ts';
import { type DraftWish, isGoOn } from './request.ts';

interface Task {
  kind: 'continue' | 'detailed' | 'revise';
  request: string;
  /** What is expanded or revised. */
  passage?: string;
  /** The manuscript's own words that the draft may replace. Never a guess. */
  original?: string;
  /** An open draft that this one goes on from, and so begins with. */
  start?: string;
}

/** Text that is mostly the book's is a copy of a passage, perhaps touched up; other text is new. */
const COPIED_SHARE = 0.6;
const LONGEST_REQUEST = 60;

/** The passage that a message holds, quotes or names by chapter. */
function passageGivenIn(message: string, book: Book | undefined): Omit<Task, 'kind'> | undefined {
  const [, order = '', afterOrder = ''] =
    /^([^\n:：]{0,60}(?:扩写|展开|丰富|expand|elaborate)[^\n:：]{0,60})[:：\n]\s*(.+)$/is.exec(message) ?? [];
  const pasted = afterOrder.trim().replace(/^[“「"]([^“”「」"]*)[”」"]$/, '$1') || message;
  const quoted = book && passageQuotedIn(book, pasted);
  const original = quoted && book.textOf(quoted);
  if (quoted && original) {
    const remainder = lengthOf(pasted) * (1 - quoted.share);
    if (remainder < 1) return { request: order, passage: original, original };
    if (remainder <= LONGEST_REQUEST && !afterOrder) return { request: message, passage: original, original };
    if (quoted.share >= COPIED_SHARE) return { request: order, passage: pasted, original };
  }
  const standsInBook = lengthOf(pasted) >= 6 && book && holdsWords(book.text, pasted);
  if (afterOrder || standsInBook || lengthOf(message) > LONGEST_REQUEST) return { request: order, passage: pasted };
  const named = book?.chaptersNamed(message).chapters[0];
  if (!book || !named) return undefined;
  const text = book.textOf(named);
  const [firstLine = ''] = text.split('\n', 1);
  // A chapter that is named by its file has no heading to leave out.
  const body = named.title.endsWith(titleOf(firstLine)) ? text.slice(firstLine.length).trim() : text;
  return { request: message, passage: body, original: body };
}

/** The paragraph that the message describes, or else the last ones, which are replaced only if nothing else was asked. */
function passageImpliedBy(message: string, text: string, book: Book | undefined): Omit<Task, 'kind'> {
  const described = book && paragraphDescribedIn(book, message);
  if (described) return { request: message, passage: described, original: described };
  const lines = text.trimEnd().slice(-2000).split('\n');
  const tails = lines.map((_, index) => lines.slice(index).join('\n').trim());
  const passage = tails.findLast((tail) => lengthOf(tail) >= 25) ?? tails[0];
  const isBare = Object.values(NOVEL_MODES.detailed.name).some((name) => name.toLowerCase() === message.toLowerCase());
  return { request: message, passage, original: isBare ? passage : undefined };
}

export function taskOf(
  message: string,
  wish: DraftWish,
  mode: NovelMode,
  text: string,
  book: Book | undefined,
  open: Draft | undefined,
): Task {
  const original = open?.original?.text;
  const request = isGoOn(message) ? '' : message;
  const given = mode === 'detailed' || wish === 'revise' ? passageGivenIn(message, book) : undefined;
  const isOtherPassage = given?.original !== undefined && !original?.includes(given.original);
  if (open && !isOtherPassage && wish === 'more') return { kind: 'continue', request, start: open.text, original };
  if (open && !isOtherPassage && wish === 'revise') return { kind: 'revise', request, passage: open.text, original };
  if (mode !== 'detailed' && given?.original) return { ...given, kind: 'revise', request };
  if (mode === 'detailed') return { kind: 'detailed', ...(given ?? passageImpliedBy(message, text, book)) };
  return { kind: 'continue', request };
}
