// Finds the tables that lines draw on a PDF page, and the cell that a point is in.
import type { Rule } from './page.ts';

/** A thick line is drawn as a thin rectangle, and lines do not always quite meet. */
const NEAR = 3;

const covers = ({ from, to }: Rule, position: number) => position > from - NEAR && position < to + NEAR;

function positionsOf(rules: Rule[], ends: number[]): number[] {
  const outermost = ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : [];
  const all = [...rules.map(({ at }) => at), ...outermost].sort((a, b) => a - b);
  return all.filter((position, at) => at === 0 || position - (all[at - 1] ?? 0) > NEAR);
}

export class Grid {
  readonly columns: number[];
  readonly rows: number[];

  /** A table may have no outer border, so the ends of its inner lines bound it too. */
  constructor(
    private readonly across: Rule[],
    private readonly down: Rule[],
  ) {
    const innerEnds = (rules: Rule[], crossing: Rule[]) => {
      const [first, last] = [Math.min(...crossing.map(({ from }) => from)), Math.max(...crossing.map(({ to }) => to))];
      return rules.filter(({ at }) => at > first + NEAR && at < last - NEAR).flatMap(({ from, to }) => [from, to]);
    };
    this.columns = positionsOf(down, innerEnds(across, down));
    this.rows = positionsOf(across, innerEnds(down, across));
  }

  /** Where upright lines cross this height. */
  bordersAt(y: number): number[] {
    return this.columns.filter((x) => this.down.some((rule) => Math.abs(rule.at - x) <= NEAR && covers(rule, y)));
  }

  /** A merged cell is known by its top left. */
  cellAt(x: number, y: number): { row: number; column: number } | undefined {
    const { columns, rows } = this;
    let [column, row] = [columns.findIndex((edge) => edge > x) - 1, rows.findIndex((edge) => edge > y) - 1];
    if (column < 0 || row < 0) return undefined;
    const isDrawn = (rules: Rule[], at = 0, where: number) =>
      rules.some((rule) => Math.abs(rule.at - at) <= NEAR && covers(rule, where));
    while (column > 0 && !isDrawn(this.down, columns[column], y)) column--;
    while (row > 0 && !isDrawn(this.across, rows[row], x)) row--;
    return { row, column };
  }
}

/** Each set of lines that touch one another and make at least two rows and two columns. */
export function gridsOf(across: Rule[], down: Rule[]): Grid[] {
  const [flat, upright] = [new Set(across), new Set(down)];
  const take = (rules: Set<Rule>, crossing: Rule[]) =>
    [...rules].filter(
      (rule) => crossing.some((other) => covers(rule, other.at) && covers(other, rule.at)) && rules.delete(rule),
    );
  const grids: Grid[] = [];
  for (const first of upright) {
    upright.delete(first);
    const found = { across: [] as Rule[], down: [first] };
    for (let fresh = [first]; fresh.length > 0; ) {
      const met = take(flat, fresh);
      fresh = take(upright, met);
      found.across.push(...met);
      found.down.push(...fresh);
    }
    const grid = found.across.length > 0 && new Grid(found.across, found.down);
    if (grid && grid.rows.length > 2 && grid.columns.length > 2) grids.push(grid);
  }
  return grids;
}
