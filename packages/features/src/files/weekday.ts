/** The weekday of a day that a note gives. A small model guesses it, or answers with another word of the line. */
import { keyTerms, type Step, secondOpinionOn, shortened, termsHeld, weekdaysIn } from '@kohana/core';
import { datesIn } from './day-count.ts';
import { bestOf } from './due-day.ts';
import { linesOf } from './support.ts';
import { spansIn } from './working.ts';

const SURE = 0.7;
const weigh = secondOpinionOn(
  ['weekday', 'other'],
  () => import('./prompts/weekday-examples.json', { with: { type: 'json' } }),
);

/** As `YYYY-MM-DD`. A note with no year, with spans, or with that day's weekday is left to the model. */
export async function dayForWeekdayIn(step: Step, material: string): Promise<string | undefined> {
  const note = material.replace(/^File .*/, '');
  if (!/20\d\d/.test(note) || /\d/.test(step.request) || spansIn(note).length > 0) return undefined;
  const terms = keyTerms(step.request).filter((term) => term.length > 1);
  const dated = linesOf(note).filter((line) => datesIn(line).length > 0);
  const line = bestOf(dated, (one) => termsHeld(terms, one).length) ?? '';
  const [day, second] = datesIn(line).map((date) => date.slice(4));
  const isOwnGiven = weekdaysIn(dated.length > 1 ? line : note).length > 0;
  if (!day || second || isOwnGiven || ((await weigh(shortened(step.request)))[0] ?? 0) < SURE) return undefined;
  return datesIn(note).find((date) => date.endsWith(day));
}
