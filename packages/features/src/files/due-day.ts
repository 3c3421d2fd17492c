/**
 * A note gives a day and a span, and the question is when that is over. A small model repeats the note, or counts in its
 * head. So code finds the two, and the model only says whether that day is asked for, and on which side it lies.
 */
import { clip, daysIn, keyTerms, overlap, type Step, secondOpinionOn, shortened, termsHeld } from '@kohana/core';
import { today } from './material.ts';
import prompt from './prompts/due.json' with { type: 'json' };
import { linesOf } from './support.ts';
import { spansIn } from './working.ts';

const SURE = 0.7;
const LONGEST_NOTE = 160;
const MAY_BE_DUE = 0.3;
/** "At the latest" draws the model to a day before, which the note must then speak of. */
const EARLIER = /前|before|ahead|prior|advance|notice/i;
/** A day in brackets that is called the first is where the count starts, and not what it is counted from. */
const FIRST_DAY = /[(（][^()（）]*月[^()（）]*第[1一]天[)）]/g;
const YEAR = /20\d\d/;
const weigh = secondOpinionOn(
  ['due', 'other'],
  () => import('./prompts/due-examples.json', { with: { type: 'json' } }),
  0.25,
);

/** 25年 is as a rule a date's year, and 第二天 says where the count starts. */
const spansOf = (line: string) => spansIn(line.replace(/第[1一2二]天/g, ' ')).filter((span) => !span.endsWith('year'));

/** The only one, or the one that scores above all others. */
export function bestOf(lines: string[], scoreOf: (line: string) => number): string | undefined {
  const [best, next] = lines.map((line) => ({ line, score: scoreOf(line) })).sort((a, b) => b.score - a.score);
  return best && best.score > (next?.score ?? -1) ? best.line : undefined;
}

/** Such as `2025-05-20 + 25 day`. A request with a figure of its own is left to the model. */
export async function dueDayIn(step: Step, material: string): Promise<string | undefined> {
  const request = shortened(step.request);
  const lines = /\d/.test(request) ? [] : linesOf(material.replace(FIRST_DAY, ''));
  const terms = keyTerms(step.request).filter((term) => term.length > 1);
  const spanned = bestOf(
    lines.filter((line) => spansOf(line).length > 0),
    (line) => termsHeld(terms, line).length,
  );
  if (!spanned) return undefined;
  const words = spanned.replace(/\d/g, ' ');
  const dated =
    daysIn(spanned).length > 0
      ? spanned
      : bestOf(
          lines.filter((line) => daysIn(line).length > 0),
          (line) => overlap(words, line),
        );
  // Of two spans, the one before the day has led to it.
  const afterDay = spansOf(spanned).length > 1 ? spanned.replace(/^.*\d月\d+/, '') : spanned;
  const [[day, otherDay], [span, otherSpan]] = [daysIn(dated ?? ''), spansOf(afterDay)];
  if (!dated || otherDay || otherSpan || ((await weigh(request))[0] ?? 0) < MAY_BE_DUE) return undefined;
  const note = clip([...new Set([dated, spanned])].join(' '), LONGEST_NOTE);
  const [after = 0, before = 0, other = 0] = await step.choose(prompt, `Note: ${note}\nRequest: ${request}`, [
    'after',
    'before',
    'other',
  ]);
  const [year] = YEAR.exec(`${dated} ${material} ${today()}`) ?? [];
  const [due = 0] = await weigh(request, [after + before, other]);
  return due >= SURE ? `${year}-${day} ${before > after && EARLIER.test(spanned) ? '-' : '+'} ${span}` : undefined;
}
