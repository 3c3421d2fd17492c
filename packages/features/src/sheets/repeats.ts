/** What makes two rows of a table the same entry. The model names a column, and the cells say which keys repeat at all. */
import { overlap } from '@kohana/core';
import { labelKey, type Table } from '@kohana/documents/tables';
import type { Form } from './form.ts';

const WHOLE_ROW = 'whole row';

/** The rows, by their index, that have the same cells in these columns as another. */
function repeatedRows({ columns, rows }: Table, names: string[]): number[] {
  const compared = columns.flatMap(({ name }, at) => (names.includes(name) ? at : []));
  const keys = rows.map((row) => compared.map((at) => labelKey(row[at])).join('\0'));
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return keys.flatMap((key, at) => (/[^\0]/.test(key) && counts.get(key) !== 1 ? at : []));
}

/** An entry that was made twice differs in its date or its running number. */
function tellsWhen({ columns, rows }: Table, at: number): boolean {
  const isRunning = rows.every((row, index) => Number(row[at]) === Number(rows[0]?.[at]) + index);
  const isDated = rows.every((row) => /^\d{1,4}[-/:月年]\d/.test(String(row[at])));
  return columns[at]?.kind === 'date' || isRunning || isDated;
}

/** The names of the columns to compare. Two people of one name are two entries, so one column decides only where it is asked for. */
export async function keyOfRepeats(form: Form, table: Table): Promise<string[]> {
  const all = table.columns.map(({ name }) => name);
  const repeats = (names: string[]) => repeatedRows(table, names).length > 0;
  const isSpoken = (name: string) => name !== WHOLE_ROW && overlap(name, form.request) >= 0.5;
  const picked = await form.pick('Same:', [WHOLE_ROW, ...all], (name) => (isSpoken(name) && repeats([name]) ? 4 : 1));
  if (isSpoken(picked)) return [picked];
  const lasting = all.filter((_, at) => !tellsWhen(table, at));
  const spoken = all.filter(isSpoken).map((name) => [name]);
  return [all, lasting, ...spoken, [picked]].find(repeats) ?? all;
}
