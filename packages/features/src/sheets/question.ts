/** Answers a question about tables. The model writes only the query; code runs it, and writes the answer. */
import { clausesIn, figuresIn, type Host, KohanaError, overlap, type Step, type StepEnd } from '@kohana/core';
import { type Answer, describeSchema, queryTables, type SqlTable } from '@kohana/documents/sql';
import { type Cell, isMentioned, isTableName, valuesMeant } from '@kohana/documents/tables';
import { asksFor, asksForRepeats, useOf, valueMeant } from './asks.ts';
import { caveatOf, testsNamedIn } from './conditions.ts';
import { queryGrammar } from './grammar.ts';
import { joinsNothing, lackingQuery, needsBoth } from './links.ts';
import prompt from './prompts/query.json' with { type: 'json' };
import { debtorsOf, listingOf, repaired, totalOf, usesColumnTwice } from './query-repair.ts';
import { repeatsQuery } from './repeats.ts';
import { countedLine, countLine, plain, resultOf, totalLines, unmatchedLines } from './result.ts';
import { lookedOver } from './second-look.ts';
import { sourcesOf, withLinked } from './sources.ts';
import { wishOf } from './wish.ts';

const ROWS_SHOWN = 100;
/** Each column that is asked about is a request to the model, and a survey has dozens. */
const MOST_ASKED_ABOUT = 4;
const SHARE_OF_SECOND_FILE = 0.4;
const MOST_NAMED = 12;
const SURE_OF_CHANGE = 0.9;
const MAY_BE_TOTAL_ROW = 0.6;
const MAY_BE_CHANGE = 0.15;
const MAY_BE_SUM = 0.2;
const UNLIKE_QUESTIONS = ['add column', 'remove duplicates', 'delete rows', 'chart'];

const isDate = ({ source }: SqlTable['columns'][number]) => source.kind === 'date';

/** Shown three names or more, a model filters by them all. It sees those that the request speaks of, or means in other words. */
async function withValuesMeant(step: Step, { columns, source }: SqlTable, said: string): Promise<SqlTable['columns']> {
  const narrowed = [];
  let asked = 0;
  for (const column of columns) {
    const values = column.isNumeric || isDate(column) ? [] : valuesMeant(source, column.valueIn, said);
    const spoken = values.filter((value) => isMentioned(value, said) || overlap(value, said) > 0);
    const isShownWhole =
      values.length < 3 ||
      (spoken.length === 0 && (asked++ >= MOST_ASKED_ABOUT || (await valueMeant(step, values, said.trim()))));
    narrowed.push(isShownWhole ? column : { ...column, listed: spoken });
  }
  return narrowed;
}

/** "And the short stories?" asks the last question of another value. With the old one in view, the model keeps it. */
function withValuesSwapped(earlier: string, request: string, tables: SqlTable[]): string {
  let swapped = earlier;
  for (const { source, columns } of tables)
    for (const { valueIn } of columns.filter(({ isNumeric }) => !isNumeric)) {
      const spokenIn = (text: string) => valuesMeant(source, valueIn, text).filter((value) => isMentioned(value, text));
      const [[old], [fresh]] = [spokenIn(swapped), spokenIn(request)];
      const at = old && fresh ? swapped.toLowerCase().indexOf(old.toLowerCase()) : -1;
      if (old && at >= 0) swapped = swapped.slice(0, at) + fresh + swapped.slice(at + old.length);
    }
  return swapped;
}

/** With dates in view a model filters by them, asked or not. */
async function questionFor(step: Step, tables: SqlTable[]) {
  const {
    request,
    facts: { last },
  } = step;
  const earlier =
    last && tables.some(({ file }) => last.files.includes(file))
      ? withValuesSwapped(last.request.slice(0, 120), request, tables)
      : '';
  const dates = tables.flatMap(({ columns }) => columns.filter(isDate));
  const hasYear = /(?<!\d)(?:19|20)\d\d(?!\d)/.test(request);
  const isSpokenOf = dates.some(({ label }) => overlap(label, request) === 1 || hasYear);
  const hasDates = dates.length > 0 && (earlier !== '' || isSpokenOf || (await asksFor(step, 'dates')));
  const shown = tables.map((table) => {
    const columns = table.columns.filter((one) => hasDates || !isDate(one));
    return { ...table, columns: columns.length > 0 ? columns : table.columns };
  });
  const said = `${request} ${earlier}`;
  for (const table of shown) table.columns = await withValuesMeant(step, table, said);
  const today = hasDates ? `Today: ${new Date().toLocaleDateString('sv')}\n` : '';
  const question = `${today}${describeSchema(shown, said)}\n\n${earlier && `Before: ${earlier}\n`}Request: ${request}`;
  return { shown, question, said, earlier };
}

/** A column of the only table that the request names, and whose values recur. */
function groupingIn(request: string, [table, second]: SqlTable[]): string | undefined {
  const recurs = ({ valueIn }: SqlTable['columns'][number]) =>
    new Set(table?.source.rows.map((_, row) => valueIn(row))).size < (table?.source.rows.length ?? 0);
  if (second) return undefined;
  return table?.columns.find((column) => !column.isNumeric && isMentioned(column.label, request) && recurs(column))
    ?.name;
}

/**
 * A query that fails is sent back once with the reason, which the answer then gives too. One that lists figures where
 * their total was wanted is begun again as a sum.
 */
export async function query(
  step: Step,
  tables: SqlTable[],
  mostRows: number,
): Promise<Answer & { caveat?: string; named?: Cell[]; repeatsBy?: number; isRanking?: boolean }> {
  const { language, signal } = step.turn;
  const { shown, question, said, earlier } = await questionFor(step, tables);
  const run = (sql: string) => queryTables(tables, sql, { language, signal, mostRows });
  const meant = await useOf({ ...step, request: `${earlier} ${step.request}`.trim() }, shown);
  // A figure that is not part of a table's name is a condition, which only the model can write.
  const titles = figuresIn(tables.map(({ file, source }) => `${file} ${source.sheet}`).join(' '));
  const isPlain = (said.match(/\d+/g) ?? []).every((figure) => titles.includes(Number(figure)));
  const lackingOf = () => isPlain && lackingQuery(shown, said);
  const [only, other] = tables;
  const repeatsOf = async () => {
    const repeats = only && !other && isPlain && repeatsQuery(only, said);
    return repeats ? { ...(await run(repeats.sql)), repeatsBy: repeats.by } : undefined;
  };
  const repeats = !other && isPlain && (await asksForRepeats(step)) && (await repeatsOf());
  if (repeats) return repeats;
  const lacking = meant === 'lacking' && lackingOf();
  if (lacking) return run(lacking);
  let use = meant === 'lacking' ? 'one' : meant === 'one' && needsBoth(step, shown) ? 'join' : meant;
  const write = async (how: { mayCopy: boolean; sum?: { by?: string } }, fault = '') => {
    const constraint = { grammar: queryGrammar(shown, said, { ...how, use }) };
    const asked = question + fault;
    const { text } = await step.complete(prompt, asked, { replyStart: 'SELECT', constraint, maxOutput: 200 });
    return repaired(text, shown, said, mostRows > ROWS_SHOWN);
  };
  const summed = async (sql: string, mayCopy: boolean) => {
    const answer = await run(sql);
    // A few rows that were counted are named too.
    const listing = Number(answer.rows[0]?.[0]) <= MOST_NAMED && listingOf(sql, tables);
    if (listing) return { ...answer, named: (await run(listing)).rows.flat() };
    const debtors = clausesIn(step.request).length > 1 && debtorsOf(sql, tables);
    const named = debtors ? (await run(debtors)).rows.flat() : [];
    if (named.length > 0 && named.length <= MOST_NAMED) return { ...answer, named };
    const isList = answer.rows.length > 1 && !/ (?:GROUP|ORDER|LIMIT) /.test(sql);
    const mayBeSum = step.probabilityOf('calculate') >= MAY_BE_SUM || step.label === 'calculate' || earlier !== '';
    if (!mayBeSum || !isList || !answer.rows[0]?.some((cell) => typeof cell === 'number')) return answer;
    const by = use === 'one' && !sql.includes(' WHERE ') ? groupingIn(step.request, shown) : undefined;
    if (!by && !(await asksFor({ ...step, request: `${earlier} ${step.request}`.trim() }, 'total'))) return answer;
    return run(totalOf(sql, tables, by) ?? (await write({ mayCopy, sum: { by } })).sql);
  };
  let draft = await write({ mayCopy: true });
  if (joinsNothing(draft.sql, tables)) {
    use = 'one';
    draft = await write({ mayCopy: true });
  }
  // Asked for a total, the model may copy the example that finds repeats.
  if (
    / HAVING COUNT\(\S+\) > 1;$/.test(draft.sql) &&
    step.label === 'calculate' &&
    !(await asksFor(step, 'repeats')) &&
    (await asksFor(step, 'total'))
  )
    draft = await write({ mayCopy: false, sum: {} });
  const { sql: first, unknown } = draft;
  const sql = await lookedOver({ ...step, request: said.trim() }, first, tables);
  const rebuilt = meant !== 'lacking' && / NOT IN \(SELECT | LEFT JOIN .* IS NULL/.test(sql) && lackingOf();
  if (rebuilt) return run(rebuilt);
  // Grouped by every column that it shows, a query misses the entries that differ in one.
  const seeksRepeats =
    only && / GROUP BY \S+, .* HAVING COUNT\(\*\) > 1;$/.test(sql) && testsNamedIn(only, said).length === 0;
  const missed = seeksRepeats && (await repeatsOf());
  if (missed) return missed;
  const caveats = unknown.map((one) => caveatOf(one, language));
  try {
    return { ...(await summed(sql, true)), caveat: caveats.join(' '), isRanking: sql.includes(' LIMIT ') };
  } catch (error) {
    if (!(error instanceof KohanaError) || error.code !== 'BAD_QUERY') throw error;
    const again = `\nWrong: ${sql}\n${error.message}\nLeave out any condition that the request does not give.`;
    const second = (await write({ mayCopy: false }, again)).sql;
    if (usesColumnTwice(second, tables)) throw error;
    return { ...(await summed(second, false)), caveat: [...caveats, error.localized[language]].join(' ') };
  }
}

export async function answer(step: Step, host: Host): Promise<StepEnd> {
  const { turn, facts, label, request } = step;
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
    ...(mayCompare && { among: ({ path }) => isTableName(path) }),
    ...(isOfTwo && { least: 2, most: 2 }),
  });
  if (picked.length === 0) return 'pass';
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
  const result = await query(step, tables, ROWS_SHOWN).catch((error) => {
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
      ...(label === 'compare' ? unmatchedLines(tables, language) : []),
      ...(other ?? []),
      countedLine(result, language),
    ].join('\n\n'),
  );
  return 'done';
}
