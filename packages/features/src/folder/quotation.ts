// Finds the model's quotation in the passages that it was shown, so that only a file's own words are ever cited.

import { type Citation, clip, type Found, foldText, overlap, type Span, sentencesOf } from '@kohana/core';
import { type FilePlace, paragraphsIn } from './passages.ts';

export type Hit = Found<FilePlace>;

const SHORTEST_QUOTE = 4;
const LONGEST_SHOWN = 300;
/** A quotation copied with a slip still has this share of its words in the sentence that it meant. */
const LEAST_OVERLAP = 0.75;

const bare = (text: string) => foldText(text).replace(/[^\p{L}\p{N}]/gu, '');

function sentencesIn(text: string): (Span & { text: string })[] {
  let end = 0;
  return sentencesOf(text).map((sentence) => {
    end += sentence.length;
    return { start: end - sentence.length, end, text: sentence };
  });
}

function citationAt({ source, text, place: { page, paragraph } }: Hit, { start, end }: Span): Citation {
  const quote = clip(text.slice(start, end).replace(/^#+ |\*\*/gm, ''), LONGEST_SHOWN);
  return { path: source, page, paragraph: paragraph && paragraph + paragraphsIn(text.slice(0, start)), quote };
}

/** The whole sentences that hold these words, whatever their spacing and punctuation. */
export function spanQuoted(text: string, words: string): Span | undefined {
  const sought = bare(words);
  const sentences = sentencesIn(text);
  const letters = sentences.map((sentence) => bare(sentence.text));
  const from = sought.length < SHORTEST_QUOTE ? -1 : letters.join('').indexOf(sought);
  if (from < 0) return undefined;
  let end = 0;
  const held = sentences.filter((_, at) => {
    const start = end;
    end += letters[at]?.length ?? 0;
    return end > from && start < from + sought.length;
  });
  return { start: held[0]?.start ?? 0, end: held.at(-1)?.end ?? 0 };
}

function nearestSentence(hit: Hit, words: string) {
  return sentencesIn(hit.text)
    .map((sentence) => ({ hit, sentence, share: overlap(words, sentence.text) }))
    .reduce((best, next) => (next.share > best.share ? next : best));
}

/** Undefined where no passage has the words. */
export function citationOf(quote: string, hits: Hit[]): { hit: Hit; citation: Citation } | undefined {
  for (const hit of hits) {
    const span = spanQuoted(hit.text, quote);
    if (span) return { hit, citation: citationAt(hit, span) };
  }
  if (bare(quote).length < 2 * SHORTEST_QUOTE) return undefined;
  const [best] = hits.map((hit) => nearestSentence(hit, quote)).sort((a, b) => b.share - a.share);
  if (!best || best.share < LEAST_OVERLAP) return undefined;
  return { hit: best.hit, citation: citationAt(best.hit, best.sentence) };
}

/** The passage's sentence that shares most with the question. */
export function citationNear(hit: Hit, question: string): Citation {
  return citationAt(hit, nearestSentence(hit, question).sentence);
}

/** Whether each number in an answer stands in the text that it rests on. */
export function bearsOutFigures(text: string, answer: string): boolean {
  const figuresIn = (words: string) =>
    (
      foldText(words)
        .replace(/(?<=\d),(?=\d{3})/g, '')
        .match(/\d+(?:\.\d+)?/g) ?? []
    ).map(Number);
  const known = new Set(figuresIn(text));
  return figuresIn(answer).every((figure) => known.has(figure));
}
