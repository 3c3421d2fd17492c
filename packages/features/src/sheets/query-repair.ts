/** Mends, in a query that `queryGrammar` admitted, the slips that SQLite would answer without a word. */
import { keyTerms } from '@kohana/core';
import type { SqlTable } from '@kohana/documents/sql';
import { isAmount, isMentioned, isWord, labelKey } from '@kohana/documents/tables';
import { quoted } from './grammar.ts';

const MOST_COLUMNS_WHOLE = 8;
const MOST_CATEGORIES = 8;
const HOLDS_FIGURE = /[\d十百千万]|(?:ten|teen|ty|hundred|thousand)\b/;
const GATHERS = /\b(?:SUM|AVG|MAX|MIN|COUNT)\(|DISTINCT/;

interface Query {
  items: string[];
  source: string;
  /** A row has to meet all of them. */
  tests: string[];
  /** GROUP BY, ORDER BY and LIMIT. */
  rest: string;
}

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

function parsed(sql: string): Query {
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

const written = ({ items, source, tests, rest }: Query) =>
  `SELECT ${items.join(', ')}${source}${tests.length > 0 ? ` WHERE ${tests.join(' AND ')}` : ''}${rest};`;

const mainOf = ({ source }: Query, tables: SqlTable[]) => tables.find(({ name }) => source.split(' ')[2] === name);

function cellsOf(tables: SqlTable[], name: string): string[] {
  return tables.flatMap(({ name: table, source, columns }) => {
    const column = columns.find((one) => [one.name, `${table}.${one.name}`].includes(name));
    return column ? source.rows.flatMap((_, row) => column.valueIn(row) ?? []).map(String) : [];
  });
}

/** None for a test that the model made up. */
function mendedTest(test: string, isFurther: boolean, tables: SqlTable[], request: string): string[] {
  const [, name = '', sign = '', value = ''] = /^(\S+) (IS NOT|IS|LIKE|[<>=]=?) ('[^']*'|\S+)$/.exec(test) ?? [];
  if (sign.startsWith('IS')) {
    // People write 无 or "None" in a cell that has nothing to say.
    const blanks = [...new Set(cellsOf(tables, name).filter((cell) => !isWord(cell)))].map(quoted).join(', ');
    if (!blanks) return [test];
    return [sign === 'IS' ? `(${test} OR ${name} IN (${blanks}))` : `${name} NOT IN (${blanks})`];
  }
  if (/^\d{2,}$/.test(value)) return isFurther && !HOLDS_FIGURE.test(request) ? [] : [test];
  const words = /^'%?\p{L}/u.test(value) ? labelKey(value.replace(/['%]/g, '')) : '';
  if (!words || cellsOf(tables, name).some((cell) => labelKey(cell).includes(words))) return [test];
  // 出差 is what the sheet calls 差旅.
  const values = [...new Set(cellsOf(tables, name))];
  const sharesCharacter = (cell: string) =>
    cell.match(/\p{sc=Han}/gu)?.some((one) => keyTerms(request).join().includes(one));
  const [meant, rival] = values.length <= MOST_CATEGORIES ? values.filter(sharesCharacter) : [];
  const isCategory = values.length * 1.5 <= cellsOf(tables, name).length;
  if (sign === '=' && meant && !rival && isCategory && values.every((one) => one.length < 5))
    return [`${name} = ${quoted(meant)}`];
  // The words by which the request calls the table are in none of its rows.
  const isTitle = tables.some(({ file, source }) => labelKey(file + source.sheet).includes(words));
  return isTitle || (isFurther && (sign === 'LIKE' || keyTerms(value).length === 0)) ? [] : [test];
}

/** `wantsWholeRows`: the result is to be saved, so it keeps every column unless the request names one that is selected. */
function mendedItems(query: Query, main: SqlTable, request: string, wantsWholeRows: boolean): Partial<Query> {
  const { items, source, tests, rest } = query;
  const columnOf = (item: string) => main.columns.find(({ name }) => item === name || item === `${main.name}.${name}`);
  const [, groups] = / GROUP BY (.*?)(?: HAVING| ORDER| LIMIT|$)/.exec(rest) ?? [];
  if (groups) {
    // A bare figure of a group would be that of any one of its rows.
    const isBare = (item: string) => {
      const column = columnOf(item);
      return column?.isNumeric && isAmount(column.source) && !groups.split(', ').includes(item);
    };
    const summed = (item: string) => (isBare(item) ? `SUM(${item})` : item);
    return { items: items.map(summed), rest: rest.replace(/(?<= ORDER BY )\S+/, summed) };
  }
  // Rows that are in twice are best seen whole.
  const listsRepeats = tests.some((test) => test.includes('HAVING COUNT(*) > 1)'));
  if (listsRepeats && main.columns.length <= MOST_COLUMNS_WHOLE && items.length > 1) return { items: ['*'] };
  const columns = items.map(columnOf);
  if (wantsWholeRows && !source.includes(' JOIN ') && columns.every((one) => one && !isMentioned(one.label, request)))
    return { items: ['*'] };
  // Bare figures say nothing of whose they are.
  const key = main.columns.find(({ isNumeric }) => !isNumeric);
  const isFigure = (item: string, at: number) => columns[at]?.isNumeric ?? / [-+*/] /.test(item);
  return key && items.every(isFigure) ? { items: [`${main.name}.${key.name}`, ...items] } : {};
}

/** "The three fastest" is no test for the one lowest. */
function asRanking({ tests, rest }: Query): Partial<Query> {
  const limit = / LIMIT (?!1$)\d+$/.exec(rest)?.[0];
  const [test, name, extreme] = /^(\S+) = \(SELECT (MAX|MIN)\(.*/.exec(tests.at(-1) ?? '') ?? [];
  if (!limit || !test || rest.includes('GROUP')) return {};
  return { tests: tests.slice(0, -1), rest: ` ORDER BY ${name}${extreme === 'MAX' ? ' DESC' : ''}${limit}` };
}

/** Rows that a LEFT JOIN finds no partner for are empty on its right side, and the model may test the left. */
function asLacking({ source, tests }: Query): Partial<Query> {
  const [, right, ...keys] = / LEFT JOIN (\S+) ON (\S+) = (\S+)/.exec(source) ?? [];
  const key = keys.find((one) => one.startsWith(`${right}.`));
  if (!key || !keys.some((one) => one !== key && tests.includes(`${one} IS NULL`))) return {};
  return { tests: [`${key} IS NULL`, ...tests.filter((test) => !test.endsWith(' NULL'))] };
}

/** A ranking of several is not held to one row. */
function asOpenRanking({ tests, rest }: Query, tables: SqlTable[]): Partial<Query> {
  const isOneRow = (test: string) => {
    const cells = cellsOf(tables, /^(\S+) = '/.exec(test)?.[1] ?? '');
    return cells.length > 1 && new Set(cells).size === cells.length;
  };
  return / ORDER BY .* LIMIT (?!1$)\d+$/.test(rest) ? { tests: tests.filter((test) => !isOneRow(test)) } : {};
}

/** Numbers looked up among names match nothing, so the column that has those names is meant. */
function withLikeKeys(query: Query, tables: SqlTable[]): Partial<Query> {
  const [test = '', own = '', other, table] =
    /^(\S+) (?:NOT )?IN \(SELECT (\S+) FROM ([^ )]+).*/.exec(query.tests[0] ?? '') ?? [];
  const main = mainOf(query, tables);
  const listed = new Set(cellsOf(tables, `${table}.${other}`).map(labelKey));
  const shares = (name: string) => cellsOf(tables, `${main?.name}.${name}`).some((cell) => listed.has(labelKey(cell)));
  const key = test && !shares(own) && main?.columns.find(({ name, isNumeric }) => !isNumeric && shares(name))?.name;
  if (!key) return {};
  return {
    tests: query.tests.with(0, key + test.slice(own.length)),
    items: query.items.map((item) => (item === own ? key : item)),
  };
}

/** Less a further test for words that its column lacks. Told of that, the model only asks for them in another way. */
export function withoutUnknownWords(sql: string, tables: SqlTable[]): string | undefined {
  const query = parsed(sql);
  const tests = query.tests.filter((test, at) => {
    const [, name = '', words] = /^(\S+) = '(\p{L}[^']*)'$/u.exec(test) ?? [];
    const cells = cellsOf(tables, name);
    const isCategory = new Set(cells).size * 1.5 <= cells.length;
    return at === 0 || !words || isCategory || cells.some((cell) => labelKey(cell).includes(labelKey(words)));
  });
  return tests.length < query.tests.length ? written({ ...query, tests }) : undefined;
}

export function repaired(sql: string, tables: SqlTable[], request: string, wantsWholeRows: boolean): string {
  const query = parsed(
    sql
      .replace(/(LIKE '\d{4})-%-(\d\d)%'/g, "$1-$2-%'")
      // The model is not shown every cell, so it cannot know where in one an English word stands.
      .replace(/LIKE '([a-z]{3,})%'/gi, "LIKE '%$1%'"),
  );
  query.tests = query.tests.flatMap((test, at) => mendedTest(test, at > 0, tables, request));
  for (const mend of [asRanking, asLacking, asOpenRanking, withLikeKeys]) Object.assign(query, mend(query, tables));
  const main = mainOf(query, tables);
  const isPlain = main && !GATHERS.test(query.items.join());
  return written({ ...query, ...(isPlain && mendedItems(query, main, request, wantsWholeRows)) });
}

/** For a count of some of one table's rows, the query that names them. */
export function listingOf(sql: string, tables: SqlTable[]): string | undefined {
  const query = parsed(sql);
  const { items, source, tests, rest } = query;
  const key = mainOf(query, tables)?.columns.find((column) => column.source.kind === 'text');
  const isCount = items.length === 1 && /^COUNT\((?!DISTINCT)[^)]*\)(?: AS \S+)?$/.test(items[0] ?? '');
  if (!key || !isCount || tests.length === 0 || rest || source.includes(' JOIN ')) return undefined;
  return written({ ...query, items: [key.name] });
}

/** Denied the column that it wanted, a model may use another twice, as in `Due - Due`. */
export function usesColumnTwice(sql: string, tables: SqlTable[]): boolean {
  const query = parsed(sql);
  const isTwiceIn = (item: string, name: string) => item.split(/[ ()]+/).filter((word) => word === name).length > 1;
  return query.items.some((item) => mainOf(query, tables)?.columns.some(({ name }) => isTwiceIn(item, name)));
}
