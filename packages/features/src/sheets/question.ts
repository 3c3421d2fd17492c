/** Answers a question about tables. The model writes only the query; code runs it, and writes the answer. */
import { asksForDaysBetween, clausesIn, type Host, KohanaError, type Step, type StepEnd } from '@kohana/core';
import type { SqlTable } from '@kohana/documents/sql';
import { isTableName } from '@kohana/documents/tables';
import { asksFor } from './asks.ts';
import { namesOf } from './operations.ts';
import { query, ROWS_SHOWN } from './query.ts';
import { countedLine, countLine, distinctLine, plain, resultOf, totalLines, unmatchedLines } from './result.ts';
import { sourcesOf, withLinked } from './sources.ts';
import { wishOf } from './wish.ts';

const SHARE_OF_SECOND_FILE = 0.4;
const MOST_ROWS_COMPARED = 12;
const SURE_OF_CHANGE = 0.9;
const MAY_BE_TOTAL_ROW = 0.6;
const MAY_BE_CHANGE = 0.15;
const MAY_BE_QUESTION = 0.25;
const MAY_BE_OTHER = 0.15;
const UNLIKE_QUESTIONS = ['add column', 'remove duplicates', 'delete rows', 'chart'];

/** Two short tables of the same columns and entries. Their differences answer any comparison, and need no query. */
function areVersions([one, other, third]: SqlTable[]): boolean {
  const outlineOf = ({ source }: SqlTable) => JSON.stringify([namesOf(source), source.rows.map(([key]) => key)]);
  if (!one || !other || third || one.source.rows.length > MOST_ROWS_COMPARED) return false;
  return outlineOf(one) === outlineOf(other);
}

/** One short table with dates, which can be read as a text. */
function isShortCalendar([table, second]: SqlTable[]): boolean {
  const { rows = [], columns = [] } = table?.source ?? {};
  return !second && rows.length <= MOST_ROWS_COMPARED && columns.some(({ kind }) => kind === 'date');
}

export async function answer(step: Step, host: Host): Promise<StepEnd> {
  const { turn, facts, label, request } = step;
  // "Someone is in twice, aren't they?" is worded like a wish for an opinion.
  if (label === 'review' && step.probabilityOf('ask') + step.probabilityOf('find') < MAY_BE_QUESTION) return 'pass';
  const hasOwnFigures =
    label === 'calculate' &&
    facts.likely.length + turn.attachments.length === 0 &&
    (request.match(/\d+/g) ?? []).length > 1;
  // "Who has…" reads much like "which file has…".
  const isAboutFiles = label === 'find' && step.probabilityOf('find') > 0.9 && (facts.likely[0]?.named ?? 0) < 0.5;
  // Two rows or columns of one table are compared too.
  const [best, next] = facts.files;
  const mayCompare = label === 'compare' || step.probabilityOf('compare') >= 0.25;
  const isOfTwo =
    mayCompare && (turn.attachments.length > 1 || (next?.score ?? 0) >= (best?.score ?? 0) * SHARE_OF_SECOND_FILE);
  if (hasOwnFigures || isAboutFiles || (label === 'compare' && isOfTwo && !(await asksFor(step, 'particular'))))
    return 'pass';
  const picked = await sourcesOf(step, host, {
    question: 'Which files hold the answer?',
    isForFigure: true,
    ...(mayCompare && { among: ({ path }) => isTableName(path) }),
    ...(isOfTwo && { least: 2, most: 2 }),
  });
  if (picked.length === 0 || (label === 'compare' && areVersions(picked))) return 'pass';
  if (turn.attachments.length === 0 && isShortCalendar(picked) && (await asksForDaysBetween(request, MAY_BE_OTHER)))
    return 'pass';
  // "Work it out in a new column" reads like a sum, and "some are in twice" like a search.
  const chanceOf = step.isConfirmed || turn.attachments.length > 0 ? () => 0 : await wishOf(step);
  // By itself, "and in Porto?" reads like a new value.
  const changes = facts.last ? UNLIKE_QUESTIONS : [...UNLIKE_QUESTIONS, 'set value'];
  const least =
    step.probabilityOf('edit') + step.probabilityOf('table') >= MAY_BE_CHANGE ? MAY_BE_TOTAL_ROW : SURE_OF_CHANGE;
  if (changes.some((name) => chanceOf(name) >= least) || chanceOf('add total row') >= MAY_BE_TOTAL_ROW)
    step.askWhich([{ label: 'edit' }, { label }]);
  const tables = await withLinked(step, picked);
  const { language } = turn;
  const readsLikeDedupe = step.isConfirmed || chanceOf('remove duplicates') >= MAY_BE_CHANGE;
  const result = await query(step, tables, ROWS_SHOWN, readsLikeDedupe).catch((error) => {
    if (!(error instanceof KohanaError) || !/QUERY|UNCLEAR/.test(error.code)) throw error;
    return error;
  });
  if (result instanceof KohanaError) {
    turn.reply(plain(result.localized[language]));
    return 'done';
  }
  const { header, rows, isCut, otherwise, caveat, named = [], repeatsBy, isRanking } = result;
  const isList = rows.length > 1 && !isCut;
  const isAddedUp = isList && clausesIn(request).length > 1 && totalLines(result, language).length > 0;
  const totals = isAddedUp && (await asksFor(step, 'addedUp')) ? totalLines(result, language, repeatsBy) : [];
  const cut = { zh: `只列出了前 ${ROWS_SHOWN} 行。`, en: `Only the first ${ROWS_SHOWN} rows are shown.` };
  const other = otherwise && [
    { zh: `上面算进了${otherwise.reason}。如果不算：`, en: `That counts ${otherwise.reason}. Without:` }[language],
    resultOf(header, otherwise.rows, language),
  ];
  turn.reply(
    [
      ...(caveat ? [plain(caveat)] : []),
      resultOf(header, rows, language),
      ...(named.length > 0 ? [named.map(plain).join(language === 'zh' ? '、' : ', ')] : []),
      ...(isCut ? [cut[language]] : []),
      ...(rows.length > 2 && isList && !isRanking && repeatsBy === undefined ? [countLine(result, language)] : []),
      ...totals,
      ...(repeatsBy !== undefined && isList && tables[0] ? [distinctLine(result, tables[0], repeatsBy, language)] : []),
      ...(label === 'compare' ? unmatchedLines(tables, language) : []),
      ...(other ?? []),
      countedLine(result, language),
    ].join('\n\n'),
  );
  return 'done';
}
