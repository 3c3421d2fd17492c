/** Sums and dates. The model writes an expression under a grammar, and code works it out. */
import {
  CHINESE_NUMBER,
  daysIn,
  ENGLISH_NUMBER,
  figuresIn,
  foldText,
  type Language,
  numberOf,
  oneOf,
  workOut,
} from '@kohana/core';
import { today } from './material.ts';

const DAY_MILLISECONDS = 86_400_000;
const DATED = /^(\d{4}-\d\d-\d\d)(?: - (\d{4}-\d\d-\d\d)|((?: [+-] \d+ [a-z]+)*))$/;
const UNITS: Record<string, string> = {
  天: 'day',
  个自然日: 'day',
  个日历日: 'day',
  周: 'week',
  个星期: 'week',
  个月: 'month',
  年: 'year',
};
const SPAN = new RegExp(
  `(${CHINESE_NUMBER}|\\b${ENGLISH_NUMBER})[ -]?(?:calendar )?(${Object.keys(UNITS).join('|')}|day|week|month|year)`,
  'g',
);
const SHIFT = /([+-]) (\d+) (day|week|month|year)/g;

/** Those that a sum may need though nobody has written them: small counts, and the units of time and of hundreds. */
const USUAL_NUMBERS = '[0-9] | "10" | "12" | "24" | "30" | "60" | "100" | "365" | "1000" | "0." [0-9]{1,3}';
const MOST_LISTED_NUMBERS = 300;

/** Such as `30 day`. A year of a date is none. */
export function spansIn(text: string): string[] {
  const spans = [...foldText(text).matchAll(SPAN)].map(([, count = '', word = '']) => {
    return `${numberOf(count)} ${UNITS[word] ?? word}`;
  });
  return [...new Set(spans)].filter((span) => /^\d{1,3} /.test(span)).slice(0, MOST_LISTED_NUMBERS);
}

/** The model likes to count from today. Where the files give days and the request no span, a count takes the files' own. */
export function dateGrammarFor(question: string, request: string, isCount = false): string {
  const days = [...new Set(daysIn(question.replace(`(${today()})`, '')))].slice(0, MOST_LISTED_NUMBERS);
  const isFromFile = days.length > 0 && !/\d|[两三四五六七八九十半]/.test(request);
  const spans = isFromFile ? spansIn(question) : [];
  // A count of days, where there is no span to add, is the distance between two. "The first day" is no span.
  const shifts =
    isCount && isFromFile && days.length > 1 && spans.every((span) => span === '1 day')
      ? ''
      : ' | start (" " [+-] " " span){0,3}';
  return `root ::= " " (end " - " end${shifts}) "\\n"
span ::= ${spans.length > 0 ? `${oneOf([...spans, '1 day'])} "s"?` : '[0-9]{1,4} " " unit "s"?'}
unit ::= "day" | "week" | "month" | "year"
start ::= ${isFromFile ? `"20" [0-9]{2} "-" ${oneOf(days)}` : 'date'}
end ::= start | "${today()}"
date ::= "20" [0-9]{2} "-" [01] [0-9] "-" [0-3] [0-9]`;
}

/** Where the material gives its numbers in digits, a sum can use no others. */
export function sumGrammarFor(material: string, mayBeUsual = true): string {
  const numbers = [
    ...new Set(
      material
        .normalize('NFKC')
        .replace(/(?<=\d),(?=\d{3})/g, '')
        .match(/\d+(?:\.\d+)?/g),
    ),
  ];
  const isListed =
    numbers.length <= MOST_LISTED_NUMBERS && !/[十百千万]|\b(?:\w+teen|\w+ty|hundred|thousand)\b/.test(material);
  const number = isListed
    ? [mayBeUsual ? USUAL_NUMBERS : '"0"', ...numbers.map((one) => `"${one}"`)].join(' | ')
    : '[0-9]{1,15} ("." [0-9]{1,6})?';
  return `root ::= " " sum "\\n"
sum ::= term (" " [-+*/] " " term){0,60}
term ::= (${number})${mayBeUsual || material.includes('%') ? ' "%"?' : ''} | "(" sum ")"`;
}

/** The model divides one of the entries where it means their total. A divisor that is on that entry's own line is its own. */
export function withWholeDivided(expression: string, material: string): string {
  const terms = expression.split(' + ');
  const [divided, second] = terms.filter((term) => !/^[\d.]+$/.test(term));
  const [, entry = '', divisor] = /^\(?([\d.]+) \/ (\d+)\)?$/.exec(divided ?? '') ?? [];
  const lines = material.split('\n').filter((line) => figuresIn(line).includes(Number(entry)));
  if (terms.length < 3 || !divisor || second || lines.some((line) => figuresIn(line).length > 1)) return expression;
  return `(${terms.map((term) => (term === divided ? entry : term)).join(' + ')}) / ${divisor}`;
}

/** To share a total among four, the model may first take it three times. Nothing that it saw gives that factor. */
export function withoutOwnFactor(expression: string, material: string): string {
  const [, total, factor, divisor] = /^(\([\d. +]+\)) \* (\d) \/ (\d)$/.exec(expression) ?? [];
  const given = [...foldText(material).matchAll(new RegExp(`${CHINESE_NUMBER}|\\b${ENGLISH_NUMBER}`, 'g'))].map(
    ([one]) => numberOf(one),
  );
  return total && !given.includes(Number(factor)) ? `${total} / ${divisor}` : expression;
}

/** The total of one offer. Where the model repeats a figure or brings its own, the offer's figures that it took are added up. */
export function heldToOffer(expression: string, offer: string, request: string): string {
  const [used, own] = [figuresIn(expression), figuresIn(offer)];
  const left = [...own, ...figuresIn(request)];
  const isSound = used.filter(Boolean).every((figure) => left.includes(figure) && left.splice(left.indexOf(figure), 1));
  return isSound ? expression : [...new Set(used)].filter((figure) => own.includes(figure)).join(' + ');
}

/** Undefined for a day that no calendar has. */
function dayOf(text: string): Date | undefined {
  const day = new Date(`${text}T00:00Z`);
  return Number.isNaN(day.getTime()) || !day.toISOString().startsWith(text) ? undefined : day;
}

/** A month after 31 January is the last of February. */
function shifted(day: Date, count: number, unit: string): Date {
  if (unit === 'day' || unit === 'week')
    return new Date(day.getTime() + count * (unit === 'week' ? 7 : 1) * DAY_MILLISECONDS);
  const [year, month] = [day.getUTCFullYear(), day.getUTCMonth() + count * (unit === 'year' ? 12 : 1)];
  return new Date(Math.min(Date.UTC(year, month, day.getUTCDate()), Date.UTC(year, month + 1, 0)));
}

function workOutDate([, from = '', to, shifts = '']: RegExpExecArray, language: Language) {
  const isChinese = language === 'zh';
  const spell = (day: Date, dateStyle: 'long' | 'full' = 'long') =>
    day.toLocaleDateString(isChinese ? 'zh-CN' : 'en-GB', { dateStyle, timeZone: 'UTC' });
  const [first, second] = [dayOf(from), dayOf(to ?? from)];
  if (!first || !second) return undefined;
  if (to) {
    const [early, late] = first < second ? [first, second] : [second, first];
    const days = (late.getTime() - early.getTime()) / DAY_MILLISECONDS;
    const count = isChinese
      ? `${days} 天（头尾都算是 ${days + 1} 天）`
      : `${days} days (${days + 1} counting both ends)`;
    return `${spell(late)} - ${spell(early)} = ${count}`;
  }
  let [day, working] = [first, spell(first)];
  for (const [, sign, count, unit = 'day'] of shifts.matchAll(SHIFT)) {
    day = shifted(day, Number(`${sign}${count}`), unit);
    working += ` ${sign} ${count} ${isChinese ? { day: '天', week: '周', month: '个月', year: '年' }[unit] : `${unit}s`}`;
  }
  return shifts ? `${working} = ${spell(day, 'full')}` : spell(day, 'full');
}

/** The working with its result, for the user to check. Undefined where there is nothing to work out. */
export function workingOf(expression: string, language: Language): string | undefined {
  const dated = DATED.exec(expression);
  if (dated) return workOutDate(dated, language);
  try {
    return /\d%?\)* [-+*/] /.test(expression) ? workOut(expression) : undefined;
  } catch {
    return undefined;
  }
}

/** Where a day that the model worked out in its head is one of the material's days and one of its spans, that working. */
export function workingThatGives(answer: string, material: string, language: Language): string | undefined {
  const [year] = /20\d\d/.exec(material) ?? [today().slice(0, 4)];
  const spans = spansIn(material);
  const sums = daysIn(material).flatMap((day) => spans.map((span) => `${year}-${day} + ${span}`));
  const own = daysIn(answer).filter((day) => !daysIn(material).includes(day));
  const givesIt = (working = '') => {
    const result = working.split(' = ')[1] ?? '';
    const years = answer.match(/20\d\d/g) ?? [];
    return daysIn(result).some((day) => own.includes(day)) && years.every((one) => working.includes(one));
  };
  return sums
    .slice(0, MOST_LISTED_NUMBERS)
    .map((sum) => workingOf(sum, language))
    .find(givesIt);
}

/** The answer leaves out a sum's result, and has a figure that is neither that result, rounded, nor in its material. */
export function isAtOddsWith(answer: string, result: string | undefined, material: string): boolean {
  const [worked, ...more] = figuresIn(result ?? '');
  // A count of days comes with the count of both ends.
  if (worked === undefined || more.some((figure) => figure !== worked + 1)) return false;
  const isResult = (figure: number) =>
    [worked, worked * 100, ...more].some((one) => Math.abs(one - figure) <= (Number.isInteger(figure) ? 0.5 : 0.05));
  const [said, given] = [figuresIn(answer), figuresIn(material)];
  return !said.some(isResult) && said.some((figure) => !given.includes(figure));
}
