/** An UPDATE may have the request's own words in the wrong places. The cells show where they belong. */
import { figuresIn, overlap } from '@kohana/core';
import { isMentioned, labelKey, type Table } from '@kohana/documents/tables';
import { cellsUnder, rowsWith } from './row-tests.ts';
import type { RowChange, Update } from './statement.ts';

type Mend = (change: Update, table: Table, request: string) => Update | undefined;

const countOf = (table: Table, column: string, value: Update['value']) =>
  rowsWith(table, [{ column, is: '=', value }]).length;

/** Words do not go into a column of figures, where another column has them already. */
const inOwnColumn: Mend = (change, table) => {
  const { value, column } = change;
  if (!/^\p{L}+$/u.test(String(value ?? '')) || table.columns.find(({ name }) => name === column)?.kind !== 'number')
    return undefined;
  const [own, rival] = table.columns.filter(({ name }) => countOf(table, name, value) > 0);
  return own && !rival ? { ...change, column: own.name } : undefined;
};

/** Nor does a figure go into a column of words that the request does not speak of, where one column is of figures. */
const amongFigures: Mend = (change, table, request) => {
  const [own, rival] = table.columns.filter(({ kind, isComputed }) => kind === 'number' && !isComputed);
  const cells = cellsUnder(table, change.column);
  const isOfWords = cells.every((cell) => /^\p{L}\D*$/u.test(cell)) && overlap(change.column, request) === 0;
  return own && !rival && isOfWords && /^[\d.]+$/.test(String(change.value))
    ? { ...change, column: own.name }
    : undefined;
};

/** The row's name is set, and the new value looked for. */
const turnedRound: Mend = (change, table) => {
  const [test, second] = change.where ?? [];
  const isKey = change.column === table.columns[0]?.name && countOf(table, change.column, change.value) === 1;
  if (test?.is !== '=' || second || !isKey || test.column === change.column) return undefined;
  const isNew = table.rows.every((row) => row.every((cell) => labelKey(cell) !== labelKey(String(test.value))));
  return isNew
    ? {
        ...change,
        column: test.column,
        value: test.value,
        where: [{ column: change.column, is: '=', value: change.value }],
      }
    : undefined;
};

/** The old value is looked for in another column than the one that it is to leave. */
const withOldValue: Mend = (change, table) => {
  const { where = [], column } = change;
  if (where.length < 2 || rowsWith(table, where).length > 0) return undefined;
  const moved = where
    .map((test, at) => where.with(at, { ...test, column }))
    .find((one) => rowsWith(table, one).length === 1);
  return moved && { ...change, where: moved };
};

/** A first name that is respelt keeps the surname beside it. */
const withRestOfName: Mend = (change, table) => {
  const [row, second] = rowsWith(table, change.where ?? []);
  const [first = '', ...rest] = String(row?.[table.columns.findIndex(({ name }) => name === change.column)]).split(' ');
  const name = String(change.value);
  const isRespelt =
    /^[A-Z][a-z]+$/.test(name) &&
    name !== first &&
    name.slice(0, 3) === first.slice(0, 3) &&
    name.at(-1) === first.at(-1);
  return row && !second && rest.length > 0 && isRespelt ? { ...change, value: [name, ...rest].join(' ') } : undefined;
};

/** In a column of 9折 and 8折 the model writes a bare 85, or nothing at all, though the request has 85折. */
const withUnit: Mend = (change, table, request) => {
  const cells = cellsUnder(table, change.column).filter(Boolean);
  const units = [...new Set(cells.map((cell) => /^[\d.]+(\p{L}+)$/u.exec(cell)?.[1] ?? ''))];
  const isBlank = change.value === '';
  const figures = isBlank ? figuresIn(request) : (/^[\d.]+$/.exec(String(change.value)) ?? []);
  const [value, rival] = figures
    .flatMap((figure) => units.filter(Boolean).map((unit) => `${figure}${unit}`))
    .filter((one) => request.includes(one) && !(isBlank && cells.includes(one)));
  return value && !rival && (isBlank || !units.includes('')) ? { ...change, value } : undefined;
};

/** The new value is looked for in the row that is to get it, and what is set is unasked for, or so already. */
const withTestAsSetting: Mend = (change, table, request) => {
  if (isMentioned(String(change.value), request)) return undefined;
  const { where = [] } = change;
  const [key, test, third] = where;
  if (!key || test?.is !== '=' || third || rowsWith(table, where).length > 0) return undefined;
  const isMisplaced =
    rowsWith(table, [key]).length === 1 && where.every(({ value }) => isMentioned(String(value), request));
  const isIdle =
    overlap(change.column, request) === 0 ||
    rowsWith(table, [key, { column: change.column, is: '=', value: change.value }]).length === 1;
  return isMisplaced && isIdle && countOf(table, test.column, test.value) === 0
    ? { ...change, where: [key], column: test.column, value: test.value }
    : undefined;
};

export function withWordsInPlace(change: RowChange, table: Table, request: string): RowChange {
  if (change.do !== 'update' || change.value === undefined) return change;
  return [inOwnColumn, amongFigures, turnedRound, withOldValue, withRestOfName, withUnit, withTestAsSetting].reduce(
    (last, mend) => mend(last, table, request) ?? last,
    change,
  );
}

/** A row would get the name of another, of which the request says nothing. */
export function takesOtherName({ column, value }: Update, table: Table, request: string): boolean {
  const [key] = table.columns;
  if (key?.kind !== 'text' || column !== key.name || overlap(String(value), request) > 0) return false;
  const isUnique = new Set(table.rows.map(([name]) => name)).size === table.rows.length;
  return isUnique && countOf(table, column, value) === 1;
}

/** The request's one figure, in the table's one column of figures. */
export function withSoleFigure(change: Update, { columns }: Table, request: string): Update[] {
  const [figure, second] = figuresIn(request);
  const [column, rival] = columns.filter(({ kind }) => kind === 'number');
  return column && !rival && figure !== undefined && second === undefined
    ? [{ ...change, column: column.name, value: String(figure) }]
    : [];
}
