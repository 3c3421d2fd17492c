/** What a change's conditions find in a table, and whether the request speaks of them. */
import { overlap } from '@kohana/core';
import { isMentioned, labelKey, type Table, valuesMeant } from '@kohana/documents/tables';
import type { Where } from './statement.ts';

export const isSupported = ({ value }: Where[number], request: string) =>
  value !== undefined && (isMentioned(String(value), request) || overlap(String(value), request) > 0);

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

/** The text columns that have a few values which recur, such as a status. */
export function categoriesOf(table: Table): { column: string; values: string[] }[] {
  return table.columns.flatMap(({ name, kind }, at) => {
    const values = kind === 'text' ? valuesMeant(table, (row) => table.rows[row]?.[at], '') : [];
    return values.length > 1 ? { column: name, values } : [];
  });
}
