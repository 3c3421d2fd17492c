/** Changes a table. The model names one operation and fills in its few fields; `edit` then does it, with a preview. */
import { type Step, type StepEnd, shortened } from '@kohana/core';
import type { TableChange } from '@kohana/documents/sheets';
import { type Cell, isTableName, labelKey, type Table } from '@kohana/documents/tables';
import { asksFor } from './asks.ts';
import { Form, MOST_SEARCHED_ROWS } from './form.ts';
import { formulaGrammar } from './grammar.ts';
import prompt from './prompts/change.json' with { type: 'json' };
import operationPrompt from './prompts/operation.json' with { type: 'json' };
import { tablesAt } from './sources.ts';

const ROWS_SHOWN = 6;
const MOST_CHANGES = 8;
/** After one change a small model is apt to think of another. */
const LATER_CHANGE = 0.2;
/** How much a column counts, as the one that finds the row, where the request holds one of its cells. */
const HOLDS_MENTIONED = 20;
const TESTS = ['=', '!=', '>', '>=', '<', '<=', 'contains', 'empty', 'highest', 'lowest'] as const;
const [ROW, EVERY_ROW] = ['row number', 'every row'];

type Where = NonNullable<Extract<TableChange, { do: 'update' }>['where']>;

const namesOf = ({ columns }: Table) => columns.map(({ name }) => name);
const numbersIn = (text: string) => (text.match(/\d+/g) ?? []).map(Number);
const unquoted = (text: string) => text.replace(/^['"“「](.*)['"”」]$/, '$1');

/** The first rows, and those that the request mentions, each with its number. */
function sampleOf(table: Table, request: string): string {
  const key = labelKey(request);
  const isMentioned = (cell: Cell) => typeof cell === 'string' && cell.length > 1 && key.includes(labelKey(cell));
  const mentioned = table.rows.slice(0, MOST_SEARCHED_ROWS).flatMap((row, at) => (row.some(isMentioned) ? [at] : []));
  const shown = [...new Set([0, 1, ...mentioned])].filter((at) => at < table.rows.length).slice(0, ROWS_SHOWN);
  const line = (place: number, cells: Cell[]) =>
    `${place + 1}: ${cells.map((cell) => String(cell ?? '').slice(0, 30)).join(' | ')}`;
  const rows = shown.map((at) => line(table.places[at] ?? 0, table.rows[at] ?? []));
  return [line(table.headerPlace ?? 0, namesOf(table)), ...rows].join('\n');
}

/** Conditions, or rows by number. `next` is how the reply goes on after them. */
async function askWhere(
  form: Form,
  table: Table,
  others: string[],
  next: string,
): Promise<{ where: Where; rows: number[] }> {
  const where: Where = [];
  do {
    const column = await form.pick(
      where.length ? 'And:' : 'Where:',
      [...namesOf(table), ...(where.length ? [] : others)],
      (name) => (!where.length && form.mentionsCellOf(table, name) ? HOLDS_MENTIONED : 1),
    );
    if (column === EVERY_ROW) break;
    if (column === ROW) return { where, rows: numbersIn(await form.write('Rows:')) };
    const is = await form.pick('Is:', TESTS);
    where.push({ column, is, ...(!/empty|est$/.test(is) && { value: unquoted(await form.write('Value:')) }) });
  } while (where.length < 3 && (await form.goesOnWith('And', next)));
  return { where, rows: [] };
}

const amountsOf = ({ columns }: Table) => columns.filter(({ kind }) => kind === 'number').map(({ name }) => name);

const OPERATIONS: Record<string, (form: Form, table: Table) => Promise<TableChange>> = {
  async 'set value'(form, table) {
    const { where } = await askWhere(form, table, [EVERY_ROW], 'Column');
    return {
      do: 'update',
      where,
      column: await form.pickName('Column:', namesOf(table)),
      value: unquoted(await form.write('To:')),
    };
  },
  async recalculate(form, table) {
    const { where } = await askWhere(form, table, [EVERY_ROW], 'Column');
    return {
      do: 'update',
      where,
      column: await form.pickName('Column:', namesOf(table)),
      formula: await form.write('Formula:', formulaGrammar(namesOf(table))),
    };
  },
  async 'set cell'(form) {
    return { do: 'set_cell', cell: await form.write('Cell:'), value: unquoted(await form.write('To:')) };
  },
  async 'add row'(form, table) {
    const row: string[] = [];
    for (const { name, isComputed } of table.columns)
      row.push(isComputed ? '' : unquoted(await form.write(`${name}:`)).replace(/^-$/, ''));
    return { do: 'add_rows', rows: [row] };
  },
  'delete rows': async (form, table) => ({ do: 'delete_rows', ...(await askWhere(form, table, [ROW], 'Do')) }),
  async 'swap rows'(form) {
    const [first = 0, second = 0] = numbersIn(await form.write('Rows:'));
    return { do: 'swap_rows', rows: [first, second] };
  },
  async sort(form, table) {
    const column = await form.pickName('Column:', namesOf(table));
    return {
      do: 'sort',
      column,
      descending: (await form.pick('Order:', ['ascending', 'descending'])) === 'descending',
    };
  },
  async 'remove duplicates'(form, table) {
    const column = await form.pick('Same:', ['whole row', ...namesOf(table)]);
    return { do: 'dedupe', columns: column === 'whole row' ? [] : [column] };
  },
  'add total row': async () => ({ do: 'add_total' }),
  'add average row': async () => ({ do: 'add_total', average: true }),
  async 'add column'(form, table) {
    const name = unquoted(await form.write('Name:'));
    const content = await form.write('Formula:', formulaGrammar(namesOf(table)));
    return { do: 'add_column', name, ...(content && content !== '-' && { formula: content }) };
  },
  'delete column': async (form, table) => ({
    do: 'delete_column',
    column: await form.pickName('Column:', namesOf(table)),
  }),
  async 'rename column'(form, table) {
    return {
      do: 'rename_column',
      column: await form.pickName('Column:', namesOf(table)),
      name: unquoted(await form.write('To:')),
    };
  },
  async 'swap columns'(form, table) {
    const first = await form.pickName('Column:', namesOf(table));
    const others = namesOf(table).filter((name) => name !== first);
    return { do: 'swap_columns', columns: [first, others.length ? await form.pickName('With:', others) : first] };
  },
  'split into sheets': async (form, table) => ({ do: 'split', column: await form.pickName('Column:', namesOf(table)) }),
  'merge sheets': async () => ({ do: 'merge' }),
  async chart(form, table) {
    const type = await form.pick('Type:', ['bar', 'line', 'pie']);
    const columns = amountsOf(table).length ? [await form.pickName('Column:', amountsOf(table))] : [];
    const others = namesOf(table).filter((name) => !columns.includes(name));
    return { do: 'chart', type, columns, labels: others.length ? await form.pickName('By:', others) : undefined };
  },
};

async function pickTable(step: Step, tables: Table[]): Promise<Table | undefined> {
  const usable = tables.filter(({ isPivot, isHidden }) => !isPivot && !isHidden);
  if (usable.length < 2) return usable[0];
  const listed = usable.slice(0, 20).map((table) => `Sheet ${table.name}: ${namesOf(table).join(' | ')}`);
  const form = new Form(step, prompt, `${listed.join('\n')}\nRequest: ${step.request}`);
  const name = await form.pickName(
    'Sheet:',
    usable.map((table) => table.name),
  );
  return usable.find((table) => table.name === name);
}

/** To overwrite every cell of one value, the request must hold that value or the model has found the rows by a guess. */
function isUngrounded(change: TableChange, request: string): boolean {
  const isGuess = ({ column, value }: Where[number]) =>
    'column' in change && column === change.column && !labelKey(request).includes(labelKey(String(value)));
  return change.do === 'update' && !change.formula && change.where?.length === 1 && change.where.every(isGuess);
}

export async function changeAt(step: Step, path: string, only?: string): Promise<StepEnd> {
  const { turn, request } = step;
  const table = await pickTable(step, await tablesAt(step, path));
  if (!table) return 'pass';
  const form = new Form(step, prompt, `${sampleOf(table, request)}\nRequest: ${request}`);
  const made: TableChange[] = [];
  const names = Object.keys(OPERATIONS);
  // With a table in view the model copies the nearest example, so the request is read by itself as well.
  const weights = only ? [] : await step.choose(operationPrompt, shortened(request), names);
  const priorOf = (name: string) => {
    if (made.length > 0) return name in OPERATIONS ? LATER_CHANGE : 1;
    return (weights[names.indexOf(name)] ?? 0) ** 2 + 1e-4;
  };
  while (made.length < (only ? 1 : MOST_CHANGES)) {
    const name = await form.pick('Do:', only ? [only] : [...names, ...(made.length ? ['nothing more'] : [])], priorOf);
    const change = await OPERATIONS[name]?.(form, table);
    if (!change || made.some((earlier) => JSON.stringify(earlier) === JSON.stringify(change))) break;
    // Row numbers are those that the model was shown, which hold only until something moves.
    const isByPlace =
      change.do === 'set_cell' || change.do === 'swap_rows' || (change.do === 'delete_rows' && change.rows?.length);
    if (isByPlace && made.some((earlier) => !['set_cell', 'update'].includes(earlier.do))) break;
    if (isUngrounded(change, request)) break;
    made.push(change);
    const call = {
      name: 'edit',
      arguments: { path, old_text: '', new_text: '', change: { ...change, sheet: table.name } },
    };
    const [outcome] = await turn.call([call]);
    if (outcome?.status !== 'ok') break;
  }
  return 'done';
}

export async function change(step: Step): Promise<StepEnd> {
  const isOwn = step.label === 'table';
  if (isOwn && !step.isConfirmed && (await asksFor(step, 'apart'))) return step.runAs('write', step.request);
  const among = isOwn ? ({ path }: { path: string }) => isTableName(path) : undefined;
  const [file, ...more] = await step.pickFiles({
    question: 'Which files are to be changed?',
    most: isOwn ? 1 : 2,
    isForChange: true,
    among,
  });
  return file && more.length === 0 && isTableName(file.path) ? changeAt(step, file.path) : 'pass';
}
