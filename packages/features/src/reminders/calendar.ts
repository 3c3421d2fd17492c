import type { Repeat } from '@kohana/core';

export const MINUTE = 60_000;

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

function nextDay({ unit, every, weekdays, day }: Repeat, from: Date): Date {
  if (unit === 'day') return daysAfter(from, every);
  if (unit !== 'week') return dayOfMonth(from, unit === 'year' ? every * 12 : every, day ?? from.getDate());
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
