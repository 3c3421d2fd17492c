// Tells the files of a series apart and puts them in order: by the year, month or number in a name, or by a request's words.

import { parse } from 'node:path/posix';
import { MONTH_PATTERN, MONTHS } from './date-names.ts';
import { foldText } from './fold.ts';
import { CHINESE_NUMBER, numberOf } from './numerals.ts';
import { keyTerms } from './passages.ts';

const MONTH_NAMES = MONTHS.en.map((name) => name.toLowerCase());
const SERIAL = new RegExp(
  [
    '(?<![\\d.])(?<year>(?:19|20)\\d\\d)(?!\\d)',
    '(?<![\\d.])(?<short>2[1-9])年(?![级代])',
    '(?<school>[初高])(?<grade>[一二三])',
    `(?<month>${CHINESE_NUMBER})月`,
    `(?<![a-z])(?<named>${MONTH_PATTERN})(?![a-z])`,
    `第(?<ordinal>${CHINESE_NUMBER})(?<unit>[章回节周期课讲集卷季])`,
    '(?<![a-z])(?<word>chapter|week|part|lesson|unit|episode|q)[ _-]?(?<count>\\d{1,3})(?!\\d)',
    '(?<when>[上本这下]个?(?=[月周])|[去今明](?=年)|\\b(?:last|this|next)[ _-])(?<period>[月周年]|month|week|year)',
  ].join('|'),
  'g',
);

function serialsIn(text: string): Map<string, Set<number>> {
  const serials = new Map<string, Set<number>>();
  for (const { groups = {} } of foldText(text).matchAll(SERIAL)) {
    const { short, year = short && `20${short}`, month, named, ordinal, unit, word, count } = groups;
    const { when, period, school, grade } = groups;
    if (when) {
      const offset = /上|去|last/.test(when) ? -1 : Number(/下|明|next/.test(when));
      serials.set(`near ${period}`, (serials.get(`near ${period}`) ?? new Set()).add(offset));
      continue;
    }
    const sort = unit ?? word ?? school ?? (year ? 'year' : 'month');
    const value = named
      ? MONTH_NAMES.findIndex((name) => name.startsWith(named)) + 1
      : numberOf(year ?? month ?? ordinal ?? count ?? grade ?? '');
    serials.set(sort, (serials.get(sort) ?? new Set()).add(value));
  }
  return serials;
}

/** One request is held to each of thousands of names in turn. */
let lastAsked = { request: '', serials: serialsIn('') };

/** Whether a name has the one year, month or number that a request gives, or another. Undefined where that does not tell. */
export function serialFit(name: string, request: string): 'same' | 'other' | undefined {
  if (lastAsked.request !== request) lastAsked = { request, serials: serialsIn(request) };
  const asked = lastAsked.serials;
  if (asked.size === 0) return undefined;
  const fits = [...serialsIn(name)].flatMap(([sort, own]) => {
    const [value, second] = asked.get(sort) ?? [];
    return value === undefined || second !== undefined ? [] : own.has(value);
  });
  if (fits.length === 0) return undefined;
  return fits.every(Boolean) ? 'same' : 'other';
}

const NUMBERED = new RegExp(`${SERIAL.source}|${CHINESE_NUMBER}`, 'g');
const withoutSerials = (text: string) =>
  foldText(text)
    .replace(NUMBERED, '\0')
    .replace(/[\s_的-]/g, '');
const inDigits = (text: string) =>
  foldText(text)
    .replace(new RegExp(CHINESE_NUMBER, 'g'), (number) => `<${numberOf(number)}>`)
    .replace(/[\s_的-]/g, '');

/** Whether a request gives this file's name with a year, month or number in it that none of these files has. */
export function namesMissingOfSeries(path: string, paths: string[], request: string): boolean {
  const name = withoutSerials(parse(path).name);
  if (name.length < 2 || !name.includes('\0') || !withoutSerials(request).includes(name)) return false;
  const series = paths.filter((other) => withoutSerials(parse(other).name) === name);
  if (name.length < 3 && series.length < 2) return false;
  if (series.every((other) => serialFit(other, request) === 'other')) return true;
  const isGiven = (other: string) =>
    serialFit(other, request) === 'same' || inDigits(request).includes(inDigits(parse(other).name));
  return series.length > 1 && !series.some(isGiven);
}

/** The number with which a text begins, as in 二、结果, "# Chapter 3" or "4. Costs". */
export function leadingNumberOf(text: string): number | undefined {
  const start = foldText(text.slice(0, 40)).replace(/^[\s#(]+/, '');
  const [, ordinal, listed, counted] =
    new RegExp(
      `^(?:第(${CHINESE_NUMBER})|(${CHINESE_NUMBER})[、.)](?!\\d)|(?:chapter|part|day|week|section) (\\d+|[a-z]+))`,
    ).exec(start) ?? [];
  return numberOf(ordinal ?? listed ?? counted ?? '') || undefined;
}

/** A file's name and its first words. */
export function titleOf(path: string, text: string): string {
  return `${parse(path).name} ${/^(?!\[).*\S/m.exec(text.slice(0, 200))?.[0].slice(0, 30) ?? ''}`;
}

/** Where the request first has a word that, of these titles, only each one has. */
export function mentionsOf(titles: string[], request: string): (number | undefined)[] {
  const terms = titles.map(keyTerms);
  return terms.map((own) => {
    const telling = own.filter((term) => term.length > 1 && terms.filter((other) => other.includes(term)).length === 1);
    const places = telling.map((term) => foldText(request).indexOf(term)).filter((place) => place >= 0);
    return places.length > 0 ? Math.min(...places) : undefined;
  });
}

const DAY = new RegExp(
  `(?<!\\d)(\\d\\d?) ?月 ?(\\d\\d?)|(?<=\\d{4}[-/.])(\\d\\d?)[-/.](\\d\\d?)|\\b(${MONTH_PATTERN})\\.? (\\d\\d?)(?!\\d)|\\b(\\d\\d?)(?:st|nd|rd|th)? (?:of )?(${MONTH_PATTERN})\\b`,
  'g',
);

/** The days of the year that a text gives with their month, as `MM-DD`. */
export function daysIn(text: string): string[] {
  return [...foldText(text).matchAll(DAY)].map(
    ([, zhMonth, zhDay, isoMonth, isoDay, name, day, dayFirst, nameLast]) => {
      const month = zhMonth ?? isoMonth ?? MONTH_NAMES.findIndex((one) => one.startsWith(name ?? nameLast ?? '')) + 1;
      return [month, zhDay ?? isoDay ?? day ?? dayFirst].map((part) => String(part).padStart(2, '0')).join('-');
    },
  );
}
