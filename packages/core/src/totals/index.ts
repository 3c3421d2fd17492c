import type { DocumentText } from '../contracts/tool.ts';

export type Table = NonNullable<DocumentText['tables']>[number];
export type Cell = Table['rows'][number][number];

const SUMMARY_LABEL =
  /(?:[合总總小共累]\s*[计計]|总和|總和|汇总|平均[值分数]?|(?:^|\s)(?:sub-?)?totals?|^totals? \(.*\)|^sum|^average)\s*(?:[(（].*[)）])?\s*[:：]?$/i;
/** Numbers that name things. Their sum means nothing. */
const NAMING_COLUMN =
  /(?:[号號码碼]|电话|電話|手机|邮编|身份证|日期|年份|年度|月份|^[年月日]|排名|名次|^#|(?:^|[\s_])(?:id|no\.?|code|zip|phone|date|year|month|rank))$/i;
const PLACEHOLDER = /^(?:[-–—/]+|n\/?a|null|none|无)$/i;
/** "数据汇总" may be a task like any other, so such a row counts as a total only if its figures are one. */
const DOUBTFUL_LABEL = /.(?:汇总|累计)$/;
const MOST_GROUPS = 12;

/** Compensated, so that a long column of cents adds up to whole cents. */
export function sum(values: number[]): number {
  let [total, lost] = [0, 0];
  for (const value of values) {
    const next = total + value;
    lost += Math.abs(total) >= Math.abs(value) ? total - next + value : value - next + total;
    total = next;
  }
  return Number(Number((total + lost).toFixed(8)).toPrecision(15));
}

export function numbersIn(rows: Cell[][], column: number): number[] {
  return rows.map((row) => row[column]).filter((cell) => typeof cell === 'number');
}

function wordsIn(rows: Cell[][], column: number): string[] {
  return rows
    .map((row) => row[column])
    .filter((cell): cell is string => typeof cell === 'string' && !PLACEHOLDER.test(cell));
}

/** A summary row's label is its first text. Further right, "total" is somebody's remark. */
function isLabelledSummary(row: Cell[], at: number, rows: Cell[][]): boolean {
  const words = row.filter((cell) => typeof cell === 'string');
  const label = words.slice(0, words.length > 2 ? 1 : 2).find((cell) => cell.length < 40 && SUMMARY_LABEL.test(cell));
  if (label === undefined || !DOUBTFUL_LABEL.test(label)) return label !== undefined;
  return row.some((cell, column) => {
    let running = 0;
    for (let above = at - 1; typeof cell === 'number' && above >= 0 && running < cell; above--) {
      const value = rows[above]?.[column];
      if (typeof value === 'number') running = sum([running, value]);
    }
    return running !== 0 && running === cell;
  });
}

/** A last row that has no label, unlike those above it, and holds their sums. */
function endsInBareTotal(rows: Cell[][]): boolean {
  const [last = [], above] = [rows.at(-1), rows.slice(0, -1)];
  const hasWords = (row: Cell[]) => row.some((cell) => typeof cell === 'string');
  if (above.length < 2 || hasWords(last) || !above.every(hasWords)) return false;
  return last.every((cell, column) => cell === null || cell === sum(numbersIn(above, column)));
}

export function describeColumn(name: string, rows: Cell[][], column: number): string {
  const values = numbersIn(rows, column);
  const total = sum(values);
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const average = Number((total / values.length).toFixed(Math.abs(total) < values.length ? 4 : 2));
  const words = wordsIn(rows, column);
  const skipped = words.length ? ` (not counted: ${words.length} with text, such as "${words[0]?.slice(0, 30)}")` : '';
  return `${name}: sum ${total}, average ${average}, min ${least}, max ${most}${skipped}`;
}

/** `East`, `EAST` and `Ｅａｓｔ.` are one group. None where the column is not a few short labels. */
function groupsBy(rows: Cell[][], column: number): { label: string; members: Cell[][] }[] {
  const groups = new Map<string, { label: string; members: Cell[][] }>();
  for (const row of rows) {
    const label = row[column];
    if (typeof label !== 'string' || label.length > 30) return [];
    const key = label
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\s+|[.。]$/g, '');
    const group = groups.get(key) ?? { label, members: [] };
    group.members.push(row);
    if (groups.set(key, group).size > MOST_GROUPS) return [];
  }
  return [...groups.values()];
}

/** Sums by each column that sorts the rows into a few groups, which a small model cannot add up by itself. */
function describeGroups({ header }: Table, rows: Cell[][], amounts: number[]): string[] {
  return header.flatMap((name, column) => {
    const groups = groupsBy(rows, column);
    if (groups.length < 2 || groups.length === rows.length) return [];
    return amounts.map((amount) => {
      const sums = groups.map(({ label, members }) => `${label} ${sum(numbersIn(members, amount))}`);
      return `${header[amount]} by ${name}: ${sums.join(', ')}`;
    });
  });
}

/** A table's rows less its own totals and footnotes, and the columns whose numbers are amounts. */
export function figuresOf(table: Table): { rows: Cell[][]; amounts: number[]; summaries: number } {
  const isFootnote = (row: Cell[]) =>
    row.length > 2 && typeof row[0] === 'string' && row.slice(1).every((cell) => cell === null);
  const listed = table.rows.slice(0, table.rows.findLastIndex((row) => !isFootnote(row)) + 1);
  const unlabelled = listed.filter((row, at) => !isLabelledSummary(row, at, listed));
  const rows = endsInBareTotal(unlabelled) ? unlabelled.slice(0, -1) : unlabelled;
  const amounts = [...table.header.entries()].flatMap(([column, name]) => {
    const count = numbersIn(rows, column).length;
    return count > 0 && count >= wordsIn(rows, column).length && !NAMING_COLUMN.test(name) ? [column] : [];
  });
  return { rows, amounts, summaries: listed.length - rows.length };
}

/** What code can work out about a table, a line each, the most useful first. */
export function totalsOf(table: Table, { named }: { named: boolean }): { columns: string[]; groups: string[] } {
  const { rows, amounts, summaries } = figuresOf(table);
  const leftOut = summaries ? `, not counting ${summaries} total ${summaries === 1 ? 'row' : 'rows'}` : '';
  const heading = `${named ? `Sheet ${table.name}: ` : ''}${rows.length} data rows${leftOut}`;
  return {
    columns: [heading, ...amounts.map((column) => describeColumn(table.header[column] ?? '', rows, column))],
    groups: describeGroups(table, rows, amounts).map((line) => (named ? `${table.name}: ${line}` : line)),
  };
}
