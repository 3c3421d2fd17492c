/** What can be done to a table, and the few fields that the model fills in for each. None comes of fields that the facts rule out. */
import { byName, clausesIn, figuresIn, overlap, quotationsIn, saysToLeave, sideOf } from '@kohana/core';
import type { TableChange } from '@kohana/documents/sheets';
import { addressOf, type Cell, isMentioned, labelKey, type Table } from '@kohana/documents/tables';
import { asksFor, ORDERS, orderOf } from './asks.ts';
import { type Form, givesNumber, JUST_ADDED } from './form.ts';
import { statementGrammar } from './grammar.ts';
import { grounded } from './grounding.ts';
import { rowsNamedIn } from './named-rows.ts';
import { addColumn } from './new-column.ts';
import { keyOfRepeats } from './repeats.ts';
import { joinColumns, splitColumn } from './reshape.ts';
import { isCalledByDay } from './row-tests.ts';
import { setValue } from './set-value.ts';
import { deletionsIn } from './statement.ts';

const FIGURE_GRAMMAR = String.raw`root ::= " " ("-" | "-"? [0-9]{1,18} ("." [0-9]{1,6})? "%"?) "\n"`;

const DAY_OR_TIME = /^(?:周|星期|\d+[月:]|\d{4}-|(?:mon|tue|wed|thu|fri|sat|sun)(?:\b|[a-z]*day))/i;

export const namesOf = ({ columns }: Table) => columns.map(({ name }) => name);
export const recurringColumns = (table: Table) =>
  namesOf(table).filter((_, at) => new Set(table.rows.map((row) => row[at])).size < table.rows.length);

const HAN = /\p{sc=Han}/u;
const MOST_ROWS_SEEN = 200;

/** With no figure in the request, a row is not new where its figures are made up, or it is an old one but for one cell. */
async function addRow(form: Form, table: Table): Promise<TableChange[]> {
  const { columns, rows } = table;
  const row: string[] = [];
  const [, dictated] = /[:：]([^:：]+)$/.exec(form.request) ?? [];
  for (const { name, kind, isComputed } of columns) {
    const { said } = form;
    const copiedFrom = (words: string) => {
      form.said = said;
      return form.copy(`${name}:`, words);
    };
    let cell = isComputed ? '' : await form.write(`${name}:`, kind === 'number' ? FIGURE_GRAMMAR : undefined);
    // The model may start a new row with the name of an old one, or one like it.
    const keys = row.length === 0 && kind === 'text' ? rows.map(([key]) => key) : [];
    if (
      (keys.includes(cell) ||
        (keys.length > 0 && /^\p{sc=Han}{2,4}$/u.test(cell) && keys.some((key) => overlap(cell, String(key)) > 0))) &&
      new Set(keys).size === keys.length &&
      overlap(cell, form.request) === 0 &&
      !/\d/.test(cell) &&
      !DAY_OR_TIME.test(cell)
    ) {
      cell = await copiedFrom(form.request);
    }
    // Or with that of the row which it is to follow, though the request sets the new one off at its end.
    if (
      dictated &&
      keys.includes(cell) &&
      new Set(keys).size === keys.length &&
      !dictated.includes(cell) &&
      /^\D/.test(dictated)
    ) {
      cell = await copiedFrom(dictated.split(/[，,、]/)[0] ?? '');
    }
    // Or it puts a cell into a script that neither the request nor the table has.
    if (HAN.test(cell) && !HAN.test(form.request + JSON.stringify(rows.slice(0, MOST_ROWS_SEEN)))) {
      cell = await copiedFrom(form.request);
    }
    // It may take a rare surname for a verb, and leave it off a name that stands between spaces.
    const whole =
      keys.length > 0 &&
      /^\p{sc=Han}{2}$/u.test(cell) &&
      form.request
        .split(' ')
        .find((word) => word.length === 3 && word.endsWith(cell) && keys.some((key) => String(key).length === 3));
    row.push(whole || cell.replace(/^-$/, ''));
  }
  // Of a row that is dictated cell by cell, the model may put two into one.
  const cells = (dictated ?? '').split(/[，,、]/).map((cell) => cell.trim());
  const isLumped = row.some(
    (cell) => cells.filter((one) => one && cell.includes(one)).length > 1 && /[，,、]/.test(cell),
  );
  if (isLumped && cells.length === row.length) row.splice(0, row.length, ...cells);
  const figures = row.filter((cell, at) => cell && columns[at]?.kind === 'number');
  const givesFigures = givesNumber(form.request);
  const isOfNamedRow = (figure: string) =>
    rows.some(
      (old) =>
        old.includes(Number(figure)) && old.some((cell) => typeof cell === 'string' && isMentioned(cell, form.request)),
    );
  const differsFrom = (old: Cell[]) => row.filter((cell, at) => cell !== String(old[at] ?? '')).length > 1;
  const isCopy = () => rows.some((old) => row.every((cell, at) => cell === String(old[at] ?? '')));
  // For "the same one to Ember" the model copies the last row whole.
  if (!givesFigures && isCopy())
    for (const at of row.keys()) {
      const named = rows.find((old) => typeof old[at] === 'string' && isMentioned(old[at], form.step.request));
      if (named) row[at] = String(named[at]);
    }
  if (!givesFigures && isCopy()) return [];
  const isNew =
    givesFigures ||
    form.request.startsWith(JUST_ADDED) ||
    figures.length === 0 ||
    (figures.every(isOfNamedRow) && rows.every(differsFrom));
  return row.some(Boolean) && isNew ? [{ do: 'add_rows', rows: [row], ...(await placeOfRow(form, table, row)) }] : [];
}

/** The end, unless the request wants it in the order of the rows' numbers, or beside the one other row that it names. */
async function placeOfRow(
  { step, request }: Form,
  { rows, places }: Table,
  row: string[],
): Promise<{ before?: number }> {
  const isNeighbour = (cell: Cell) => typeof cell === 'string' && isMentioned(cell, request) && !row.includes(cell);
  const [neighbour, second] = rows.filter((old) => old.slice(0, 2).some(isNeighbour));
  const keys = rows.map(([key]) => String(key));
  const isSorted = keys.every((key, at) => /\d/.test(key) && byName(keys[at - 1] ?? key, key) <= 0);
  const next = isSorted ? keys.findIndex((key) => byName(row[0] ?? '', key) < 0) : -1;
  if (next >= 0 && /\d/.test(row[0] ?? '') && (await asksFor(step, 'inOrder')))
    return { before: (places[next] ?? 0) + 1 };
  if (!neighbour || second || request.includes('\n')) return {};
  const side = await sideOf(step, String(neighbour.find(isNeighbour)));
  return side === 'end' ? {} : { before: (places[rows.indexOf(neighbour)] ?? 0) + (side === 'after' ? 2 : 1) };
}

/**
 * Two people who trade shifts change places in one column. Undefined where the request names no two such cells, and
 * no changes where it does not tell which of their rows are meant.
 */
function tradedCells(form: Form, table: Table): TableChange[] | undefined {
  const [{ request }, { columns, rows, places }] = [form, table];
  const called = rowsNamedIn(request, table).map(({ key }) => key);
  const pairs = columns.flatMap((column, at) => {
    const names = [...new Set(rows.map((row) => row[at]))].filter(
      (cell) => typeof cell === 'string' && (isMentioned(cell, request) || called.includes(cell)),
    );
    return at > 0 && column.kind === 'text' && names.length === 2 ? { column, at, names } : [];
  });
  const pair = pairs.find(({ column }) => form.holds(column.name)) ?? pairs.at(-1);
  if (!pair) return undefined;
  const figures = figuresIn(request);
  const fitOf = (row: Cell[]) =>
    row.filter(
      (cell, at) =>
        at !== pair.at && (isMentioned(cell, request) || figures.includes(figuresIn(String(cell)).at(-1) ?? -1)),
    ).length;
  const changes = pair.names.flatMap((name, side): TableChange[] => {
    const [best, next] = rows.filter((row) => row[pair.at] === name).sort((a, b) => fitOf(b) - fitOf(a));
    if (!best || (next && fitOf(next) === fitOf(best))) return [];
    return [
      { do: 'set_cell', cell: addressOf(places[rows.indexOf(best)] ?? 0, pair.column.at), value: pair.names[1 - side] },
    ];
  });
  return changes.length === 2 ? changes : [];
}

/** The model mixes up "ascending" and "descending", so it is offered the words that people use of such a column. */
async function isDescending(form: Form, { columns, rows }: Table, name: string): Promise<boolean> {
  const at = columns.findIndex((column) => column.name === name);
  const isTime =
    columns[at]?.kind === 'date' || rows.every((row) => /^(?:(?:1[6-9]|20)\d\d$|\d+[月:])/.test(String(row[at])));
  const kind = isTime ? 'date' : (columns[at]?.kind ?? 'text');
  const [rising, falling] = ORDERS[kind].en;
  // With the table in view it can be sure of the wrong one, so the request alone counts for more.
  const [forRising = 1, forFalling = 1] = kind === 'text' ? [] : await orderOf(form.step, name, kind);
  const priorOf = (order: string) => (order === rising ? forRising : forFalling) ** 2 + 0.001;
  return (await form.pick('Order:', [rising, falling], priorOf)) === falling;
}

/** In a rota the days stay where they are, and what stands beside them changes places. */
function swapOf({ columns, rows, places }: Table, [first = 0, second = 0]: number[]): TableChange[] {
  const placeOf = (row: number) => places[row] ?? 0;
  if (!rows.every(([key]) => DAY_OR_TIME.test(String(key))))
    return [{ do: 'swap_rows', rows: [placeOf(first) + 1, placeOf(second) + 1] }];
  return columns.flatMap(({ at, isComputed }, column): TableChange[] => {
    if (column === 0 || isComputed || rows[first]?.[column] === rows[second]?.[column]) return [];
    const take = (to: number, from: number) =>
      ({ do: 'set_cell', cell: addressOf(placeOf(to), at), value: rows[from]?.[column] ?? '' }) as const;
    return [take(first, second), take(second, first)];
  });
}

async function addTotal(form: Form, table: Table, average: boolean): Promise<TableChange[]> {
  const label = await form.write('Label:');
  const isGiven = label.length > 1 && form.holds(label) && !namesOf(table).includes(label);
  const amounts = table.columns.filter(({ kind }) => kind === 'number').map(({ name }) => name);
  const spared: string[] = [];
  for (const clause of clausesIn(form.step.request).slice(1)) {
    const named = amounts.filter((name) => isMentioned(name, clause));
    if (named.length > 0 && named.length < amounts.length && (await saysToLeave(form.step, clause)))
      spared.push(...named);
  }
  const spoken = amounts.filter((name) => overlap(name, form.step.request) > 0 && !spared.includes(name));
  const columns = spoken.length > 0 ? spoken : amounts.filter((name) => !spared.includes(name));
  const isSome =
    columns.length > 0 && columns.length < amounts.length && (spared.length > 0 || (await asksFor(form.step, 'only')));
  return [{ do: 'add_total', ...(average && { average }), ...(isGiven && { label }), ...(isSome && { columns }) }];
}

/** A request that gives one of the column's values, and not its name, renames that value. */
async function renameColumn(form: Form, table: Table): Promise<TableChange[]> {
  const { said, request } = form;
  const column = await form.pickName('Column:', namesOf(table));
  const at = namesOf(table).indexOf(column);
  const called = rowsNamedIn(request, table).map(({ key }) => key);
  const isGivenCell = (cell: Cell | undefined) =>
    typeof cell === 'string' && (isMentioned(cell, request) || called.includes(cell));
  // In "Qiu's piece becomes…" the column is that of one row.
  const isOfRow = clausesIn(request).some(
    (clause) => labelKey(clause).includes(labelKey(column)) && rowsNamedIn(clause, table).length > 0,
  );
  if (form.holds(column) ? isOfRow : table.rows.some((row) => isGivenCell(row[at]))) {
    form.said = said.replace(/rename column\n$/, 'set value\n');
    return setValue(form, table);
  }
  const name = await form.writeName('To:', []);
  const isAskedFor = form.holds(column) || overlap(name, request) > 0;
  return name === column || !isAskedFor ? [] : [{ do: 'rename_column', column, name }];
}

/** In "take the costs out of the quote", Quote is the table's name, though a column has it too. */
function withoutTitleWords(form: Form, table: Table): string[] {
  const title = labelKey(`${table.name} ${form.step.facts.likely[0]?.path ?? ''}`);
  const isTitle = (name: string) =>
    title.includes(labelKey(name)) && labelKey(form.request).split(labelKey(name)).length === 2;
  const others = namesOf(table).filter((name) => !isTitle(name));
  const isApart = (name: string) =>
    clausesIn(form.request).every(
      (clause) => !isMentioned(name, clause) || others.every((one) => !isMentioned(one, clause)),
    );
  return others.some((name) => form.holds(name))
    ? namesOf(table).filter((name) => !isTitle(name) || !isApart(name))
    : namesOf(table);
}

export const OPERATIONS: Record<string, (form: Form, table: Table) => Promise<TableChange[]>> = {
  'set value': setValue,
  async 'set cell'(form) {
    const cell = await form.write('Cell:');
    return cell && form.holds(cell) ? [{ do: 'set_cell', cell, value: await form.write('To:') }] : [];
  },
  'add row': addRow,
  async 'delete rows'(form, table) {
    const written = await form.write('DELETE FROM t WHERE', statementGrammar('delete', table));
    return grounded(form, deletionsIn(written), table);
  },
  async 'swap rows'(form, table) {
    const { places, rows } = table;
    const traded = tradedCells(form, table);
    const namesColumn = namesOf(table).some((name) => form.holds(name));
    if (traded && (namesColumn || !(await asksFor(form.step, 'whole')))) return traded;
    const named = rows.filter(([key]) => isMentioned(key, form.request) || isCalledByDay(String(key), form.request));
    if (named.length === 1) return [];
    if (named.length === 2)
      return swapOf(
        table,
        named.map((row) => rows.indexOf(row)),
      );
    const [first = 0, second = 0] = figuresIn(await form.write('Rows:'));
    const isRow = (row: number) => row >= 1 && row <= (places.at(-1) ?? 0) + 1;
    return first !== second && isRow(first) && isRow(second) ? [{ do: 'swap_rows', rows: [first, second] }] : [];
  },
  async sort(form, table) {
    // A table is often known by the column that it is in the order of, so that one is less likely meant.
    const isInOrder = (name: string) => {
      const cells = table.rows.map((row) => String(row[namesOf(table).indexOf(name)]));
      return cells.every((cell, at) => byName(cells[at - 1] ?? cell, cell) <= 0);
    };
    const rivals = namesOf(table).filter((name) => form.holds(name) && !isInOrder(name));
    const names = namesOf(table).filter((name) => rivals.length === 0 || !isInOrder(name));
    const column = await form.pickName('Column:', names);
    const descending = await isDescending(form, table, column);
    // "No, the other way round" after a sort: the model repeats the order that it was first given.
    const cells = table.rows.map((row) => row[namesOf(table).indexOf(column)]);
    const isFalling = cells.every((cell, at) => byName(String(cells[at - 1] ?? cell), String(cell)) >= 0);
    const isRepeat = form.step.probabilityOf('correct') >= 0.5 && (descending ? isFalling : isInOrder(column));
    const sort = { do: 'sort' as const, column, descending: descending !== isRepeat };
    const hasTies = new Set(cells).size < cells.length;
    const second =
      hasTies && (await form.pick('Then by:', ['none', ...namesOf(table).filter((name) => name !== column)]));
    if (!second || second === 'none') return [sort];
    return [{ ...sort, ties: { column: second, descending: await isDescending(form, table, second) } }];
  },
  async 'remove duplicates'(form, table) {
    const columns = await keyOfRepeats(form, table);
    // "The cancelled ones" share a status, and are no repeats for that.
    const [at = -1, second] = columns?.map((name) => namesOf(table).indexOf(name)) ?? [];
    const isByValue =
      second === undefined &&
      !form.holds(columns?.[0] ?? '') &&
      table.rows.some((row) => isMentioned(row[at], form.request));
    return isByValue && at > 0 ? [] : [{ do: 'dedupe', columns }];
  },
  'add total row': (form, table) => addTotal(form, table, false),
  'add average row': (form, table) => addTotal(form, table, true),
  'add column': addColumn,
  async 'delete column'(form, table) {
    const names = withoutTitleWords(form, table);
    const columns = [await form.pickName('Column:', names)];
    for (;;) {
      const next = await form.pickFurther('And:', names, columns);
      if (!next) return columns.map((column) => ({ do: 'delete_column', column }));
      columns.push(next);
    }
  },
  'rename column': renameColumn,
  async 'swap columns'(form, table) {
    // "Switch Major to Wednesday" is about one row.
    const mentioned = namesOf(table).filter((name) => isMentioned(name, form.request));
    if (mentioned.length < 2 && rowsNamedIn(form.request, table).length > 0) return [];
    const names = withoutTitleWords(form, table);
    const first = await form.pickName('Column:', names);
    const rest = (names.length > 1 ? names : namesOf(table)).filter((name) => name !== first);
    const others = rest.some((name) => form.holds(name)) ? rest.filter((name) => form.holds(name)) : rest;
    return others.length > 0 ? [{ do: 'swap_columns', columns: [first, await form.pickName('With:', others)] }] : [];
  },
  'split column': splitColumn,
  'join columns': joinColumns,
  async 'split into sheets'(form, table) {
    // A column of names would give a sheet for each row.
    const recurring = recurringColumns(table);
    const isSpoken = recurring.some((name) => form.holds(name));
    return [{ do: 'split', column: await form.pickName('Column:', isSpoken ? recurring : namesOf(table)) }];
  },
  async 'merge sheets'(form, table) {
    const { said, request } = form;
    let name =
      quotationsIn(request).length > 0 ? await form.writeName('Name:', [table.name]) : await form.write('Name:');
    // The model may put the name into English.
    if (HAN.test(request) && !HAN.test(name) && !form.holds(name)) {
      form.said = said;
      const copied = await form.copy('Name:');
      if (clausesIn(request).some((clause) => clause !== copied && clause.endsWith(copied))) name = copied;
    }
    const isGiven = name.length > 1 && form.holds(name) && name !== table.name;
    return [{ do: 'merge', ...(isGiven && { name }) }];
  },
  async chart(form, table) {
    const type = await form.pick('Type:', ['bar', 'line', 'pie']);
    const amounts = table.columns.filter(({ kind }) => kind === 'number').map(({ name }) => name);
    const columns = amounts.length ? [await form.pickName('Column:', amounts)] : [];
    const others = namesOf(table).filter((name) => !columns.includes(name));
    return [{ do: 'chart', type, columns, labels: others.length ? await form.pickName('By:', others) : undefined }];
  },
};
