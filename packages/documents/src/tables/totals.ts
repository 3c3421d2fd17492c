// What code can say of a table unasked: the rows that it counted, each amount's sum, and sums by group.
import { rowList } from './addresses.ts';
import { type Cell, type Column, isAmount, isWord } from './columns.ts';
import type { Doubt, Table } from './table.ts';

const MOST_GROUPS = 12;

const DOUBTS: Record<Doubt['reason'], string> = {
  hidden: 'hidden',
  total: 'possibly a total, being the sum of other rows',
  header: 'possibly a header',
};

/** Compensated, so that a long column of cents adds up to whole cents. */
function sum(values: number[]): number {
  let [total, lost] = [0, 0];
  for (const value of values) {
    const next = total + value;
    lost += Math.abs(total) >= Math.abs(value) ? total - next + value : value - next + total;
    total = next;
  }
  return Number(Number((total + lost).toFixed(8)).toPrecision(15));
}

/** `East`, `EAST` and `Ｅａｓｔ.` are one label. */
export function labelKey(label: Cell | undefined): string {
  return String(label ?? '')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+|(?<=.)[.。]$/g, '');
}

function numbersIn(table: Table, rows: number[], at: number): number[] {
  return rows.map((row) => table.rows[row]?.[at]).filter((cell) => typeof cell === 'number');
}

function describeColumn(table: Table, rows: number[], { name, unit, units }: Column, at: number): string {
  const words = rows.map((row) => table.rows[row]?.[at]).filter(isWord);
  const skipped = words.length ? ` (not counted: ${words.length} with text, such as "${words[0]?.slice(0, 30)}")` : '';
  if (units) {
    const counted = rows.filter((row) => typeof table.rows[row]?.[at] === 'number');
    const sums = [...new Set(counted.map((row) => units[row]))].map((one) => {
      const values = numbersIn(
        table,
        counted.filter((row) => units[row] === one),
        at,
      );
      return `${sum(values)} ${one || 'with no unit'}`;
    });
    return `${name}: in different units, so there is no one sum. By unit: ${sums.join(', ')}${skipped}`;
  }
  const values = numbersIn(table, rows, at).map((value) => (unit === '%' ? sum([value * 100]) : value));
  if (values.length === 0) return `${name}: no numbers`;
  const total = sum(values);
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const average = Number((total / values.length).toFixed(Math.abs(total) < values.length ? 4 : 2));
  const label = unit && !name.includes(unit) ? `${name} (${unit})` : name;
  return `${label}: ${unit === '%' ? '' : `sum ${total}, `}average ${average}, min ${least}, max ${most}${skipped}`;
}

/** None where the column is not a few short labels. */
function groupsBy(table: Table, at: number): { label: string; members: number[] }[] {
  const groups = new Map<string, { label: string; members: number[] }>();
  for (const [index, row] of table.rows.entries()) {
    const label = row[at];
    if (typeof label !== 'string' || label.length > 30) return [];
    const group = groups.get(labelKey(label)) ?? { label, members: [] };
    group.members.push(index);
    if (groups.set(labelKey(label), group).size > MOST_GROUPS) return [];
  }
  return [...groups.values()];
}

/** Sums by each column that sorts the rows into a few groups, which a small model cannot add up by itself. */
function describeGroups(table: Table): string[] {
  return table.columns.flatMap(({ name }, by) => {
    const groups = groupsBy(table, by);
    if (groups.length < 2 || groups.length === table.rows.length) return [];
    return table.columns.flatMap((column, at) => {
      if (!isAmount(column) || column.units || column.unit === '%') return [];
      const sums = groups.map(({ label, members }) => `${label} ${sum(numbersIn(table, members, at))}`);
      return `${column.name} by ${name}: ${sums.join(', ')}`;
    });
  });
}

function describeTable(table: Table, named: boolean): string[] {
  const { rows, places, totalPlaces, doubts } = table;
  const name = named ? `Sheet ${table.name}${table.isHidden ? ' (hidden)' : ''}, rows` : 'Rows';
  const span = `${name} ${(places[0] ?? 0) + 1}-${(places.at(-1) ?? 0) + 1}`;
  if (table.isPivot) return [`${span}: a pivot table, as it was last refreshed; not added up again`];
  const figures = (indexes: number[]) =>
    table.columns.flatMap((column, at) => (isAmount(column) ? [describeColumn(table, indexes, column, at)] : []));
  const totals = `, not counting ${totalPlaces.length} total ${totalPlaces.length === 1 ? 'row' : 'rows'}`;
  const heading = `${span}: ${rows.length} data rows${totalPlaces.length ? `${totals} (${rowList(totalPlaces)})` : ''}`;
  const all = [...rows.keys()];
  if (doubts.length === 0) return [heading, ...figures(all)];
  const doubted = new Set(doubts.flatMap((doubt) => doubt.rows));
  const reasons = doubts.map(
    (doubt) => `row ${rowList(doubt.rows.map((row) => places[row] ?? 0))} (${DOUBTS[doubt.reason]})`,
  );
  return [
    `${heading}. The figures depend on whether to count ${reasons.join(' and ')}: give both, or ask.`,
    ...figures(all.filter((row) => !doubted.has(row))).map((line) => `If not counted, ${line}`),
    ...figures(all).map((line) => `If counted, ${line}`),
  ];
}

/** A line each, the most useful first. */
export function totalsOf(all: Table[]): string[] {
  const tables = all.filter(({ rows }) => rows.length > 0);
  const named = tables.length > 1;
  const plain = tables.filter(({ doubts, isPivot }) => doubts.length === 0 && !isPivot);
  return [
    ...tables.flatMap((table) => describeTable(table, named)),
    ...plain.flatMap((table) => describeGroups(table).map((line) => (named ? `${table.name}: ${line}` : line))),
  ];
}
