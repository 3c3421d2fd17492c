// Finds the sentence of a passage that an answer rests on. Code takes it from the file, so no quotation can be invented.

import { type Citation, clip, foldText, keyTerms, sentencesOf } from '@kohana/core';
import type { Found } from '../search/index.ts';
import { type FilePlace, paragraphsIn } from './passages.ts';

export type Hit = Found<FilePlace>;

const LONGEST_SHOWN = 300;
/** What the answer adds to the question is what has to be shown. */
const ANSWER_WEIGHT = 3;
const TITLE = /^[^。！？.!?]{1,40}\n/;

/** Its sentence that shares most with the answer and the question; the whole of it where none shares a word. */
export function citationIn({ source, heading, text, place }: Hit, question: string, answer = ''): Citation {
  const weights = new Map([
    ...keyTerms(answer).map((term) => [term, ANSWER_WEIGHT] as const),
    ...keyTerms(question).map((term) => [term, 1] as const),
    // A title matches what the whole file is about, and shows nothing.
    ...keyTerms(heading).map((term) => [term, 0.1] as const),
  ]);
  let best = { start: 0, words: text, weight: 0 };
  let start = 0;
  for (const words of sentencesOf(text)) {
    const folded = foldText(words);
    const shared = [...weights].reduce((sum, [term, worth]) => sum + (folded.includes(term) ? worth : 0), 0);
    const weight = start === 0 && TITLE.test(words) ? shared / ANSWER_WEIGHT : shared;
    if (weight > best.weight) best = { start, words, weight };
    start += words.length;
  }
  return {
    path: source,
    page: place.page,
    paragraph: place.paragraph && place.paragraph + paragraphsIn(text.slice(0, best.start)),
    quote: clip(best.words.replace(/^#+ |\*\*/gm, ''), LONGEST_SHOWN),
  };
}

function figuresIn(text: string): number[] {
  const plain = foldText(text).replace(/(?<=\d),(?=\d{3})/g, '');
  return (plain.match(/\d+(?:\.\d+)?/g) ?? []).map(Number);
}

/** An answer must bring something of the passage that the question lacks, and no number that both lack. */
export function bearsOut({ heading, text }: Hit, question: string, answer: string): boolean {
  const [passage, asked] = [foldText(`${heading}\n${text}`), foldText(question)];
  const known = new Set(figuresIn(`${passage} ${asked}`));
  return (
    figuresIn(answer).every((figure) => known.has(figure)) &&
    keyTerms(answer).some((term) => passage.includes(term) && !asked.includes(term))
  );
}
