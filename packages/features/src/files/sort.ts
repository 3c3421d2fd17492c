/** Puts a list's entries in the order of their figures. The model says only which way, since it cannot keep an order. */
import { figuresIn, keyTerms, type Step, shortened } from '@kohana/core';
import { holdsWordOf } from './passages.ts';
import { isHeading } from './place.ts';
import prompt from './prompts/sort.json' with { type: 'json' };

const FEWEST_ENTRIES = 3;
const SURE = 0.8;

/** Undefined unless the text has one run of entries with one figure each, and the request speaks of none of them. */
export async function sortedIfMeant(step: Step, text: string): Promise<string | undefined> {
  const lines = text.split('\n');
  const isEntry = (line: string) => figuresIn(line).length === 1 && !isHeading(line) && !line.startsWith('|');
  const [first, last] = [lines.findIndex(isEntry), lines.findLastIndex(isEntry)];
  const entries = lines.slice(first, last + 1);
  if (entries.length < FEWEST_ENTRIES || !entries.every(isEntry) || step.label !== 'edit') return undefined;
  if (/\d/.test(step.request) || holdsWordOf(keyTerms(step.request), entries.join('\n'))) return undefined;
  const [rising = 0, falling = 0] = await step.choose(prompt, shortened(step.request), ['lowest', 'highest', 'no']);
  if (Math.max(rising, falling) < SURE) return undefined;
  const figureOf = (line: string) => (figuresIn(line)[0] ?? 0) * (falling > rising ? -1 : 1);
  return lines.toSpliced(first, entries.length, ...entries.toSorted((a, b) => figureOf(a) - figureOf(b))).join('\n');
}
