/** Puts a list's entries in order, by their figures, dates or letters. The model says only which way, since it cannot keep an order. */
import { parse } from 'node:path/posix';
import { byName, daysIn, figuresIn, keyTerms, likeliest, overlap, type Step, shortened } from '@kohana/core';
import { holdsWordOf } from './passages.ts';
import { isHeading } from './place.ts';
import prompt from './prompts/sort.json' with { type: 'json' };
import titlePrompt from './prompts/title.json' with { type: 'json' };
import { linesOf } from './support.ts';

const FEWEST_ENTRIES = 3;
const SURE = 0.8;
const WAYS = ['lowest', 'highest', 'alphabet', 'no'] as const;
export const NUMBERED = /^\d{1,3}[.、)] ?(?!\d)/;

const shapeOf = (line = '') => [/^[-*•] /, NUMBERED, /\d/, /[:：] ?\S/].map((sign) => sign.test(line)).join();

/** A first line is a title where it has the file's name, or another shape than the two after it. */
function isTitle([first = '', second, third]: string[], path: string): boolean {
  return (
    overlap(parse(path).name, first) >= 0.5 ||
    (shapeOf(first) !== shapeOf(second) && shapeOf(second) === shapeOf(third))
  );
}

const yearOf = (entry: string) => /(?:19|20)\d\d/.exec(entry)?.[0];

/** Its date, or its only figure. */
function valueIn(entry: string): number | undefined {
  const [[day], [figure, second]] = [daysIn(entry), figuresIn(entry)];
  if (day) return Number((yearOf(entry) ?? new Date().getFullYear()) + day.replace('-', ''));
  return second === undefined ? figure : undefined;
}

/** The same lines in another order are as a rule wanted in their own file. */
export function askIfReordered(step: Step, source: string, text: string): void {
  const [before, after] = [linesOf(source), linesOf(text)];
  const isReordered = before.join() !== after.join() && before.toSorted().join() === after.toSorted().join();
  if (isReordered && !step.isConfirmed && step.probabilityOf('write') < SURE)
    step.askWhich([{ label: 'edit' }, { label: 'write' }]);
}

/** Undefined unless the text is one run of entries, and the request speaks of none of them. Numbers of a list stay in their places. */
export async function sortedIfMeant(step: Step, path: string, text: string): Promise<string | undefined> {
  const lines = text.split('\n');
  const isEntry = (line: string, at: number) =>
    /^[^\s|]/.test(line) && !isHeading(line) && !(at === 0 && isTitle(lines.filter(Boolean), path));
  const [first, last] = [lines.findIndex(isEntry), lines.findLastIndex(isEntry)];
  const run = lines.slice(first, last + 1);
  if (run.length < FEWEST_ENTRIES || !run.every((line) => isEntry(line, 1)) || step.label !== 'edit') return undefined;
  if (/\d/.test(step.request) || holdsWordOf(keyTerms(step.request), run.join('\n'))) return undefined;
  const { item: way, probability } = likeliest(WAYS, await step.choose(prompt, shortened(step.request), [...WAYS]));
  const hasValues = run.every((line) => valueIn(line.replace(NUMBERED, '')) !== undefined);
  if (way === 'no' || probability < SURE || (way !== 'alphabet' && !hasValues)) return undefined;
  // Above a list of bare words, a title has their shape.
  const mayBeTitle = first === 0 && !hasValues && shapeOf(run[0]) === shapeOf('');
  const [title = 0] = mayBeTitle ? await step.choose(titlePrompt, run.slice(0, 5).join('\n'), ['title', 'entry']) : [];
  if (title >= 0.5) run.shift();
  const entries = run.map((line) => line.replace(NUMBERED, ''));
  const byValue = (a: string, b: string) => ((valueIn(a) ?? 0) - (valueIn(b) ?? 0)) * (way === 'highest' ? -1 : 1);
  const sorted = entries.sort(way === 'alphabet' ? byName : byValue);
  const renumbered = sorted.map((entry, at) => (NUMBERED.exec(run[at] ?? '')?.[0] ?? '') + entry);
  return lines.toSpliced(last + 1 - run.length, run.length, ...renumbered).join('\n');
}
