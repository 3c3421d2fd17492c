/**
 * A request may mean some of many like entries: the sold ones, or Noor's lessons. Asked about each by itself, a small
 * model says yes to all. So code finds the words that tell the entries apart, and the model picks the one that is meant.
 */
import { figuresIn, foldText, keyTerms, likeliest, type Step, shortened, termsHeld } from '@kohana/core';
import { sureAnswer } from './confirm.ts';
import { isHeading } from './place.ts';
import prompt from './prompts/marks.json' with { type: 'json' };

const MOST_OFFERED = 8;
const LONGEST_MARK = 16;
const SURE = 0.65;
const FEWEST_COMPARED = 3;
/** How much a word counts that the request holds, beside one that it does not. */
const MENTIONED = 100;

const wordsOf = (entry: string) =>
  new Set(
    foldText(entry)
      .replace(/(?<=[a-z]{3})s\b/g, '')
      .match(/\[[ x]\]|[✓✔√☑✅]|\p{L}+/gu),
  );

/** The words that some of the entries hold and others do not, the commonest first. */
export function marksOf(entries: string[]): Map<string, string[]> {
  const holders = new Map<string, string[]>();
  for (const entry of entries)
    for (const word of wordsOf(entry)) holders.get(word)?.push(entry) ?? holders.set(word, [entry]);
  const isTelling = (word: string) => (/\p{L}/u.test(word) ? word.length > 1 && keyTerms(word).length > 0 : true);
  const marks = [...holders].filter(
    ([word, some]) => some.length > 1 && some.length < entries.length && word.length <= LONGEST_MARK && isTelling(word),
  );
  return new Map(marks.sort(([, a], [, b]) => b.length - a.length).slice(0, MOST_OFFERED));
}

/** The entries that bear the word which the request means; undefined where it means no such word. */
export async function entriesMarked(step: Step, marks: Map<string, string[]>): Promise<string[] | undefined> {
  if (marks.size === 0) return undefined;
  const words = [...marks.keys()];
  const question = `Request: ${shortened(step.request)}\nWords: ${words.join(', ')}`;
  const choices = [...words, 'none'];
  const weights = await step.choose(
    prompt,
    question,
    choices.map((word) => `${word};`),
  );
  // 已退 is what a list says of those that are 已经退掉.
  const isSpoken = (word: string) =>
    foldText(step.request).includes(word) ||
    (/^\p{sc=Han}+$/u.test(word) && [...word].every((sign) => step.request.includes(sign)));
  const priors = choices.map((word) => (isSpoken(word) ? MENTIONED : 1));
  const { item, probability } = likeliest(choices, weights, priors);
  return probability >= SURE ? marks.get(item) : undefined;
}

const BOUNDS = {
  over: (figure: number, bound: number) => figure > bound,
  from: (figure: number, bound: number) => figure >= bound,
  under: (figure: number, bound: number) => figure < bound,
  up: (figure: number, bound: number) => figure <= bound,
};

/** The entries whose figure is past the one that the request gives, if that is what it means. A model cannot compare. */
export async function entriesPastBound(step: Step, lines: string[]): Promise<string[] | undefined> {
  const [bound, second] = new Set(figuresIn(step.request));
  if (!bound || second !== undefined) return undefined;
  const distance = (figure: number) => Math.abs(Math.log(figure / bound));
  const count = figuresIn(lines.findLast((line) => /\d/.test(line)) ?? '').length;
  const entries = lines.filter((line) => count > 0 && figuresIn(line).length === count && !isHeading(line));
  // "The 2022 exam paper" is an entry's own name, and no bound.
  const isNamed = (entry: string) =>
    figuresIn(entry).includes(bound) && termsHeld(keyTerms(step.request), entry).length > 2;
  if (entries.length < FEWEST_COMPARED || entries.some(isNamed)) return undefined;
  // Of an entry's figures, the one meant is of the bound's size.
  const distances = Array.from({ length: count }, (_, at) =>
    entries.reduce((sum, entry) => sum + Math.min(5, distance(figuresIn(entry)[at] ?? 0)), 0),
  );
  const place = distances.indexOf(Math.min(...distances));
  const question = `Which entries does it mean: over ${bound}, from ${bound}, under ${bound}, up to ${bound}, or other?`;
  const way = await sureAnswer(step, question, ['over', 'from', 'under', 'up', 'other']);
  if (!way || way === 'other') return undefined;
  const meant = entries.filter((entry) => BOUNDS[way](figuresIn(entry)[place] ?? 0, bound));
  return meant.length > 0 && meant.length < entries.length ? meant : undefined;
}
