// Changes to whole rows: add, delete, swap, sort, remove duplicates, and add a total.
import type { Localized } from '@kohana/core';
import { cannotKeep, insertion, removal, reordering } from '../formulas/move.ts';
import { copiedFormula } from '../formulas/references.ts';
import { rangeOf } from '../tables/addresses.ts';
import { type Cell, isAmount } from '../tables/columns.ts';
import type { Table } from '../tables/table.ts';
import { labelKey } from '../tables/totals.ts';
import { cellAt, type SheetCell } from '../tables/workbook.ts';
import { checkFormulas, makeNumeric } from './cells.ts';
import type { ChangeOf } from './changes.ts';
import {
  checkComparable,
  countedRows,
  describeConditions,
  findColumn,
  placesWhere,
  refusal,
  type Target,
  valuesOf,
} from './target.ts';

/** A row runs across the whole sheet, so a table beside this one would lose or shuffle rows too. */
function checkAlone({ neighbours }: Target, places: number[], { isInsertion = false } = {}): void {
  const crossed = neighbours.find(({ area }) =>
    places.some((row) => row >= area.top + Number(isInsertion) && row <= area.bottom),
  );
  if (crossed)
    throw cannotKeep({
      zh: `旁边的表格 ${rangeOf(crossed.area)}`,
      en: `the table beside it, at ${rangeOf(crossed.area)}`,
    });
}

function numberedRows({ table }: Target, numbers: number[]): number[] {
  const wrong = numbers.find((number) => number - 1 > table.area.bottom);
  if (wrong)
    throw refusal(`表里没有第 ${wrong} 行`, `There is no row ${wrong}: the table ends at row ${table.area.bottom + 1}`);
  return numbers.map((number) => number - 1);
}

function remove(target: Target, places: number[]): void {
  checkAlone(target, places);
  target.editor.move(target.sheet, removal('row', places));
}

function reorder(target: Target, places: Map<number, number>): void {
  checkAlone(target, [...places.keys()]);
  target.editor.move(target.sheet, reordering('row', places));
}

export function addRows(target: Target, { rows, before }: ChangeOf<'add_rows'>): Localized {
  const { editor, sheet, table } = target;
  const { columns, places } = table;
  const long = rows.find((row) => row.findLastIndex((value) => value !== '' && value !== null) >= columns.length);
  if (long) {
    const names = columns.map(({ name }) => name).join(', ');
    throw refusal(
      `新行有 ${long.length} 格，表里只有这些列：${names}`,
      `A new row has ${long.length} cells, but the columns are: ${names}`,
    );
  }
  const end = (places.at(-1) ?? table.headerPlace ?? -1) + 1;
  const at = before ? Math.min(Math.max(before - 1, places[0] ?? end), end) : end;
  checkAlone(target, [at], { isInsertion: true });
  const move = insertion('row', at, rows.length, [places[0] ?? at, end - 1]);
  editor.move(sheet, move, new Set(places));
  // A new row looks like its neighbour, and carries on its formulas.
  const neighbour = places.findLast((row) => row < at) ?? places[0];
  const from = neighbour === undefined ? -1 : (move.to(neighbour) ?? -1);
  for (const [index, values] of rows.entries()) {
    const row = at + index;
    sheet.rows.set(row, { cells: [], saved: sheet.rows.get(from)?.hidden ? undefined : sheet.rows.get(from)?.saved });
    for (const [position, column] of columns.entries()) {
      const { style = 0, formula, array } = cellAt(sheet, from, column.at) ?? {};
      const value = values[position] ?? '';
      const isNew = valuesOf({ ...table, rows: table.rows.slice(0, 50) }, column).every((cell) => cell === null);
      const cell: SheetCell =
        formula && !array && value === ''
          ? { style, formula: copiedFormula(formula, row - from, 0) }
          : editor.typed(value, style, isNew ? undefined : column);
      editor.put(sheet, row, column.at, cell);
    }
  }
  const added = countedRows(rows.map((_, index) => at + index));
  return { zh: `添加${added.zh}`, en: `add ${added.en}` };
}

export function deleteRows(target: Target, { where, rows }: ChangeOf<'delete_rows'>): Localized {
  if (!where?.length && !rows?.length) throw refusal('没有说要删哪些行', 'Say which rows, with "where" or "rows"');
  const places = where?.length ? placesWhere(target.table, where) : numberedRows(target, rows ?? []);
  remove(target, places);
  const [which, why] = [countedRows(places), describeConditions(where ?? [])];
  return { zh: `删除${which.zh}${why.zh && `：${why.zh}`}`, en: `delete ${which.en}${why.en && `, where ${why.en}`}` };
}

export function swapRows(target: Target, { rows }: ChangeOf<'swap_rows'>): Localized {
  const [first = 0, second = 0] = numberedRows(target, rows);
  reorder(
    target,
    new Map([
      [first, second],
      [second, first],
    ]),
  );
  return { zh: `对调第 ${rows[0]} 行和第 ${rows[1]} 行`, en: `swap rows ${rows[0]} and ${rows[1]}` };
}

/** As in Excel, blanks go last either way. Chinese goes by pinyin. */
function orderBy(table: Table, { column: name, descending }: Pick<ChangeOf<'sort'>, 'column' | 'descending'>) {
  const column = findColumn(table, name);
  checkComparable(column);
  const cells = valuesOf(table, column);
  const { compare } = new Intl.Collator('zh', { numeric: true });
  const rank = (cell: Cell | undefined) =>
    cell === null ? 2 : Number(column.kind === 'number' && typeof cell === 'string');
  return {
    compare(first: number, second: number) {
      const [a, b] = [cells[first], cells[second]];
      const rising = typeof a === 'number' && typeof b === 'number' ? a - b : compare(String(a), String(b));
      return rank(a) - rank(b) || (descending ? -rising : rising);
    },
    zh: `「${column.name}」${descending ? '从大到小' : '从小到大'}`,
    en: `${column.name}, ${descending ? 'descending' : 'ascending'}`,
  };
}

export function sort(target: Target, change: ChangeOf<'sort'>): Localized {
  const { table } = target;
  const [main, ties] = [orderBy(table, change), change.ties && orderBy(table, change.ties)];
  const { places } = table;
  const subtotal = table.totalPlaces.find((row) => row > (places[0] ?? 0) && row < (places.at(-1) ?? 0));
  if (subtotal) throw cannotKeep({ zh: `第 ${subtotal + 1} 行的小计`, en: `the subtotal in row ${subtotal + 1}` });
  const order = [...places.keys()].sort((a, b) => main.compare(a, b) || (ties?.compare(a, b) ?? 0));
  reorder(target, new Map(order.map((from, to) => [places[from] ?? 0, places[to] ?? 0])));
  return {
    zh: `按${main.zh}排序${ties ? `，相同的按${ties.zh}` : ''}`,
    en: `sort by ${main.en}${ties ? `, then by ${ties.en}` : ''}`,
  };
}

export function dedupe(target: Target, { columns: names = [] }: ChangeOf<'dedupe'>): Localized {
  const { table } = target;
  const compared = names.length ? names.map((name) => findColumn(table, name)) : table.columns;
  const values = compared.map((column) => ({ cells: valuesOf(table, column), units: column.units }));
  const seen = new Set<string>();
  const repeats = table.places.filter((_, row) => {
    const key = values.map(({ cells, units }) => labelKey(cells[row]) + (units?.[row] ?? '')).join('\0');
    return /[^\0]/.test(key) && seen.size === seen.add(key).size;
  });
  if (repeats.length === 0) throw refusal('没有重复的行', 'No row repeats another');
  remove(target, repeats);
  const which = countedRows(repeats);
  return {
    zh: `删除重复的${which.zh}，保留第一次出现的`,
    en: `delete ${which.en} as duplicates, keeping the first of each`,
  };
}

export function addTotal(
  target: Target,
  { columns: names = [], average, label: given }: ChangeOf<'add_total'>,
): Localized {
  const { editor, sheet, table } = target;
  const { places, totalPlaces } = table;
  const isSummable = ({ name, unit }: { name: string; unit?: string }) =>
    average || (unit !== '%' && !/单价|unit price/i.test(name));
  const columns = names.length
    ? names.map((name) => findColumn(table, name))
    : table.columns.filter(isAmount).filter(isSummable);
  const [first, last] = [places[0], places.at(-1)];
  if (
    first === undefined ||
    last === undefined ||
    columns.length === 0 ||
    columns.some(({ kind }) => kind !== 'number')
  )
    throw refusal('没有可以合计的数字', 'There are no numbers to add up there');
  const existing = totalPlaces.find((row) => !average || (row > first && row < last));
  if (existing) throw refusal(`第 ${existing + 1} 行已经是合计`, `Row ${existing + 1} is a total already`);
  const row = table.area.bottom + 1;
  const isTaken = table.columns.some(({ at }) => cellAt(sheet, row, at)?.value !== undefined);
  if (isTaken) {
    checkAlone(target, [row], { isInsertion: true });
    editor.move(sheet, insertion('row', row, 1));
  }
  const isChinese = table.columns.some(({ name }) => /\p{sc=Han}/u.test(name));
  const label = average ? { zh: '平均', en: 'Average' } : { zh: '合计', en: 'Total' };
  const labelled = table.columns.find((column) => !columns.includes(column));
  for (const column of columns) makeNumeric(target, column);
  const formulas = table.columns.flatMap((column) => {
    const cell: SheetCell = { style: editor.book.restyle(cellAt(sheet, last, column.at)?.style ?? 0, { bold: true }) };
    const range = rangeOf({ top: first, bottom: last, left: column.at, right: column.at });
    if (columns.includes(column))
      cell.formula = `${average ? 'AVERAGE' : 'SUM'}(${range.includes(':') ? range : `${range}:${range}`})`;
    else if (column === labelled) cell.value = given ?? (isChinese ? label.zh : label.en);
    editor.put(sheet, row, column.at, cell);
    return cell.formula ? [cell] : [];
  });
  checkFormulas(target, formulas);
  return { zh: `在第 ${row + 1} 行添加${label.zh}`, en: `add the ${label.en.toLowerCase()} in row ${row + 1}` };
}
