import { numberOf } from '@kohana/core';
import { atTime, dayOfMonth, daysAfter } from './calendar.ts';
import { EN_NUMBER, ZH_NUMBER } from './numbers.ts';

type Respelling = [pattern: string, spell: (now: Date, ...groups: string[]) => string];

const zhDate = (date: Date) => `${date.getFullYear()}年${date.getMonth() + 1}月${date.getDate()}日`;
const enDate = (date: Date) => `on ${date.toLocaleDateString('en-US', { dateStyle: 'long' })}`;

function comingDay(now: Date, day: number, months: number | undefined): Date {
  return dayOfMonth(now, months ?? (dayOfMonth(now, 0, day) < atTime(now, 0, 0) ? 1 : 0), day);
}

const HOURS = `(?:(${ZH_NUMBER})\\s*[个個]?)?(半)?[个個]?\\s*(?:小时|小時|钟头)`;
const MINUTES = `零?(${ZH_NUMBER})\\s*分[钟鐘]?`;
export const ZH_DURATION = `(?:${HOURS}(?:\\s*${MINUTES})?|${MINUTES}|(一刻钟))`;

/** Takes the groups of `ZH_DURATION`. */
export function minutesOf([hours, half, andMinutes, minutes, quarter]: (string | undefined)[]): number {
  const said = numberOf(hours ?? '0') * 60 + numberOf(andMinutes ?? minutes ?? '0');
  return Math.round(said + (half ? 30 : 0) + (quarter ? 15 : 0));
}

/** Everyday wordings that chrono misses or misreads, and one that it reads rightly for each. */
const RESPELLINGS: Respelling[] = [
  ['[０-９]+', (_, digits) => digits.normalize('NFKC')],
  ['(\\d+)：(\\d\\d)', (_, __, hour, minute) => `${hour}:${minute}`],
  ['[點週號兩]', (_, char) => '点周号两'.charAt('點週號兩'.indexOf(char))],
  [`[过再等]+\\s*${ZH_DURATION}(?:[以之]?[后後])?`, (_, __, ...groups) => `${minutesOf(groups)}分钟后`],
  [`${ZH_DURATION}\\s*[以之]?[后後]`, (_, __, ...groups) => `${minutesOf(groups)}分钟后`],
  ['((?:周|星期|礼拜)[一二三四五六])(?=[一二两三四五六七八九十]+点)', (_, __, weekday) => `${weekday} `],
  ['点([一三])刻', (_, __, count) => `点${numberOf(count) * 15}分`],
  [`(${ZH_NUMBER})\\s*个?(?:周|星期|礼拜)[以之]?后`, (_, __, weeks) => `${numberOf(weeks) * 7}天后`],
  ['点[钟整]', () => '点'],
  ['傍晚|夜里|夜间|半夜', () => '晚上'],
  ['清晨|一早|早晨', () => '早上'],
  ['(?<![今明后後傍])晚(?=\\s*[\\d一二两三四五六七八九十]+\\s*[点:])', () => '晚上'],
  ['(?<![今明后後])早(?=\\s*[\\d一二两三四五六七八九十]+\\s*[点:])', () => '早上'],
  ['([这本下]?)个?周末', (_, __, which) => `${which === '下' ? '下' : ''}周六`],
  [
    '下下个?(?:周|星期|礼拜)([一二三四五六日天])',
    (now, _, day) => zhDate(daysAfter(now, 14 - (now.getDay() || 7) + ('一二三四五六'.indexOf(day) + 1 || 7))),
  ],
  [
    `(?<![\\d一二三四五六七八九十])([这本下])?个?月[底末]`,
    (now, _, which) => zhDate(dayOfMonth(now, which === '下' ? 1 : 0, 31)),
  ],
  [
    `(?:([这本下])个?月\\s*|(?<![月\\d一二三四五六七八九十]\\s*))(${ZH_NUMBER})\\s*[号日](?![楼线门厅房馆床机后内])`,
    (now, said, which, day) =>
      numberOf(day) > 31 ? said : zhDate(comingDay(now, numberOf(day), which ? Number(which === '下') : undefined)),
  ],
  [
    '\\bon the (\\d\\d?)(?:st|nd|rd|th)\\b(?! of| floor)',
    (now, said, day) => (Number(day) > 31 ? said : enDate(comingDay(now, Number(day), undefined))),
  ],
  ['\\b(?:the )?day after tomorrow\\b', (now) => enDate(daysAfter(now, 2))],
  [`\\bat (${EN_NUMBER})\\b(?! of)`, (_, said, hour) => (/\d/.test(hour) ? said : `at ${numberOf(hour)}`)],
  ['\\bin an hour and a half\\b', () => 'in 90 minutes'],
  ["(?<=\\d)(?: o'clock)? (?:in the (?:afternoon|evening)|at night)\\b", () => ' pm'],
  ["(?<=\\d)(?: o'clock)? in the morning\\b", () => ' am'],
];

/** `restore` gives what is left over, the reminder's own words, back as they were typed. */
export function respell(typed: string, now: Date): { text: string; restore(words: string): string } {
  const swaps: [spelled: string, said: string][] = [];
  const text = RESPELLINGS.reduce(
    (text, [pattern, spell]) =>
      text.replace(new RegExp(pattern, 'gi'), (said, ...groups) => {
        const spelled = spell(now, said, ...groups);
        swaps.unshift([spelled, said]);
        return spelled;
      }),
    typed,
  );
  const restore = (words: string) =>
    swaps.reduce(
      (mended, [spelled, said]) => (typed.includes(mended) ? mended : mended.replace(spelled, () => said)),
      words,
    );
  return { text, restore };
}
