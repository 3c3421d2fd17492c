// Finds the passage of a manuscript that a message points at, by looking the message's own words up in the text.

import { keyTerms, overlap, type Span, sentencesOf } from '@kohana/core';
import { type Book, spansOf } from './book.ts';

/** Fewer letters than this stand anywhere by chance. */
const SHORTEST_QUOTATION = 6;
const MOST_TRIED = 8;

const lettersIn = (text: string) => text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;
/** A Chinese character says about as much as three Latin letters. */
const weightOf = (text: string) => lettersIn(text) / (/\p{sc=Han}/u.test(text) ? 1 : 3);

/** The span, grown to whole sentences, without the space around it. */
function wholeSentences(text: string, { start, end }: Span): Span {
  const lineStart = text.lastIndexOf('\n', start) + 1;
  const lineEnd = text.indexOf('\n', end);
  let [at, from, to] = [lineStart, start, end];
  for (const sentence of sentencesOf(text.slice(lineStart, lineEnd < 0 ? undefined : lineEnd))) {
    if (at <= start) from = at + sentence.length - sentence.trimStart().length;
    if (at < end) to = at + sentence.trimEnd().length;
    at += sentence.length;
  }
  return { start: from, end: to };
}

export interface Quoted extends Span {
  /** How much of the message stands in the passage, from 0 to 1. The rest is an instruction, or other text. */
  share: number;
}

/** The sentences that a message quotes, whatever their spacing and punctuation. Words that stand twice name no place. */
export function passageQuotedIn(book: Book, message: string): Quoted | undefined {
  const whole = message.trim();
  const pieces = whole.split(/[\n，。！？；：“”「」『』"…]|[,.!?;:](?:\s|$)/).filter(lettersIn);
  const tried = [whole, ...pieces.toSorted((a, b) => b.length - a.length).slice(0, MOST_TRIED)];
  for (const words of tried.filter((one) => weightOf(one) >= SHORTEST_QUOTATION && lettersIn(one) <= 300)) {
    const [anchor, another] = book.find(words);
    if (!anchor || another) continue;
    if (words === whole) return { ...wholeSentences(book.text, anchor), share: 1 };
    // The pieces on each side of the anchor count for as long as they go on in the book as they do in the message.
    let { start, end } = anchor;
    let found = lettersIn(words);
    const at = pieces.indexOf(words);
    let slack = 12;
    for (const piece of pieces.slice(at + 1)) {
      const [next] = spansOf(book.text.slice(end, end + slack + 2 * piece.length), piece);
      if (next) [end, found, slack] = [end + next.end, found + lettersIn(piece), 12];
      else slack += piece.length;
    }
    slack = 12;
    for (const piece of pieces.slice(0, at).reverse()) {
      const from = Math.max(0, start - slack - 2 * piece.length);
      const earlier = spansOf(book.text.slice(from, start), piece).at(-1);
      if (earlier) [start, found, slack] = [from + earlier.start, found + lettersIn(piece), 12];
      else slack += piece.length;
    }
    return { ...wholeSentences(book.text, { start, end }), share: found / lettersIn(whole) };
  }
  return undefined;
}

/** The one paragraph that a message describes: it shares several of the message's words, and more than any other. */
export function paragraphDescribedIn(book: Book, message: string): string | undefined {
  const paragraphs = book.passages
    .search([[message, 1]], 4)
    .flatMap(({ start, end }) => {
      const lineEnd = book.text.indexOf('\n', end - 1);
      return book.text.slice(book.text.lastIndexOf('\n', start) + 1, lineEnd < 0 ? undefined : lineEnd).split('\n');
    })
    .map((line) => line.trim());
  const [best, second] = [...new Set(paragraphs)]
    .map((text) => ({ text, shared: Math.round(overlap(message, text) * keyTerms(message).length) }))
    .sort((a, b) => b.shared - a.shared);
  return best && best.shared >= 2 && best.shared > (second?.shared ?? 0) ? best.text : undefined;
}
