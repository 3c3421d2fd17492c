/** Mends, in a query that `queryGrammar` admitted, the slips that SQLite would answer without a word. */
import { overlap } from '@kohana/core';
import type { SqlTable } from '@kohana/documents/sql';
import { isAmount, isMentioned } from '@kohana/documents/tables';
import { heldToCells, type Unknown, withNamedValue, withNeighbouringValues } from './conditions.ts';
import { flagsIn } from './flags.ts';
import { quoted } from './grammar.ts';
import { linkOf, withLinkedKeys } from './links.ts';
import {
  cellsOf,
  GATHERS,
  groupCount,
  groupingsNamed,
  mainOf,
  parsed,
  type Query,
  recursIn,
  written,
} from './query-parts.ts';
import { termsOfSum } from './whole-sum.ts';

const MOST_COLUMNS_WHOLE = 8;

/** What a query was written for. `main` is the table that it selects from, unless that is several stacked. */
interface Asked {
  tables: SqlTable[];
  main: SqlTable | undefined;
  request: string;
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
  // Bare figures say nothing of whose they are, nor does a ranking without its names.
  const key = main.columns.find(({ isNumeric }) => !isNumeric);
  const isFigure = (item: string, at: number) => columns[at]?.isNumeric ?? / [-+*/] /.test(item);
  const isRanked =
    rest.includes(' LIMIT ') && key && !source.includes(' JOIN ') && !columns.includes(key) && columns.every(Boolean);
  // Nor do the values of a category that the request has no word of.
  const isCategory = (one: (typeof columns)[number]) =>
    one && one !== key && recursIn(main, one) && overlap(one.label, request) === 0;
  const isNameless =
    tests.length > 0 && key && !recursIn(main, key) && !tests.join().includes(key.name) && columns.every(isCategory);
  return key && (isRanked || isNameless || items.every(isFigure))
    ? { items: [`${main.name}.${key.name}`, ...items] }
    : {};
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

/** Rows that are shown by their month are grouped by it, and not by their day. */
function byPeriod({ items, rest }: Query): Partial<Query> {
  const [period, day] = /^strftime\('[^']*', (\S+)\)/.exec(items[0] ?? '') ?? [];
  return period ? { rest: rest.replace(` GROUP BY ${day}`, () => ` GROUP BY ${period}`) } : {};
}

/** A row has one status, so it is not also among the rows that have another. */
function withoutOpposite({ tests, source }: Query, { tables }: Asked): Partial<Query> {
  const isOpposite = (test: string) => {
    const [, key = '', from, name, value] =
      /^(\S+) IN \(SELECT \1( FROM \S+) WHERE (\S+) = ('[^']*')\)$/.exec(test) ?? [];
    const keys = cellsOf(tables, key);
    const isOther = (one: string) => one.startsWith(`${name} = '`) && one !== `${name} = ${value}`;
    return from === source && new Set(keys).size === keys.length && tests.some(isOther);
  };
  return { tests: tests.filter((test) => !isOpposite(test)) };
}

/** A ranking is not held to one row, though "Ann's latest" is held to Ann. */
function asOpenRanking({ tests, rest }: Query, { tables, request }: Asked): Partial<Query> {
  const isOneRow = (test: string) => {
    const [, name = '', value = ''] = /^(\S+) = '(.*)'$/.exec(test) ?? [];
    const cells = cellsOf(tables, name);
    // The "it" of a request is not the department IT.
    const isNamed = request.includes(value) || (!/^[A-Z]+$/.test(value) && overlap(value, request) > 0);
    return cells.length > 1 && new Set(cells).size === cells.length && !(isNamed && rest.endsWith(' LIMIT 1'));
  };
  return / ORDER BY .* LIMIT \d+$/.test(rest) ? { tests: tests.filter((test) => !isOneRow(test)) } : {};
}

/** Numbers that are looked up among names match nothing, so the columns that have values in common are meant. */
function withLikeKeys({ source, tests, items }: Query, { tables }: Asked): Partial<Query> {
  const [, own = '', sign, other = '', table] =
    /^(\S+) ((?:NOT )?IN) \(SELECT (\S+) FROM ([^ )]+)/.exec(tests[0] ?? '') ?? [];
  const [left, right] = [source.split(' ')[2], table].map((name) => tables.find((one) => one.name === name));
  const link = left && right && left !== right && linkOf(left, right, [own, other]);
  if (!link) return {};
  const test = tests[0]?.replace(`${own} ${sign} (SELECT ${other}`, () => `${link.left} ${sign} (SELECT ${link.right}`);
  return { tests: tests.with(0, test ?? ''), items: items.map((item) => (item === own ? link.left : item)) };
}

function withWholeSums({ items, rest }: Query, { main, request }: Asked): Partial<Query> {
  if (!main) return {};
  const { source, columns } = main;
  const whole = (part: string) =>
    part.replace(/(?<=^|[ (])(?<![-+*/] )[^\s(),]+(?: \+ [^\s(),]+)+(?=$|[),]| [A-Z])/g, (sum) => {
      const added = sum.split(' + ').map((name) => columns.find((one) => one.name === name)?.source.name ?? '');
      const terms = termsOfSum(added, source, request);
      const nameOf = (term: string) => columns.find((one) => one.source.name === term)?.name;
      return terms === added ? sum : terms.map(nameOf).join(' + ');
    });
  return { items: items.map(whole), rest: whole(rest) };
}

/** Beside a group's total, a cell that differs from row to row would be that of any one. */
function withoutStrayCells({ items, rest }: Query, { main: table }: Asked): Partial<Query> {
  if (!table) return {};
  const { columns } = table;
  const key = columns.find(({ name }) => name === / GROUP BY (\S+?)(?: [A-Z]|$)/.exec(rest)?.[1]);
  if (!key || !/\b(?:SUM|AVG|COUNT)\(/.test(items.join()) || /\b(?:MAX|MIN)\(/.test(items.join())) return {};
  const groups = groupCount(table, [key]);
  const isStray = (item: string) => columns.some((one) => one.name === item && groupCount(table, [key, one]) > groups);
  return { items: items.filter((item) => !isStray(item)) };
}

/** A figure worked out of a group's columns, such as pieces times their rate, is that of any one row unless it is added up. */
function withWorkingSummed({ items, rest }: Query): Partial<Query> {
  const working = /(?<=^| BY )\(?([^\s\d(][^\s,()]*(?: [-+*] [^\s\d(][^\s,()]*)+)\)?(?= [A-Z]+\b|$)/;
  if (!rest.startsWith(' GROUP BY ') || GATHERS.test(items.join() + rest)) return {};
  return { items: items.map((item) => item.replace(working, 'SUM($1)')), rest: rest.replace(working, 'SUM($1)') };
}

/** A total for each row adds nothing up, so it is for each value of the column that the request names. */
function byColumnNamed({ items, rest }: Query, { main: table, request }: Asked): Partial<Query> {
  if (!table) return {};
  const key = table.columns.find(({ name }) => name === / GROUP BY (\S+?)(?: [A-Z]|$)/.exec(rest)?.[1]);
  if (!key || !items.join().includes('SUM(') || overlap(key.label, request) > 0 || recursIn(table, key)) return {};
  const [named, rival] = groupingsNamed(table, request);
  if (!named || rival) return {};
  return {
    items: [...new Set(items.map((item) => (item === key.name ? named.name : item)))],
    rest: rest.replace(` GROUP BY ${key.name}`, () => ` GROUP BY ${named.name}`),
  };
}

/** A person is on one shift of a day, so of tests for one name in several columns, that stays whose column the request gives. */
function inColumnNamed({ tests }: Query, { request }: Asked): Partial<Query> {
  const partsOf = (test: string) => /^(\S+) = ('.*')$/.exec(test)?.slice(1) ?? [];
  const isOutdone = (test: string) => {
    const [name, value] = partsOf(test);
    // 上夜 is 夜班, and not 白班.
    const isSpoken = (column = '') =>
      isMentioned(column, request) ||
      (column.match(/\p{sc=Han}/gu) ?? []).some((sign) => request.includes(sign) && !name?.includes(sign));
    const isNamedTwin = ([column, same]: string[]) => same === value && column !== name && isSpoken(column);
    return name !== undefined && !isMentioned(name, request) && tests.map(partsOf).some(isNamedTwin);
  };
  return { tests: tests.filter((test) => !isOutdone(test)) };
}

/** Totals for each value are not held to one that the request does not give. */
function asOpenGroups({ tests, rest }: Query, { request }: Asked): Partial<Query> {
  const isUnasked = (test: string) => {
    const [, name, value = ''] = /^(\S+) = '([^']*)'$/.exec(test) ?? [];
    return rest === ` GROUP BY ${name}` && value.length === 1 && !request.includes(value);
  };
  return { tests: tests.filter((test) => !isUnasked(test)) };
}

/** The model skips a place unasked too, so the runner-up is shown with those above it. */
function fromFirstPlace({ rest }: Query): Partial<Query> {
  return {
    rest: rest.replace(/ LIMIT (\d+) OFFSET (\d+)/, (_, most, skipped) => ` LIMIT ${Number(most) + Number(skipped)}`),
  };
}

/** A test for every value that a column has stands where the request's own condition should. */
function withoutIdleTests({ tests }: Query, { tables }: Asked): Partial<Query> {
  const isIdle = (test: string) => {
    const [, listed, alternated] =
      /^(?:(\S+) IN \('.*'\)|\(?(\S+) = '[^']*'(?: OR \2 = '[^']*')+\)?)$/.exec(test) ?? [];
    const name = listed ?? alternated ?? '';
    const cells = cellsOf(tables, name);
    const isFull = tables.some(({ source }) => source.rows.length === cells.length);
    return name !== '' && isFull && cells.every((cell) => test.includes(quoted(cell)));
  };
  return { tests: tests.filter((test) => !isIdle(test)) };
}

/** Totals of one row each, shown without their names, were meant as one. */
function asOneTotal({ items, rest }: Query, { main }: Asked): Partial<Query> {
  const names = /^ GROUP BY (\S+(?:, \S+)*)$/.exec(rest)?.[1]?.split(', ') ?? [];
  const keys = main?.columns.filter(({ name }) => names.includes(name)) ?? [];
  const isByRow = main && keys.length > 0 && groupCount(main, keys) === main.source.rows.length;
  return isByRow && items.every((item) => /^(?:SUM|AVG)\(/.test(item)) ? { rest: '' } : {};
}

/** Of the rows that are over their budget, the furthest is over by the most, and not by the least. */
function asExcess({ items, tests, rest }: Query): Partial<Query> {
  const [, more, less] = tests.map((test) => /^([^\d\s]\S*) > ([^\d\s']\S*)$/.exec(test)).find(Boolean) ?? [];
  const turned = (part: string) => part.replaceAll(`${less} - ${more}`, () => `${more} - ${less}`);
  return more && / DESC LIMIT /.test(rest) ? { items: items.map(turned), rest: turned(rest) } : {};
}

/** "At 65 a lesson" is no test for a count of 65, which no row has. It is what the total is multiplied by. */
function asRate({ items, tests }: Query, { tables }: Asked): Partial<Query> {
  const [, name] = /^SUM\((\S+)\)$/.exec(items.join()) ?? [];
  const rate = tests.find((test) => test.startsWith(`${name} = `))?.split(' = ')[1] ?? '';
  if (!name || !/^[\d.]+$/.test(rate) || cellsOf(tables, name).includes(rate)) return {};
  return { items: [`SUM(${name}) * ${rate}`], tests: tests.filter((test) => test !== `${name} = ${rate}`) };
}

/** One column's values are looked for in another of the same table, which has none of them. */
function withoutSelfLookup({ tests, source }: Query, { tables }: Asked): Partial<Query> {
  const isIdle = (test: string) => {
    const [, own = '', other = '', from] = /^(\S+) IN \(SELECT (\S+)( FROM \S+)\)$/.exec(test) ?? [];
    const cells = new Set(from === source ? cellsOf(tables, other) : []);
    return cells.size > 0 && !cellsOf(tables, own).some((cell) => cells.has(cell));
  };
  return { tests: tests.filter((test) => !isIdle(test)) };
}

/** The model may multiply by a column of yes and no, as if those were 1 and 0, though it has a test for the same rows. */
function withoutFlagFactor({ items, tests }: Query, { tables }: Asked): Partial<Query> {
  const flags = tests.map((test) => test.split(' = ')[0] ?? '').filter((name) => flagsIn(cellsOf(tables, name)));
  const factors = flags.flatMap((name) => [` * (${name} - 1)`, ` * (1 - ${name})`, ` * ${name}`]);
  return { items: items.map((item) => factors.reduce((rest, factor) => rest.replace(factor, ''), item)) };
}

/** The model makes a percentage of what is no share. */
function withoutHundredfold({ items }: Query, { request }: Asked): Partial<Query> {
  const isAskedFor = /100|[%％百]/.test(request);
  return {
    items: items.map((item) =>
      isAskedFor || !/ \+ /.test(item) || item.includes('/') ? item : item.replace(/ \* 100\b/, ''),
    ),
  };
}

/** In this order, each on what the last has left. */
const MENDS: ((query: Query, asked: Asked) => Partial<Query>)[] = [
  byPeriod,
  asRanking,
  asLacking,
  asOpenRanking,
  withLikeKeys,
  withoutOpposite,
  withoutSelfLookup,
  fromFirstPlace,
  withoutIdleTests,
  asOneTotal,
  asExcess,
  asRate,
  withoutFlagFactor,
  withoutHundredfold,
  withWorkingSummed,
  asOpenGroups,
  inColumnNamed,
  withWholeSums,
  byColumnNamed,
  withoutStrayCells,
];

/** `unknown` are the conditions that were taken out, since no cell has their words. */
export function repaired(
  sql: string,
  tables: SqlTable[],
  request: string,
  wantsWholeRows: boolean,
): { sql: string; unknown: Unknown[] } {
  const query = parsed(
    sql
      .replace(/(LIKE '\d{4})-%-?(\d\d)-?%'/g, "$1-$2-%'")
      // The model is not shown every cell, so it cannot know where in one an English word stands.
      .replace(/LIKE '([a-z]{3,})%'/gi, "LIKE '%$1%'"),
  );
  const { tests, unknown } = heldToCells(query.tests, tables, request);
  const given = query.tests.length;
  query.tests = tests;
  query.source = withLinkedKeys(query.source, tables);
  const main = mainOf(query, tables);
  for (const mend of MENDS) Object.assign(query, mend(query, { tables, main, request }));
  const isPlain = main && !GATHERS.test(query.items.join());
  if (main && (!isPlain || query.tests.length < given)) query.tests = withNamedValue(query, main, request);
  // The day that no row has stood for the last time, so the rows are shown from the latest.
  const day = unknown.find(({ words }) => /^\d{4}-/.test(words))?.column;
  if (day && isPlain && !query.rest)
    Object.assign(query, { items: [...new Set([day, ...query.items])], rest: ` ORDER BY ${day} DESC` });
  if (main) query.tests = withNeighbouringValues(query, main, request);
  return { sql: written({ ...query, ...(isPlain && mendedItems(query, main, request, wantsWholeRows)) }), unknown };
}

/** Denied the column that it wanted, a model may use another twice, as in `Due - Due`. */
export function usesColumnTwice(sql: string, tables: SqlTable[]): boolean {
  const query = parsed(sql);
  const isTwiceIn = (item: string, name: string) => item.split(/[ ()]+/).filter((word) => word === name).length > 1;
  return query.items.some((item) => mainOf(query, tables)?.columns.some(({ name }) => isTwiceIn(item, name)));
}
