/** How two tables belong together: by the columns that have values in common, whatever those are called. */
import { overlap, type Step } from '@kohana/core';
import type { SqlTable } from '@kohana/documents/sql';
import { isMentioned, labelKey } from '@kohana/documents/tables';
import { testsNamedIn } from './conditions.ts';
import { cellsOf } from './query-parts.ts';

const MOST_COLUMNS_WHOLE = 5;
const MOST_COMPARED = 12;
const MAY_BE_SUM = 0.2;

export interface Link {
  left: string;
  right: string;
  /** How many values of the left column the right one lacks. */
  lacking: number;
}

/** An amount is in two tables by chance, so numbers count only in a first column. */
function keysOf({ columns, source }: SqlTable) {
  return columns
    .filter((column, at) => at === 0 || column.source.kind === 'text')
    .slice(0, MOST_COMPARED)
    .map(({ name, valueIn }) => ({
      name,
      values: new Set(source.rows.map((_, row) => labelKey(valueIn(row))).filter(Boolean)),
    }));
}

/** The pair of columns that shares most values; `preferred` wherever that shares any. */
export function linkOf(left: SqlTable, right: SqlTable, preferred: string[] = []): Link | undefined {
  const others = keysOf(right);
  const pairs = keysOf(left)
    .flatMap((own) =>
      others.map((other) => {
        const shared = [...own.values].filter((value) => other.values.has(value)).length;
        return { left: own.name, right: other.name, shared, lacking: own.values.size - shared };
      }),
    )
    .filter(({ shared }) => shared > 0)
    .sort((a, b) => b.shared - a.shared);
  return pairs.find((pair) => pair.left === preferred[0] && pair.right === preferred[1]) ?? pairs[0];
}

/** A join by columns that have no value in common is made by those that have. */
export function withLinkedKeys(source: string, tables: SqlTable[]): string {
  const [on = '', ...names] = / FROM (\S+)(?: LEFT)? JOIN (\S+) ON \S+ = \S+$/.exec(source) ?? [];
  const [left, right] = names.map((name) => tables.find((table) => table.name === name));
  const link = left && right && joinsNothing(on, tables) && linkOf(left, right);
  // Where both sides repeat a value, as two lists of bookings do a type, each row would count several times.
  const isKey = (name: string) => new Set(cellsOf(tables, name)).size === cellsOf(tables, name).length;
  const isLookup = link && (isKey(`${left.name}.${link.left}`) || isKey(`${right.name}.${link.right}`));
  return isLookup
    ? source.replace(/ ON .*/, () => ` ON ${left.name}.${link.left} = ${right.name}.${link.right}`)
    : source;
}

/** The query joins two tables by columns that have no value in common, so it can find nothing. */
export function joinsNothing(sql: string, tables: SqlTable[]): boolean {
  const [, ...sides] = / JOIN \S+ ON (\S+) = ([^\s;]+)/.exec(sql) ?? [];
  const [left, right] = sides.map((side) => new Set(cellsOf(tables, side).map(labelKey)));
  return Boolean(left && right && ![...left].some((value) => right.has(value)));
}

/** The query for who is in one table and not in the other. Undefined unless just one of them has such rows. */
export function lackingQuery([first, second, third]: SqlTable[], request: string): string | undefined {
  if (!first || !second || third) return undefined;
  const [side, rival] = [
    { all: first, some: second, link: linkOf(first, second) },
    { all: second, some: first, link: linkOf(second, first) },
  ].filter(({ link }) => link?.lacking);
  if (!side?.link || rival) return undefined;
  const { all, some, link } = side;
  const listed = [`${link.right} IS NOT NULL`, ...testsNamedIn(some, request)].join(' AND ');
  const tests = [`${link.left} NOT IN (SELECT ${link.right} FROM ${some.name} WHERE ${listed})`];
  const names = all.columns.map(({ name }) => name);
  const items = new Set([...names.slice(0, MOST_COLUMNS_WHOLE), link.left]);
  return `SELECT ${[...items].join(', ')} FROM ${all.name} WHERE ${[...tests, ...testsNamedIn(all, request)].join(' AND ')};`;
}

/** The request wants the amounts of one table, and a column of the other or rows that only that can pick. */
export function needsBoth({ probabilityOf, request }: Step, tables: SqlTable[]): boolean {
  const [first, second, third] = tables;
  if (!first || !second || third || !linkOf(first, second)) return false;
  const isPicked = (table: SqlTable) => testsNamedIn(table, request).length > 0;
  const ownOf = (one: SqlTable, other: SqlTable) =>
    one.columns.filter(({ label }) => other.columns.every((column) => column.label !== label));
  return [[first, second] as const, [second, first] as const].some(([amounts, labels]) => {
    const figures = ownOf(amounts, labels).filter(({ isNumeric }) => isNumeric);
    const hasNamedColumn = ownOf(labels, amounts).some(({ label }) => isMentioned(label, request));
    if (hasNamedColumn && figures.some(({ label }) => overlap(label, request) > 0)) return true;
    const isSum =
      (probabilityOf('calculate') >= MAY_BE_SUM || /\d/.test(request)) &&
      figures.length > 0 &&
      !labels.columns.some(({ isNumeric }) => isNumeric);
    return isSum && overlap(`${amounts.file} ${amounts.name}`, request) > 0 && isPicked(labels) && !isPicked(amounts);
  });
}
