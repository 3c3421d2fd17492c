/** A message that goes on from the last change to a table: what the model is shown of that, and which row it is about. */
import { clausesIn, figuresIn, overlap, type Step, saysToLeave, shortened, type Turn } from '@kohana/core';
import type { TableChange } from '@kohana/documents/sheets';
import { addressOf, type Cell, isMentioned, type Table } from '@kohana/documents/tables';
import { z } from 'zod';
import { type Form, JUST_ADDED } from './form.ts';
import { namesOf } from './operations.ts';
import { rowsWith } from './row-tests.ts';
import { wishOf } from './wish.ts';

export const MOST_SEARCHED_ROWS = 20_000;
/** Where a message wants one of these, and names a column or a cell, it needs no other. */
const WHOLE_WISHES = ['add column', 'delete column', 'rename column', 'swap columns', 'add total row', 'chart'];
const SURE = 0.5;
const SURE_OF_CORRECTION = 0.8;
const MAY_GO_ON = 0.25;
const Merge = z.object({ do: z.literal('merge') });
const AddedRow = z.object({
  do: z.literal('add_rows'),
  rows: z.tuple([z.string().array()]),
  before: z.never().optional(),
});

function changesIn(turn: Turn | undefined): unknown[] {
  const calls = turn?.steps.flatMap((step) => (step.type === 'assistant' ? step.calls : [])) ?? [];
  return calls.flatMap((call) => call.arguments.change ?? []);
}

export const lastChangesOf = ({ facts }: Step) => changesIn(facts.last?.turn);

/** Both labels of one message may lead to a merge. */
export const hasMerged = ({ turn }: Step) =>
  changesIn(turn.chat.turn(turn.id)).some((change) => Merge.safeParse(change).success);

export const rowJustAdded = (step: Step) => AddedRow.safeParse(lastChangesOf(step).at(-1)).data?.rows[0];

/** With the words that added a row in view the model adds it again, so it is shown the row's own. */
export function withNewRow(step: Step): string | undefined {
  const added = rowJustAdded(step)?.filter((cell) => /\p{L}/u.test(cell));
  return added?.length ? `${JUST_ADDED}${added.slice(0, 3).join(', ')})\n${step.request}` : undefined;
}

/** "Make it 3" or "Quill too" says nothing without the message before it. */
export async function withEarlier(step: Step, path: string, tables: Table[]): Promise<string> {
  const { request, probabilityOf } = step;
  const { last } = step.facts;
  if (!last?.files.includes(path) || last.turn.changes.length === 0 || last.turn.undone || request.includes('\n'))
    return request;
  const isNamed = (cell: Cell) => typeof cell === 'string' && isMentioned(cell, request);
  const standsAlone = tables.some(
    (table) => namesOf(table).some(isNamed) || table.rows.slice(0, MOST_SEARCHED_ROWS).some((row) => row.some(isNamed)),
  );
  // A new row without figures leans on the one before it.
  if (step.label === 'add' && !/\d/.test(request) && rowJustAdded(step)?.some((cell) => /^[\d.]+$/.test(cell)))
    return `${JUST_ADDED}${rowJustAdded(step)?.join(', ')})\n${request}`;
  if (standsAlone && (/\d/.test(request) || probabilityOf('correct') < MAY_GO_ON)) return request;
  const chanceOf = standsAlone && (await wishOf(step));
  if (chanceOf && WHOLE_WISHES.some((wish) => chanceOf(wish) >= SURE)) return request;
  const ofNewRow = withNewRow(step);
  if (ofNewRow) return ofNewRow;
  // With the old figure in view the model writes it again.
  const old = z.object({ value: z.string().regex(/^[\d.]+$/) }).safeParse(lastChangesOf(step).at(-1)).data?.value;
  const earlier = shortened(last.request).replace(/\d+(?:\.\d+)?/g, (figure) =>
    figure === old && /\d/.test(request) ? '…' : figure,
  );
  return `${earlier}\n${request}`;
}

/** A ledger has many rows like the one just added, and a correction is of that one alone. */
export function heldToNewRow(change: TableChange, table: Table): TableChange {
  if (change.do !== 'update' || change.value === undefined) return change;
  const column = table.columns.find(({ name }) => name === change.column);
  const isOfNewRow = rowsWith(table, change.where ?? []).at(-1) === table.rows.at(-1);
  if (!column || !isOfNewRow) return change;
  return { do: 'set_cell', cell: addressOf(table.places.at(-1) ?? 0, column.at), value: change.value };
}

/** A correction with one figure, of a new row with one, leaves nothing to ask. */
export function figureCorrected(step: Step, { columns, places, rows }: Table): TableChange | undefined {
  const [figure, second] = figuresIn(step.request);
  const [column, rival] = columns.filter(({ kind, isComputed }) => kind === 'number' && !isComputed);
  const hasOtherDigits = rows.at(-1)?.some((cell) => typeof cell === 'string' && /\d/.test(cell));
  if (step.probabilityOf('correct') < SURE_OF_CORRECTION || figure === undefined || second !== undefined)
    return undefined;
  if (!column || rival || hasOtherDigits) return undefined;
  return { do: 'set_cell', cell: addressOf(places.at(-1) ?? 0, column.at), value: String(figure) };
}

/** Nor does one that names a single value which recurs in a column, and is not the new row's. */
export function categoryCorrected(step: Step, { columns, places, rows }: Table): TableChange | undefined {
  if (step.probabilityOf('correct') < SURE_OF_CORRECTION || /\d/.test(step.request)) return undefined;
  const [named, rival] = columns.flatMap((column, at) => {
    const cells = rows.slice(0, MOST_SEARCHED_ROWS).map((row) => row[at]);
    const values = [...new Set(cells)].filter((cell) => cell !== rows.at(-1)?.[at] && isMentioned(cell, step.request));
    return values.map((value) => ({ column, value, recurs: cells.indexOf(value) !== cells.lastIndexOf(value) }));
  });
  if (!named?.recurs || rival) return undefined;
  return { do: 'set_cell', cell: addressOf(places.at(-1) ?? 0, named.column.at), value: String(named.value) };
}

const ValueSet = z.object({
  do: z.literal('update'),
  column: z.string(),
  value: z.string(),
  where: z.array(z.object({ column: z.string(), is: z.literal('='), value: z.string() })).min(1),
});

/** A correction that names no row and no column is of the cell just set. The model only copies its new value. */
export async function valueCorrected(step: Step, form: Form, table: Table): Promise<TableChange[]> {
  const [only, second] = lastChangesOf(step);
  const last = ValueSet.safeParse(only).data;
  if (!last || second || step.probabilityOf('correct') < SURE_OF_CORRECTION) return [];
  const isElsewhere =
    namesOf(table).some((name) => name !== last.column && isMentioned(name, step.request)) ||
    table.rows.slice(0, MOST_SEARCHED_ROWS).some(([key]) => isMentioned(key, step.request));
  if (isElsewhere || rowsWith(table, last.where).length !== 1) return [];
  const value = await form.with(step.request, 'Do: set value\n').copyValue(last.column);
  // Words of apology are no value.
  const isAlike = value !== last.value && Math.abs(value.length - last.value.length) <= last.value.length / 2;
  return isAlike ? [{ ...last, value }] : [];
}

const RowChanged = z.object({ where: z.tuple([z.object({ value: z.string() })]) });

/** "It is his brother, he is still 22" reads like a new change, and says that the row just changed was to stay. */
export async function sparesLastRow(step: Step, path: string): Promise<boolean> {
  const [only, second] = lastChangesOf(step);
  const key = RowChanged.safeParse(only).data?.where[0].value;
  if (!key || second || step.chosenFile || !step.facts.last?.files.includes(path)) return false;
  const clause = clausesIn(step.request)
    .slice(1)
    .findLast((one) => overlap(key, one) > 0);
  return clause !== undefined && saysToLeave(step, clause);
}
