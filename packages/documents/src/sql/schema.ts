// Tables as SQL sees them: names that need no quoting, and columns that each hold one kind of value.
import { type Cell, type Column, isWord } from '../tables/columns.ts';
import { valuesMeant } from '../tables/mentions.ts';
import type { Table } from '../tables/table.ts';

const RESERVED =
  /^(?:add|all|and|as|asc|between|by|case|check|default|desc|distinct|drop|else|end|from|group|having|in|index|is|join|left|like|limit|not|null|offset|on|or|order|right|rowid|select|set|table|then|to|union|update|values|when|where|with)$/i;

export interface SqlColumn {
  name: string;
  /** For people. */
  label: string;
  source: Column;
  isNumeric: boolean;
  valueIn(row: number): Cell;
  /** The only values that the model is shown, where those are known. */
  listed?: string[];
}

export interface SqlTable {
  name: string;
  label: string;
  file: string;
  source: Table;
  columns: SqlColumn[];
}

export interface TableFile {
  file: string;
  tables: Table[];
}

export function sqlName(label: string, taken: { name: string }[] = []): string {
  const plain =
    label
      .normalize('NFKC')
      .replace(/[^\p{L}\p{N}]+/gu, '_')
      .replace(/^_|_$/g, '') || 'column';
  // A model reads a column `_2024` as that number.
  const start = /^(?:19|20)\d\d$/.test(plain) ? 'In_' : '_';
  let name = `${/^\d/.test(plain) ? start : ''}${plain}${RESERVED.test(plain) ? '_' : ''}`;
  while (taken.some((other) => other.name.toLowerCase() === name.toLowerCase())) name += '_2';
  return name;
}

/** SQLite takes any text for greater than any number, so remarks such as "absent" go to a column of their own. */
function columnsOf({ columns, rows }: Table): SqlColumn[] {
  const all: SqlColumn[] = [];
  for (const [at, source] of columns.entries()) {
    const add = (label: string, isNumeric: boolean, valueIn: SqlColumn['valueIn']) =>
      all.push({ name: sqlName(label, all), label, source, isNumeric, valueIn });
    const cell = (row: number) => rows[row]?.[at] ?? null;
    const fits = (value: Cell | undefined) =>
      source.kind === 'text' || (source.kind === 'number' ? typeof value === 'number' : /^\d{4}-/.test(String(value)));
    add(source.name, source.kind === 'number', (row) => {
      const value = cell(row);
      if (value === null || !fits(value)) return null;
      return source.kind === 'text' ? String(value) : value;
    });
    if (rows.some((row) => isWord(row[at]) && !fits(row[at])))
      add(`${source.name} text`, false, (row) => (fits(cell(row)) ? null : cell(row)));
    if (source.units) add(`${source.name} unit`, false, (row) => source.units?.[row] || null);
  }
  return all;
}

/** A file's only table goes by the file's name. Pivot tables repeat other rows, and are left out. */
export function schemaOf(files: TableFile[]): SqlTable[] {
  const all: SqlTable[] = [];
  for (const { file, tables } of files) {
    const own = tables.filter(({ isPivot, columns }) => !isPivot && columns.length > 0);
    for (const source of own) {
      const name = sqlName(own.length === 1 ? file.replace(/^.*[\\/]|\.\w+$/g, '') : source.name, all);
      all.push({
        name,
        label: own.length === 1 ? file : `${file} ${source.name}`,
        file,
        source,
        columns: columnsOf(source),
      });
    }
  }
  return all;
}

function describeColumn(column: SqlColumn, table: Table, request: string): string {
  if (column.isNumeric) return `${column.name}: ${column.source.unit === '%' ? 'fraction' : 'number'}`;
  if (column.source.kind === 'date' && column.label === column.source.name) {
    // "In September" is of the table's year, which need not be this one.
    const years = new Set(table.rows.flatMap((_, row) => /^\d{4}/.exec(String(column.valueIn(row))) ?? []));
    return `${column.name}: ${years.size === 1 ? [...years][0] : 'YYYY'}-MM-DD`;
  }
  const shown = column.listed ?? valuesMeant(table, column.valueIn, request);
  const literals = shown.map((value) => `'${value.slice(0, 40).replace(/\s+/g, ' ')}'`);
  return `${column.name}: ${literals.join(', ') || 'text'}`;
}

export function describeSchema(tables: SqlTable[], request = ''): string {
  return tables
    .map(({ name, source, columns }) =>
      [`Table ${name}`, ...columns.map((column) => describeColumn(column, source, request))].join('\n'),
    )
    .join('\n\n');
}
