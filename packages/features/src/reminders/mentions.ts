import type { ParsedResult } from 'chrono-node';
import { atTime } from './calendar.ts';

/** A stretch of the message that names a day, a time of day, or both. */
export interface Mention {
  start: number;
  end: number;
  /** "In ten minutes", or a time in another zone: there is nothing left to work out. */
  instant?: Date;
  day?: Date;
  /** A bare weekday means next week's once today's has passed. */
  isWeekday: boolean;
  clock?: { hour: number; minute: number; isExact: boolean };
  period?: Period;
}

export type Period = 'morning' | 'noon' | 'afternoon' | 'night';

const PERIODS: [Period, RegExp][] = [
  ['morning', /早|上午|凌晨|morning|(?<![a-z])a\.?m\b/i],
  ['noon', /中午|\bnoon/i],
  ['afternoon', /下午|afternoon|(?<![a-z])p\.?m\b/i],
  ['night', /晚|evening|night/i],
];
const NAMES_A_DAY = /[今明后後昨前]|to(?:day|night|morrow)|yesterday|this/i;

function mentionOf({ index, text, start }: ParsedResult): Mention {
  const hasHour = start.isCertain('hour');
  const period = PERIODS.find(([, words]) => words.test(text))?.[0];
  // To chrono a bare 下午 is today's, and the May in "call May at 5pm" is a month.
  const hasDay =
    start.isCertain('weekday') ||
    (start.isCertain('day') && (!period || NAMES_A_DAY.test(text) || /[日号]|\d.*[a-z]|[a-z].*\d/i.test(text)));
  const notItsOwn = start.isCertain('month') && !start.isCertain('day') ? /^[a-z]*\s*/i : /^[，,\s]*/;
  const hour = start.get('hour') ?? 0;
  return {
    start: index + (notItsOwn.exec(text)?.[0].length ?? 0),
    end: index + text.length,
    instant:
      hasHour && (start.isCertain('timezoneOffset') || /(分钟|秒钟?)[以之]?后/.test(text)) ? start.date() : undefined,
    day: hasDay ? atTime(start.date(), 0, 0) : undefined,
    isWeekday: start.isCertain('weekday') && !start.isCertain('day'),
    clock: hasHour
      ? {
          hour,
          minute: start.get('minute') ?? 0,
          isExact: hour > 12 || /(?<![\d:点])0\d?\s*[:点]|midnight/i.test(text),
        }
      : undefined,
    period,
  };
}

/** Not the 一点 of 喝一点水, the Friday of "Friday's meeting", or the length in "run for 20 minutes". */
function isAboutWhen({ index, text }: ParsedResult, message: string): boolean {
  const isAmount = /^[一两三四五]点$/.test(text) && /[^我在于，,\s]/.test(message.charAt(index - 1));
  return (
    !isAmount &&
    !/^(for|now|the (week|day|month|year))\b/i.test(text) &&
    !/^(的|['’]s)/.test(message.slice(index + text.length))
  );
}

export async function findMentions(message: string, now: Date, isChinese: boolean): Promise<Mention[]> {
  const parser = isChinese ? (await import('chrono-node/zh/hans')).casual : (await import('chrono-node/en')).casual;
  return parser
    .parse(message, now, { forwardDate: true })
    .filter((result) => isAboutWhen(result, message))
    .map(mentionOf)
    .filter(({ instant, day, clock, period }) => instant || day || clock || period);
}
