/** Joins tables one under another. Cells go by their columns' names, so the order of those may differ. */
import type { SqlTable } from '@kohana/documents/sql';
import { type Cell, labelKey, type Table } from '@kohana/documents/tables';

type Stack = { header: string[]; rows: Cell[][] };

/** A table's rows in the order of another header. Undefined where that has no place for one of its columns. */
export function rowsUnder(header: string[], { columns, rows }: Table): Cell[][] | undefined {
  const [keys, own] = [header.map(labelKey), columns.map(({ name }) => labelKey(name))];
  if (!own.every((key) => keys.includes(key))) return undefined;
  const places = keys.map((key) => own.indexOf(key));
  return rows.map((row) => places.map((at) => row[at] ?? null));
}

/** Undefined unless they share most of their columns. A column that one of them lacks is empty in its rows. */
export function stacked(tables: SqlTable[]): Stack | undefined {
  const all = tables.flatMap(({ source }) => source.columns.map(({ name }) => name));
  const header = all.filter((name, at) => all.findIndex((one) => labelKey(one) === labelKey(name)) === at);
  if (tables.length < 2 || tables.some(({ source }) => source.columns.length * 2 <= header.length)) return undefined;
  return { header, rows: tables.flatMap(({ source }) => rowsUnder(header, source) ?? []) };
}

/** Each name, less what all of them start and end with. One character, as the 部 of 仓储部, belongs to the word before it. */
function tellingParts(names: string[]): string[] {
  const split = names.map((name): string[] => name.match(/[a-z]+|\d+|./gisu) ?? []);
  const allShare = (at: number) => split.every((one) => one.length > 1 && one.at(at) === split[0]?.at(at));
  const endsInSuffix = () => /\p{sc=Han}/u.test(split[0]?.at(-1) ?? '') && !allShare(-2);
  while (allShare(0)) for (const one of split) one.shift();
  while (allShare(-1) && !endsInSuffix()) for (const one of split) one.pop();
  return split.map((one) => one.join('').replace(/^[\s_-]+|[\s_-]+$/g, ''));
}

/** With one more column, which says of each row what tells its file or sheet from the others. */
export function withOrigins({ header, rows }: Stack, tables: SqlTable[], name: string): Stack {
  const names = tellingParts(
    tables.map(({ label }) => label.replace(/^.*\/|\.(?:xlsx?|csv|tsv)\b/gi, '').replaceAll('_', ' ')),
  );
  const origins = tables.flatMap(({ source }, at) => source.rows.map(() => names[at] ?? ''));
  return { header: [...header, name], rows: rows.map((row, at) => [...row, origins[at] ?? '']) };
}
