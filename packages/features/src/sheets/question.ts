/** Answers a question about tables. The model writes only the query; code runs it, and writes the answer. */
import { type Host, KohanaError, type Language, overlap, type Step, type StepEnd } from '@kohana/core';
import { type Answer, describeSchema, queryTables, type SqlTable } from '@kohana/documents/sql';
import { type Cell, isMentioned, isTableName, valuesMeant } from '@kohana/documents/tables';
import { asksFor, useOf, valueMeant } from './asks.ts';
import { queryGrammar } from './grammar.ts';
import prompt from './prompts/query.json' with { type: 'json' };
import { sourcesOf } from './sources.ts';
import { wishOf } from './wish.ts';

const ROWS_SHOWN = 100;
const SURE_OF_CHANGE = 0.9;
const UNLIKE_QUESTIONS = ['add column', 'remove duplicates', 'delete rows', 'chart'];

const HOLDS_FIGURE = /[\d十百千万]|(?:ten|teen|ty|hundred|thousand)\b/;
/** Where the request has no figure, such a condition is the model's own. */
const FURTHER_BOUND = / AND [\p{L}_.]+ [<>=]=? \d{2,}(?![\d.])/gu;

const isDate = ({ source }: SqlTable['columns'][number]) => source.kind === 'date';

/** With dates in view a model filters by them, asked or not. */
async function questionFor(step: Step, tables: SqlTable[]) {
  const {
    request,
    facts: { last },
  } = step;
  const earlier = last && tables.some(({ file }) => last.files.includes(file)) ? last.turn.text.slice(0, 120) : '';
  const hasDates =
    tables.some(({ columns }) => columns.some(isDate)) && (earlier !== '' || (await asksFor(step, 'dates')));
  const shown = tables.map((table) => {
    const columns = table.columns.filter((one) => hasDates || !isDate(one));
    return columns.length > 0 ? { ...table, columns } : table;
  });
  const said = `${request} ${earlier}`;
  const today = hasDates ? `Today: ${new Date().toLocaleDateString('sv')}\n` : '';
  const questionAbout = (some: SqlTable[]) =>
    `${today}${describeSchema(some, said)}\n\n${earlier && `Before: ${earlier}\n`}Request: ${request}`;
  return { shown, questionAbout, said };
}

/** The tables without a column that the query filters by, where neither the request's words nor the model's second look ask for that. */
async function withoutUnasked(step: Step, tables: SqlTable[], sql: string, said: string): Promise<SqlTable[]> {
  const [selected = ''] = sql.split(' FROM ');
  for (const table of tables)
    for (const column of table.columns.filter(
      (one) => !one.isNumeric && !isDate(one) && !selected.includes(one.name),
    )) {
      const values = valuesMeant(table.source, column.valueIn, said);
      const isSupported = values.some((value) => isMentioned(value, said) || overlap(value, said) > 0);
      if (isSupported || !values.some((value) => sql.includes(`'${value}'`)) || (await valueMeant(step, values)))
        continue;
      return tables.map((one) => ({ ...one, columns: one.columns.filter((other) => other !== column) }));
    }
  return tables;
}

/**
 * A query that fails is sent back once with the reason, which the answer then gives too. One that lists figures where
 * their total was wanted is begun again as a sum.
 */
export async function query(step: Step, tables: SqlTable[], mostRows: number): Promise<Answer & { caveat?: string }> {
  const { language, signal } = step.turn;
  const { shown: all, questionAbout, said } = await questionFor(step, tables);
  const use = await useOf(step, all);
  let shown = all;
  const write = async (how: { mayCopy: boolean; isSum?: boolean }, fault = '') => {
    const constraint = { grammar: queryGrammar(shown, said, { ...how, use }) };
    const asked = questionAbout(shown) + fault;
    const { text } = await step.complete(prompt, asked, { replyStart: 'SELECT', constraint, maxOutput: 200 });
    return HOLDS_FIGURE.test(said) ? text : text.replace(FURTHER_BOUND, '');
  };
  const run = (sql: string) => queryTables(tables, sql, { language, signal, mostRows });
  let sql = await write({ mayCopy: true });
  shown = await withoutUnasked(step, all, sql, said);
  if (shown !== all) sql = await write({ mayCopy: true });
  try {
    const answer = await run(sql);
    const isList = answer.rows.length > 1 && !/ (?:ORDER|LIMIT) /.test(sql);
    const figures = answer.rows[0]?.filter((cell) => typeof cell === 'number').length ?? 0;
    if (step.label === 'calculate' && isList && figures > 0 && (await asksFor(step, 'total')))
      return await run(await write({ mayCopy: true, isSum: true }));
    // A list of bare figures says nothing of whose they are.
    const main = tables.find(({ name }) => sql.includes(` FROM ${name} `) || sql.includes(` FROM ${name};`));
    const key = main?.columns.find(({ isNumeric }) => !isNumeric);
    if (!isList || figures < answer.header.length || !key || /DISTINCT|GROUP|UNION/.test(sql)) return answer;
    return await run(sql.replace('SELECT', () => `SELECT ${main?.name}.${key.name},`));
  } catch (error) {
    if (!(error instanceof KohanaError) || error.code !== 'BAD_QUERY') throw error;
    const again = `\nWrong: ${sql}\n${error.message}\nLeave out any condition that the request does not give.`;
    return { ...(await run(await write({ mayCopy: false }, again))), caveat: error.localized[language] };
  }
}

/** What is in a cell stays text in the reply. */
function plain(cell: Cell): string {
  return String(cell ?? '')
    .replace(/[\\`*_[\]<>|$~]/g, '\\$&')
    .replace(/\s+/g, ' ');
}

export function markdownTable(header: string[], rows: Cell[][], write = plain): string {
  return [header.map(write), header.map(() => '---'), ...rows.map((row) => row.map(write))]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function resultOf(header: string[], rows: Cell[][], language: Language): string {
  const [first, second] = rows;
  if (!first || rows.every((row) => row.every((cell) => cell === null)))
    return { zh: '没有符合的。', en: 'Nothing matches.' }[language];
  if (second || header.length > 3) return markdownTable(header, rows);
  return first
    .map((cell, at) => `${plain(header[at] ?? '')}${language === 'zh' ? '：' : ': '}**${plain(cell) || '-'}**`)
    .join('\n\n');
}

export function countedLine({ counted }: Answer, language: Language): string {
  return { zh: `算法：${plain(counted)}。`, en: `Counted: ${plain(counted)}.` }[language];
}

export async function answer(step: Step, host: Host): Promise<StepEnd> {
  const { turn, facts, label, request } = step;
  const hasOwnFigures =
    label === 'calculate' &&
    facts.likely.length + turn.attachments.length === 0 &&
    (request.match(/\d+/g) ?? []).length > 1;
  // "Who has…" reads much like "which file has…".
  const isAboutFiles = label === 'find' && step.probabilityOf('find') > 0.9 && (facts.likely[0]?.named ?? 0) < 0.5;
  if (hasOwnFigures || isAboutFiles || (label === 'compare' && !(await asksFor(step, 'particular')))) return 'pass';
  const tables = await sourcesOf(step, host, {
    question: 'Which files hold the answer?',
    ...((label === 'compare' || step.probabilityOf('compare') >= 0.25) && {
      least: 2,
      most: 2,
      among: ({ path }) => isTableName(path),
    }),
  });
  if (tables.length === 0) return 'pass';
  // "Work it out in a new column" reads like a sum, and "some are in twice" like a search.
  const chanceOf = step.isConfirmed || turn.attachments.length > 0 ? () => 0 : await wishOf(step);
  if (UNLIKE_QUESTIONS.some((name) => chanceOf(name) >= SURE_OF_CHANGE)) step.askWhich([{ label: 'edit' }, { label }]);
  const { language } = turn;
  const result = await query(step, tables, ROWS_SHOWN).catch((error) => {
    if (!(error instanceof KohanaError) || !/QUERY|UNCLEAR/.test(error.code)) throw error;
    return error;
  });
  if (result instanceof KohanaError) {
    turn.reply(plain(result.localized[language]));
    return 'done';
  }
  const { header, rows, isCut, otherwise, caveat } = result;
  const cut = { zh: `只列出了前 ${ROWS_SHOWN} 行。`, en: `Only the first ${ROWS_SHOWN} rows are shown.` };
  const other = otherwise && [
    { zh: `上面算进了${otherwise.reason}。如果不算：`, en: `That counts ${otherwise.reason}. Without:` }[language],
    resultOf(header, otherwise.rows, language),
  ];
  turn.reply(
    [
      ...(caveat ? [plain(caveat)] : []),
      resultOf(header, rows, language),
      ...(isCut ? [cut[language]] : []),
      ...(other ?? []),
      countedLine(result, language),
    ].join('\n\n'),
  );
  return 'done';
}
