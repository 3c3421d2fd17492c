/**
 * How many days lie between two that a note gives. A small model takes one day's number from the other's, or counts from
 * today. So a second opinion says that this is asked for, code finds the days, and the model at most picks two of them.
 */
import { asksForDaysBetween, daysIn, likeliest, type Step } from '@kohana/core';
import { answerPrompt } from './answer-prompt.ts';
import { today } from './material.ts';
import { linesOf } from './support.ts';
import { spansIn } from './working.ts';

/** A text with many days is more often a ledger, of which other things are asked. */
const MAY_BE_OTHER = { ofTwo: 0.3, ofMore: 0.15 };
const MOST_DAYS = 40;

/** As `YYYY-MM-DD`. A day with no year has the last one's, or the next where the text goes on from late in a year to early in it. */
export function datesIn(text: string): string[] {
  let year = Number(/20\d\d/.exec(text)?.[0] ?? today().slice(0, 4));
  let lastMonth = 0;
  const dates = linesOf(text).flatMap((line) => {
    const years = line.match(/(?<![\d.])20\d\d(?=[年/.-]\d)|(?<=[a-z\d],? )20\d\d\b/gi) ?? [];
    return daysIn(line).map((day, at) => {
      const month = Number(day.slice(0, 2));
      year = Number(years[at] ?? year + Number(lastMonth - month > 6));
      lastMonth = month;
      return `${year}-${day}`;
    });
  });
  return [...new Set(dates)];
}

/** Such as `2025-08-05 - 2025-07-27`. A request with a day of its own, and a note that gives the span, are left to the model. */
export async function daysBetweenIn(step: Step, material: string, question: string): Promise<string | undefined> {
  const dates = datesIn(material.replace(/^File .*/, ''));
  if (dates.length < 2 || dates.length > MOST_DAYS || daysIn(step.request).length > 0) return undefined;
  if (spansIn(material).some((span) => /^(?!1 )\d+ day/.test(span))) return undefined;
  if (!(await asksForDaysBetween(step.request, MAY_BE_OTHER[dates.length === 2 ? 'ofTwo' : 'ofMore'])))
    return undefined;
  if (dates.length === 2) return dates.join(' - ');
  const pick = async (some: string[], start: string) =>
    likeliest(some, await step.choose(answerPrompt(step), question, some, start)).item;
  const first = await pick(dates, 'Date:');
  const others = dates.filter((date) => date !== first);
  return `${first} - ${await pick(others, `Date: ${first} -`)}`;
}
