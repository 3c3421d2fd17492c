/** What a change's conditions find in a table, and whether the request speaks of them. */
import { daysIn, overlap } from '@kohana/core';
import { isMentioned, labelKey, type Table, valuesMeant } from '@kohana/documents/tables';
import type { Where } from './statement.ts';

/** People leave out the month that they are in, so 15号 and "the 15th" are 10月15日. */
export function isCalledByDay(cell: string, request: string): boolean {
  const spoken = request.match(/\d+(?=[号日]|(?:st|nd|rd|th)\b)/g);
  if (!spoken || daysIn(request).length > 0) return false;
  return daysIn(cell).some((day) => spoken.map(Number).includes(Number(day.slice(3))));
}

export const isSupported = ({ value }: Where[number], request: string) =>
  value !== undefined &&
  (isMentioned(String(value), request) || overlap(String(value), request) > 0 || isCalledByDay(String(value), request));

/** The rows that have each value that is asked for. Other tests are taken as met. */
export function rowsWith({ rows, columns }: Table, where: Where) {
  const tests = where
    .filter(({ is }) => is === '=')
    .map(({ column, value }) => ({
      at: columns.findIndex(({ name }) => name === column),
      key: labelKey(String(value)),
    }));
  return rows.filter((row) => tests.every(({ at, key }) => labelKey(row[at]) === key));
}

export const cellsOf = ({ rows }: Table, at: number) => [...new Set(rows.map((row) => String(row[at] ?? '')))];

export const cellsUnder = (table: Table, column: string) =>
  cellsOf(
    table,
    table.columns.findIndex(({ name }) => name === column),
  );

/** The text columns that have a few values which recur, such as a status. */
export function categoriesOf(table: Table): { column: string; values: string[] }[] {
  return table.columns.flatMap(({ name, kind }, at) => {
    const values = kind === 'text' ? valuesMeant(table, (row) => table.rows[row]?.[at], '') : [];
    return values.length > 1 ? { column: name, values } : [];
  });
}
