/** What makes two rows of a table the same entry. The model names a column, and the cells say which keys repeat at all. */
import { clausesIn, likeliest, overlap, type Step, shortened } from '@kohana/core';
import type { SqlTable } from '@kohana/documents/sql';
import { isAmount, labelKey, type Table } from '@kohana/documents/tables';
import type { Form } from './form.ts';
import prompt from './prompts/asks.json' with { type: 'json' };

type SqlColumn = SqlTable['columns'][number];

const WHOLE_ROW = 'whole row';

/** The rows, by their index, that have the same cells in these columns as another. */
function repeatedRows({ columns, rows }: Table, names: string[]): number[] {
  const compared = columns.flatMap(({ name }, at) => (names.includes(name) ? at : []));
  const keys = rows.map((row) => compared.map((at) => labelKey(row[at])).join('\0'));
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return keys.flatMap((key, at) => (/[^\0]/.test(key) && counts.get(key) !== 1 ? at : []));
}

export const hasRepeatedRow = (table: Table) =>
  repeatedRows(
    table,
    table.columns.map(({ name }) => name),
  ).length > 0;

/** An entry that was made twice differs in its date or its running number. */
function tellsWhen({ columns, rows }: Table, at: number): boolean {
  const isRunning = rows.every((row, index) => Number(row[at]) === Number(rows[0]?.[at]) + index);
  const isDated = rows.every((row) => /^\d{1,4}[-/:月年]\d/.test(String(row[at])));
  return columns[at]?.kind === 'date' || isRunning || isDated;
}

/** The columns in which some value stands twice, the one with the most different values first. */
export function repeatingColumns(table: Table): string[] {
  return table.columns
    .map(({ name }, at) => ({ name, at, count: repeatedRows(table, [name]).length }))
    .filter(({ at, count }) => count > 0 && !tellsWhen(table, at))
    .sort((a, b) => a.count - b.count)
    .map(({ name }) => name);
}

/** In "go by email, people spell their names anyhow" two clauses each name a column. The model says which is meant. */
export async function keyClause(step: Step, { source }: SqlTable, request: string): Promise<string> {
  const clauseOf = (name: string) => clausesIn(request).find((clause) => overlap(name, clause) >= 0.5);
  const named = repeatingColumns(source).filter(clauseOf);
  if (new Set(named.map(clauseOf)).size < 2) return request;
  const question = `Request: ${shortened(request)}\nWhich is to be compared: ${named.join(' or ')}?`;
  return clauseOf(likeliest(named, await step.choose(prompt, question, named)).item) ?? request;
}

/**
 * The query for the entries that are in twice: by the column that the request names, or else by the name or number
 * that starts a row. Undefined where that is in doubt, as for two things booked for one room at one time.
 */
export function repeatsQuery({ name: table, source, columns }: SqlTable, request: string) {
  const own = columns.filter(({ label, source: column }) => label === column.name);
  const named = own.filter(({ label }) => overlap(label, request) >= 0.5);
  // A locker's number reads as an amount, but is the key where the request starts with it and names no other column.
  const isLabel = (one: SqlColumn) =>
    !isAmount(one.source) ||
    (named.length === 1 && clausesIn(request)[0]?.toLowerCase().includes(one.label.toLowerCase()));
  const spoken = named.filter(isLabel);
  const isKey = (one: SqlColumn, at: number) =>
    (!isAmount(one.source) || spoken.includes(one)) &&
    !tellsWhen(source, at) &&
    repeatedRows(source, [one.source.name]).length < source.rows.length;
  const keys = own.filter(isKey);
  const countOf = (some: SqlColumn[]) =>
    repeatedRows(
      source,
      some.map((one) => one.source.name),
    ).length;
  const [key] = spoken.length > 0 ? spoken.toSorted((a, b) => countOf([a]) - countOf([b])) : keys;
  const isJoint = key && spoken.length > 1 && countOf(spoken) > 0 && countOf(spoken) < countOf([key]);
  if (!key || isJoint || !keys.includes(key) || countOf([key]) === 0) return undefined;
  const repeated = `SELECT ${key.name} FROM ${table} GROUP BY ${key.name} HAVING COUNT(*) > 1`;
  const items = own.map(({ name }) => name).join(', ');
  return {
    sql: `SELECT ${items} FROM ${table} WHERE ${key.name} IN (${repeated}) ORDER BY ${key.name};`,
    by: own.indexOf(key),
  };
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
