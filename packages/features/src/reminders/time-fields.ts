// The fields of a time, such as 下周一早上8点 or "every other Tuesday at 10", and the terms from which one is built.

import type { Repeat } from '@kohana/core';

export type Period = 'morning' | 'noon' | 'afternoon' | 'night';

export interface Clock {
  hour: number;
  minute: number;
  /** Written by the 24-hour clock. */
  isExact?: boolean;
  period?: Period;
}

export interface TimeFields {
  inMinutes?: number;
  inDays?: number;
  inMonths?: number;
  /** 0 for this week, 1 for the next. Weeks start on Monday. */
  week?: number;
  /** 0 is Sunday. */
  weekdays?: number[];
  /** Which of the month's Wednesdays, or of its workdays; -1 is the last. */
  nth?: number;
  year?: number;
  inYears?: number;
  month?: number;
  /** Days of the month; -1 is the last. */
  days?: number[];
  isLunar?: boolean;
  /** One of the 24, by its Chinese name. */
  solarTerm?: string;
  /** The day is where a repeat begins, and does not limit it. */
  isStart?: boolean;
  /** The time of day is now's. */
  isSameClock?: boolean;
  periods?: Period[];
  clocks?: Clock[];
  repeat?: Pick<Repeat, 'unit' | 'every'>;
  /** An IANA name. */
  zone?: string;
  /** How long before the time to remind. */
  earlyMinutes?: number;
}

/** A pattern, and the fields that its groups give. Nothing where the words turn out to be no such term. */
export type Term = [pattern: string, read: (...groups: string[]) => TimeFields | undefined];

export const WORKDAYS = [1, 2, 3, 4, 5];

export function weekdaysFrom(first: number, last: number): number[] {
  return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, step) => (first + step) % 7);
}
