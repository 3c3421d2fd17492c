// Finds a table's header below its titles, and names each column from a header of one row or of several.
import type { Area } from './addresses.ts';
import { type GridCell, type GridRow, textOf } from './grid.ts';
import { looksLikeDate } from './typed-dates.ts';
import { typedQuantity } from './typed-numbers.ts';

const ROWS_LOOKED_AT = 40;
const UNIT_CELL =
  /^(?:[([（].{1,10}[)\]）]|\p{Sc}|%|[万亿]?元|[件个人天次台]|小时|公斤|吨|[kmc]?[gml]|pcs|units?|USD|EUR|RMB|CNY)$/u;

export interface Header {
  /** From the top. None where the table starts with data. */
  rows: GridRow[];
  /** The index of the first row of data. */
  dataStart: number;
  /** There is no header of words, and the first row may be one of numbers. */
  isInDoubt: boolean;
}

export function filled({ cells }: GridRow): number {
  return cells.reduce<number>((count, cell) => count + Number(cell !== null), 0);
}

export function isFigure(cell: GridCell | undefined): boolean {
  if (typeof cell !== 'string') return cell !== null && cell !== undefined;
  return (typedQuantity(cell, '.') ?? typedQuantity(cell, ',')) !== undefined;
}

const isYear = (cell: GridCell) => /^(19|20)\d\d$/.test(textOf(cell));

/** Years head columns as often as words do, but only in steps: 2000 and 1950 side by side are amounts. */
export function hasFigures({ cells }: GridRow): boolean {
  const figures = cells.filter(isFigure);
  if (figures.length < 2 || !figures.every(isYear)) return figures.length > 0;
  const years = [...new Set(figures.map((cell) => Number(textOf(cell))))].sort();
  return years.some((year, at) => year - (years[at - 1] ?? year) > 10);
}

/** The greater one, in a tie. */
function commonest(values: number[]): number | undefined {
  const times = (value: number) => values.filter((other) => other === value).length;
  return [...new Set(values)].sort((a, b) => times(b) - times(a) || b - a)[0];
}

/** A second header line, of units such as `kg`, `(元)` or `$`. */
export function isUnitsRow(row: GridRow | undefined): boolean {
  const units = row?.cells.filter((cell) => UNIT_CELL.test(textOf(cell))).length ?? 0;
  return row !== undefined && units > 0 && units * 2 >= filled(row) && !hasFigures(row);
}

/** Whether `upper` names groups of the columns that `lower` names one by one. */
function groupsColumns(upper: GridRow | undefined, lower: GridRow | undefined, merges: Area[]): boolean {
  if (!upper || !lower || lower.at !== upper.at + 1 || isUnitsRow(lower)) return false;
  if (lower.cells.some((cell) => isFigure(cell) && !isYear(cell))) return false;
  const start = ({ cells }: GridRow) => cells.findIndex((cell) => cell !== null);
  if (filled(upper) === 1 && start(upper) <= start(lower)) return false;
  const names = lower.cells.filter((cell) => cell !== null).map(textOf);
  const needsMore = new Set(names).size < names.length || start(upper) < start(lower);
  const spans = (column: number) => upper.cells[column] && !upper.cells[column + 1] && lower.cells[column + 1];
  const merged = merges.filter(({ top, bottom }) => top <= upper.at && bottom >= upper.at);
  // "Made by …" and a date above the header are often merged too, but hold a colon.
  const isGroup = ({ left, right }: Area) => right > left && spans(left) && !/[:：]/.test(textOf(upper.cells[left]));
  if (merged.some(isGroup)) return true;
  return needsMore && (upper.cells.some((_, column) => spans(column)) || filled(upper) === filled(lower));
}

/** Months 1 to 12, sizes or years can be a header. Says how sure the first row's look makes that. */
function asNumberHeader([first, next]: GridRow[]): 'yes' | 'maybe' | 'no' {
  if (!first || !next) return 'no';
  const column = next.cells.findIndex((cell) => cell !== null);
  if ((first.bold && !next.bold) || (first.cells[column] === null && !isFigure(next.cells[column]))) return 'yes';
  const steps = ({ cells }: GridRow) => {
    const numbers = cells.filter(isFigure).map((cell) => Number(textOf(cell)));
    return numbers.every(Number.isInteger) ? numbers.slice(1).map((value, at) => value - (numbers[at] ?? 0)) : [];
  };
  const counts = (row: GridRow) => steps(row).length > 1 && steps(row).every((step) => step === 1);
  if (counts(first) && !counts(next)) return 'yes';
  const rises = steps(first).length > 0 && steps(first).every((step) => step > 0);
  const loneYear =
    first.cells.filter(isFigure).length === 1 &&
    first.cells.some((cell, at) => isYear(cell) && !isYear(next.cells[at] ?? null));
  return rises || loneYear ? 'maybe' : 'no';
}

/** The header is the fullest row of words above the first row of figures. What is above it is titles. */
export function findHeader(rows: GridRow[], merges: Area[]): Header {
  const top = rows.slice(0, ROWS_LOOKED_AT);
  const widths = top.map(filled);
  const usual = commonest(widths.filter((width) => width > 1)) ?? 1;
  const isWide = (row?: GridRow) => row !== undefined && filled(row) > usual / 2;
  const isDated = ({ cells }: GridRow) => cells.some((cell) => looksLikeDate(textOf(cell)));
  let figures = top.findIndex((row) => isWide(row) && hasFigures(row));
  const fullest = () => widths.indexOf(Math.max(...widths.slice(0, figures < 0 ? top.length : figures)));
  let at = fullest();
  // Lines such as "Report no., 12" above the header.
  const below = top.findIndex((row, index) => index > figures && filled(row) >= usual);
  const next = top[below];
  const isPreamble =
    (widths[figures] ?? 0) < usual ||
    (!isWide(top[at]) && below === figures + 1 && (next?.bold || next?.at !== (top[figures]?.at ?? 0) + 1));
  if (figures >= 0 && next && isPreamble && (widths[at] ?? 0) < usual && !hasFigures(next) && !isDated(next))
    [at, figures] = [below, -1];
  if (!isWide(top[at]) && !groupsColumns(top[at], top[at + 1], merges)) {
    const dataStart = Math.max(0, figures);
    const verdict = asNumberHeader(top.slice(dataStart));
    if (verdict === 'yes')
      return { rows: top.slice(dataStart, dataStart + 1), dataStart: dataStart + 1, isInDoubt: false };
    return { rows: [], dataStart, isInDoubt: verdict === 'maybe' };
  }
  let [first, last] = [at, at];
  while (last - first < 2 && groupsColumns(top[first - 1], top[first], merges)) first--;
  while (last - first < 2 && groupsColumns(top[last], top[last + 1], merges)) last++;
  return { rows: top.slice(first, last + 1), dataStart: last + 1, isInDoubt: false };
}

/** `二季度 收入` for 收入 under 二季度. Empty where the header has nothing above the column. */
export function nameOfColumn({ rows }: Header, column: number, merges: Area[]): string {
  const parts = rows.map(({ at, cells }, level) => {
    const merge = merges.find(
      ({ top, bottom, left, right }) => top <= at && at <= bottom && left < column && column <= right,
    );
    if (merge) return textOf(cells[merge.left]);
    const [lowest, isMerged] = [rows.at(-1)?.cells ?? [], merges.some(({ top }) => top === at)];
    // With no merges to go by, a group's name runs on to the next one.
    let from = column;
    while (level < rows.length - 1 && !isMerged && from > 0 && !cells[from] && lowest[from] && lowest[from - 1]) from--;
    return textOf(cells[from]);
  });
  return [...new Set(parts)].join(' ').replace(/\s+/g, ' ').trim();
}
