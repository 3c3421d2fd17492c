// Splits a sheet's rows into its tables: pivot tables, tables side by side, and tables one below another.
import { type Area, holds } from './addresses.ts';
import { type GridRow, textOf } from './grid.ts';
import { filled, hasFigures, isFigure } from './header.ts';
import { hasSummaryLabel } from './summary-rows.ts';

export interface Region {
  /** Cells keep their columns; those of other regions are blank. */
  rows: GridRow[];
  isPivot: boolean;
}

function keeping(rows: GridRow[], keeps: (row: number, column: number) => boolean): GridRow[] {
  return rows
    .map((row) => ({ ...row, cells: row.cells.map((cell, column) => (keeps(row.at, column) ? cell : null)) }))
    .filter((row) => filled(row) > 0);
}

/** An empty column may only be a spacer. It parts two tables where the right one has labels and a shape of its own. */
function sideBySide(rows: GridRow[]): GridRow[][] {
  const used: boolean[] = [];
  for (const { cells } of rows) for (let at = 0; at < cells.length; at++) if (cells[at] !== null) used[at] = true;
  for (let gap = 2; gap < used.length; gap++) {
    if (used[gap] || !used[gap - 1] || !used[gap - 2]) continue;
    const start = used.indexOf(true, gap);
    if (!used[start + 1]) continue;
    const [left, right] = [keeping(rows, (_, column) => column < gap), keeping(rows, (_, column) => column > gap)];
    const [leftWide = [], rightWide = []] = [left, right].map((side) => side.filter((row) => filled(row) > 1));
    const hasLabels = rightWide.every(({ cells }) => typeof cells[start] === 'string' && !isFigure(cells[start]));
    const sharesName = rightWide[0]?.cells.some((cell) => cell !== null && leftWide[0]?.cells.includes(cell));
    const endsElsewhere = leftWide.at(-1)?.at !== rightWide.at(-1)?.at || leftWide[0]?.at !== rightWide[0]?.at;
    const hasOwnFigures = leftWide.some(hasFigures) && rightWide.some(hasFigures);
    if (sharesName || (hasLabels && endsElsewhere && hasOwnFigures)) return [left, ...sideBySide(right)];
  }
  return [rows];
}

/** Whether the rows from `at` on are titles, if any, and then a header with data below it. */
function startsTable(rows: GridRow[], at: number, above: GridRow[], isAfterGap: boolean): boolean {
  const titles = rows.slice(at, at + 4).findIndex((row) => filled(row) > 1);
  const [header, ...below] = rows.slice(at + titles, at + titles + 3);
  const previous = rows[at - 1];
  if (titles < 0 || !header || !previous || below.length === 0) return false;
  const standsOut = header.bold && !below.every(({ bold }) => bold);
  if (!(isAfterGap || titles > 0 || standsOut || hasSummaryLabel(previous.cells))) return false;
  if (hasSummaryLabel(header.cells) && !hasSummaryLabel(above[0]?.cells ?? [])) return false;
  if (hasFigures(header)) return isAfterGap && standsOut && !header.addsUp && above.length > 1;
  const isRepeat = above.some(({ cells }) => cells.map(textOf).join() === header.cells.map(textOf).join());
  if (isRepeat && !isAfterGap && titles === 0 && !hasSummaryLabel(previous.cells)) return false;
  // A few lines of "name, value" above a wider table are its titles.
  const figureRows = above.filter(hasFigures).length;
  if (above.length < 2 || (figureRows < 2 && above.every((row) => filled(row) < filled(header) && filled(row) < 3)))
    return false;
  const namesFigures = below.some(({ cells }) => cells.some((cell, column) => isFigure(cell) && header.cells[column]));
  if (figureRows > 0) return namesFigures || (isAfterGap && !below.some(hasFigures));
  return isAfterGap && above.length > 2 && (titles > 0 || standsOut || isRepeat);
}

function oneBelowAnother(rows: GridRow[]): GridRow[][] {
  const isAfterGap = (at: number) => (rows[at]?.at ?? 0) > (rows[at - 1]?.at ?? Infinity) + 1;
  // Some exports leave a blank line after every row.
  const gapsTell = rows.filter((_, at) => isAfterGap(at)).length < rows.length / 2;
  const tables: GridRow[][] = [[]];
  let wide: GridRow[] = [];
  for (const [at, row] of rows.entries()) {
    const [previous, gap] = [rows[at - 1], gapsTell && isAfterGap(at)];
    const mayStart = gap || row.bold || filled(row) === 1 || (previous && hasSummaryLabel(previous.cells));
    if (mayStart && startsTable(rows, at, wide, gap)) {
      tables.push([]);
      wide = [];
    }
    tables.at(-1)?.push(row);
    if (wide.length < 12 && filled(row) > 1) wide.push(row);
  }
  return tables;
}

export function regionsOf(rows: GridRow[], pivots: Area[]): Region[] {
  const rest = pivots.length ? keeping(rows, (row, column) => !pivots.some((area) => holds(area, row, column))) : rows;
  const plain = sideBySide(rest).flatMap((side) => {
    const stacked = oneBelowAnother(side);
    return stacked.length > 1 ? stacked.flatMap(sideBySide) : stacked;
  });
  return [
    ...plain.map((part) => ({ rows: part, isPivot: false })),
    ...pivots.map((area) => ({ rows: keeping(rows, (row, column) => holds(area, row, column)), isPivot: true })),
  ].filter((region) => region.rows.length > 0);
}
