// Calendar arithmetic in local time, solar and lunar, and the next firing of a repeating reminder.

import type { Repeat } from '@kohana/core';
import solarLunar from 'solarlunar';

export const MINUTE = 60_000;
/** As a day of the month in a `Repeat`, it is the last day of every month. */
export const LAST_DAY = 31;

/** The same time of day, which is not always 24 hours on. */
export function daysAfter(date: Date, days: number): Date {
  const later = new Date(date);
  later.setDate(date.getDate() + days);
  return later;
}

export function atTime(day: Date, hour: number, minute: number): Date {
  return new Date(day.getFullYear(), day.getMonth(), day.getDate(), hour, minute);
}

/** That day of a month some months on, or the month's last where it is too short. */
export function dayOfMonth(from: Date, months: number, day: number): Date {
  const last = new Date(from.getFullYear(), from.getMonth() + months + 1, 0);
  return new Date(last.getFullYear(), last.getMonth(), Math.min(day, last.getDate()));
}

/** The second Wednesday, or workday, of a month some months on; with `nth` -1, the last. */
export function weekdayOfMonth(from: Date, months: number, weekdays: number[], nth: number): Date {
  const last = dayOfMonth(from, months, LAST_DAY);
  const days = Array.from({ length: last.getDate() }, (_, at) => dayOfMonth(from, months, at + 1));
  return days.filter((day) => weekdays.includes(day.getDay())).at(nth < 0 ? nth : nth - 1) ?? last;
}

function lunarDateOf(date: Date) {
  const lunar = solarLunar.solar2lunar(date.getFullYear(), date.getMonth() + 1, date.getDate());
  if (typeof lunar !== 'object') throw new RangeError('The lunar calendar is known from 1900 to 2100.');
  return lunar;
}

/** The first day from `from` on with this lunar day and, if given, month. A leap month is not the month itself. */
export function lunarDayFrom(from: Date, day: number, month?: number): Date {
  for (let date = atTime(from, 12, 0); ; date = daysAfter(date, 1)) {
    const { lMonth, lDay, isLeap } = lunarDateOf(date);
    const isDay = lDay === day || (lDay < day && lunarDateOf(daysAfter(date, 1)).lDay === 1);
    if (isDay && (month === undefined || (lMonth === month && !isLeap))) return date;
  }
}

/** The days within a year and a day from `from` on which a solar term, such as 清明, falls. */
export function solarTermDays(from: Date, term: string): Date[] {
  const days = Array.from({ length: 368 }, (_, at) => daysAfter(atTime(from, 12, 0), at));
  return days.filter((date) => lunarDateOf(date).term === term);
}

function nextDay({ unit, every, weekdays, day, nth, lunar }: Repeat, from: Date): Date {
  if (unit === 'day') return daysAfter(from, every);
  if (lunar) return lunarDayFrom(daysAfter(from, 1), day ?? 1, lunar.month);
  const months = unit === 'year' ? every * 12 : every;
  if (nth) return weekdayOfMonth(from, months, weekdays ?? [from.getDay()], nth);
  if (unit !== 'week') return dayOfMonth(from, months, day ?? from.getDate());
  let next = from;
  do {
    next = daysAfter(next, 1);
    if (next.getDay() === 1) next = daysAfter(next, (every - 1) * 7);
  } while (!(weekdays ?? [from.getDay()]).includes(next.getDay()));
  return next;
}

/** The first repeat that is later than both `dueAt` and `now`. Those that were slept through are passed over. */
export function nextRepeat(repeat: Repeat, dueAt: number, now: number): number {
  if (repeat.unit === 'minute') {
    const period = repeat.every * MINUTE;
    return dueAt + (Math.floor(Math.max(0, now - dueAt) / period) + 1) * period;
  }
  let day = atTime(new Date(dueAt), 12, 0);
  for (;;) {
    day = nextDay(repeat, day);
    const next = atTime(day, repeat.hour, repeat.minute).getTime();
    if (next > now) return next;
  }
}

/** What a clock in another zone shows at a moment, as a local date with the same figures. */
export function wallClockIn(timeZone: string, at: number): Date {
  return new Date(new Date(at).toLocaleString('sv', { timeZone }).replace(' ', 'T'));
}

/** The moment at which a clock in another zone shows the figures of a local date. */
export function momentIn(timeZone: string, wallClock: number): number {
  const corrected = (guess: number) => guess + wallClock - wallClockIn(timeZone, guess).getTime();
  return corrected(corrected(wallClock));
}
