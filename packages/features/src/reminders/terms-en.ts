// The terms of a time in English, and those written in digits. At each place the first that matches is taken.

import { ENGLISH_NUMBER, MONTH_PATTERN, MONTHS, numberOf, type Repeat } from '@kohana/core';
import { type Period, type Term, WORKDAYS, weekdaysFrom } from './time-fields.ts';

const N = `(?![ivxlc]+\\b)${ENGLISH_NUMBER}`;
const DAY = '(?:sun|mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?)(?:day)?';
const SPAN = `(?:(half) an hour|(\\d+(?:\\.\\d+)?|${N}|an|a couple(?: of)?) ?(?:hour|hr|h)s?(?: and a (half)|(?: and)? (\\d+|${N}) ?min(?:ute)?s?)?|(\\d+|${N}|a) ?min(?:ute)?s?)`;
const ORDINALS = ['first', 'second', 'third', 'fourth'];
const ZONES: Record<string, string> = {
  utc: 'UTC',
  gmt: 'UTC',
  beijing: 'Asia/Shanghai',
  china: 'Asia/Shanghai',
  japan: 'Asia/Tokyo',
  jst: 'Asia/Tokyo',
  uk: 'Europe/London',
  ...Object.fromEntries(['eastern', 'et', 'est', 'edt'].map((name) => [name, 'America/New_York'])),
  ...Object.fromEntries(['pacific', 'pt', 'pst', 'pdt'].map((name) => [name, 'America/Los_Angeles'])),
};

const count = (said = 'a') => (/^other$|couple/.test(said) ? 2 : /^an?$/.test(said) ? 1 : numberOf(said));
const weekdayOf = (name: string) => ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'].indexOf(name.slice(0, 3));
const monthOf = (name: string) => MONTHS.en.findIndex((month) => month.toLowerCase().startsWith(name)) + 1;
const minutesOf = (...[half, hours, andHalf, andMinutes, minutes]: (string | undefined)[]) =>
  (half || andHalf ? 30 : 0) + count(hours ?? '0') * 60 + count(andMinutes ?? minutes ?? '0');
const periodOf = (said: string): Period =>
  said === 'morning' || said === 'a' ? 'morning' : said === 'afternoon' || said === 'p' ? 'afternoon' : 'night';
const repeat = (unit: string, every?: string) => ({ repeat: { unit: unit as Repeat['unit'], every: count(every) } });

function inZone(name: string) {
  const city = `/${name.replace(' ', '_')}`;
  const known = Object.hasOwn(ZONES, name) ? ZONES[name] : undefined;
  const zone = known ?? Intl.supportedValuesOf('timeZone').find((one) => one.toLowerCase().endsWith(city));
  return zone ? { zone } : undefined;
}

const WORDS: Term[] = [
  [
    `${SPAN} (?:before(?:hand)?|early|earlier|ahead|prior|in advance)`,
    (...span) => ({ earlyMinutes: minutesOf(...span) }),
  ],
  [
    `(${N}|a|the) (day|week)s? (?:before|early|earlier|ahead|in advance)`,
    (many, unit) => ({ earlyMinutes: count(many.replace('the', 'a')) * (unit === 'week' ? 7 : 1) * 1440 }),
  ],
  ['in a fortnight', () => ({ inDays: 14 })],
  ['a week (today|tomorrow)', (from) => ({ inDays: from === 'today' ? 7 : 8 })],
  ['(?:this|same) time', () => ({ isSameClock: true })],
  ['starting(?: from)?', () => ({ isStart: true })],
  ['hourly', () => repeat('minute', '60')],
  ['nightly', () => ({ ...repeat('day'), periods: ['night'] })],
  ['fortnightly|every fortnight', () => repeat('week', '2')],
  [`annually|(?:every|each)(?= (?:${MONTH_PATTERN})\\b)`, () => repeat('year')],
  ['(this|next) weekend', (which) => ({ week: Number(which === 'next'), weekdays: [6] })],
  ['halloween', () => ({ month: 10, days: [31] })],
  ['(?:chinese|lunar) new year', () => ({ month: 1, days: [1], isLunar: true })],
  ['mid-autumn(?: festival)?', () => ({ month: 8, days: [15], isLunar: true })],
  ['weds', () => ({ weekdays: [3] })],
  ['(1[0-2]|0?[1-9])/(1[3-9]|[23]\\d)', (month, day) => ({ month: +month, days: [+day] })],
  [`(?<=day (?:of|in) )(?:(${MONTH_PATTERN})|the month)(?! \\d)`, (month) => (month ? { month: monthOf(month) } : {})],
  [`${SPAN} later`, (...span) => ({ earlyMinutes: -minutesOf(...span) })],
  [`in (${N}) and a half hours`, (hours) => ({ inMinutes: count(hours) * 60 + 30 })],
  ['in a quarter of an hour', () => ({ inMinutes: 15 })],
  [`${SPAN} from now`, (...span) => ({ inMinutes: minutesOf(...span) })],
  [
    `(${N}|a) (day|week)s? from (now|today|tomorrow)`,
    (many, unit, from) => ({ inDays: count(many) * (unit === 'week' ? 7 : 1) + Number(from === 'tomorrow') }),
  ],
  [`in ${SPAN}`, (...span) => ({ inMinutes: minutesOf(...span) })],
  [`in (${N}|a) (day|week)s?`, (many, unit) => ({ inDays: count(many) * (unit === 'week' ? 7 : 1) })],
  [`in (${N}) seconds?`, (seconds) => ({ inMinutes: count(seconds) / 60 })],
  [`in (${N}|a) months?`, (months) => ({ inMonths: count(months) })],
  ['every half (?:an )?hour', () => repeat('minute', '30')],
  [`(?:every|each) (?:(other|${N}) )?hours?`, (every) => repeat('minute', String(count(every) * 60))],
  [
    '(?:every|each) (?:week|work|working )day|(?:week|work)days|weekday(?= morning| evening)',
    () => ({ ...repeat('week'), weekdays: WORKDAYS }),
  ],
  ['every weekend|weekends', () => ({ ...repeat('week'), weekdays: [6, 0] })],
  [`(?:every|each) (?:(other|${N}) )?(minute|day|week|month|year)s?`, (every, unit) => repeat(unit, every)],
  ['(?:every|each)(?= morning| afternoon| evening| night)|daily|everyday', () => repeat('day')],
  ['(week|month|year)ly', (unit) => repeat(unit)],
  [
    `(?:every |from )?(${DAY})(?: to | through | ?- ?)(${DAY})`,
    (first, last) => ({ ...repeat('week'), weekdays: weekdaysFrom(weekdayOf(first), weekdayOf(last)) }),
  ],
  [`(?:every|each)(?: (other))?(?= ${DAY}s?\\b)`, (every) => repeat('week', every)],
  [
    `(${ORDINALS.join('|')}|last) (?:(${DAY})|(?:week|work|working |business )day)(?= of| in)(?: in)?`,
    (nth, day) => ({ nth: ORDINALS.indexOf(nth) + 1 || -1, weekdays: day ? [weekdayOf(day)] : WORKDAYS }),
  ],
  [`(?:this )?coming(?= ${DAY})`, () => ({})],
  ["new year'?s (eve|day)", (which) => (which === 'eve' ? { month: 12, days: [31] } : { month: 1, days: [1] })],
  ['christmas( eve)?(?: day)?', (eve) => ({ month: 12, days: [eve ? 24 : 25] })],
  ["valentine'?s day", () => ({ month: 2, days: [14] })],
  [`(this|next)(?: week|(?= ${DAY}\\b))`, (which) => ({ week: Number(which === 'next') })],
  ['(this|next) month', (which) => ({ inMonths: Number(which === 'next') })],
  ['(this|next) year', (which) => ({ inYears: Number(which === 'next') })],
  [`(${DAY})(s)?`, (day, each) => ({ weekdays: [weekdayOf(day)], ...(each && repeat('week')) })],
  ['(?:last day|end)(?= of)(?: of the month)?', () => ({ days: [-1] })],
  ['first(?: day)?(?= of)', () => ({ days: [1] })],
  ['tmrw?', () => ({ inDays: 1 })],
  ['day after tomorrow', () => ({ inDays: 2 })],
  ['(yesterday|today|tomorrow)', (day) => ({ inDays: ['yesterday', 'today', 'tomorrow'].indexOf(day) - 1 })],
  ['tonight|this (morning|afternoon|evening)', (period = 'night') => ({ inDays: 0, periods: [periodOf(period)] })],
  ['(?:in the )?(morning|afternoon|evening|night)s?', (period) => ({ periods: [periodOf(period)] })],
  [
    '(?:12 )?(noon|midday|midnight)',
    (name) => ({ clocks: [{ hour: 12, minute: 0, period: name === 'midnight' ? 'night' : 'noon' }] }),
  ],
  ['(\\d{4})-(\\d\\d?)-(\\d\\d?)', (year, month, day) => ({ year: +year, month: +month, days: [+day] })],
  [
    `(${MONTH_PATTERN})\\.? (\\d\\d?)(?:st|nd|rd|th)?(?:,? (\\d{4}))?`,
    (month, day, year) => ({ month: monthOf(month), days: [+day], year: +year || undefined }),
  ],
  [
    `(\\d\\d?)(?:st|nd|rd|th)? (?:of )?(${MONTH_PATTERN})(?: (\\d{4}))?`,
    (day, month, year) => ({ month: monthOf(month), days: [+day], year: +year || undefined }),
  ],
  ['(\\d\\d?)(?:st|nd|rd|th)', (day) => ({ days: [+day] })],
  [
    `(?:at )?(?:a )?(half|quarter|${N})(?: minutes)? (past|to) (${N})`,
    (part, way, hour) => {
      const minutes = { half: 30, quarter: 15 }[part] ?? count(part);
      const isTo = way === 'to';
      return { clocks: [{ hour: isTo ? count(hour) - 1 || 12 : count(hour), minute: isTo ? 60 - minutes : minutes }] };
    },
  ],
  [
    `(?:at (?:around |about )?|around |@ ?|(?=\\d\\d?(?::\\d|(?:\\.\\d\\d)? ?[ap]\\.?m)|\\w+ o'clock))(\\d\\d?|${N})(?:[:.](\\d\\d)| (fifteen|thirty|forty-five))?(?: o'clock)?`,
    (hour, digits, words) => ({
      clocks: [
        { hour: count(hour), minute: count(digits ?? words ?? '0'), isExact: count(hour) > 12 || hour.startsWith('0') },
      ],
    }),
  ],
  ['(utc|gmt|jst|[ep][sd]?t)', inZone],
  ['([a-z]+(?: [a-z]+)?) time', inZone],
  ['on|at|the|of|and|sharp', () => ({})],
];

/** A term of letters ends where its word does; one of digits may have `am` or `pm` run on. */
export const ENGLISH_TERMS: Term[] = [
  ['([ap])\\.?m\\b\\.?', (half) => ({ periods: [periodOf(half)] })],
  ...WORDS.map(([pattern, read]): Term => [`(?:${pattern})(?:(?![a-z\\d'])|(?=[ap]\\.?m\\b))`, read]),
];
