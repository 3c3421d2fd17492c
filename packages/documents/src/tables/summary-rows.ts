// Tells a table's own totals from its data: by their label, by their formula, or because their figures add up.
import { type Cell, type Column, isAmount, isWord } from './columns.ts';
import type { GridCell, GridRow } from './grid.ts';

const SUMMARY_LABEL =
  /(?:[合总總小共]\s*[计計]|^累计|总和|總和|^汇总|平均[值分数]?|(?:^|\s)(?:sub-?)?totals?|^totals? \(.*\)|^sum|^average)\s*(?:[(（].*[)）])?\s*[:：]?$/i;
/** "数据汇总" may be a task like any other, so such a row counts as a total only if its figures are one. */
const DOUBTFUL_LABEL = /.(?:汇总|累计)$|^总|^totals?\b|^all\b|^overall/i;

/** A summary row's label is its first text. Further right, "total" is somebody's remark. */
export function hasSummaryLabel(cells: GridCell[]): boolean {
  let labels = 0;
  for (const cell of cells) {
    if (typeof cell !== 'string' || /^[\d.,-]+$/.test(cell)) continue;
    if (cell.length < 40 && SUMMARY_LABEL.test(cell))
      return labels === 0 || cells.filter((other) => typeof other === 'string' && !/\d/.test(other)).length < 3;
    if (++labels > 1) break;
  }
  return false;
}

interface Stretch {
  count: number;
  sums: number[];
}

/** Indexes of the rows that are totals, and of those that may be. */
export function findSummaries(
  grid: GridRow[],
  rows: Cell[][],
  columns: Column[],
): { sure: Set<number>; unsure: number[] } {
  const amounts = columns.flatMap((column, at) => (isAmount(column) && column.unit !== '%' ? [at] : []));
  const sample = rows.slice(0, 200);
  const isUsuallyFilled = (at: number) =>
    sample.filter((row) => row[at] === null).length <= Math.max(1, sample.length / 3);
  const labels = columns.flatMap((column, at) => (!isAmount(column) && isUsuallyFilled(at) ? [at] : []));
  const empty = (): Stretch => ({ count: 0, sums: amounts.map(() => 0) });
  const add = (stretch: Stretch, row: Cell[]) => {
    stretch.count++;
    for (const [at, column] of amounts.entries())
      if (typeof row[column] === 'number') stretch.sums[at] = (stretch.sums[at] ?? 0) + row[column];
  };
  /** In how many columns the row holds the stretch's sums; 0 unless in at least half of those that it fills. */
  const matches = ({ count, sums }: Stretch, row: Cell[]) => {
    let [figures, equal] = [0, 0];
    for (const [at, column] of amounts.entries()) {
      const value = row[column];
      if (typeof value !== 'number' || value === 0) continue;
      figures++;
      if (Math.abs(value - (sums[at] ?? 0)) <= Math.min(0.011, Math.abs(value) / 1e4)) equal++;
    }
    return count > 1 && equal * 2 >= figures ? equal : 0;
  };
  const standsOut = (at: number) =>
    (grid[at]?.bold && !grid[at === 0 ? 1 : at - 1]?.bold) ||
    labels.some((column) => rows[at]?.[column] === null || DOUBTFUL_LABEL.test(String(rows[at]?.[column])));
  /** 1, 2, 3 happens by chance; a sum of several rows to three digits does not. */
  const isNoChance = (stretch: Stretch, row: Cell[]) =>
    stretch.count > 2 && (matches(stretch, row) > 1 || amounts.some((at) => /[1-9]\d+[1-9]/.test(String(row[at]))));

  const scan = (takesAnyMatch: boolean) => {
    const [sure, bySums] = [new Set<number>(), [] as number[]];
    let [section, whole, sections] = [empty(), empty(), 0];
    for (const [at, row] of rows.entries()) {
      const stretch = [section, whole].find((one) => matches(one, row));
      const isLast = at === rows.length - 1;
      if (stretch && (takesAnyMatch || isLast)) bySums.push(at);
      const addsUp = stretch && (takesAnyMatch || standsOut(at) || (isLast && isNoChance(stretch, row)));
      if (addsUp || grid[at]?.addsUp || hasSummaryLabel(row)) {
        sure.add(at);
        if (section.count > 0) sections++;
        section = empty();
      } else for (const one of [section, whole]) add(one, row);
    }
    return { sure, bySums, whole, sections };
  };

  const cautious = scan(false);
  const { sure } = cautious;
  // Sections that each end in their own sum, down to the last row, are no chance either.
  const eager = cautious.bySums.length === 0 && rows.length > 5000 ? undefined : scan(true);
  if (
    eager &&
    eager.bySums.length > 1 &&
    eager.sections > 1 &&
    eager.sure.has(rows.length - 1) &&
    rows.some((row) => row.some(isWord))
  )
    return { sure: eager.sure, unsure: [] };
  const unsure = cautious.bySums.filter((at) => !sure.has(at));
  const [first] = rows;
  if (first && !sure.has(0)) {
    const { count, sums } = cautious.whole;
    const below = { count: count - 1, sums: sums.map((sum, at) => sum - Number(first[amounts[at] ?? 0])) };
    if (matches(below, first)) standsOut(0) || isNoChance(below, first) ? sure.add(0) : unsure.push(0);
  }
  return { sure, unsure };
}
