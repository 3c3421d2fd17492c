// Works out, from a time's fields, when each reminder is first due and how it repeats. 早晚八点 and 1号和15号 are two
// reminders each. Fields that do not fit together, or name no real date, give none.

import { type Reminder, Repeat } from '@kohana/core';
import {
  atTime,
  dayOfMonth,
  daysAfter,
  LAST_DAY,
  lunarDayFrom,
  MINUTE,
  momentIn,
  nextRepeat,
  solarTermDays,
  wallClockIn,
  weekdayOfMonth,
} from './calendar.ts';
import type { Clock, Period, TimeFields } from './time-fields.ts';

export type Due = Pick<Reminder, 'dueAt' | 'repeat'>;

const USUAL_HOURS: Record<Period, number> = { morning: 9, noon: 12, afternoon: 15, night: 20 };
const MOST_AT_ONCE = 8;

/** The hours that may be meant, the likelier first. One past 23 is in the night that follows the day. */
function hoursMeant({ hour: said, isExact, period }: Clock): number[] {
  const hour = said % 12;
  if (period === 'night') return [hour < 5 && said < 13 ? hour + 24 : hour + 12];
  if (isExact) return [said];
  if (period === 'morning') return [hour];
  if (period === 'noon') return [hour > 9 ? hour : hour + 12];
  // Nobody who says "at 3" means the middle of the night.
  return period === 'afternoon' || hour < 7 ? [hour + 12] : [hour, hour + 12];
}

function clocksOf({ clocks, periods = [] }: TimeFields): Clock[] {
  if (!clocks)
    return (periods.length ? periods : (['morning'] as const)).map((period) => ({
      hour: USUAL_HOURS[period],
      minute: 0,
      isExact: true,
    }));
  // "Tonight at 8 pm" says one thing twice.
  const distinct = periods.includes('night') ? periods.filter((period) => period !== 'afternoon') : periods;
  const parts = clocks.length === 1 ? distinct : periods;
  if (clocks.length > 1 && parts.length > 1 && parts.length !== clocks.length) return [];
  return Array.from({ length: Math.max(clocks.length, parts.length) }, (_, at) => ({
    period: parts[at] ?? parts[0],
    ...((clocks[at] ?? clocks[0]) as Clock),
  }));
}

function namesDay(fields: TimeFields): boolean {
  const { inDays, inMonths, week, weekdays, month, days, solarTerm } = fields;
  return [inDays, inMonths, week, weekdays, month, days, solarTerm].some((field) => field !== undefined);
}

/** The days that may be meant, the earliest first, for fields with one weekday or day of the month at most. */
function daysMeant(fields: TimeFields, now: Date): Date[] {
  const { inDays, inMonths, inYears, week, nth, month, isLunar, weekdays: [weekday] = [], days: [said] = [] } = fields;
  const year = inYears === undefined ? fields.year : now.getFullYear() + inYears;
  const day = said === -1 ? LAST_DAY : said;
  const onWeekday = (dates: Date[]) => dates.filter((date) => weekday === undefined || date.getDay() === weekday);
  if ((month ?? 1) > 12 || month === 0 || (day ?? 1) > 31 || day === 0 || (nth ?? 1) > 4) return [];
  if (fields.solarTerm) {
    if (namesDay({ ...fields, solarTerm: undefined }) || (year && Math.abs(year - 2000) > 97)) return [];
    return solarTermDays(year ? new Date(year, 0, 1) : now, fields.solarTerm).slice(0, year ? 1 : 2);
  }
  if (isLunar) {
    if (!day || inDays !== undefined || inMonths !== undefined || (year && Math.abs(year - 2000) > 97)) return [];
    const first = lunarDayFrom(year ? lunarDayFrom(new Date(year, 0, 1), 1, 1) : now, day, month);
    return onWeekday(year ? [first] : [first, lunarDayFrom(daysAfter(first, 1), day, month)]);
  }
  if (inDays !== undefined && [week, inMonths, year].some((field) => field !== undefined)) return [];
  if (inDays !== undefined)
    return onWeekday([daysAfter(now, inDays)]).filter((date) => (day ?? date.getDate()) === date.getDate());
  if (day || nth || month || year || inMonths !== undefined) {
    if ((month && !day && !nth) || (year && !month)) return [];
    const toMonth = month ? month - 1 - now.getMonth() + 12 * ((year ?? now.getFullYear()) - now.getFullYear()) : 0;
    const shifts = inMonths !== undefined ? [inMonths] : year ? [toMonth] : month ? [toMonth, toMonth + 12] : [0, 1, 2];
    if (nth) return shifts.map((shift) => weekdayOfMonth(now, shift, fields.weekdays ?? [], nth));
    const dates = shifts.map((shift) => dayOfMonth(now, shift, day ?? now.getDate()));
    const mayBeShort = !day || said === -1 || fields.repeat?.unit === 'month';
    return onWeekday(dates).filter((date) => mayBeShort || date.getDate() === day);
  }
  if (weekday === undefined) return week === undefined ? [now, daysAfter(now, 1)] : [];
  const inThisWeek = daysAfter(now, (weekday || 7) - (now.getDay() || 7));
  return (week === undefined ? [0, 1, 2] : [week]).map((weeks) => daysAfter(inThisWeek, weeks * 7));
}

/** It lies in the past where the day that was named does. */
function firstTime(fields: TimeFields, clock: Clock, now: Date, hours = hoursMeant(clock)): number | undefined {
  const times = daysMeant(fields, now).flatMap((day) => hours.map((hour) => atTime(day, hour, clock.minute).getTime()));
  return times.find((time) => time > now.getTime()) ?? times[0];
}

function dueOnce(fields: TimeFields, clock: Clock, now: Date): Due | undefined {
  const { zone, earlyMinutes = 0 } = fields;
  const time = firstTime(fields, clock, zone ? wallClockIn(zone, now.getTime()) : now);
  return time === undefined ? undefined : { dueAt: (zone ? momentIn(zone, time) : time) - earlyMinutes * MINUTE };
}

function dueRepeatedly(
  fields: TimeFields,
  often: NonNullable<TimeFields['repeat']>,
  clock: Clock,
  now: Date,
): Due | undefined {
  const { unit } = often;
  const { nth, month, isLunar, weekdays: named, days: [day] = [] } = fields;
  const [meant = 0] = hoursMeant(clock);
  const ahead = meant * 60 + clock.minute - (fields.earlyMinutes ?? 0);
  if (fields.earlyMinutes && fields.clocks && ahead >= 0 && ahead < 24 * 60 && meant < 24) {
    const earlier = { hour: Math.floor(ahead / 60), minute: ahead % 60, isExact: true };
    return dueRepeatedly({ ...fields, earlyMinutes: undefined }, often, earlier, now);
  }
  const isByDate = unit === 'month' || unit === 'year';
  const isAtOdds = isByDate
    ? Boolean(named) !== Boolean(nth) ||
      (unit === 'month' && month) ||
      (isLunar && often.every > 1) ||
      (meant > 23 && (day || nth))
    : isLunar || nth || (unit === 'minute' && named) || (fields.isStart && named && unit !== 'day');
  if (isAtOdds || fields.solarTerm || fields.zone || fields.earlyMinutes || often.every > 100_000) return undefined;
  const starts = (named && !nth ? named.map((one) => [one]) : [named]).flatMap(
    (weekdays) => firstTime({ ...fields, weekdays }, clock, now, [meant]) ?? [],
  );
  if (starts.length === 0) return undefined;
  const hasStart = namesDay(fields) || fields.clocks || fields.periods;
  const first = unit === 'minute' && !hasStart ? now.getTime() : Math.min(...starts);
  // Midnight on Friday night is in Saturday.
  const onCalendar = named?.map((weekday) => (weekday + Math.floor(meant / 24)) % 7);
  const repeat = Repeat.safeParse({
    ...often,
    hour: unit === 'minute' ? 0 : meant % 24,
    minute: unit === 'minute' ? 0 : clock.minute,
    ...((unit === 'week' || nth) && { weekdays: onCalendar ?? [new Date(first).getDay()], nth }),
    ...(isByDate && !nth && { day: day === -1 ? LAST_DAY : (day ?? new Date(first).getDate()) }),
    ...(isLunar && { lunar: { month } }),
  }).data;
  return repeat && { repeat, dueAt: first > now.getTime() ? first : nextRepeat(repeat, first, now.getTime()) };
}

export function duesOf(given: TimeFields, now: Date): Due[] {
  // 每天，周一到周五 and "daily on Mondays" repeat by the week.
  const byWeek = given.repeat?.unit === 'day' && given.repeat.every === 1 && given.weekdays && !given.isStart;
  const fields: TimeFields = {
    ...given,
    ...(byWeek && { repeat: { unit: 'week', every: 1 } }),
    ...(given.isSameClock && { clocks: [{ hour: now.getHours(), minute: now.getMinutes(), isExact: true }] }),
  };
  const { inMinutes, repeat, days, weekdays } = fields;
  if (inMinutes !== undefined)
    return Object.keys(fields).length === 1 ? [{ dueAt: now.getTime() + Math.round(inMinutes * MINUTE) }] : [];
  if (fields.earlyMinutes && !namesDay(fields) && !fields.clocks) return [];
  const clocks = clocksOf(fields);
  if (!clocks.every(({ hour, minute }) => Number.isInteger(hour) && hour >= 0 && hour <= 24 && minute < 60)) return [];
  const eachDay: TimeFields[] = days
    ? days.map((day) => ({ ...fields, days: [day] }))
    : weekdays && repeat?.unit !== 'week' && !fields.nth
      ? weekdays.map((weekday) => ({ ...fields, weekdays: [weekday] }))
      : [fields];
  const dues = eachDay.flatMap((one) =>
    clocks.map((clock) => (repeat ? dueRepeatedly(one, repeat, clock, now) : dueOnce(one, clock, now))),
  );
  const real = dues.flatMap((due) => (due && Number.isFinite(due.dueAt) ? [due] : []));
  return real.length === dues.length && dues.length <= MOST_AT_ONCE ? real : [];
}

/** A reminder's new time. What the fields leave open stays as it was, and a bare hour stays in its half of the day. */
export function duesAfterMove({ dueAt, repeat }: Due, fields: TimeFields, now: Date): Due[] {
  if (fields.inMinutes !== undefined) return duesOf(fields, now);
  const old = new Date(dueAt);
  if (fields.earlyMinutes && Object.keys(fields).length === 1)
    return repeat ? [] : [{ dueAt: dueAt - fields.earlyMinutes * MINUTE }];
  const nearest = (clock: Clock): Clock => {
    const hour = clock.hour % 12;
    const isBare = !clock.isExact && !clock.period && !fields.periods;
    return isBare ? { ...clock, hour: old.getHours() - hour > 6 ? hour + 12 : hour, isExact: true } : clock;
  };
  const oldClock = { hour: old.getHours(), minute: old.getMinutes(), isExact: true };
  const clocks = fields.clocks?.map(nearest) ?? (fields.periods ? undefined : [oldClock]);
  if (fields.isSameClock) return duesAfterMove({ dueAt, repeat }, { ...fields, isSameClock: undefined }, now);
  if (fields.repeat) return duesOf({ ...fields, clocks }, now);
  const often = repeat && { unit: repeat.unit, every: repeat.every };
  if (namesDay(fields)) return duesOf({ ...fields, clocks, repeat: often }, now);
  const date = { year: old.getFullYear(), month: old.getMonth() + 1, days: [old.getDate()] };
  const { weekdays, nth, day, lunar } = repeat ?? {};
  const month = lunar ? lunar.month : repeat?.unit === 'year' ? date.month : undefined;
  const kept = repeat
    ? { repeat: often, weekdays, nth, month, days: day ? [day] : undefined, isLunar: Boolean(lunar) }
    : date;
  return duesOf({ ...fields, ...kept, clocks }, now);
}
