import { type Cell, describeColumn, figuresOf, numbersIn, sum, type Table, totalsOf } from '../totals/index.ts';

const MOST_GROUPS = 40;
const MOST_NAMED = 6;
const DATE = /^(\d{4})\s*[-/.年]\s*(\d{1,2})(?!\d)/;
const QUANTITY = /数量|件数|销量|\b(qty|quantity|units)\b/i;
const PRICE = /单价|价格|\bprice\b/i;

/** "North" is not named by "Northeast", nor "A" by the article. */
function isNamed(label: string, message: string): boolean {
  const name = label.replace(/\s*[(（].*[)）]$/, '');
  if (!name) return false;
  const escaped = name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return new RegExp(
    `${/^\w/.test(name) ? '(?<!\\w)' : ''}${escaped}${/\w$/.test(name) ? 's?(?!\\w)' : ''}`,
    name.length > 2 ? 'i' : '',
  ).test(message);
}

/** `month` is `2026-02`. A message that gives a year means that year's month only. */
function namesMonth(month: string, message: string): boolean {
  const [year = '', number] = month.split('-');
  if (!number || (/\b(19|20)\d\d\b/.test(message) && !message.includes(year))) return false;
  const index = Number(number) - 1;
  const english = new Date(2000, index).toLocaleString('en', { month: 'long' });
  const chinese = new Date(2000, index).toLocaleString('zh', { month: 'long' });
  return new RegExp(`(?<![\\d十])(0?${index + 1} ?月|${chinese})|\\b${english}\\b`).test(message);
}

function groupBy(rows: Cell[][], labelOf: (row: Cell[]) => string): Map<string, Cell[][]> {
  const groups = new Map<string, Cell[][]>();
  for (const row of rows) {
    const label = labelOf(row);
    const members = groups.get(label) ?? [];
    groups.set(label, members);
    members.push(row);
  }
  return groups;
}

/** The sheet with a column of quantity × price, where it has both. */
function withProducts(table: Table): Table {
  const { rows, amounts } = figuresOf(table);
  const [quantity, price] = [QUANTITY, PRICE].map((pattern) =>
    amounts.find((column) => pattern.test(table.header[column] ?? '')),
  );
  if (quantity === undefined || price === undefined || quantity === price) return { ...table, rows };
  const productOf = ({ [quantity]: many, [price]: each }: Cell[]) =>
    typeof many === 'number' && typeof each === 'number' ? sum([many * each]) : null;
  const header = [...table.header, `${table.header[quantity]} × ${table.header[price]}`];
  return { ...table, header, rows: rows.map((row) => [...row, productOf(row)]) };
}

/** What this message asks of a sheet beyond its plain totals: the rows that it names, and sums by a column or by month. */
function askedOf(sheet: Table, message: string): string[] {
  const table = withProducts(sheet);
  const { header, rows } = table;
  const { amounts: all } = figuresOf(table);
  const named = all.filter((column) => isNamed(header[column] ?? '', message));
  const amounts = named.length
    ? [...new Set([...named, ...all.filter((column) => column >= sheet.header.length)])]
    : all;
  const describe = (members: Cell[][]) =>
    amounts
      .filter((column) => numbersIn(members, column).length)
      .map((column) => describeColumn(header[column] ?? '', members, column))
      .join('; ');
  const lines =
    header.length > sheet.header.length ? [describeColumn(header.at(-1) ?? '', rows, header.length - 1)] : [];
  const folded = message.toLowerCase();
  const filters: { label: string; members: Cell[][] }[][] = [];

  for (const [column, name] of header.entries()) {
    if (all.includes(column)) continue;
    const isDate = DATE.test(String(rows[0]?.[column]));
    const groups = groupBy(rows, (row) => {
      const [, year, month] = (isDate && DATE.exec(String(row[column]))) || [];
      return month ? `${year}-${month.padStart(2, '0')}` : String(row[column] ?? '(blank)');
    });
    const isMentioned = (label: string) => {
      if (isDate) return message.includes(label) || namesMonth(label, message);
      // The 2 of "2 月" or "top 2" is not order number 2.
      if (/^\d{1,3}$/.test(label) && !isNamed(name, message)) return false;
      return folded.includes(label.slice(0, 2).toLowerCase()) && isNamed(label, message);
    };
    const mentioned = [...groups].filter(([label]) => isMentioned(label));
    if (mentioned.length)
      filters.push(
        mentioned.slice(0, MOST_NAMED).map(([label, members]) => ({ label: `${name} = ${label}`, members })),
      );
    if (groups.size < 2 || !(isDate || isNamed(name, message))) continue;
    for (const amount of amounts) {
      const sums = [...groups].map(([label, members]) => ({
        label,
        total: sum(numbersIn(members, amount)),
        size: members.length,
      }));
      sums.sort((a, b) => (isDate ? a.label.localeCompare(b.label) : b.total - a.total));
      const shown = sums.length > MOST_GROUPS ? [...sums.slice(0, MOST_GROUPS - 5), ...sums.slice(-5)] : sums;
      const heading = `${header[amount]} by ${isDate ? `month of ${name}` : `${name}, largest first`}${shown === sums ? '' : ` (${sums.length - shown.length} in the middle left out)`}`;
      lines.push(
        `${heading}: ${shown.map(({ label, total, size }) => `${label} ${total}${size > 1 ? ` (${size} rows)` : ''}`).join(', ')}`,
      );
    }
  }

  const combined = filters.reduce(
    (sofar, choices) =>
      sofar
        .flatMap((one) =>
          choices.map(({ label, members }) => {
            const inBoth = new Set(members);
            return { label: `${one.label} and ${label}`, members: one.members.filter((row) => inBoth.has(row)) };
          }),
        )
        .slice(0, MOST_NAMED),
    filters.shift() ?? [],
  );
  const together =
    filters.length || combined.length < 2
      ? []
      : [
          {
            label: combined.map(({ label }) => label).join(' or '),
            members: combined.flatMap(({ members }) => members),
          },
        ];
  const rowLines = [...combined, ...together, ...filters.flat()].map(({ label, members }) => {
    const [only] = members;
    if (!only || members.length > 1) return `${members.length} rows with ${label}. ${describe(members)}`;
    const cells = header.map((name, column) => `${name} ${only[column] ?? ''}`).join(', ');
    const across = amounts
      .filter((column) => column < sheet.header.length)
      .flatMap((column) => numbersIn(members, column));
    const names = amounts
      .filter((column) => column < sheet.header.length)
      .map((column) => header[column])
      .join(' + ');
    return `The one row with ${label}: ${cells}${across.length > 1 ? `; ${names} = ${sum(across)}` : ''}`;
  });
  return [...rowLines, ...lines];
}

/** Sums worked out over every row, a line each, the most wanted first. */
export function sumsOf(tables: Table[], message: string): string[] {
  const named = tables.length > 1;
  const totals = tables.map((table) => totalsOf(table, { named }));
  const asked = tables.flatMap((table) =>
    askedOf(table, message).map((line) => (named ? `${table.name}: ${line}` : line)),
  );
  return [...asked, ...totals.flatMap(({ columns }) => columns), ...totals.flatMap(({ groups }) => groups)];
}
