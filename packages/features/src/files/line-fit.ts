/**
 * How well each of a text's lines fits a request. A small model takes a neighbour of the line that is meant, and goes on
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
const FIELD = /(?<![\d\p{L}])(?:\p{sc=Han}{1,3}|[A-Z][a-z]+)(?![\d\p{L}])/gu;

/** With the words that people use for its weekdays and hours. */
export function spelledOut(line: string): string {
  const days = WEEKDAYS.en.flatMap((name, at) => {
    const isThere = new RegExp(`\\b${name.slice(0, 3)}(?:s|rs?)?\\b|(?:周|星期)${WEEKDAYS.zh[at]}`).test(line);
    return isThere ? `${name} 周${WEEKDAYS.zh[at]}` : [];
  });
  const hour = Number(/(?<![\d:])(0\d|[12]\d):\d\d(?! ?[ap]m)/i.exec(line)?.[1]);
  return [line, ...days, PARTS_OF_DAY.find(([until]) => hour < until)?.[1] ?? ''].join(' ');
}

/** The request's terms, less those by which it names the file. */
export const termsBeside = (path: string, request: string) =>
  keyTerms(request).filter((term) => !holdsWordOf([term], path));

/** Each line that is no heading or title, with the headings that it stands under. */
function contextsOf(text: string): { line: string; above: string }[] {
  const groups = groupNamesIn(text);
  const levelOf = (line: string) => /^#*/.exec(line)?.[0].length || 7;
  let above: string[] = [];
  return text.split('\n').flatMap((whole, at) => {
    const line = whole.trim();
    if (!isHeading(line) && !groups.includes(line)) return line && at > 0 ? { line, above: above.join('\n') } : [];
    above = [...above.filter((one) => levelOf(one) < levelOf(line)), line];
    return [];
  });
}

interface Fit {
  line: string;
  /** The request's terms that it or its headings have. */
  held: string[];
  hasOwnTerm: boolean;
  /** All of the line's words are in the request. */
  isSpelled: boolean;
  /** The request without those words. */
  rest: string;
}

function fitsFor(text: string, said: string, path: string): Fit[] {
  const terms = termsBeside(path, said).filter((term) => term.length > 1);
  const names: string[] = said.match(/[A-Z][a-z]+/g) ?? [];
  const isGiven = (field: string) =>
    (/\w/.test(field) ? names : said).includes(field) && !foldText(path).includes(foldText(field));
  return contextsOf(text).map(({ line, above }) => {
    // A whole field of an entry counts once more, so Cole is not Coles, nor 张敏 张敏华. Only so does one character count.
    const fields = /[。.!！?？”]$/.test(line) ? [] : (line.match(FIELD) ?? []).filter(isGiven);
    const words = foldText(line).replace(/^\P{L}+/u, '');
    const own = [...termsHeld(terms, spelledOut(line)), ...fields.map((field) => `=${field}`)];
    return {
      line,
      held: [...new Set([...own, ...termsHeld(terms, above)])],
      hasOwnTerm: own.length > 0,
      isSpelled: overlap(line, said) === 1 && foldText(said).includes(words),
      rest: foldText(said).replace(words, ' '),
    };
  });
}

/** "The pasta" is not the pasta sauce, nor is "the pasta sauce" the pasta, though a request may give both. */
const isBeaten = (fit: Fit, all: Fit[]) =>
  all.some(
    (other) =>
      fit.held.every((term) => other.held.includes(term)) &&
      (other.held.length > fit.held.length ? overlap(fit.line, other.rest) < 1 : other.isSpelled && !fit.isSpelled),
  );

export interface LineFit {
  /** Another line has all of the request's words that these have, and more: in the whole of it, or in each clause about them. */
  lesser: Set<string>;
  /** The others that have any, each with those words. */
  best: Map<string, string[]>;
}

export function fitOfLines(text: string, request: string, path: string): LineFit {
  // A correction comes after the request that it corrects, and that speaks of the wrong line.
  const whole = request.includes('\n') ? [] : fitsFor(text, request, path);
  const said = whole.length > 0 ? clausesIn(request) : [];
  const clauses = said.map((clause) => fitsFor(text, clause, path));
  const isLesser = (fit: Fit, at: number) => {
    const spoken = clauses.filter((fits) => (fit.hasOwnTerm ? fits[at]?.hasOwnTerm : fits[at]?.held.length));
    const isBeatenIn = (fits: Fit[]) => isBeaten(fits[at] ?? fit, fits);
    // A clause with a figure is about a line with one, whatever another clause says of a line without.
    const isOfFigure =
      /\d/.test(fit.line) && clauses.some((fits, one) => fits[at]?.hasOwnTerm && /\d/.test(said[one] ?? ''));
    const rivals = isOfFigure && said.length > 1 ? whole.filter(({ line }) => /\d/.test(line)) : whole;
    return fit.held.length > 0 && (isBeaten(fit, rivals) || (spoken.length > 0 && spoken.every(isBeatenIn)));
  };
  const standing = whole.filter((fit, at) => !isLesser(fit, at));
  const lesser = new Set(whole.map(({ line }) => line));
  for (const { line } of standing) lesser.delete(line);
  return { lesser, best: new Map(standing.filter((fit) => fit.hasOwnTerm).map(({ line, held }) => [line, held])) };
}
