// A message often tells of other days and times than its reminder's. This finds the clause that asks, and what is only background.

import type { Span } from '@kohana/core';
import type { TimeFields } from './time-fields.ts';

export type Time = Span & { words: string; fields: TimeFields };

const CLAUSE = /(?:(?!\. |(?<=\p{sc=Han}) (?=[\p{sc=Han}_]))[^,;。!?])+/gu;
const ASKS =
  /提醒(?:一?下)?我?(?:一?下)?|[叫喊催]醒?我(?:一?[下声])?|(?:跟我说|告诉我)(?:一[下声])?|\b(?:remind|wake|ping|nudge|tell|alert) me\b/;
/** A further time with one of these is wanted too. */
const ALSO = /[也再]|还[要有得]|\b(?:again|too|also|and)\b/;

export const hasClock = ({ fields }: Time) => Boolean(fields.clocks || fields.inMinutes);

export function isAnchored({ fields: { inMinutes, inDays, inMonths, week, month, repeat, earlyMinutes } }: Time) {
  return [inMinutes, inDays, inMonths, week, month, repeat, earlyMinutes].some((field) => field !== undefined);
}

export const namesDay = (time: Time) => isAnchored(time) || Boolean(time.fields.weekdays ?? time.fields.days);
export const overlaps = (one: Span, other: Span) => one.start < other.end && other.start < one.end;

export function masked(text: string, spans: Span[], mark: string): string {
  return spans.reduce(
    (rest, { start, end }) => rest.slice(0, start) + mark.repeat(end - start) + rest.slice(end),
    text,
  );
}

/** Each one's words. The comma inside a time ends none. */
function clausesOf(message: string, times: Time[]): (Span & { words: string })[] {
  return [...masked(message, times, '_').matchAll(CLAUSE)].map(({ 0: words, index }) => ({
    start: index,
    end: index + words.length,
    words,
  }));
}

/**
 * Where one clause has a whole time, as the second has in 房贷28号扣，27号八点提醒我: that clause, and the times less
 * those that are background. Of two clauses with a time of day, it is the one that asks.
 */
export function mainClauseOf(message: string, times: Time[]): { clause: Span; times: Time[] } | undefined {
  const timesOf = (clause: Span) => times.filter((time) => overlaps(time, clause));
  const timed = clausesOf(message, times).filter((clause) => timesOf(clause).some(hasClock));
  const [clause, second] = timed.length > 1 ? timed.filter(({ words }) => ASKS.test(words)) : timed;
  if (!clause || second || timed.some((other) => other.start > clause.start && ALSO.test(other.words)))
    return undefined;
  const own = timesOf(clause);
  const others = times.filter((time) => !own.includes(time));
  const hasDay = own.some((time) => namesDay(time) && !time.fields.earlyMinutes);
  if (!hasDay && (others.some(namesDay) || !own.some(({ fields }) => fields.periods))) return undefined;
  // In 下周出差，周三提醒我 the week may be the reminder's too.
  const isStretch = ({ fields }: Time) =>
    (fields.week ?? fields.inMonths ?? fields.month) !== undefined && !fields.weekdays && !fields.days;
  if (others.some(isStretch) && !own.some(isAnchored)) return undefined;
  const qualifies = (time: Time) => {
    const { earlyMinutes, isStart, repeat, days } = time.fields;
    return !hasClock(time) && (earlyMinutes || isStart || (repeat && !days));
  };
  return { clause, times: times.filter((time) => own.includes(time) || qualifies(time)) };
}

/** What follows the asking, as "check the oven" does in "ping me in 5 minutes to check the oven". `message` is `text`, evened. */
export function taskAskedFor(text: string, message: string, times: Time[]): string {
  const clause = clausesOf(message, times).find(({ words }) => ASKS.test(words));
  const asking = clause && ASKS.exec(clause.words);
  if (!clause || !asking) return '';
  const from = Math.max(asking.index + asking[0].length, clause.words.lastIndexOf('_') + 1);
  return text.slice(clause.start + from, clause.end).replace(/^\s*(?:to |that |about )?|(?:please|[\s.吧哈啊])+$/g, '');
}
