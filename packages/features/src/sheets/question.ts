/** Answers a question about tables. The model writes only the query; code runs it, and writes the answer. */
import { type Host, KohanaError, type Language, type Step, type StepEnd } from '@kohana/core';
import { type Answer, describeSchema, queryTables, type SqlTable } from '@kohana/documents/sql';
import { type Cell, isTableName } from '@kohana/documents/tables';
import { asksFor } from './asks.ts';
import { queryGrammar, STATEMENT_GRAMMAR } from './grammar.ts';
import prompt from './prompts/query.json' with { type: 'json' };
import { sourcesOf } from './sources.ts';

const ROWS_SHOWN = 100;

const isDate = ({ source }: SqlTable['columns'][number]) => source.kind === 'date';

/**
 * A query that fails is sent back once, with the reason, and is then held to the names at hand. Held so from the start,
 * a small model that is denied its alias writes nonsense that runs.
 */
export async function query(step: Step, tables: SqlTable[], mostRows: number): Promise<Answer> {
  const { turn, request, facts } = step;
  const earlier =
    facts.last && tables.some(({ file }) => facts.last?.files.includes(file))
      ? `Before: ${facts.last.turn.text.slice(0, 120)}\n`
      : '';
  // A model that is shown dates filters by them, asked or not.
  const hasDates =
    tables.some(({ columns }) => columns.some(isDate)) && (earlier !== '' || (await asksFor(step, 'dates')));
  const shown = tables.map((table) => ({ ...table, columns: table.columns.filter((one) => hasDates || !isDate(one)) }));
  const today = hasDates ? `Today: ${new Date().toLocaleDateString('sv')}\n` : '';
  const question = `${today}${describeSchema(shown, request)}\n\n${earlier}Request: ${request}`;
  const canHold = (await turn.model()).info.constraints.includes('grammar');
  const attempt = async (asked: string, grammar: string) => {
    const { text } = await step.complete(prompt, asked, {
      replyStart: 'SELECT',
      constraint: canHold ? { grammar } : undefined,
      maxOutput: 250,
      stopWhen: (said) => /;|```/.test(said),
    });
    const sql = text.split(/;|```/)[0] ?? '';
    return { sql, answer: queryTables(tables, sql, { language: turn.language, signal: turn.signal, mostRows }) };
  };
  // Left free, it translates Chinese column names.
  const isForeign = tables.some(({ columns }) => columns.some(({ name }) => /\p{sc=Han}/u.test(name)));
  const { sql, answer } = await attempt(question, isForeign ? queryGrammar(tables) : STATEMENT_GRAMMAR);
  return answer.catch(async (error) => {
    if (!(error instanceof KohanaError) || error.code !== 'BAD_QUERY') throw error;
    return (
      await attempt(
        `${question}\nWrong: ${sql}\n${error.message}\nLeave out any condition that the request does not give.`,
        queryGrammar(tables),
      )
    ).answer;
  });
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
  const isAboutFiles = label === 'find' && step.probabilityOf('find') > 0.9;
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
  const { language } = turn;
  const result = await query(step, tables, ROWS_SHOWN).catch((error) => {
    if (!(error instanceof KohanaError) || !/QUERY|UNCLEAR/.test(error.code)) throw error;
    return error;
  });
  if (result instanceof KohanaError) {
    turn.reply(plain(result.localized[language]));
    return 'done';
  }
  const { header, rows, isCut, otherwise } = result;
  const cut = { zh: `只列出了前 ${ROWS_SHOWN} 行。`, en: `Only the first ${ROWS_SHOWN} rows are shown.` };
  const other = otherwise && [
    { zh: `上面算进了${otherwise.reason}。如果不算：`, en: `That counts ${otherwise.reason}. Without:` }[language],
    resultOf(header, otherwise.rows, language),
  ];
  turn.reply(
    [
      resultOf(header, rows, language),
      ...(isCut ? [cut[language]] : []),
      ...(other ?? []),
      countedLine(result, language),
    ].join('\n\n'),
  );
  return 'done';
}
