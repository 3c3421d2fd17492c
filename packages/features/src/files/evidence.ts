/** Among like lines the model may answer from a neighbour of the one that is asked about. Code sees that by their words. */
import { keyTerms, termsHeld } from '@kohana/core';
import { isHeading } from './place.ts';
import { countsIn, linesOf } from './support.ts';

const wordsOf = (text: string) => keyTerms(text).filter((term) => term.length > 1 && !/^\d\d?$/.test(term));

/** The words that only this line of the material has, and that the request lacks. */
function ownWords(line: string, lines: string[], request: string): string[] {
  const elsewhere = new Set(termsHeld(wordsOf(line), [request, ...lines.filter((one) => one !== line)].join('\n')));
  return wordsOf(line).filter((term) => !elsewhere.has(term));
}

export interface Evidence {
  /** The line that has over twice as many of the request's words as any other. */
  line: string;
  /** What names its file. */
  heading: string;
  /** Whether an answer has a word of that line's own. */
  isUsedBy(answer: string): boolean;
}

/** One character may be all that tells the line, as 螨 does. The answer then has 5号 of another line for its 7号. */
export function figurePassedOver(answer: string, material: string[], request: string): Evidence | undefined {
  const [file = '', second] = material;
  const [heading = '', ...lines] = linesOf(file);
  const holdersOf = (part: string) => lines.filter((line) => line.includes(part));
  const signs =
    keyTerms(request)
      .join('')
      .replace(/[来去着]/g, '')
      .match(/\p{sc=Han}/gu) ?? [];
  const [line, rival] = new Set(signs.flatMap((sign) => (holdersOf(sign).length === 1 ? holdersOf(sign) : [])));
  const [given, more] = countsIn(answer);
  if (second || !line || rival || !given || more || line.includes(given) || holdersOf(given).length === 0)
    return undefined;
  const own = countsIn(line).filter((count) => count.at(-1) === given.at(-1));
  return own.length === 1 ? { line, heading, isUsedBy: (text) => countsIn(text).includes(own.join()) } : undefined;
}

/** Undefined unless the answer passes over that line, and has the words of one about which nothing was asked. */
export function linePassedOver(answer: string, material: string[], request: string): Evidence | undefined {
  const names = material.map((file) => file.split('\n', 1).join()).join('\n');
  const lines = material.flatMap((file) => linesOf(file).slice(1));
  const terms = wordsOf(request).filter((term) => termsHeld([term], names).length === 0);
  const held = lines.map((line) => termsHeld(terms, line).length);
  const [most = 0, next = 0] = held.toSorted((a, b) => b - a);
  const line = lines[held.indexOf(most)];
  if (!line || most <= 2 * next || isHeading(line) || ownWords(line, lines, request).length < 2) return undefined;
  const uses = (text: string, one: string) => termsHeld(ownWords(one, lines, request), text).length;
  const echoed = lines.filter((one) => termsHeld(wordsOf(one), answer).length > 1);
  const isFromOther = uses(answer, line) === 0 && echoed.some((one) => uses(answer, one) > 1);
  const heading = material.find((file) => file.includes(line))?.split('\n', 1)[0] ?? '';
  return isFromOther ? { line, heading, isUsedBy: (text) => uses(text, line) > 0 } : undefined;
}
