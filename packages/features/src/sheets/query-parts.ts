/** A query that `queryGrammar` admitted, as the parts that code mends. */
import type { SqlTable } from '@kohana/documents/sql';
import { isMentioned } from '@kohana/documents/tables';

export interface Query {
  items: string[];
  source: string;
  /** A row has to meet all of them. */
  tests: string[];
  /** GROUP BY, ORDER BY and LIMIT. */
  rest: string;
}

export const GATHERS = /\b(?:SUM|AVG|MAX|MIN|COUNT)\(|DISTINCT/;

/** Cuts before each match that is outside all brackets and quotes. */
function cutAt(sql: string, marks: RegExp): string[] {
  const pieces = [''];
  let depth = 0;
  for (const { 0: token } of sql.matchAll(/'(?:[^']|'')*'| BETWEEN \S+ AND|,? [A-Z]+(?= )|./gs)) {
    depth += Number(token === '(') - Number(token === ')');
    if (depth === 0 && marks.test(token)) pieces.push('');
    pieces[pieces.length - 1] += token;
  }
  return pieces;
}

export function parsed(sql: string): Query {
  const [select = '', source = '', ...more] = cutAt(sql.replace(/;\s*$/, ''), /^ (?:FROM|WHERE|GROUP|ORDER|LIMIT)$/);
  const where = more[0]?.startsWith(' WHERE ') ? (more.shift() ?? '') : '';
  const tests = cutAt(where, /^ OR$/).length > 1 ? [where] : cutAt(where, /^ AND$/);
  return {
    items: cutAt(select.slice('SELECT '.length), /^,/).map((item) => item.replace(/^, /, '')),
    source,
    tests: tests.map((test) => test.replace(/^ \w+ /, '')).filter(Boolean),
    rest: more.join(''),
  };
}

export const written = ({ items, source, tests, rest }: Query) =>
  `SELECT ${items.join(', ')}${source}${tests.length > 0 ? ` WHERE ${tests.join(' AND ')}` : ''}${rest};`;

export const mainOf = ({ source }: Query, tables: SqlTable[]) =>
  tables.find(({ name }) => source.split(' ')[2] === name);

/** As in SQLite, the case of a name's letters does not count. */
export function cellsOf(tables: SqlTable[], name: string): string[] {
  return tables.flatMap(({ name: table, source, columns }) => {
    const column = columns.find((one) =>
      [one.name, `${table}.${one.name}`].some((own) => own.toLowerCase() === name.toLowerCase()),
    );
    return column ? source.rows.flatMap((_, row) => column.valueIn(row) ?? []).map(String) : [];
  });
}

/** How many groups the table's rows would make by these columns. */
export function groupCount({ source }: SqlTable, keys: SqlTable['columns']): number {
  return new Set(source.rows.map((_, row) => keys.map(({ valueIn }) => valueIn(row)).join('\0'))).size;
}

export const recursIn = (table: SqlTable, column: SqlTable['columns'][number]) =>
  groupCount(table, [column]) < table.source.rows.length;

/** The columns that the request names and that rows could be grouped by. */
export function groupingsNamed(table: SqlTable, request: string): SqlTable['columns'] {
  return table.columns.filter((one) => !one.isNumeric && isMentioned(one.label, request) && recursIn(table, one));
}
