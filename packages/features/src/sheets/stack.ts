/** Joins tables one under another. Cells go by their columns' names, so the order of those may differ. */
import type { SqlTable } from '@kohana/documents/sql';
import { type Cell, labelKey } from '@kohana/documents/tables';

/** Undefined unless they share most of their columns. A column that one of them lacks is empty in its rows. */
export function stacked(tables: SqlTable[]): { header: string[]; rows: Cell[][] } | undefined {
  const all = tables.flatMap(({ source }) => source.columns.map(({ name }) => name));
  const header = all.filter((name, at) => all.findIndex((one) => labelKey(one) === labelKey(name)) === at);
  if (tables.length < 2 || tables.some(({ source }) => source.columns.length * 2 <= header.length)) return undefined;
  const rows = tables.flatMap(({ source }) => {
    const places = header.map((name) => source.columns.findIndex((one) => labelKey(one.name) === labelKey(name)));
    return source.rows.map((row) => places.map((at) => row[at] ?? null));
  });
  return { header, rows };
}
