// Recognises months in a table's cells and in a message.

import { MONTHS } from '@kohana/core';
import type { Cell } from '@kohana/core/totals';

const YEAR_FIRST = /^(\d{4})\s*[-/.年]\s*(\d{1,2})(?:\s*[-/.月]|$)/;
const YEAR_LAST = /^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})\b/;
const DATE_COLUMN = /日期|\bdate\b/i;
/** A spreadsheet counts days from the end of 1899. */
const SERIAL_EPOCH = Date.UTC(1899, 11, 30);

function monthOf(cell: Cell, column: string, isDayFirst: boolean): string | undefined {
  const text = String(cell);
  const spelled = (year?: string, month?: string | number) =>
    year && Number(month) >= 1 && Number(month) <= 12 ? `${year}-${String(month).padStart(2, '0')}` : undefined;
  if (typeof cell === 'number') {
    if (!DATE_COLUMN.test(column)) return undefined;
    if (cell > 20_000 && cell < 80_000) return new Date(SERIAL_EPOCH + cell * 86_400_000).toISOString().slice(0, 7);
    return /^(19|20)\d{6}$/.test(text) ? spelled(text.slice(0, 4), text.slice(4, 6)) : undefined;
  }
  const [, year, month] = YEAR_FIRST.exec(text) ?? [];
  const [, first, second, lastYear] = YEAR_LAST.exec(text) ?? [];
  const named =
    text.length < 30
      ? MONTHS.en.findIndex((name) => new RegExp(`\\b${name.slice(0, 3)}(${name.slice(3)})?\\b`, 'i').test(text))
      : -1;
  return (
    spelled(year, month) ??
    spelled(lastYear, isDayFirst ? second : first) ??
    spelled(/\b(19|20)\d\d\b/.exec(text)?.[0], named + 1)
  );
}

/** Each cell's month, as `2026-02`, if this is a column of dates. `ambiguous` where 01/02/2026 could be either month. */
export function monthsOf(cells: Cell[], column: string): (string | undefined)[] | 'ambiguous' | undefined {
  const sample = cells.filter((cell) => cell !== null).slice(0, 20);
  if (sample.filter((cell) => monthOf(cell, column, true) ?? monthOf(cell, column, false)).length <= sample.length / 2)
    return undefined;
  const yearLast = cells.map((cell) => YEAR_LAST.exec(String(cell))).filter((match) => match !== null);
  const [isDayFirst, isMonthFirst] = [1, 2].map((at) => yearLast.some((match) => Number(match[at]) > 12));
  if (yearLast.length && isDayFirst === isMonthFirst) return 'ambiguous';
  return cells.map((cell) => monthOf(cell, column, Boolean(isDayFirst)));
}

/** A message that gives a year means that year's month only. */
export function namesMonth(month: string, message: string): boolean {
  const [year = '', number] = month.split('-');
  if (!number || (/\b(19|20)\d\d\b/.test(message) && !message.includes(year))) return false;
  const index = Number(number) - 1;
  return new RegExp(
    `${month}|(?<![\\d十])(0?${index + 1} ?|${MONTHS.zh[index]})月|\\b${MONTHS.en[index]}\\b(?! I\\b)`,
  ).test(message);
}
