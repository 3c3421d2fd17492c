/** Holds a query's conditions to the cells. A small model turns stray words of the request into conditions, and loses real ones. */
import { clausesIn, figuresIn, keyTerms, type Language, numberOf, overlap } from '@kohana/core';
import type { SqlTable } from '@kohana/documents/sql';
import { isMentioned, isWord, labelKey } from '@kohana/documents/tables';
import { flagsIn } from './flags.ts';
import { quoted } from './grammar.ts';
import { familiarFormsOf } from './named-rows.ts';
import { cellsOf, mainOf, parsed, type Query, written } from './query-parts.ts';

const MOST_CATEGORIES = 8;
const HOLDS_FIGURE = /[\d十百千万]|(?:ten|teen|ty|hundred|thousand)\b/;
const HOLDS_COUNT =
  /[\d一二两三四五六七八九首单]|\b(?:once|twice|one|two|three|four|five|six|seven|eight|nine|single|first|second|third|\w+th)\b/i;
const TEST = /^(\S+) (IS NOT|IS|LIKE|IN|[<>=]=?) \(?('[^']*'|[^\s(]+)\)?$/;

/** Words that a query looked for in a column which has them nowhere. */
export interface Unknown {
  column: string;
  words: string;
  /** The column's values, where the words were most likely meant for one of them. */
  values: string[];
}

export interface ValueMeant {
  table: string;
  column: string;
  value: string;
}

/** People write 无 or "None" in a cell that has nothing to say. */
function withBlanks(test: string, name: string, isEmpty: boolean, cells: string[]): string {
  const blanks = [...new Set(cells.filter((cell) => !isWord(cell)))].map(quoted).join(', ');
  if (!blanks) return test;
  return isEmpty ? `(${test} OR ${name} IN (${blanks}))` : `${name} NOT IN (${blanks})`;
}

/** 出差 is what the sheet calls 差旅. */
function categoryMeant(categories: string[], request: string): string | undefined {
  const said = keyTerms(request).join();
  const [meant, rival] = categories.filter((one) => one.match(/\p{sc=Han}/gu)?.some((sign) => said.includes(sign)));
  return !rival && categories.every((one) => one.length < 5) ? meant : undefined;
}

/** The model writes today's year for one that is given as 25. That is a figure which the query leaves unused, and a year of the cells. */
function inYearGiven(test: string, all: string[], tables: SqlTable[], request: string): string {
  const now = String(new Date().getFullYear());
  if (!test.includes(`'${now}-`)) return test;
  const unused = figuresIn(request);
  for (const figure of all.join().match(/\d+/g) ?? [])
    if (unused.includes(Number(figure))) unused.splice(unused.indexOf(Number(figure)), 1);
  const cells = cellsOf(tables, test.split(' ')[0] ?? '');
  const [year, second] = new Set(
    unused
      .map((figure) => (figure < 100 ? figure + 2000 : figure))
      .filter((one) => cells.some((cell) => cell.startsWith(`${one}-`))),
  );
  const hasOwnYear = all
    .join()
    .match(/(?<=')\d{4}(?=-)/g)
    ?.every((one) => one === now);
  return year && !second && hasOwnYear ? test.replaceAll(`'${now}-`, `'${year}-`) : test;
}

/** For a month the model may ask for one of its days, and for "these days" for today, in a table of another year. */
function heldDay(name: string, day: string, cells: string[], request: string): string | Unknown | undefined {
  if (cells.some((cell) => cell.startsWith(day))) return undefined;
  const month = day.slice(0, 7);
  const [year, number, third] = figuresIn(request);
  if (year !== undefined) {
    const isMonthGiven = year % 100 === Number(day.slice(2, 4)) && number === Number(day.slice(5, 7));
    return isMonthGiven && third === undefined ? `${name} LIKE '${month}%'` : undefined;
  }
  if (!cells.some((cell) => cell.startsWith(month))) return { column: name, words: day, values: [] };
  const isToday = day === new Date().toLocaleDateString('sv');
  return day.endsWith('-01') && !isToday && !HOLDS_COUNT.test(request) ? `${name} LIKE '${month}%'` : undefined;
}

/** The test as it should be; nothing where it is the model's own; or what it looked for in vain. */
function heldTest(test: string, isAlone: boolean, tables: SqlTable[], request: string): string | Unknown | undefined {
  const [, name = '', sign = '', value = ''] = TEST.exec(test) ?? [];
  if (/^[\d\s.()+*/<>=!-]+$/.test(test)) return undefined;
  const flags = sign === '=' && /^[01]$/.test(value) && flagsIn(cellsOf(tables, name));
  if (flags) return `${name} = ${quoted(value === '1' ? flags.yes : flags.no)}`;
  const [, listed = '', list = ''] = /^(\S+) IN \(('.*', '.*')\)$/.exec(test) ?? [];
  if (list && !cellsOf(tables, listed).some((cell) => labelKey(list).includes(labelKey(quoted(cell)))))
    return undefined;
  const [, compared = ''] = /^(\S+) (?:BETWEEN|[<>]=?) (?:\d|\(SELECT M)/.exec(test) ?? [];
  const isText = ({ name, source }: SqlTable['columns'][number]) => name === compared && source.kind === 'text';
  if (!HOLDS_FIGURE.test(request) && tables.some(({ columns }) => columns.some(isText))) return undefined;
  const [, day] = (sign === '=' && /^'(\d{4}-\d\d-\d\d)'$/.exec(value)) || [];
  const held = day && heldDay(name, day, cellsOf(tables, name), request);
  // By itself, a day that no row has is the answer.
  if (held && !(isAlone && typeof held === 'object')) return held;
  if (/^\d{2,}$/.test(value)) return isAlone || HOLDS_FIGURE.test(request) ? test : undefined;
  // "Of all the visits" gives no number for one of them.
  if (sign === '=' && /^[1-9]$/.test(value) && !HOLDS_COUNT.test(request)) return undefined;
  if (sign.startsWith('IS')) return withBlanks(test, name, sign === 'IS', cellsOf(tables, name));
  const words = /^'%?\p{L}/u.test(value) ? value.replace(/['%]/g, '') : '';
  const key = labelKey(words);
  if (!key) return test;
  const cells = cellsOf(tables, name);
  const values = [...new Set(cells)];
  // "Nuts" is an item of "nuts and eggs", and of other cells too.
  const [item, otherItem] = words.split(/ and |, |[、，]/).filter((one) => one !== words && isMentioned(one, request));
  if (sign === '=' && item && !otherItem && values.includes(words)) return `${name} LIKE ${quoted(`%${item}%`)}`;
  const holders = values.filter((cell) => labelKey(cell).includes(key));
  if (values.some((cell) => labelKey(cell) === key) || (sign === 'LIKE' && holders.length > 0)) return test;
  // 三月 is what the sheet writes as 3月.
  const inDigits = words.replace(/[一二三四五六七八九十]+/g, (numeral) => String(numberOf(numeral)));
  if (sign === 'LIKE' && inDigits !== words && values.some((cell) => cell.startsWith(inDigits)))
    return `${name} LIKE ${quoted(`${inDigits}%`)}`;
  // The "I" of a request is in many a name.
  if (/^[a-z]$/.test(key)) return undefined;
  if (holders.length > 0) return `${name} LIKE ${quoted(`%${words}%`)}`;
  const categories = values.length <= MOST_CATEGORIES && values.length * 1.5 <= cells.length ? values : [];
  const [inside, second] = values.filter((cell) => isMentioned(cell, words));
  if (inside && !second) return `${name} = ${quoted(inside)}`;
  const [person, namesake] = values.filter((cell) => familiarFormsOf(cell).includes(words));
  if (person && !namesake) return `${name} = ${quoted(person)}`;
  // The words by which the request calls the table are in none of its rows.
  const isTitle = tables.some(({ file, source }) =>
    keyTerms(words).every((term) => labelKey(file + source.sheet).includes(term)),
  );
  if (isTitle) return undefined;
  const meant = categoryMeant(categories, request);
  if (meant) return `${name} = ${quoted(meant)}`;
  return { column: name, words, values: isAlone ? values.slice(0, MOST_CATEGORIES) : categories };
}

export function heldToCells(given: string[], tables: SqlTable[], request: string) {
  const held = given.map((test) =>
    heldTest(inYearGiven(test, given, tables, request), given.length === 1, tables, request),
  );
  return {
    tests: held.filter((one) => typeof one === 'string'),
    unknown: held.filter((one) => typeof one === 'object'),
  };
}

/** A test for each column of which the request gives one value, and no other. */
export function testsNamedIn({ name, file, source, columns }: SqlTable, request: string): string[] {
  const titles = labelKey([file, source.sheet, ...columns.map(({ label }) => label)].join());
  return columns.flatMap((column) => {
    const cells = column.source.kind === 'text' ? source.rows.map((_, row) => column.valueIn(row)) : [];
    const [value, second] = [...new Set(cells)].filter((cell) => isMentioned(cell, request));
    const isCondition = value && !second && isWord(value) && !titles.includes(labelKey(value));
    return isCondition ? `${name}.${column.name} = ${quoted(String(value))}` : [];
  });
}

/** One total over all rows is not what a request means that names the value of some. */
export function withNamedValue({ tests, items, source, rest }: Query, main: SqlTable, request: string): string[] {
  if (tests.length > 0 || rest || items.length > 1 || source.includes('(')) return tests;
  return testsNamedIn(main, request).slice(0, 1);
}

/** Of "Hai's crabs" the model may keep only the buyer. A value in the same clause, of a column that the query leaves unused, narrows it. */
export function withNeighbouringValues(query: Query, main: SqlTable, request: string): string[] {
  const values = query.tests.flatMap((test) => /^\S+ = '([^']*)'$/.exec(test)?.[1] ?? []);
  if (values.length === 0 || query.source.includes('(') || query.tests.join().includes(' OR ')) return query.tests;
  const clause =
    clausesIn(request).find((one) => values.every((value) => isMentioned(value, one) || overlap(value, one) > 0)) ?? '';
  const words = written(query).split(/[ (),.;]+/);
  const rest = values.reduce((left, value) => left.replaceAll(value, ' '), clause);
  const isUnused = (test: string) => !words.includes(test.split(/[. ]/)[1] ?? '');
  return [...query.tests, ...testsNamedIn(main, rest).filter(isUnused)];
}

/** A value that the model took the request to mean, as 加油 for 油钱, narrows a query that leaves its column unused. */
export function withValuesMeant(sql: string, meant: ValueMeant[], request: string): string {
  const query = parsed(sql);
  const words = sql.split(/[ (),.;]+/);
  const tests = meant.flatMap(({ table, column, value }) =>
    query.source === ` FROM ${table}` && !words.includes(column) && categoryMeant([value], request)
      ? `${column} = ${quoted(value)}`
      : [],
  );
  return tests.length > 0 && !sql.includes(' OR ') ? written({ ...query, tests: [...query.tests, ...tests] }) : sql;
}

/** "And without the family?" leaves some out of the last question's rows, and not out of all. */
export function withEarlierValues(sql: string, tables: SqlTable[], earlier: string): string {
  const query = parsed(sql);
  const [main, names] = [mainOf(query, tables), query.tests.map((test) => /^(\S+) != '/.exec(test)?.[1])];
  if (!main || names.length === 0 || names.includes(undefined)) return sql;
  const kept = testsNamedIn(main, earlier).filter((test) => !names.includes(test.split(/[. ]/)[1]));
  return written({ ...query, tests: [...kept, ...query.tests] });
}

export function caveatOf({ column, words, values }: Unknown, language: Language): string {
  const said = {
    zh: `「${column}」里没有「${words}」，所以没有按它筛选。`,
    en: `No row has '${words}' in ${column}, so that was not used as a condition.`,
  };
  const known = { zh: `有的是：${values.join('、')}`, en: ` It has: ${values.join(', ')}` };
  return said[language] + (values.length > 0 ? known[language] : '');
}
