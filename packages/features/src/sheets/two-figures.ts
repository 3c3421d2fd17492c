/** A share of the whole, and the gap between two totals. The model cannot write either as one query, so code runs two. */
import { type Language, overlap } from '@kohana/core';
import type { Answer, SqlTable } from '@kohana/documents/sql';
import { isAmount, isMentioned } from '@kohana/documents/tables';
import { testsNamedIn } from './conditions.ts';
import { quoted, tablesAlike } from './grammar.ts';
import { cellsOf, mainOf, parsed, type Query, written } from './query-parts.ts';

export interface Asked {
  /** The model's query, which says what is measured and of which rows. */
  sql: string;
  tables: SqlTable[];
  request: string;
  language: Language;
  run(sql: string): Promise<Answer>;
}

const amountsOf = ({ columns }: SqlTable) => columns.filter(({ isNumeric, source }) => isNumeric && isAmount(source));
const wordsOf = (items: string[]) => items.flatMap((item) => item.replace(/ AS \S+$/, '').split(/[ (),.]+/));

/** Undefined where the query works with two amounts of a row, as for what is spent of each budget. */
function measureOf({ items }: Query, table: SqlTable): string | undefined {
  const [words, amounts] = [wordsOf(items), amountsOf(table)];
  const used = amounts.filter(({ name }) => words.includes(name));
  if (used.length === 0 && words.includes('COUNT')) return 'COUNT(*)';
  const [amount, second] = used.length > 0 ? used : amounts;
  return amount && !second ? `${words.includes('AVG') ? 'AVG' : 'SUM'}(${amount.name})` : undefined;
}

const isSpokenOf = (test: string, request: string) =>
  test.split(/[ ().]+/).some((word) => !/^[A-Z]+$/.test(word) && overlap(word.replace(/['%_]/g, ' '), request) >= 0.5);

async function bothFigures({ run }: Asked, queries: Query[]) {
  const answers = await Promise.all(queries.map((query) => run(written(query))));
  const [first, second] = answers.map(({ rows }) => rows[0]?.[0]);
  if (typeof first !== 'number' || typeof second !== 'number') return undefined;
  return { first, second, answers };
}

const rounded = (figure: number) => Number(figure.toFixed(2));

function answerOf(answers: Answer[], language: Language, figures: [label: string, figure: string | number][]): Answer {
  const doubted = answers.find(({ otherwise }) => otherwise)?.otherwise?.reason;
  const doubt = doubted ? [{ zh: `算进了${doubted}`, en: `counting ${doubted}` }[language]] : [];
  return {
    header: figures.map(([label]) => label),
    rows: [figures.map(([, figure]) => figure)],
    isCut: false,
    counted: [...answers.map(({ counted }) => counted), ...doubt].join(language === 'zh' ? '。' : '. '),
  };
}

/** The rows of the last condition are the part. Any before it, such as a month, hold for the whole too. */
export async function shareOf(asked: Asked): Promise<Answer | undefined> {
  const { tables, request, language } = asked;
  const query = parsed(asked.sql);
  const table = mainOf(query, tables);
  const measure = table && !query.source.includes(' JOIN ') && measureOf(query, table);
  if (!measure || measure.startsWith('AVG')) return undefined;
  const spoken = query.tests.filter((test) => isSpokenOf(test, request));
  const tests = [spoken, query.tests, testsNamedIn(table, request)].find(({ length }) => length > 0) ?? [];
  const part = { items: [measure], source: query.source, tests, rest: '' };
  const both = tests.length > 0 && (await bothFigures(asked, [part, { ...part, tests: tests.slice(0, -1) }]));
  if (!both || both.second === 0) return undefined;
  return answerOf(both.answers, language, [
    [{ zh: '占比', en: 'Share' }[language], `${rounded((100 * both.first) / both.second)}%`],
    [{ zh: '这部分', en: 'These' }[language], both.first],
    [{ zh: '总共', en: 'Out of' }[language], both.second],
  ]);
}

/** The two sheets that are alike, or the two values of one column, that the request names. */
function sidesOf({ sql, tables, request }: Asked): { name: string; table: SqlTable; tests: string[] }[] {
  const query = parsed(sql);
  const holds = (test: string) => isMentioned(/'(.*)'/.exec(test)?.[1], request);
  const alike = tablesAlike(tables);
  if (alike.length === 2)
    return alike.map((table) => ({ name: table.label, table, tests: testsNamedIn(table, request) }));
  const table = mainOf(query, tables);
  for (const { name, source } of table && !query.source.includes(' JOIN ') ? table.columns : []) {
    const values = source.kind === 'text' ? [...new Set(cellsOf(tables, name))] : [];
    const named = values.filter((value) => isMentioned(value, request));
    const others = query.tests.filter((test) => !test.includes(`${name} `) && holds(test));
    if (table && named.length === 2)
      return named.map((value) => ({ name: value, table, tests: [...others, `${name} = ${quoted(value)}`] }));
  }
  return [];
}

export async function gapOf(asked: Asked): Promise<Answer | undefined> {
  const [one, other] = sidesOf(asked);
  const measure = one && measureOf(parsed(asked.sql), one.table);
  if (!one || !other || !measure) return undefined;
  const queries = [one, other].map(({ table, tests }) => ({
    items: [measure],
    source: ` FROM ${table.name}`,
    tests,
    rest: '',
  }));
  const both = await bothFigures(asked, queries);
  if (!both) return undefined;
  return answerOf(both.answers, asked.language, [
    [{ zh: '相差', en: 'Difference' }[asked.language], rounded(Math.abs(both.first - both.second))],
    [one.name, both.first],
    [other.name, both.second],
  ]);
}
