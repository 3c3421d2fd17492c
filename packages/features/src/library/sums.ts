// Works out the totals of a table that a message may want.

import { type Cell, describeColumn, figuresOf, numbersIn, sum, type Table, totalsOf } from '@kohana/core/totals';
import { monthsOf, namesMonth } from './months.ts';

const MOST_GROUPS = 40;
const MOST_NAMED = 6;
const QUANTITY = /数量|件数|销量|\b(qty|quantity|units)\b/i;
const PRICE = /单价|价格|\bprice\b/i;

interface Group {
  label: string;
  members: Cell[][];
}

/** A column that sorts rows into groups. */
interface Grouping {
  name: string;
  isMonth: boolean;
  groups: Group[];
}

/** "North" is not named by "Northeast", nor "A" by the article. */
function isNamed(label: string, message: string): boolean {
  const name = label.normalize('NFKC').replace(/\s*\(.*\)$/, '');
  if (!name || !message.toLowerCase().includes(name.toLowerCase())) return false;
  const escaped = name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return new RegExp(
    `${/^\w/.test(name) ? '(?<!\\w)' : ''}${escaped}${/\w$/.test(name) ? 's?(?!\\w)' : ''}`,
    name.length > 2 ? 'i' : '',
  ).test(message);
}

/** EAST, Ｅａｓｔ and "East." are one label, which goes by its first spelling. */
function withOneSpelling(table: Table): Table {
  const spellings = new Map<string, string>();
  const respell = (cell: Cell, column: number) => {
    if (typeof cell !== 'string' || cell.length > 60) return cell;
    const tidy = cell
      .normalize('NFKC')
      .replace(/\s+/g, ' ')
      .replace(/(?<=.)[.。]$/, '');
    const key = `${column} ${tidy.toLowerCase()}`;
    if (!spellings.has(key)) spellings.set(key, tidy);
    return spellings.get(key) ?? cell;
  };
  return { ...table, rows: table.rows.map((row) => row.map(respell)) };
}

/** The sheet's data rows, with one more amount where it has a quantity and a price. */
function withProducts(table: Table): { header: string[]; rows: Cell[][]; amounts: number[] } {
  const { header } = table;
  const { rows, amounts } = figuresOf(table);
  const [quantity, price] = [QUANTITY, PRICE].map((pattern) =>
    amounts.find((column) => pattern.test(header[column] ?? '')),
  );
  if (quantity === undefined || price === undefined || quantity === price) return { header, rows, amounts };
  const productOf = ({ [quantity]: many, [price]: each }: Cell[]) =>
    typeof many === 'number' && typeof each === 'number' ? sum([many * each]) : null;
  return {
    header: [...header, `${header[quantity]} × ${header[price]}`],
    rows: rows.map((row) => [...row, productOf(row)]),
    amounts: [...amounts, header.length],
  };
}

function groupingOf(name: string, rows: Cell[][], column: number): Grouping | 'ambiguous' {
  const cells = rows.map((row) => row[column] ?? null);
  const months = monthsOf(cells, name);
  if (months === 'ambiguous') return months;
  const groups = new Map<string, Group>();
  for (const [index, row] of rows.entries()) {
    const label = String((months ?? cells)[index] ?? '(blank)');
    const group = groups.get(label) ?? { label, members: [] };
    groups.set(label, group);
    group.members.push(row);
  }
  return { name, isMonth: Boolean(months), groups: [...groups.values()] };
}

function groupsNamed({ name, isMonth, groups }: Grouping, message: string): Group[] {
  // The 2 of "2 月" or "top 2" is not order number 2.
  const isMeant = (label: string) => (!/^\d{1,3}$/.test(label) || isNamed(name, message)) && isNamed(label, message);
  const named = groups.filter(({ label }) => (isMonth ? namesMonth(label, message) : isMeant(label)));
  return named.slice(0, MOST_NAMED).map(({ label, members }) => ({ label: `${name} = ${label}`, members }));
}

function common(members: Cell[][], others: Cell[][]): Cell[][] {
  const inOthers = new Set(others);
  return members.filter((row) => inOthers.has(row));
}

/** The rows that meet one named value of each column. */
function combinations([first = [], ...rest]: Group[][]): Group[] {
  const narrow = (groups: Group[], choices: Group[]) =>
    groups.flatMap((one) =>
      choices.map(({ label, members }) => ({
        label: `${one.label} and ${label}`,
        members: common(one.members, members),
      })),
    );
  return rest.reduce((groups, choices) => narrow(groups, choices).slice(0, MOST_NAMED), first);
}

function describeGroups({ isMonth, groups }: Grouping, amount: number, within?: Group): string {
  const sums = groups
    .map(({ label, members }) => ({ label, members: within ? common(members, within.members) : members }))
    .filter(({ members }) => members.length)
    .map(({ label, members }) => ({ label, total: sum(numbersIn(members, amount)), size: members.length }))
    .sort((a, b) => (isMonth ? a.label.localeCompare(b.label) : b.total - a.total))
    .map(({ label, total, size }) => `${label} ${total}${size > 1 ? ` (${size} rows)` : ''}`);
  if (sums.length <= MOST_GROUPS) return sums.join(', ');
  return [...sums.slice(0, MOST_GROUPS - 5), `[${sums.length - MOST_GROUPS} more]`, ...sums.slice(-5)].join(', ');
}

/** What this message asks of a sheet beyond its plain totals: the rows that it names, and sums by a column or by month. */
function askedOf(sheet: Table, message: string): string[] {
  const { header, rows, amounts: all } = withProducts(sheet);
  const nameOf = (column: number) => header[column] ?? '';
  const isProduct = (column: number) => column === sheet.header.length;
  const isAsked = (column: number) => isNamed(nameOf(column), message);
  const amounts = all.some(isAsked) ? all.filter((column) => isAsked(column) || isProduct(column)) : all;
  const found = header.flatMap((name, column) => (all.includes(column) ? [] : [groupingOf(name, rows, column)]));
  const groupings = found.filter((grouping) => grouping !== 'ambiguous');

  const describeRows = ({ label, members }: Group) => {
    const filled = amounts.filter((column) => numbersIn(members, column).length);
    const [only] = members;
    if (!only || members.length > 1)
      return `${members.length} rows with ${label}. ${filled.map((column) => describeColumn(nameOf(column), members, column)).join('; ')}`;
    const across = filled.filter((column) => !isProduct(column));
    const total = sum(across.flatMap((column) => numbersIn(members, column)));
    const cells = header.map((name, column) => `${name} ${only[column] ?? ''}`).join(', ');
    return `The one row with ${label}: ${cells}${across.length > 1 ? `; ${across.map(nameOf).join(' + ')} = ${total}` : ''}`;
  };
  const filters = groupings.map((grouping) => groupsNamed(grouping, message)).filter(({ length }) => length);
  const combined = combinations(filters);
  const together = {
    label: combined.map(({ label }) => label).join(' or '),
    members: combined.flatMap(({ members }) => members),
  };
  const selections = [
    ...combined,
    ...(combined.length > 1 ? [together] : []),
    ...(filters.length > 1 ? filters.flat() : []),
  ];

  const breakdowns = groupings
    .filter((grouping) => grouping.groups.length > 1 && (grouping.isMonth || isNamed(grouping.name, message)))
    .flatMap((grouping) => {
      const within = together.members.length > 1 && !groupsNamed(grouping, message).length ? together : undefined;
      const by = `${grouping.isMonth ? `month of ${grouping.name}` : `${grouping.name}, largest first`}${within ? `, only where ${within.label}` : ''}`;
      return amounts.map((amount) => `${nameOf(amount)} by ${by}: ${describeGroups(grouping, amount, within)}`);
    });
  return [
    ...selections.map(describeRows),
    ...all.filter(isProduct).map((column) => describeColumn(nameOf(column), rows, column)),
    ...breakdowns,
    ...(found.includes('ambiguous')
      ? ['There are no sums by month: the dates could be day first or month first.']
      : []),
  ];
}

/** Sums worked out over every row, a line each, the most wanted first. */
export function sumsOf(sheets: Table[], message: string): string[] {
  const named = sheets.length > 1;
  const tables = sheets.map(withOneSpelling);
  const totals = tables.map((table) => totalsOf(table, { named }));
  const asked = tables.flatMap((table) =>
    askedOf(table, message.normalize('NFKC')).map((line) => (named ? `${table.name}: ${line}` : line)),
  );
  return [...asked, ...totals.flatMap(({ columns }) => columns), ...totals.flatMap(({ groups }) => groups)];
}
