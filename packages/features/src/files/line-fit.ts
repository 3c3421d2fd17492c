/**
 * Which of a text's like lines a request rules out. A small model takes a neighbour of the line that is meant, and goes on
 * to others. So code compares the request's words that each line has, with those of the headings above it.
 */
import { clausesIn, foldText, keyTerms, overlap, termsHeld, WEEKDAYS } from '@kohana/core';
import { holdsWordOf } from './passages.ts';
import { groupNamesIn, isHeading } from './place.ts';

const PARTS_OF_DAY: [until: number, words: string][] = [
  [12, '早上 上午 morning'],
  [18, '下午 afternoon'],
  [24, '晚上 evening'],
];

/** With the words that people use for its weekdays and hours. */
export function spelledOut(line: string): string {
  const days = WEEKDAYS.en.flatMap((name, at) => {
    const isThere = new RegExp(`\\b${name.slice(0, 3)}(?:s|rs?)?\\b|(?:周|星期)${WEEKDAYS.zh[at]}`).test(line);
    return isThere ? `${name} 周${WEEKDAYS.zh[at]}` : [];
  });
  const hour = Number(/(?<![\d:])(0\d|[12]\d):\d\d(?! ?[ap]m)/i.exec(line)?.[1]);
  return [line, ...days, PARTS_OF_DAY.find(([until]) => hour < until)?.[1] ?? ''].join(' ');
}

/** Each line that is no heading, with the headings that it stands under. A title stands over all, and is left out. */
function contextsOf(text: string): Map<string, string[]> {
  const groups = groupNamesIn(text);
  const lines = text.split('\n').map((line) => line.trim());
  const levelOf = (line: string) => /^#*/.exec(line)?.[0].length || 7;
  const contexts = new Map<string, string[]>();
  let above: string[] = [];
  for (const [at, line] of lines.entries()) {
    if (isHeading(line) || groups.includes(line))
      above = [...above.filter((one) => levelOf(one) < levelOf(line)), line];
    else if (line && at > 0) contexts.set(line, [...(contexts.get(line) ?? []), above.join('\n')]);
  }
  return contexts;
}

interface Fit {
  line: string;
  /** The request's terms that it or its headings have. */
  held: string[];
  /** All of the line's words are in the request. */
  isSpelled: boolean;
  /** The request without those words. */
  rest: string;
}

const bare = (line: string) => foldText(line).replace(/^\P{L}+/u, '');

function fitsFor(contexts: Map<string, string[]>, said: string, path: string): Fit[] {
  const terms = keyTerms(said).filter((term) => term.length > 1 && !holdsWordOf([term], path));
  // One Chinese character counts where it is a field of its own, as 夜 is in a list of scenes.
  const charactersOf = (line: string) =>
    (line.match(/(?<!\p{sc=Han}|\d)\p{sc=Han}(?!\p{sc=Han}|\d)/gu) ?? []).filter((one) => said.includes(one));
  return [...contexts].flatMap(([line, headings]) => {
    const own = [...termsHeld(terms, spelledOut(line)), ...charactersOf(line)];
    const whole = { isSpelled: overlap(line, said) === 1, rest: foldText(said).replace(bare(line), ' ') };
    return headings.map((above) => ({ line, held: [...new Set([...own, ...termsHeld(terms, above)])], ...whole }));
  });
}

/** "The pasta" is not the pasta sauce, nor is "the pasta sauce" the pasta, though a request may give both. */
const isBeaten = (fit: Fit, all: Fit[]) =>
  all.some(
    (other) =>
      fit.held.every((term) => other.held.includes(term)) &&
      (other.held.length > fit.held.length ? overlap(fit.line, other.rest) < 1 : other.isSpelled && !fit.isSpelled),
  );

/**
 * The lines that have some of the request's words, where another has all of those and more: in the whole request, or in
 * each clause that they have a word of.
 */
export function lesserLines(text: string, request: string, path: string): Set<string> {
  // A correction comes after the request that it corrects, and that speaks of the wrong line.
  if (request.includes('\n')) return new Set();
  const contexts = contextsOf(text);
  const whole = fitsFor(contexts, request, path);
  const clauses = clausesIn(request).map((clause) => fitsFor(contexts, clause, path));
  const isLesser = (fit: Fit, at: number) => {
    const spoken = clauses.filter((fits) => fits[at]?.held.length);
    const isBeatenIn = (fits: Fit[]) => isBeaten(fits[at] ?? fit, fits);
    return fit.held.length > 0 && (isBeaten(fit, whole) || (spoken.length > 0 && spoken.every(isBeatenIn)));
  };
  const standing = new Set(whole.flatMap((fit, at) => (isLesser(fit, at) ? [] : fit.line)));
  return new Set([...contexts.keys()].filter((line) => !standing.has(line)));
}
