// Changes to whole columns: add, delete, rename and swap.
import type { Localized } from '@kohana/core';
import { isDateFormat } from 'numfmt';
import { cannotKeep, insertion, removal, reordering } from '../formulas/move.ts';
import { holds, rangeOf } from '../tables/addresses.ts';
import { labelKey } from '../tables/totals.ts';
import { cellAt, putCell, type SheetCell } from '../tables/workbook.ts';
import { checkFormulas, rowFormula, write } from './cells.ts';
import type { ChangeOf } from './changes.ts';
import { findColumn, refusal, type Target } from './target.ts';

/** In characters, of which a Chinese one takes two. */
export function widthOf(text: string): number {
  return text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0) + 3;
}

/** A column runs down the whole sheet, so a table above or below this one would change too. */
function checkAlone({ neighbours }: Target, columns: number[]): void {
  const crossed = neighbours.find(({ area }) => columns.some((column) => column >= area.left && column <= area.right));
  if (crossed)
    throw cannotKeep({
      zh: `同一列上的表格 ${rangeOf(crossed.area)}`,
      en: `the other table at ${rangeOf(crossed.area)}`,
    });
}

/** Titles and footnotes stand in a column without being part of it, so they change places with their neighbours. */
function swapNotes({ sheet, table }: Target, from: number, to: number, mayOverwrite: boolean): void {
  for (const [row, { cells }] of sheet.rows) {
    const isMerged = sheet.merges.some((area) => holds(area, row, from) || holds(area, row, to));
    if (holds(table.area, row, table.area.left) || isMerged || (!mayOverwrite && cells[to]?.value !== undefined))
      continue;
    const [one, other] = [cells[from], cells[to]];
    // A figure or a formula may be what other formulas refer to, and has to move with its column.
    if ([one, other].some((cell) => cell?.formula || typeof cell?.value === 'number')) continue;
    putCell(sheet, row, to, one);
    putCell(sheet, row, from, other);
  }
}

export function addColumn(target: Target, { name, after, values, value, formula }: ChangeOf<'add_column'>): Localized {
  const { editor, sheet, table } = target;
  const { book } = editor;
  if (table.columns.some((column) => labelKey(column.name) === labelKey(name)))
    throw refusal(`已经有「${name}」这一列了`, `There is a column "${name}" already: use "update" to fill it`);
  if (values && values.length !== table.places.length)
    throw refusal(
      `给了 ${values.length} 个值，表里有 ${table.places.length} 行`,
      `${values.length} values were given for ${table.places.length} rows`,
    );
  const beside = after ? findColumn(table, after).at : table.area.right;
  const at = beside + 1;
  if (beside < table.area.right) checkAlone(target, [at]);
  const isNeeded = beside < table.area.right || target.neighbours.some(({ area }) => area.left === at + 1);
  if (isNeeded) editor.move(sheet, insertion('column', at, 1));
  const columns = table.columns.map((column) => ({ ...column, at: column.at + Number(column.at >= at) }));
  const moved = { ...target, table: { ...table, columns } };
  const formulaAt = formula ? rowFormula(moved, formula) : undefined;
  const styleAt = (row: number) => {
    const style = cellAt(sheet, row, beside)?.style ?? 0;
    // A cost keeps its price's currency; a share or a count of days must not.
    const keepsFormat = formula && /^[^/(]*$/.test(formula) && !/%|@/.test(book.styles[style]?.format ?? '');
    return keepsFormat &&
      formula.includes(columns.find((one) => one.at === beside)?.name ?? '') &&
      !isDateFormat(book.styles[style]?.format ?? '')
      ? style
      : book.restyle(style, { format: 'General' });
  };
  if (table.headerPlace !== undefined) {
    editor.put(sheet, table.headerPlace, at, {
      style: cellAt(sheet, table.headerPlace, beside)?.style ?? 0,
      value: name,
    });
    book.nameColumn(sheet, table.headerPlace, at, name);
  }
  const cells = table.places.map((row, index) => {
    const cell: SheetCell = formulaAt
      ? { style: styleAt(row), formula: formulaAt(row) }
      : editor.typed(values?.[index] ?? value ?? '', styleAt(row));
    editor.put(sheet, row, at, cell);
    return cell;
  });
  if (formula) checkFormulas(target, cells);
  book.widen(sheet, at, Math.max(12, widthOf(name)));
  const rule = formula ? ` = ${formula.replace(/^=|[[\]]/g, '')}` : '';
  return { zh: `添加一列「${name}」${rule}`, en: `add the column ${name}${rule}` };
}

export function deleteColumn(target: Target, change: ChangeOf<'delete_column'>): Localized {
  const { name, at } = findColumn(target.table, change.column);
  checkAlone(target, [at]);
  swapNotes(target, at, at + 1, false);
  target.editor.move(target.sheet, removal('column', [at]));
  return { zh: `删除「${name}」列`, en: `delete the column ${name}` };
}

export function renameColumn(target: Target, change: ChangeOf<'rename_column'>): Localized {
  const { name, at } = findColumn(target.table, change.column);
  if (target.table.headerPlace === undefined) throw refusal('这张表没有表头', 'The table has no header');
  write(target, target.table.headerPlace, at, change.name);
  return { zh: `把「${name}」列改名为「${change.name}」`, en: `rename the column ${name} to ${change.name}` };
}

export function swapColumns(target: Target, { columns }: ChangeOf<'swap_columns'>): Localized {
  const [first, second] = [findColumn(target.table, columns[0]), findColumn(target.table, columns[1])];
  checkAlone(target, [first.at, second.at]);
  swapNotes(target, first.at, second.at, true);
  target.editor.move(
    target.sheet,
    reordering(
      'column',
      new Map([
        [first.at, second.at],
        [second.at, first.at],
      ]),
    ),
  );
  return {
    zh: `对调「${first.name}」和「${second.name}」两列`,
    en: `swap the columns ${first.name} and ${second.name}`,
  };
}
