/** Sets cells from the model's UPDATE statement, with its values held to the request. */
import { clausesIn, figuresIn, KohanaError, likeliest, overlap } from '@kohana/core';
import type { TableChange } from '@kohana/documents/sheets';
import { type Cell, isMentioned, type Table } from '@kohana/documents/tables';
import type { Form } from './form.ts';
import { quoted, statementGrammar } from './grammar.ts';
import { grounded, isDoneAlready } from './grounding.ts';
import { cellsUnder, isCalledByDay, rowsWith } from './row-tests.ts';
import { takesOtherName, withSoleFigure, withWordsInPlace } from './slips.ts';
import { type RowChange, type Update, updatesIn } from './statement.ts';

const shapeOf = (code: Cell | undefined) => String(code).replace(/[a-z]/gi, 'a').replace(/\d/g, '0');

/** A new code such as C06, which the model passes over beside another change to the row, goes to the column of such codes. */
function withCodeGiven(updates: RowChange[], table: Table, request: string): RowChange[] {
  const [code, second] = (request.match(/\b[a-z]+-?\d+\b/gi) ?? []).filter(
    (one) => !table.rows.some((row) => row.includes(one)) && !JSON.stringify(updates).includes(one),
  );
  if (!code || second) return updates;
  const [column, rival] = table.columns
    .map(({ name }) => name)
    .filter((_, at) => table.rows.every((row) => shapeOf(row[at]) === shapeOf(code)));
  const [{ where } = {}] = updates;
  const isOfOneRow = where && rowsWith(table, where).length === 1 && updates.every((one) => one.where === where);
  if (!column || rival || !isOfOneRow) return updates;
  const needed = updates.filter((one) => !isDoneAlready(one, table));
  return [...needed, { do: 'update', where, column, value: code }];
}

/** "The weekend price goes up by 30" starts from that price, and not from one of which the request says nothing. */
function fromOwnColumn(change: RowChange, form: Form): RowChange {
  const [, other, rest] = (change.do === 'update' && /^\[([^\]]+)\]([-+][\d.]+)$/.exec(change.formula ?? '')) || [];
  const isSlip = change.do === 'update' && other && form.holds(change.column) && overlap(other, form.request) === 0;
  return isSlip ? { ...change, formula: `[${change.column}]${rest}` } : change;
}

/** A figure that is neither the request's nor the old one moved by it is made up. The model then picks among those that are. */
async function withFigureGiven(form: Form, change: TableChange, table: Table): Promise<TableChange> {
  if (change.do !== 'update' || !change.where?.every(({ is }) => is === '=')) return change;
  // The old figure is written out in a sum where the model mixes one clause with another.
  const isSum = /^[\d.]+[-+][\d.]+$/.test(change.formula ?? '') && clausesIn(form.request).length > 1;
  if (!isSum && !/^[\d.]+$/.test(String(change.value))) return change;
  const [row, second] = rowsWith(table, change.where);
  const old = row?.[table.columns.findIndex(({ name }) => name === change.column)];
  const keys = change.where.map(({ value }) => String(value)).join(' ');
  const [clause, another] = clausesIn(form.request).filter((one) => overlap(keys, one) > 0);
  const [figure, rival] = figuresIn(clause ?? '').filter((one) => !figuresIn(keys).includes(one));
  if (second || another || typeof old !== 'number' || figure === undefined || rival !== undefined) return change;
  const values = [figure, old + figure, old - figure].map((one) => Number(one.toPrecision(12)));
  const scaled = [old * figure, (old * figure) / 10, old * (1 + figure / 100), old * (1 - figure / 100), old / figure];
  const isGiven = [...values, ...scaled, ...figuresIn(form.request)].some(
    (one) => Math.abs(one - Number(change.value)) < 0.5,
  );
  if (isGiven || /[%％折万千kK]/.test(clause ?? '')) return change;
  const sums = [`${figure} WHERE`, `[${change.column}] + ${figure} WHERE`, `[${change.column}] - ${figure} WHERE`];
  const weights = await form
    .with(clause ?? '', 'Do: set value\n')
    .weighStart(`UPDATE t SET [${change.column}] =`, sums);
  return { do: 'update', where: change.where, column: change.column, value: String(likeliest(values, weights).item) };
}

/** In a column of two values, the one that the row does not have, where the model picks that too. */
async function flagTurned(form: Form, change: Update, table: Table): Promise<Update | undefined> {
  const values = cellsUnder(table, change.column);
  if (values.length !== 2) return undefined;
  const weights = await form.weighStart(`UPDATE t SET [${change.column}] =`, values.map(quoted));
  const turned = { ...change, value: likeliest(values, weights).item };
  return isDoneAlready(turned, table) ? undefined : turned;
}

/** The request gives one row by its first cell, one column by its name, and one of that column's other values. */
function cellSpelledOut(form: Form, table: Table): Update[] {
  const { request } = form;
  // A correction is shown after the message that it corrects, whose cell it is about.
  if (request !== form.step.request) return [];
  const [key, ...columns] = table.columns.map(({ name }) => name);
  const [row, otherRow] = table.rows.filter(
    ([cell]) => isMentioned(cell, request) || isCalledByDay(String(cell), request),
  );
  const [column, otherColumn] = columns.filter((name) => form.holds(name));
  const [value, otherValue] = cellsUnder(table, column ?? '').filter((cell) => isMentioned(cell, request));
  if (!key || !row || !column || !value || otherRow || otherColumn || otherValue || row.includes(value))
    throw new KohanaError('NOTHING_DONE', {
      zh: '拿不准要改哪一格，所以没有改。请照表里的写法，说出是哪一行、哪一列。',
      en: "It is not clear which cell is meant, so nothing was changed. Name its row and column in the table's words.",
    });
  return [{ do: 'update', where: [{ column: key, is: '=', value: String(row[0]) }], column, value }];
}

export async function setValue(form: Form, table: Table): Promise<TableChange[]> {
  const { said } = form;
  const written = await form.write('UPDATE t SET', statementGrammar('update', table));
  const changes: TableChange[] = [];
  const updates = withCodeGiven(updatesIn(written), table, form.request).map((one) =>
    withWordsInPlace(fromOwnColumn(one, form), table, form.request),
  );
  for (const change of await grounded(form, updates, table)) changes.push(await withFigureGiven(form, change, table));
  const [only, second] = changes;
  // No cell is emptied in a column of which the request says nothing, where it names another.
  const isBlanked = only?.do === 'update' && only.value === '' && overlap(only.column, form.request) === 0;
  if (isBlanked && table.columns.slice(1).some(({ name }) => form.holds(name))) return cellSpelledOut(form, table);
  if (only?.do === 'update' && takesOtherName(only, table, form.request))
    return second ? [] : withSoleFigure(only, table, form.request);
  if (only?.do !== 'update' || second || form.holds(String(only.value)) || !isDoneAlready(only, table)) return changes;
  // The model has copied the cell as it is, so it is held to the request's words.
  const [named, rival] = table.columns.filter(({ name }) => form.holds(name));
  const [figure, another] = figuresIn(form.request);
  if (named?.kind === 'number' && !rival && figure !== undefined && another === undefined && named.name !== only.column)
    return [{ ...only, column: named.name, value: String(figure) }];
  form.said = said;
  const [spoken, other] = table.columns.slice(1).filter(({ name }) => overlap(name, form.request) > 0);
  if (spoken?.kind === 'text' && !other && spoken.name !== only.column) {
    const flag = await flagTurned(form, { ...only, column: spoken.name }, table);
    if (flag) return [flag];
  }
  const value = await form.copyValue(only.column);
  const isKnown = rowsWith(table, [{ column: only.column, is: '=', value }]).length > 0;
  return isKnown || overlap(value, String(only.value)) > 0 ? [{ ...only, value }] : changes;
}
