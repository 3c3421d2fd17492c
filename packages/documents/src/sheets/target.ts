// Finds what a change names: its table, columns and rows. What is not there is refused with a list of what is.
import { KohanaError, type Localized } from '@kohana/core';
import { columnLetters, rowList } from '../tables/addresses.ts';
import type { Cell, Column } from '../tables/columns.ts';
import { type Table, tablesOf } from '../tables/table.ts';
import { labelKey } from '../tables/totals.ts';
import { typedDate } from '../tables/typed-dates.ts';
import { typedQuantity } from '../tables/typed-numbers.ts';
import type { Sheet } from '../tables/workbook.ts';
import type { Condition } from './changes.ts';
import type { Editor } from './editor.ts';

export interface Target {
  editor: Editor;
  sheet: Sheet;
  table: Table;
  /** The sheet's other tables. */
  neighbours: Table[];
}

export function refusal(zh: string, en: string): KohanaError {
  return new KohanaError('TABLE_CHANGE', { zh: `${zh}，没有改动。`, en: `${en}. Nothing was changed.` });
}

export function countedRows(places: number[]): Localized {
  const list = rowList(places);
  return places.length === 1
    ? { zh: `第 ${list} 行`, en: `row ${list}` }
    : { zh: `${places.length} 行（第 ${list} 行）`, en: `${places.length} rows (${list})` };
}

const isColumn = (name: string) => (column: Column) => labelKey(column.name) === labelKey(name.replace(/^\[|\]$/g, ''));

/** With no name given, it is the one table that has the columns `named`. */
export function findTarget(editor: Editor, name: string | undefined, named: string[], wantsOnlySheet = false): Target {
  const all = editor.book.sheets.flatMap((sheet) => tablesOf(editor.book, sheet).map((table) => ({ sheet, table })));
  const usable = all.filter(({ table }) => !table.isPivot);
  const isNamed = (text: string) => labelKey(text) === labelKey(name);
  const byName = usable.filter(({ table }) => (name ? isNamed(table.name) || isNamed(table.sheet) : !table.isHidden));
  const fitting = byName.filter(({ table }) => named.every((one) => table.columns.some(isColumn(one))));
  const [found, ...others] =
    usable.length === 1 && editor.book.sheets.length === 1 ? usable : fitting.length > 0 ? fitting : byName;
  const names = usable.map(({ table }) => `"${table.name}"`).join(', ');
  if (usable.length === 0) throw refusal('文件里没有表格', 'The file holds no table');
  if (!found || others.some(({ sheet }) => !wantsOnlySheet || sheet !== found.sheet))
    throw refusal(`请指明是哪张表：${names}`, `Say which "sheet" is meant: ${names}`);
  const neighbours = all.filter((other) => other.sheet === found.sheet && other !== found).map(({ table }) => table);
  return { editor, ...found, neighbours };
}

/** By its header or, failing that, its letter. */
export function findColumn({ columns }: Table, name: string): Column {
  const column = columns.find(isColumn(name)) ?? columns.find(({ at }) => columnLetters(at) === name.toUpperCase());
  if (column) return column;
  const names = columns.map((one) => one.name).join(', ');
  throw refusal(`没有「${name}」这一列（现有：${names}）`, `There is no column "${name}". The columns are: ${names}`);
}

export function valuesOf(table: Table, column: Column): Cell[] {
  const at = table.columns.indexOf(column);
  return table.rows.map((row) => row[at] ?? null);
}

/** Throws where the column's cells cannot be put in order or added up. */
export function checkComparable({ name, units, unclear }: Column): void {
  if (units) throw refusal(`「${name}」里的单位不一致`, `The numbers in "${name}" are in different units`);
  if (unclear)
    throw refusal(`「${name}」里的 ${unclear} 有两种读法`, `${unclear} in "${name}" can be read in two ways`);
}

function testOf(table: Table, { column: name, is, value = '' }: Condition): (row: number) => boolean {
  const column = findColumn(table, name);
  const cells = valuesOf(table, column);
  const text = String(value ?? '').trim();
  const wanted = (column.kind === 'number' ? typedQuantity(text, '.')?.value : typedDate(text)) ?? text;
  const isEqual = (row: number) => labelKey(cells[row]) === labelKey(wanted);
  if (is === 'empty') return (row) => cells[row] === null;
  if (is === 'contains' && !labelKey(text))
    throw refusal(`没有说「${name}」要包含什么`, `Nothing is given for "${name}" to contain`);
  if (is === 'contains') return (row) => labelKey(cells[row]).includes(labelKey(text));
  if (is === '=' || is === '!=') return (row) => isEqual(row) === (is === '=');
  checkComparable(column);
  const isOrdered = (cell: Cell | undefined): cell is string | number =>
    column.kind === 'date' ? /^\d{4}-/.test(String(cell)) : typeof cell === 'number';
  if (is === 'highest' || is === 'lowest') {
    const ordered = cells.filter(isOrdered).sort((a, b) => Number(a > b) - Number(a < b));
    return (row) => cells[row] === ordered.at(is === 'highest' ? -1 : 0);
  }
  if (!isOrdered(wanted))
    throw refusal(`「${name}」不能和 ${text} 比大小`, `"${name}" cannot be compared with ${text}`);
  return (row) => {
    const cell = column.kind === 'date' ? String(cells[row]).slice(0, String(wanted).length) : cells[row];
    return (
      isOrdered(cell) && ((is.includes('=') && cell === wanted) || (is.includes('>') ? cell > wanted : cell < wanted))
    );
  };
}

export function describeConditions(where: Condition[]): Localized {
  const zh: Record<string, string> = { '!=': '不是', contains: '包含', empty: '为空', highest: '最高', lowest: '最低' };
  const en: Record<string, string> = { '!=': 'is not', empty: 'is empty', highest: 'is highest', lowest: 'is lowest' };
  const described = (words: Record<string, string>) =>
    where.map(({ column, is, value }) =>
      `${column} ${words[is] ?? is} ${/empty|est$/.test(is) ? '' : (value ?? '')}`.trim(),
    );
  return { zh: described(zh).join(' 且 '), en: described(en).join(' and ') };
}

/** The sheet rows that meet every condition. Throws where none does. */
export function placesWhere(table: Table, where: Condition[]): number[] {
  const tests = where.map((condition) => testOf(table, condition));
  const places = table.places.filter((_, row) => tests.every((test) => test(row)));
  if (places.length > 0) return places;
  const { zh, en } = describeConditions(where);
  throw where.length
    ? refusal(`没有哪一行是 ${zh}`, `There is no row where ${en}`)
    : refusal('表里没有数据', 'The table has no rows');
}
