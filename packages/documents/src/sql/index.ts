// Answers a question about tables with SQL, over every row: checks the query, runs it read-only within a time limit,
// and says what was counted and which rows.
import { fork } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { KohanaError, type Language, type Localized } from '@kohana/core';
import { rowList } from '../tables/addresses.ts';
import { type Cell, isWord } from '../tables/columns.ts';
import { labelKey } from '../tables/totals.ts';
import { withBlanksAsZero, withBlanksUnlike } from './blanks.ts';
import { explain, inWords, selectedBy } from './explain.ts';
import type { SqlColumn, SqlTable } from './schema.ts';
import { badQuery, checkValues, clauseOf, parseStatement, sqlOf, type Token, wordOf } from './statement.ts';
import type { Job, Outcome } from './worker.ts';

export { describeSchema, type SqlTable, schemaOf } from './schema.ts';

const DOUBTS = {
  hidden: { zh: '被隐藏的', en: 'hidden' },
  total: { zh: '可能是合计', en: 'possibly a total' },
  header: { zh: '可能是表头', en: 'possibly a header' },
};

export interface Answer {
  header: string[];
  rows: Cell[][];
  /** The result has more rows than were asked for. */
  isCut: boolean;
  /** What was worked out, and over which rows. */
  counted: string;
  /** Where rows in doubt change the result: which they are, and the result without them. */
  otherwise?: { reason: string; rows: Cell[][] };
}

interface QueryOptions {
  language: Language;
  signal?: AbortSignal;
  mostRows?: number;
  seconds?: number;
}

function runInChild(job: Job, { signal, seconds = 10 }: QueryOptions): Promise<Outcome> {
  const paths = ['../sql-worker.js', '../../../../dist/engine/sql-worker.js'].map((path) =>
    fileURLToPath(new URL(path, import.meta.url)),
  );
  const child = fork(paths.find((path) => existsSync(path)) ?? 'sql-worker.js', {
    execArgv: [],
    env: { ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    timeout: seconds * 1000,
    killSignal: 'SIGKILL',
    signal,
  });
  return new Promise((resolve, reject) => {
    child.once('message', (reply: Outcome | { error: string }) =>
      'error' in reply
        ? reject(badQuery(`这个查询没法执行（${reply.error}）。`, `The query failed: ${reply.error}.`))
        : resolve(reply),
    );
    child.on('error', reject).on('close', (code) => {
      const slow = {
        zh: `查询超过了 ${seconds} 秒，已停止。`,
        en: `The query was stopped at the limit of ${seconds} seconds.`,
      };
      reject(
        child.killed
          ? new KohanaError('QUERY_TOO_SLOW', slow)
          : new Error(`The query's process ended with code ${code}.`),
      );
    });
    child.send(job);
  });
}

function jobFor(tokens: Token[], tables: SqlTable[], mostRows: number): Job {
  // EAST, Ｅａｓｔ and "East." go by the first spelling, in every table and in the query.
  const [byKey, byText] = [new Map<string, string>(), new Map<string, string>()];
  const respell = (text: string) => {
    if (text.length > 60 || byText.has(text)) return byText.get(text) ?? text;
    const first = byKey.get(labelKey(text)) ?? text;
    byKey.set(labelKey(text), first);
    return byText.set(text, first).get(text) ?? text;
  };
  const wantsAll = tokens.some(
    (token, at) => token.text === '*' && /^(SELECT|DISTINCT|,|\.)$/.test(wordOf(tokens[at - 1])),
  );
  const isUsed = ({ name }: SqlColumn, at: number) =>
    wantsAll || at === 0 || tokens.some(({ column }) => column?.name === name);
  const loaded = tables.map(({ name, columns: all, source: { places, doubts } }) => {
    const columns = all.filter(isUsed);
    const rows = places.map((place, row) => [
      place + 1,
      ...columns.map(({ valueIn }) => valueIn(row)).map((cell) => (typeof cell === 'string' ? respell(cell) : cell)),
    ]);
    const types = columns.map((column) => `"${column.name}" ${column.isNumeric ? 'NUMERIC' : 'TEXT COLLATE NOCASE'}`);
    return {
      name,
      columns: types,
      rows,
      doubted: doubts.flatMap((doubt) => doubt.rows.map((row) => (places[row] ?? 0) + 1)),
    };
  });
  const known = (text: string) => byKey.get(labelKey(text)) ?? text;
  const [from, where] = [clauseOf(tokens, 'FROM'), clauseOf(tokens, 'WHERE')];
  const rowsSql =
    from[0]?.table && from.length <= 3 && where.length
      ? `SELECT rowid FROM ${sqlOf(from, known)} WHERE ${sqlOf(where, known)}`
      : undefined;
  return { tables: loaded, sql: sqlOf(tokens, known), rowsSql, mostRows };
}

function coverage({ label, source, columns }: SqlTable, tokens: Token[], matched: number[] | undefined): Localized[] {
  const { places, totalPlaces, rows } = source;
  const span = `${(places[0] ?? 0) + 1}-${(places.at(-1) ?? 0) + 1}`;
  const [totals, met] = [rowList(totalPlaces), rowList(matched?.map((row) => row - 1) ?? [])];
  const remarks = source.columns.flatMap((column, at) => {
    const [main, ...others] = columns.filter((one) => one.source === column);
    const isUsed = (one: SqlColumn | undefined) => tokens.some((token) => token.column === one);
    const words =
      column.kind === 'number' && isUsed(main) && !others.some(isUsed) ? rows.map((row) => row[at]).filter(isWord) : [];
    const said = {
      zh: `「${column.name}」有 ${words.length} 格不是数字（如「${words[0]}」），没有算`,
      en: `${words.length} in ${column.name} not counted, being text such as "${words[0]}"`,
    };
    return words.length > 0 ? [said] : [];
  });
  return [
    {
      zh: `数据是 ${label} 第 ${span} 行，共 ${places.length} 行${totals && `，不含合计行（第 ${totals} 行）`}`,
      en: `from the ${places.length} data rows of ${label} (${span})${totals && `, not counting its totals (row ${totals})`}`,
    },
    ...(matched
      ? [
          {
            zh: `符合的有 ${matched.length} 行${met && `（第 ${met} 行）`}`,
            en: `${matched.length} of them match${met && ` (${met})`}`,
          },
        ]
      : []),
    ...remarks,
  ];
}

/** Throws BAD_QUERY, with what to mend, where the query cannot be run or would give a wrong figure. */
export async function queryTables(schema: SqlTable[], sql: string, options: QueryOptions): Promise<Answer> {
  const { language, mostRows = 200 } = options;
  const tokens = parseStatement(sql, schema);
  checkValues(tokens);
  const tables = [...new Set(tokens.flatMap(({ table }) => table ?? []))];
  const zeroed = withBlanksAsZero(tokens, tables);
  const outcome = await runInChild(jobFor(withBlanksUnlike(zeroed.tokens), tables, mostRows), options);
  const items = selectedBy(tokens);
  const allColumns = tables.flatMap(({ columns }) => columns);
  const columns = outcome.header.map((name, at) => {
    const item = items.length === outcome.header.length && items[at]?.[0]?.text !== '*' ? (items[at] ?? []) : [];
    const direct = allColumns.find((column) => column.name === name);
    const used = item.length
      ? item.filter((_, index) => wordOf(item[index - 1]) !== 'AS').flatMap(({ column }) => column ?? [])
      : direct
        ? [direct]
        : [];
    const keepsUnit =
      used.length === 1 && used[0]?.isNumeric && !item.some((token) => /^(COUNT|[*/])$/.test(wordOf(token)));
    const unit = keepsUnit ? used[0]?.source.unit : undefined;
    const label = item.length ? inWords(item, language) : (direct?.label ?? name);
    // A price for 100 g is worked out alike, so the query's own name for the figure decides.
    const written = item.map(({ text }) => text).join(' ');
    const isInHundredths = written.includes(' / ') && /\b100\b.* AS .*(?:率|比|percent|pct)/i.test(written);
    return {
      label: unit && unit !== '%' && !label.includes(unit) ? `${label} (${unit})` : label,
      /** What makes a percentage of it, where it is one. */
      percent: isInHundredths ? 1 : unit === '%' ? 100 : undefined,
    };
  });
  const tidy = (value: number) =>
    Number.isInteger(value) ? value : Number(value.toFixed(Math.abs(value) < 1 ? 6 : 4));
  const shown = (rows: Cell[][]) =>
    rows
      .slice(0, mostRows)
      .map((row) =>
        row.map((cell, at) =>
          typeof cell !== 'number' ? cell : columns[at]?.percent ? `${tidy(cell * columns[at].percent)}%` : tidy(cell),
        ),
      );
  const [rows, without] = [shown(outcome.rows), outcome.rowsWithout && shown(outcome.rowsWithout)];
  const main = clauseOf(tokens, 'FROM')[0]?.table;
  const covered = tables.flatMap((table) => coverage(table, tokens, table === main ? outcome.counted : undefined));
  for (const { label } of zeroed.columns)
    covered.push({ zh: `「${label}」空着的按 0 算`, en: `an empty ${label} counts as 0` });
  const reasons = tables.flatMap(({ source: { doubts, places } }) =>
    doubts.map(({ reason, rows: doubted }) => {
      const list = rowList(doubted.map((row) => places[row] ?? 0));
      return language === 'zh' ? `第 ${list} 行（${DOUBTS[reason].zh}）` : `row ${list} (${DOUBTS[reason].en})`;
    }),
  );
  return {
    header: columns.map(({ label }) => label),
    rows,
    isCut: outcome.rows.length > mostRows,
    counted: [explain(tokens, language), ...covered.map((part) => part[language])].join(
      language === 'zh' ? '；' : '; ',
    ),
    otherwise:
      without && JSON.stringify(without) !== JSON.stringify(rows)
        ? { reason: reasons.join(', '), rows: without }
        : undefined,
  };
}
