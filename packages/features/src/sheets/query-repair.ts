/** Mends, in a query that `queryGrammar` admitted, the slips that SQLite would answer without a word. */
import type { SqlTable } from '@kohana/documents/sql';
import { isAmount, isMentioned, labelKey } from '@kohana/documents/tables';

const MOST_COLUMNS_WHOLE = 8;
const HOLDS_FIGURE = /[\d十百千万]|(?:ten|teen|ty|hundred|thousand)\b/;
const FURTHER_BOUND = / AND [\p{L}_.]+ [<>=]=? \d{2,}(?![\d.])/gu;
const FURTHER_LIKENESS = / AND ([\p{L}_]+) LIKE '%?(\p{L}[^%']*)%?'/gu;
const GATHERS = /\b(?:SUM|AVG|MAX|MIN|COUNT)\(|DISTINCT/;

function isInColumn(tables: SqlTable[], name: string, words: string): boolean {
  return tables.some(({ source, columns }) => {
    const column = columns.find((one) => one.name === name);
    return source.rows.some((_, row) => labelKey(column?.valueIn(row)).includes(labelKey(words)));
  });
}

function partsOf(sql: string, tables: SqlTable[]) {
  const at = sql.indexOf(' FROM ');
  const [items, rest] = [sql.slice('SELECT '.length, at).split(', '), sql.slice(at)];
  return { items, rest, main: tables.find(({ name }) => /^ FROM ([^ ;]+)/.exec(rest)?.[1] === name) };
}

/** `wantsWholeRows`: the result is to be saved, so it keeps every column unless the request names one that is selected. */
export function repaired(written: string, tables: SqlTable[], request: string, wantsWholeRows: boolean): string {
  // Where the request has no figure, a further bound is the model's own.
  const sql = (HOLDS_FIGURE.test(request) ? written : written.replace(FURTHER_BOUND, ''))
    .replace(/(LIKE '\d{4})-%-(\d\d)%'/g, "$1-$2-%'")
    // The model is not shown every cell, so it cannot know where in one an English word stands.
    .replace(/LIKE '([a-z]{3,})%'/gi, "LIKE '%$1%'")
    .replace(FURTHER_LIKENESS, (test, name, words) => (isInColumn(tables, name, words) ? test : ''));
  const { items, rest, main } = partsOf(sql, tables);
  if (!main || GATHERS.test(items.join())) return sql;
  const columnOf = (item: string) => main.columns.find(({ name }) => item === name || item === `${main.name}.${name}`);
  const [, groups] = / GROUP BY ([^;]*?)(?: HAVING| ORDER| LIMIT|;|$)/.exec(rest) ?? [];
  if (groups) {
    // A bare figure of a group would be that of any one of its rows.
    const isBare = (item: string) => {
      const column = columnOf(item);
      return column?.isNumeric && isAmount(column.source) && !groups.split(', ').includes(item);
    };
    const summed = (item: string) => (isBare(item) ? `SUM(${item})` : item);
    return `SELECT ${items.map(summed).join(', ')}${rest.replace(/(?<= ORDER BY )[^ ;]+/, summed)}`;
  }
  // Rows that are in twice are best seen whole.
  if (rest.includes('HAVING COUNT(*) > 1)') && main.columns.length <= MOST_COLUMNS_WHOLE && items.length > 1)
    return `SELECT *${rest}`;
  const columns = items.map(columnOf);
  if (wantsWholeRows && !rest.includes(' JOIN ') && columns.every((one) => one && !isMentioned(one.label, request)))
    return `SELECT *${rest}`;
  // Bare figures say nothing of whose they are.
  const key = main.columns.find(({ isNumeric }) => !isNumeric);
  const isFigure = (item: string, at: number) => columns[at]?.isNumeric ?? / [-+*/] /.test(item);
  return key && items.every(isFigure) ? `SELECT ${main.name}.${key.name}, ${items.join(', ')}${rest}` : sql;
}

/** Denied the column that it wanted, a model may use another twice, as in `Due - Due`. */
export function usesColumnTwice(sql: string, tables: SqlTable[]): boolean {
  const { items, main } = partsOf(sql, tables);
  const isTwiceIn = (item: string, name: string) => item.split(/[ ()]+/).filter((word) => word === name).length > 1;
  return items.some((item) => main?.columns.some(({ name }) => isTwiceIn(item, name)));
}
