import { numberOf, type Repeat, WEEKDAYS } from '@kohana/core';
import { EN_NUMBER, ZH_NUMBER } from './numbers.ts';

/** How often, before the time of day is known. */
export type Rhythm = Pick<Repeat, 'unit' | 'every' | 'weekdays' | 'day'>;

const EN_DAYS = WEEKDAYS.en.map((name) => name.slice(0, 3).toLowerCase());
const WORKDAYS = [1, 2, 3, 4, 5];
const WEEKEND = [6, 0];

const WEEK = '(?:周|週|星期|礼拜|禮拜)';
/** In 每周一八点, only the 一 is a day. */
const ZH_DAY = '[一二三四五六日天](?![点點])';
const ZH_EVERY = `每隔?\\s*(${ZH_NUMBER})?\\s*[个個]?`;
const EN_DAY = '(?:sun|mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?)(?:day)?';
const EN_AND = '(?:\\s*(?:,|&|-|and|to|through)\\s*)+';
const EN_EVERY = `\\b(?:every|each)\\s+(?:(other|${EN_NUMBER})\\s+)?`;

/** In 提醒我写每日总结, the repeat describes the task. */
const NOT_IN_TASK = '(?<!(?:提醒|叫)我(?:一下|(?!一下))[^在\\s，,][^，,]*)';

function countOf(said: string | undefined): number {
  return said?.toLowerCase() === 'other' ? 2 : Math.max(1, Math.round(said ? numberOf(said) : 1));
}

function weekly(every: string | undefined, said = ''): Rhythm {
  const names =
    said
      .toLowerCase()
      .replaceAll('天', '日')
      .match(/[日一二三四五六]|\b(?:sun|mon|tue|wed|thu|fri|sat)/g) ?? [];
  const days = names.map((name) => Math.max(WEEKDAYS.zh.indexOf(name), EN_DAYS.indexOf(name)));
  const [first = 0, last = 0] = days;
  const isRange = days.length === 2 && /[到至-]|\b(to|through)\b/i.test(said);
  const weekdays = isRange
    ? Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, step) => (first + step) % 7)
    : days;
  return { unit: 'week', every: countOf(every), weekdays: weekdays.length > 0 ? [...new Set(weekdays)] : undefined };
}

const minutes = (count: number): Rhythm => ({ unit: 'minute', every: Math.max(1, Math.round(count)) });
const monthly = (every?: string, day?: number): Rhythm => ({ unit: 'month', every: countOf(every), day });

/** The first that matches counts. */
const PHRASES: [pattern: string, read: (first?: string, second?: string) => Rhythm][] = [
  [
    '每?[个個]?工作日(?:的?每天)?|\\b(?:(?:every|each)\\s+(?:week|work)day|(?:on\\s+)?weekdays)\\b',
    () => ({ ...weekly(undefined), weekdays: WORKDAYS }),
  ],
  [
    '每[个個]?[周週]末|\\b(?:every\\s+weekend|(?:on\\s+|at\\s+)?weekends)\\b',
    () => ({ ...weekly(undefined), weekdays: WEEKEND }),
  ],
  [`${ZH_EVERY}${WEEK}(?:的?${WEEK})?((?:${ZH_DAY}(?:[、,，和到至-]?${WEEK}?${ZH_DAY})*)?)`, weekly],
  [`()${WEEK}(${ZH_DAY}[到至]${WEEK}?${ZH_DAY})的?每天`, weekly],
  [`${ZH_EVERY}(?:月(?:的?最后一天|底|末))`, (every) => monthly(every, 31)],
  [
    `${ZH_EVERY}月的?\\s*(?:(${ZH_NUMBER})\\s*[号號日])?`,
    (every, day) => monthly(every, day ? numberOf(day) : undefined),
  ],
  [
    `${ZH_EVERY}(半)?[个個]?(?:小时|小時|钟头)`,
    (count, half) => minutes((count ? numberOf(count) * 60 : half ? 0 : 60) + (half ? 30 : 0)),
  ],
  [`${ZH_EVERY}分[钟鐘]`, (count) => minutes(countOf(count))],
  ['每隔一天', () => ({ unit: 'day', every: 2 })],
  [`${ZH_EVERY}[天日]|天天|每(?=[早晚])`, (every) => ({ unit: 'day', every: countOf(every) })],
  [`${ZH_EVERY}年的?`, (every) => ({ unit: 'year', every: countOf(every) })],
  [`${EN_EVERY}(?:weeks?\\s+on\\s+)?(${EN_DAY}s?(?:${EN_AND}${EN_DAY}s?)*)\\b`, weekly],
  [`\\bon\\s+()(${EN_DAY}s(?:${EN_AND}${EN_DAY}s)*)\\b`, weekly],
  [`${EN_EVERY}weeks?\\b|\\bweekly(?=\\s+(?:at|on|to)\\b|\\W*$)`, weekly],
  ['\\b(?:on\\s+|at\\s+)?the\\s+(?:last\\s+day|end)\\s+of\\s+(?:every|each)\\s+month\\b', () => monthly(undefined, 31)],
  ['\\b(?:on\\s+)?the\\s+(\\d+)\\w\\w\\s+of\\s+(?:every|each)\\s+month\\b', (day) => monthly(undefined, Number(day))],
  [
    `(?:${EN_EVERY}months?|\\bmonthly(?=\\s+(?:at|on|to)\\b|\\W*$))(?:\\s+on\\s+the\\s+(\\d+)\\w\\w)?\\b`,
    (every, day) => monthly(every, day ? Number(day) : undefined),
  ],
  ['\\bevery\\s+half\\s+(?:an\\s+)?hour\\b', () => minutes(30)],
  [
    `${EN_EVERY}(hour|minute|min)s?\\b`,
    (count, unit) => minutes(countOf(count) * (unit?.toLowerCase() === 'hour' ? 60 : 1)),
  ],
  [
    `${EN_EVERY}(?:days?\\b|(?=morning|afternoon|evening|night))|\\b(?:daily|everyday)(?=\\s+(?:at|to)\\b|\\W*$)`,
    (every) => ({ unit: 'day', every: countOf(every) }),
  ],
  [`${EN_EVERY}years?\\b`, (every) => ({ unit: 'year', every: countOf(every) })],
];

/** chrono knows no repeats, so they are taken out of the message before it sees the rest. */
export function takeRhythm(text: string): { rhythm?: Rhythm; rest: string } {
  for (const [pattern, read] of PHRASES) {
    const match = new RegExp(`${NOT_IN_TASK}(?:${pattern})`, 'i').exec(text);
    if (!match) continue;
    const rest = text.replace(match[0], ' ');
    return { rhythm: read(match[1], match[2]), rest };
  }
  return { rest: text };
}
