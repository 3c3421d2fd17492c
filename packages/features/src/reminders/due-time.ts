import type { Repeat } from '@kohana/core';
import { atTime, dayOfMonth, daysAfter, nextRepeat } from './calendar.ts';
import type { Mention, Period } from './mentions.ts';
import type { Rhythm } from './repeat-phrase.ts';

export type When = Pick<Mention, 'instant' | 'day' | 'isWeekday' | 'clock' | 'period'>;

const USUAL_HOURS: Record<Period, number> = { morning: 9, noon: 12, afternoon: 15, night: 20 };

/** The hours that may be meant, the likelier first. One past 23 is in the night that follows the day. */
function hoursMeant({ clock, period }: When): number[] {
  if (!clock) return [USUAL_HOURS[period ?? 'morning']];
  const hour = clock.hour % 12;
  if (period === 'night') return [hour < 5 ? hour + 24 : hour + 12];
  if (clock.isExact) return [clock.hour];
  if (period === 'morning') return [hour];
  if (period === 'noon') return [hour > 9 ? hour : hour + 12];
  // Nobody who says "at 3" means the middle of the night.
  return period === 'afternoon' || hour < 7 ? [hour + 12] : [hour, hour + 12];
}

/** It may lie in the past, where a day was named. */
export function dueOnce(when: When, now: Date): number {
  if (when.instant) return when.instant.getTime();
  const { day, isWeekday, clock } = when;
  const days = day ? [day, ...(isWeekday ? [daysAfter(day, 7)] : [])] : [now, daysAfter(now, 1)];
  const times = days.flatMap((date) =>
    hoursMeant(when).map((hour) => atTime(date, hour, clock?.minute ?? 0).getTime()),
  );
  return times.find((time) => time > now.getTime()) ?? times[0] ?? 0;
}

export function dueRepeatedly(rhythm: Rhythm, when: When, now: Date): { dueAt: number; repeat: Repeat } {
  const { unit, every } = rhythm;
  const [meant = 0] = hoursMeant(when);
  const hour = meant % 24;
  const minute = when.clock?.minute ?? 0;
  if (unit === 'minute') {
    const hasStart = when.instant || when.day || when.clock || when.period;
    const first = hasStart ? dueOnce(when, now) : now.getTime();
    const repeat = { unit, every, hour: 0, minute: 0 };
    return { repeat, dueAt: first > now.getTime() ? first : nextRepeat(repeat, first, now.getTime()) };
  }
  const from = when.day ?? now;
  // Midnight on Friday night is in Saturday.
  const onCalendar = (weekday: number) => (weekday + Math.floor(meant / 24)) % 7;
  const weekdays = unit === 'week' ? (rhythm.weekdays ?? [from.getDay()]).map(onCalendar) : undefined;
  const day = unit === 'month' || unit === 'year' ? (rhythm.day ?? from.getDate()) : undefined;
  const repeat = { unit, every, hour, minute, weekdays, day };
  const first = atTime(day ? dayOfMonth(from, 0, day) : from, hour, minute);
  const isFirstDue = first > now && (weekdays?.includes(first.getDay()) ?? true);
  return {
    repeat,
    dueAt: isFirstDue ? first.getTime() : nextRepeat({ ...repeat, every: 1 }, first.getTime(), now.getTime()),
  };
}
