/**
 * Changes a table. The model names an operation and fills in its fields; where the facts rule those out, the next
 * likeliest operation is tried. `edit` then does it, with a preview.
 */
import {
  clausesIn,
  KohanaError,
  keyTerms,
  likeliest,
  nothingChangedFor,
  overlap,
  type Step,
  type StepEnd,
  saysToLeave,
  termsHeld,
} from '@kohana/core';
import type { TableChange } from '@kohana/documents/sheets';
import { type Cell, isMentioned, isTableName, type Table, valuesMeant } from '@kohana/documents/tables';
import { appendIfMeant } from './append.ts';
import { wantsAnotherFile } from './asks.ts';
import {
  categoryCorrected,
  figureCorrected,
  hasMerged,
  heldToNewRow,
  lastChangesOf,
  MOST_SEARCHED_ROWS,
  rowJustAdded,
  sparesLastRow,
  valueCorrected,
  withEarlier,
  withNewRow,
} from './follow-up.ts';
import { Form, givesNumber } from './form.ts';
import { givesRowOtherValue, hasOpenFlag, namesRowOfRegister, partsByRow, rowsNamedIn } from './named-rows.ts';
import { isEntryTakenForColumn } from './new-column.ts';
import { namesOf, OPERATIONS, recurringColumns } from './operations.ts';
import prompt from './prompts/change.json' with { type: 'json' };
import { hasRepeatedRow, repeatingColumns } from './repeats.ts';
import { joinableColumns, splittableColumns } from './reshape.ts';
import { isCalledByDay, rowsWith } from './row-tests.ts';
import { tablesAt } from './sources.ts';
import { MAY_BE_QUESTION, wantsColumn, wishOf, wishOfChange } from './wish.ts';

const ROWS_SHOWN = 7;
const MOST_OPERATIONS = 8;
const LATER_CHANGE = 0.2;
const SURE_OF_SWAP = 0.65;
const SURE_OF_VALUE = 0.75;
const SURE_OF_FLAG = 0.9;
const LIKELY_FLAG = 0.7;
const MAY_BE_VALUE = 0.4;
const SURE_OF_PART = 0.8;
const MOST_TRIED = 2;
const WORTH_TRYING = 0.1;
const SURE_OF_OTHER_WISH = 0.6;
const RULED_OUT = 0.01;
const WITHOUT_CELL = 0.1;
const DONE = 'nothing more';

/** The first rows, those that the request mentions, and one for each value of a column that has few, with their numbers. */
function sampleOf(table: Table, request: string): string {
  const rows = table.rows.slice(0, MOST_SEARCHED_ROWS);
  const isNamed = (cell: Cell, at: number) =>
    (at === 0 || typeof cell === 'string') && (isMentioned(cell, request) || isCalledByDay(String(cell), request));
  const mentioned = rows.flatMap((row, at) => (row.some(isNamed) ? [at] : []));
  const typical = table.columns.flatMap(({ kind }, column) =>
    (kind === 'text' ? valuesMeant(table, (row) => rows[row]?.[column], request) : []).map((value) =>
      rows.findIndex((row) => row[column] === value),
    ),
  );
  const shown = [...new Set([...mentioned.slice(0, ROWS_SHOWN - 2), 0, 1, ...typical])].filter((at) => rows[at]);
  const line = (place: number, cells: Cell[]) =>
    `${place + 1}: ${cells.map((cell) => String(cell ?? 'NULL').slice(0, 30)).join(' | ')}`;
  const lines = shown
    .slice(0, ROWS_SHOWN)
    .sort((a, b) => a - b)
    .map((at) => line(table.places[at] ?? 0, rows[at] ?? []));
  return [line(table.headerPlace ?? 0, namesOf(table)), ...lines].join('\n');
}

/** How much less likely the workbook makes an operation. Sheets that are alike have been split already. */
function oddsAgainst(name: string, tables: Table[], table: Table, request: string): number {
  const hasLike = tables.some((other) => other !== table && namesOf(other).join() === namesOf(table).join());
  if (name === 'split into sheets') return hasLike || recurringColumns(table).length === 0 ? RULED_OUT : 1;
  if (name === 'split column') return splittableColumns(table).length > 0 ? 1 : RULED_OUT;
  if (name === 'join columns') return joinableColumns(table, request).length > 0 ? 1 : RULED_OUT;
  if (name === 'rename column' && overlap(request, namesOf(table).join(' ')) === 0) return RULED_OUT;
  // An order or a column's name is that of all rows, so its request names none.
  if (name === 'sort' || name === 'rename column') return rowsNamedIn(request, table).length > 0 ? WITHOUT_CELL : 1;
  if (name === 'merge sheets') return tables.length < 2 ? RULED_OUT : 1;
  return name === 'remove duplicates' && repeatingColumns(table).length === 0 ? RULED_OUT : 1;
}

async function pickTable(step: Step, tables: Table[], request: string): Promise<Table | undefined> {
  const usable = tables.filter(({ isPivot, isHidden }) => !isPivot && !isHidden);
  const named = usable.filter(({ name }) => isMentioned(name, request));
  if (usable.length < 2 || named.length === 1) return named[0] ?? usable[0];
  // Of two sheets that are named, the one meant shares its clause with a cell.
  const isBesideCell = ({ name, rows }: Table) =>
    clausesIn(request).some(
      (clause) =>
        isMentioned(name, clause) && rows.slice(0, MOST_SEARCHED_ROWS).some(([key]) => isMentioned(key, clause)),
    );
  const [meant, rival] = named.filter(isBesideCell);
  if (meant && !rival) return meant;
  const listed = usable.slice(0, 20).map((table) => `Sheet ${table.name}: ${namesOf(table).join(' | ')}`);
  const form = new Form(step, prompt, `${listed.join('\n')}\nRequest: ${request}`, request);
  // The model is shown no cells, and "the cancelled ones" are in the sheet that has the word.
  const terms = keyTerms(request).filter((term) => term.length > 1);
  const holders = usable.filter(
    ({ rows }) => termsHeld(terms, rows.slice(0, MOST_SEARCHED_ROWS).join('\n')).length > 0,
  );
  const priorOf = (one: string) =>
    holders.length === 0 || holders.some(({ name }) => name === one) ? 1 : WITHOUT_CELL;
  const name = await form.pickName(
    'Sheet:',
    usable.map((table) => table.name),
    priorOf,
  );
  return usable.find((table) => table.name === name);
}

async function changesOf(name: string, form: Form, table: Table): Promise<TableChange[]> {
  const { said } = form;
  form.said += `Do: ${name}\n`;
  const changes = (await OPERATIONS[name]?.(form, table)) ?? [];
  if (changes.length === 0) form.said = said;
  return changes;
}

const isReshaping = (chanceOf: (name: string) => number) =>
  chanceOf('split column') + chanceOf('join columns') >= SURE_OF_OTHER_WISH;

/** Those of the likeliest operation that gives any. */
async function firstChanges(
  step: Step,
  form: Form,
  table: Table,
  chanceOf: (name: string) => number,
  tables: Table[],
): Promise<TableChange[]> {
  const names = Object.keys(OPERATIONS);
  // The reading saw the same request, and has a say.
  const byReading = (name: string) => step.probabilityOf(name.split(' ')[0]?.replace('delete', 'remove') ?? '');
  // Read without the table, a follow-up sounds like the message before it.
  const say = form.request === step.request && !form.request.includes('\n') ? 1.5 : 0.4;
  const against = names.map((name) => oddsAgainst(name, tables, table, form.request));
  const priors = names.map(
    (name, at) => (chanceOf(name) ** say + 1e-3) * (1 + 4 * byReading(name)) * (against[at] ?? 1),
  );
  // With the table in view the model would set only one of two cells that change places.
  const swap = chanceOf('swap rows') >= SURE_OF_SWAP ? await changesOf('swap rows', form, table) : [];
  if (swap.length > 0) return swap;
  // The model mixes up splitting and joining, but only the parts of a join are columns already.
  const isJoin = isReshaping(chanceOf) && joinableColumns(table, form.request).length > 0;
  const isSplit = () =>
    chanceOf('split column') > chanceOf('join columns') && splittableColumns(table).some((name) => form.holds(name));
  if (isJoin && !isSplit()) return changesOf('join columns', form, table);
  const weights = await form.weigh('Do:', names);
  // "Knock three off" and "she has paid up" read like removals, until the model sees the column that they are about.
  const toSet = weights[names.indexOf('set value')] ?? 0;
  // So does "he has collected it", where other rows say "collected".
  const hasStatus = () =>
    givesRowOtherValue(form.request, table) || (toSet >= LIKELY_FLAG && hasOpenFlag(form.request, table));
  const isOfStatus = toSet > 0.5 && chanceOf('delete rows') > 0.5 && hasStatus();
  const status = isOfStatus ? await changesOf('set value', form, table) : [];
  if (status.length > 0) return status;
  const isOfValue =
    (toSet >= SURE_OF_VALUE && givesNumber(form.request)) ||
    (toSet >= SURE_OF_FLAG && hasOpenFlag(form.request, table)) ||
    (toSet > 0.5 && step.probabilityOf('edit') >= SURE_OF_VALUE) ||
    (chanceOf('set value') >= SURE_OF_OTHER_WISH && byReading('delete rows') < WORTH_TRYING);
  const isOfOldRow = toSet >= MAY_BE_VALUE && namesRowOfRegister(form.request, table);
  const isRuledOut = (name?: string) => (isOfValue && name === 'delete rows') || (isOfOldRow && name === 'add row');
  const odds = priors.map((prior, at) => prior * (isRuledOut(names[at]) ? RULED_OUT : 1));
  const { shares } = likeliest(names, weights, odds);
  const ranked = names.map((name, at) => ({ name, share: shares[at] ?? 0 })).sort((a, b) => b.share - a.share);
  const isWorthTrying = (name: string, at: number) =>
    at === 0 ||
    (weights[names.indexOf(name)] ?? 0) * (against[names.indexOf(name)] ?? 1) >= WORTH_TRYING ||
    (name === 'remove duplicates' && chanceOf(name) >= SURE_OF_OTHER_WISH && hasRepeatedRow(table));
  for (const name of ranked
    .map((one) => one.name)
    .filter(isWorthTrying)
    .slice(0, MOST_TRIED)) {
    const changes = await changesOf(name, form, table);
    if (changes.length === 0) continue;
    // The row that is to have its values set is not there yet.
    const isNewRow =
      ((weights[names.indexOf('add row')] ?? 0) >= 0.5 || byReading('add row') >= SURE_OF_PART) &&
      changes.every((one) => one.do === 'update' && rowsWith(table, one.where ?? []).length === 0);
    if (!isNewRow && !(await isEntryTakenForColumn(step, changes, chanceOf('add column')))) return changes;
    form.said = '';
    return changesOf('add row', form, table);
  }
  const isOfOneRow = ranked[0]?.name.startsWith('swap') && rowsNamedIn(form.request, table).length === 1;
  return isOfOneRow && chanceOf('set value') >= WORTH_TRYING ? changesOf('set value', form, table) : [];
}

/** After one change a small model is apt to think of another, so one of the later clauses must ask for it by itself. */
async function furtherChanges(step: Step, form: Form, table: Table, clauses: string[]): Promise<TableChange[]> {
  const names = [...Object.keys(OPERATIONS), DONE];
  const priors = names.map((name) => (name === DONE ? 1 : LATER_CHANGE));
  const { item: name } = likeliest(names, await form.weigh('Do:', names), priors);
  for (const clause of name === DONE ? [] : new Set([...clauses, clauses.join('，')]))
    if ((await wishOf(step, clause))(name) >= SURE_OF_OTHER_WISH) return changesOf(name, form, table);
  // "The coat is Returned" reads like a removal until the table is in view.
  for (const clause of name === 'set value' ? clauses : [])
    if (givesRowOtherValue(clause, table) && !(await saysToLeave(step, clause))) return changesOf(name, form, table);
  return [];
}

/** A clause that asks for a change to a row of its own is not passed over in silence. */
async function warnOfRowsLeft(step: Step, table: Table, made: TableChange[], clauses: string[]): Promise<void> {
  const found = made.map((one) => ('where' in one && one.where ? rowsWith(table, one.where) : undefined));
  if (made.length === 0 || found.includes(undefined)) return;
  for (const clause of clauses) {
    const named = rowsNamedIn(clause, table);
    const isTouched = ({ row, key }: (typeof named)[number]) =>
      found.flat().includes(table.rows[row]) || JSON.stringify(made).includes(key);
    if (named.length === 0 || named.some(isTouched)) continue;
    const chanceOf = await wishOf(step, clause);
    if (chanceOf('set value') + chanceOf('delete rows') >= SURE_OF_PART && !(await saysToLeave(step, clause)))
      step.turn.warn(nothingChangedFor(clause));
  }
}

/** Row numbers are those that the model was shown, which hold only until something moves. */
function isStale(change: TableChange, made: TableChange[]): boolean {
  const isByPlace = ['set_cell', 'swap_rows'].includes(change.do) || (change.do === 'delete_rows' && change.rows);
  if (isByPlace && made.some((earlier) => !['set_cell', 'update'].includes(earlier.do))) return true;
  return made.some((earlier) => JSON.stringify(earlier) === JSON.stringify(change));
}

/** After two cells have changed places, the model may tell that again, as a new value for the rows that have one of them. */
function retellsSwap(change: TableChange, made: TableChange[]): boolean {
  const swapped = made.flatMap((earlier) => (earlier.do === 'set_cell' ? earlier.value : []));
  if (change.do !== 'update' || swapped.length < 2) return false;
  return (change.where ?? []).some(({ column, value = '' }) => column === change.column && swapped.includes(value));
}

const formFor = (step: Step, table: Table, request: string) =>
  new Form(step, prompt, `${sampleOf(table, request)}\nRequest: ${request}`, request);

function make({ turn }: Step, path: string, { name: sheet }: Table, changes: TableChange[]) {
  return turn.call(
    changes.map((one) => ({
      name: 'edit',
      arguments: { path, old_text: '', new_text: '', change: { ...one, sheet } },
    })),
  );
}

/** Each part is done with only its own words in view. Rows go last, since that moves the others. */
async function changeByRow(step: Step, path: string, table: Table, parts: string[]): Promise<StepEnd> {
  const changes: TableChange[] = [];
  const left: string[] = [];
  for (const [at, request] of parts.entries()) {
    if (at > 0 && (await saysToLeave(step, clausesIn(request)[0] ?? request))) continue;
    const own = { ...step, request };
    const found = await firstChanges(own, formFor(own, table, request), table, await wishOf(own), [table]);
    if (found.length === 0) left.push(request);
    changes.push(...found);
  }
  const movesRows = (change: TableChange) => Number(!['update', 'set_cell'].includes(change.do));
  if (changes.length > 0)
    await make(
      step,
      path,
      table,
      changes.sort((a, b) => movesRows(a) - movesRows(b)),
    );
  if (left.length === 0) return 'done';
  throw new KohanaError('NOTHING_DONE', {
    zh: `这一处没有改成：「${left.join('」「')}」。请单独再说一次。`,
    en: `This was not done: “${left.join('”, “')}”. Ask for it again by itself.`,
  });
}

/** `only` is the one operation to do, where that is known. `given` is the request with what it goes on from. */
export async function changeAt(step: Step, path: string, only?: string, given?: string): Promise<StepEnd> {
  const tables = await tablesAt(step, path);
  const request = given ?? (await withEarlier(step, path, tables));
  const isOfNewRow = request !== step.request && rowJustAdded(step) !== undefined;
  const chanceOf = only ? () => 1 : await wishOfChange(step, isOfNewRow ? step.request : request);
  if (!only && !step.isConfirmed) {
    // "The top three, highest first" reads like a sort, which has no use for a number.
    const isRanking =
      chanceOf('sort') >= SURE_OF_OTHER_WISH &&
      givesNumber(request) &&
      step.probabilityOf('calculate') + step.probabilityOf('ask') >= WORTH_TRYING / 2;
    if ((chanceOf('answer') >= MAY_BE_QUESTION || isRanking) && !isOfNewRow)
      step.askWhich([{ label: 'ask' }, { label: step.label }]);
    if (step.label === 'table' && !isReshaping(chanceOf) && (await wantsAnotherFile(step)))
      return step.runAs('write', request);
  }
  const table = await pickTable(step, tables, request);
  if (!table) return 'pass';
  const isOfRows = chanceOf('set value') + chanceOf('delete rows') >= SURE_OF_OTHER_WISH;
  const isSure = async (part: string, wish: string) => (await wishOf(step, part))(wish) >= SURE_OF_PART;
  const parts = !only && request === step.request && isOfRows ? await partsByRow(request, table, isSure) : [];
  if (parts.length > 0) return changeByRow(step, path, table, parts);
  const form = formFor(step, table, request);
  const made: TableChange[] = [];
  let now = table;
  // With the earlier message in view the model may do that again, and raise the prices twice.
  const earlier = request === step.request ? [] : lastChangesOf(step).map((one) => JSON.stringify(one));
  const isRepeat = (one: TableChange) => earlier.includes(JSON.stringify({ ...one, sheet: table.name }));
  const clauses = only ? [] : clausesIn(step.request).slice(0, MOST_OPERATIONS);
  // A message that corrects a new row adds none.
  const first = isOfNewRow && given !== undefined && chanceOf('set value') > chanceOf('add row') ? 'set value' : only;
  const plain = isOfNewRow && (figureCorrected(step, table) ?? categoryCorrected(step, table));
  let changes = plain
    ? [plain]
    : await (first ? changesOf(first, form, table) : firstChanges(step, form, table, chanceOf, tables));
  if (changes.length === 0 && request !== step.request) changes = await valueCorrected(step, form, table);
  // A change that finds no row by itself may be about the one just added.
  const again =
    changes.length === 0 && request === step.request && step.facts.last?.files.includes(path) && withNewRow(step);
  if (again) return changeAt(step, path, only, again);
  if (changes[0]?.do === 'merge' && hasMerged(step)) return 'done';
  if (changes[0]?.do === 'merge') changes = [{ ...changes[0], source: await wantsColumn(step) }];
  if (isOfNewRow) changes = changes.map((one) => heldToNewRow(one, table));
  const isUnwanted = (one: TableChange) => isStale(one, made) || retellsSwap(one, made) || isRepeat(one);
  for (let done = 1; changes.length > 0 && !changes.some(isUnwanted); done++) {
    made.push(...changes);
    const outcomes = await make(step, path, table, changes);
    // What is said after a split or a merge is about the new sheets.
    if (changes.some((one) => one.do === 'split' || one.do === 'merge')) break;
    if (done >= clauses.length || outcomes.some(({ status }) => status !== 'ok')) break;
    // The next change may be by a column that this one added.
    const isReshaped = changes.some((one) => one.do.endsWith('_column'));
    if (isReshaped) now = (await tablesAt(step, path)).find(({ name }) => name === table.name) ?? now;
    changes = await furtherChanges(step, form, now, clauses.slice(done));
  }
  await warnOfRowsLeft(step, table, made, clauses.slice(1));
  return 'done';
}

export async function change(step: Step): Promise<StepEnd> {
  const isOwn = step.label === 'table';
  if (isOwn && (await appendIfMeant(step)) === 'done') return 'done';
  const [file, ...more] = await step.pickFiles({
    question: 'Which files are to be changed?',
    most: isOwn ? 1 : 2,
    isForChange: true,
    isForText: true,
    among: isOwn ? ({ path }) => isTableName(path) : undefined,
  });
  // The model goes on to a table that has only a part of the first one's name in the request.
  const others = more.filter((one) => !isTableName(one.path) || one.named >= (file?.named ?? 0) || one.named >= 0.5);
  if (!file || others.length > 0 || !isTableName(file.path)) return 'pass';
  if (await sparesLastRow(step, file.path)) return step.runAs('correct', step.request, file.path);
  return (await withSecondFile(step, file.path)) ?? changeAt(step, file.path);
}

/** The last clause may be a change to a text that it names, and has no word of the table. */
async function withSecondFile(step: Step, path: string): Promise<StepEnd | undefined> {
  const clauses = clausesIn(step.request);
  const last = clauses.slice(1).at(-1) ?? '';
  const other = step.facts.files.find(
    (file) => file.named > 0 && !isTableName(file.path) && overlap(last, file.path) > 0,
  );
  if (!other || step.chosenFile || overlap(last, `${path}\n${await step.peek(path)}`) > 0) return undefined;
  const chanceOf = await step.readClause(last);
  const label = ['edit', 'add', 'remove'].find((one) => chanceOf(one) >= SURE_OF_OTHER_WISH);
  if (!label || (await saysToLeave(step, last))) return undefined;
  await changeAt({ ...step, request: clauses.slice(0, -1).join('，') }, path);
  return step.runAs(label, last, other.path);
}
