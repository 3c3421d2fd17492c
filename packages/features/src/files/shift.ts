/** "Half an hour later": the model's new line says which way a time, a day or a total moves, and code works out how far. */
import { CHINESE_NUMBER, ENGLISH_NUMBER, figuresIn, foldText, numberOf } from '@kohana/core';
import { linesOf } from './support.ts';
import { spansIn } from './working.ts';

const CLOCK = /(?<![\d:：])(\d\d?)([:：])(\d\d)(?![\d:：]| ?[ap]m)/gi;
const DAY = /(?<![\d年])(\d\d?)月(\d\d?)(?=[日号])/g;
const DURATION = new RegExp(
  `(?<count>${CHINESE_NUMBER}|\\b${ENGLISH_NUMBER}|\\ban?\\b)?个?(?<half>半个?|half an)? ?(?:(?<hours>小时|钟头|hours?\\b)|(?<quarters>刻钟)|分钟|min(?:ute)?s?\\b)`,
  'g',
);
const HOUR = new RegExp(`(${CHINESE_NUMBER}) ?(?:点|[ap]m\\b)`, 'g');
const DAY_MINUTES = 24 * 60;

/** The request's one length of time. */
function minutesIn(request: string): number | undefined {
  const [found, second] = foldText(request).matchAll(DURATION);
  const { count, half, hours, quarters } = found?.groups ?? {};
  if (second || (!count && !half)) return undefined;
  const whole = count ? (/^an?$/.test(count) ? 1 : numberOf(count)) : 0;
  return (whole + (half ? 0.5 : 0)) * (hours ? 60 : quarters ? 15 : 1);
}

/** Each value of `line` that differs from its like in `old` and is not the request's own, as `moved` gives it. */
function withEach(
  pattern: RegExp,
  old: string,
  line: string,
  request: string,
  moved: (was: string[], now: string[]) => string,
) {
  const before = [...old.matchAll(pattern)];
  if (before.length !== [...line.matchAll(pattern)].length) return line;
  return line.replace(pattern, (...now: string[]) => {
    const [was, [written = '']] = [before.shift(), now];
    return !was || was[0] === written || request.includes(written) ? written : moved(was, now);
  });
}

export function withShiftWorkedOut(old: string, line: string, request: string): string {
  const minutes = minutesIn(request);
  // A request that gives a time of its own may speak of a length for another reason.
  if (minutes && !/\d[:：.]\d\d|[\d一二两三四五六七八九十]点|\d ?[ap]m/i.test(request)) {
    const timeOf = ([, hour, , minute]: string[]) => Number(hour) * 60 + Number(minute);
    // One end of "14:00-15:00" may move to give it a new length.
    const [start, end] = [...line.matchAll(CLOCK)].map(timeOf);
    if (Number(end) - Number(start) === minutes && old.match(CLOCK)?.[0] === line.match(CLOCK)?.[0]) return line;
    return withEach(CLOCK, old, line, request, (was, now) => {
      const time = (timeOf(was) + Math.sign(timeOf(now) - timeOf(was)) * minutes + DAY_MINUTES) % DAY_MINUTES;
      const hour = String(Math.floor(time / 60)).padStart(/(?<!\d)0\d[:：]/.test(old) ? 2 : 1, '0');
      return `${hour}${was[2]}${String(Math.round(time % 60)).padStart(2, '0')}`;
    });
  }
  // For nine in the evening the model may write 22:00.
  const [[, said] = [], otherHour] = foldText(request).matchAll(HOUR);
  if (said && !otherHour && !minutes && !/\d[:：]\d/.test(request) && line.match(CLOCK)) {
    const hours = [numberOf(said) % 12, (numberOf(said) % 12) + 12];
    return withEach(CLOCK, old, line, request, (_, [written = '', hour]) => {
      const meant = hours.find((one) => Math.abs(one - Number(hour)) === 1);
      return meant === undefined || !written.endsWith('00') ? written : written.replace(/^\d+/, String(meant));
    });
  }
  const [span = '', rival] = spansIn(request);
  const [, count, unit] = /^(\d+) (day|week)$/.exec(span) ?? [];
  if (!count || rival || /\d[日号]/.test(request)) return line;
  const dayOf = ([, month, day]: string[], by = 0) =>
    new Date(new Date().getFullYear(), Number(month) - 1, Number(day) + by);
  return withEach(DAY, old, line, request, (was, now) => {
    const gap = dayOf(now).getTime() - dayOf(was).getTime();
    // From December the model goes on to January.
    const way = Math.sign(gap) * (Math.abs(dayOf(now).getMonth() - dayOf(was).getMonth()) > 6 ? -1 : 1);
    const day = dayOf(was, way * Number(count) * (unit === 'week' ? 7 : 1));
    return `${day.getMonth() + 1}月${day.getDate()}`;
  });
}

/** A new figure that is one digit off the request's, and is not the old one moved by any of those, was miscopied. */
export function withFigureAsGiven(old: string, line: string, request: string): string {
  const [before, given] = [figuresIn(old), figuresIn(request)];
  const [written, second] = figuresIn(line).filter((figure) => !before.includes(figure));
  if (written === undefined || second !== undefined || given.includes(written)) return line;
  if (before.some((was) => given.includes(Math.abs(written - was)))) return line;
  const digits = String(written);
  const isOneOff = (other: string) =>
    other.length === digits.length && [...other].filter((digit, at) => digit !== digits[at]).length === 1;
  const [meant, rival] = given.filter((one) => !before.includes(one) && one >= 100 && isOneOff(String(one)));
  return meant && !rival ? line.replace(new RegExp(`(?<![\\d.])${digits}(?!\\d)`), String(meant)) : line;
}

/** Where `line` is the total of the lines above it in `before`, that line with its figure moved by `shift`. */
export function totalMoved(before: string, line: string, shift: number): string | undefined {
  if (!shift) return undefined;
  const lines = linesOf(before);
  const figures = lines.slice(0, lines.indexOf(line) + 1).flatMap((one) => figuresIn(one).slice(-1));
  const total = figures.pop() ?? 0;
  let sum = 0;
  const isTotal = figures.reverse().some((figure, at) => {
    sum += figure;
    return at > 0 && Math.abs(sum - total) < 0.005;
  });
  if (!isTotal) return undefined;
  return line.replace(/\d[\d,]*(?:\.(\d+))?(?=\D*$)/, (old, cents = '') => {
    const digits = { useGrouping: old.includes(','), minimumFractionDigits: cents.length };
    return (total + shift).toLocaleString('en', digits);
  });
}
