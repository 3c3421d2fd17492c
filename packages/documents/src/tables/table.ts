import type { Cell, Table } from '@kohana/core/totals';
import { type DecimalMark, decimalMarkOf, typedNumber } from './typed-numbers.ts';

const ROWS_LOOKED_AT = 40;

/** The greater one, in a tie. */
export function commonest(values: number[]): number | undefined {
  const times = (value: number) => values.filter((other) => other === value).length;
  return [...new Set(values)].sort((a, b) => times(b) - times(a) || b - a)[0];
}

function tidy(cell: Cell): Cell {
  return typeof cell === 'string' ? cell.replace(/[\u200b\ufeff]/g, '').trim() || null : cell;
}

/** Years head columns as often as words do. */
function isFigure(cell: Cell): boolean {
  if (cell === null || /^(19|20)\d\d$/.test(String(cell))) return false;
  return typeof cell === 'number' || (typedNumber(cell, '.') ?? typedNumber(cell, ',')) !== undefined;
}

function filled(row: Cell[]): number {
  return row.filter((cell) => cell !== null).length;
}

/** The header is the fullest row of words above the first row of figures. What is above it is titles. */
function findHeader(rows: Cell[][]): { header: Cell[]; dataStart: number } {
  const top = rows.slice(0, ROWS_LOOKED_AT);
  const widths = top.map(filled);
  const usual = commonest(widths.filter((width) => width > 1)) ?? 1;
  const isWide = (row: Cell[]) => filled(row) > usual / 2;
  const fullestBefore = (end: number) => widths.indexOf(Math.max(...widths.slice(0, end)));
  const figures = top.findIndex((row) => isWide(row) && row.some(isFigure));
  let at = fullestBefore(figures < 0 ? top.length : figures);
  const next = top[figures + 1];
  // A line such as "Report no., 12" above the header.
  if (figures >= 0 && next && !isWide(top[at] ?? []) && !next.some(isFigure) && filled(next) >= usual) at = figures + 1;
  const header = top[at];
  return header && isWide(header) ? { header, dataStart: at + 1 } : { header: [], dataStart: Math.max(0, figures) };
}

/** A second header line, of units such as `kg`, `(元)` or `$`. */
function isUnitsRow(row: Cell[] = []): boolean {
  const unit =
    /^(?:[([（].{1,10}[)\]）]|\p{Sc}|%|[万亿]?元|[件个人天次台]|小时|公斤|吨|[kmc]?[gml]|pcs|units?|USD|EUR|RMB|CNY)$/u;
  const units = row.filter((cell) => unit.test(String(cell))).length;
  return units > 0 && units * 2 >= filled(row) && !row.some(isFigure);
}

function* textsOf(rows: Cell[][], column?: number): Generator<string> {
  for (const row of rows.slice(0, 5000))
    for (const cell of column === undefined ? row : [row[column]]) if (typeof cell === 'string') yield cell;
}

/** With no mark known, `1.234` could be either of two numbers, and stays text. */
function numberIn(cell: string, mark: DecimalMark | undefined): number | undefined {
  if (mark) return typedNumber(cell, mark);
  const [withPoint, withComma] = [typedNumber(cell, '.'), typedNumber(cell, ',')];
  return withPoint === withComma ? withPoint : undefined;
}

/**
 * A sheet's cells as a table: less title rows, empty rows, empty columns and repeats of the header. `usualMark` is
 * the decimal mark where the cells themselves do not show it.
 */
export function tableOf(name: string, cells: Cell[][], usualMark: DecimalMark | undefined): Table {
  const all = cells.map((row) => row.map(tidy)).filter((row) => row.some((cell) => cell !== null));
  const { header, dataStart } = findHeader(all);
  const isHeader = (row: Cell[]) => header.length > 1 && header.every((cell, at) => cell === (row[at] ?? null));
  const body = all.slice(dataStart + Number(isUnitsRow(all[dataStart]))).filter((row) => !isHeader(row));
  const used = new Set<number>();
  for (const row of [header, ...body]) for (const [at, cell] of row.entries()) if (cell !== null) used.add(at);
  const tableMark = decimalMarkOf(textsOf(body)) ?? usualMark;
  const columns = [...used]
    .sort((a, b) => a - b)
    .map((at) => ({ at, mark: decimalMarkOf(textsOf(body, at)) ?? tableMark }));
  const titles = all.slice(0, dataStart).filter((row) => row !== header);
  return {
    name,
    ...(titles.length > 0 && { titles: titles.map((row) => row.filter((cell) => cell !== null).join(' ')) }),
    header: columns.map(({ at }, index) => String(header[at] ?? `Column ${index + 1}`).replace(/\s+/g, ' ')),
    rows: body.map((row) =>
      columns.map(({ at, mark }) => {
        const cell = row[at] ?? null;
        return typeof cell === 'string' ? (numberIn(cell, mark) ?? cell) : cell;
      }),
    ),
  };
}
