// Turns a sheet into tables: splits it into regions, finds each one's header, types its columns, and sets its titles,
// totals and footnotes aside. Every row of data keeps its place in the sheet, so that a figure can name its rows.
import { type Area, rangeOf } from './addresses.ts';
import { type Cell, type Column, readColumn } from './columns.ts';
import { type GridRow, gridOf, textOf } from './grid.ts';
import { filled, findHeader, isFigure, isUnitsRow, nameOfColumn } from './header.ts';
import { type Region, regionsOf } from './regions.ts';
import { findSummaries } from './summary-rows.ts';
import { type DecimalMark, decimalMarkOf, unitOf } from './typed-numbers.ts';
import { cellAt, type Sheet, type Workbook } from './workbook.ts';

/** Rows that are counted as data, though a reader might not count them. A figure that they change is given both ways. */
export interface Doubt {
  reason: 'hidden' | 'total' | 'header';
  /** Indexes into the table's rows. */
  rows: number[];
}

export interface Table {
  /** The sheet's name; with its title or range where the sheet has several tables. */
  name: string;
  sheet: string;
  titles: string[];
  columns: Column[];
  /** Data only. */
  rows: Cell[][];
  /** The sheet row of each. */
  places: number[];
  /** The sheet row of the header's last line. */
  headerPlace: number | undefined;
  /** The sheet rows of the table's own totals. */
  totalPlaces: number[];
  /** From its header to its last row or total. */
  area: Area;
  doubts: Doubt[];
  isHidden: boolean;
  /** A pivot table shows other rows again, as they were when it was last refreshed. */
  isPivot: boolean;
}

function usedColumns(rows: GridRow[]): number[] {
  const used = new Set<number>();
  for (const { cells } of rows) for (let at = 0; at < cells.length; at++) if (cells[at] !== null) used.add(at);
  return [...used].sort((a, b) => a - b);
}

function isOnlyDashes({ cells }: GridRow): boolean {
  return cells.every((cell) => cell === null || (typeof cell === 'string' && /^[-–—－]+$/.test(cell)));
}

/** Notes below a table fill only its first column. With two columns, so does a row whose amount is missing. */
function withoutFootnotes(rows: GridRow[], used: number[]): GridRow[] {
  const isNote = (row: GridRow, at: number) => {
    const text = row.cells[used[0] ?? 0];
    if (used.length < 2 || filled(row) > 1 || typeof text !== 'string' || isFigure(text)) return false;
    const isApart = row.at > (rows[at - 1]?.at ?? row.at) + 1 || filled(rows[at - 1] ?? row) === 1;
    return /[:：]|^[*注`]/.test(text) || text.length > 24 || (isApart && used.length > 2);
  };
  return rows.slice(0, rows.findLastIndex((row, at) => !isNote(row, at)) + 1);
}

function tableOf({ rows: all, isPivot }: Region, sheet: Sheet, usualMark: DecimalMark | undefined): Table {
  const header = findHeader(all, sheet.merges);
  const [lastLine, unitsRow] = [header.rows.at(-1), all[header.dataStart]];
  const units = lastLine && isUnitsRow(unitsRow) ? unitsRow : undefined;
  const repeatsHeader = ({ cells }: GridRow) =>
    header.rows.some((line) => filled(line) > 1 && line.cells.every((cell, at) => cell === (cells[at] ?? null)));
  // In a table of one column, a dash is a row whose value is missing.
  const hasColumns = lastLine !== undefined && filled(lastLine) > 1;
  const below = all
    .slice(header.dataStart + Number(units !== undefined))
    .filter((row) => !repeatsHeader(row) && !(hasColumns && isOnlyDashes(row)));
  const used = usedColumns([...header.rows, ...below]);
  const body = withoutFootnotes(below, used);
  const sample = body.slice(0, 1000).flatMap(({ cells }) => cells.filter((cell) => typeof cell === 'string'));
  const tableMark = decimalMarkOf(sample) ?? usualMark;
  const names = used.map((at, index) => nameOfColumn(header, at, sheet.merges) || `Column ${index + 1}`);
  const read = used.map((at, index) => {
    const twins = names.slice(0, index).filter((name) => name === names[index]).length;
    const unit = unitOf(textOf(units?.cells[at]).replace(/[()（）[\]%]/g, '')) || undefined;
    const cells = body.map((row) => row.cells[at] ?? null);
    return readColumn({ name: `${names[index]}${twins ? ` ${twins + 1}` : ''}`, at, unit }, cells, tableMark);
  });
  const typed = body.map((_, row) => read.map(({ values }) => values[row] ?? null));
  const { sure, unsure } = findSummaries(
    body,
    typed,
    read.map(({ column }) => column),
  );
  const isData = (_: unknown, at: number) => !sure.has(at);
  const data = body.filter(isData);
  const indexes = (test: (row: GridRow) => boolean) => data.flatMap((row, at) => (test(row) ? [at] : []));
  const doubts: Doubt[] = [
    { reason: 'hidden', rows: indexes(({ hidden }) => hidden) },
    { reason: 'total', rows: indexes((row) => unsure.some((at) => body[at] === row)) },
    { reason: 'header', rows: header.isInDoubt ? [0] : [] },
  ];
  const top = (header.rows[0] ?? body[0])?.at ?? 0;
  return {
    name: sheet.name,
    sheet: sheet.name,
    titles: all.filter(({ at }) => at < top).map(({ cells }) => cells.map(textOf).filter(Boolean).join(' ')),
    columns: read.map(({ column }) => ({
      ...column,
      units: column.units?.filter(isData),
      isComputed: cellAt(sheet, data.at(-1)?.at ?? -1, column.at)?.formula !== undefined,
    })),
    rows: typed.filter(isData),
    places: data.map(({ at }) => at),
    headerPlace: lastLine?.at,
    totalPlaces: body.filter((_, at) => sure.has(at)).map(({ at }) => at),
    area: { top, left: used[0] ?? 0, bottom: (body.at(-1) ?? units ?? lastLine)?.at ?? top, right: used.at(-1) ?? 0 },
    doubts: doubts.filter(({ rows }) => rows.length > 0),
    isHidden: sheet.hidden ?? false,
    isPivot,
  };
}

export function tablesOf(book: Workbook, sheet: Sheet, grid = gridOf(book, sheet)): Table[] {
  const tables = regionsOf(grid, sheet.pivots).map((region) => tableOf(region, sheet, book.usualMark));
  if (tables.length < 2) return tables;
  const titleOf = ({ titles }: Table) => titles.at(-1)?.slice(0, 30);
  const isUnique = (table: Table) => tables.filter((other) => titleOf(other) === titleOf(table)).length === 1;
  return tables.map((table) => ({
    ...table,
    name: `${sheet.name} ${(isUnique(table) && titleOf(table)) || rangeOf(table.area)}`,
  }));
}
