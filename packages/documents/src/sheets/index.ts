// Changes or creates an xlsx or a csv in memory: opens it, applies each change, works out the formulas that it
// reaches, and gives the new bytes with a preview. Nothing is written here.
import type { Localized } from '@kohana/core';
import { openCsv } from '../csv/book.ts';
import type { DocumentFile } from '../document-file.ts';
import type { EditableBook } from '../editable-book.ts';
import { calculate } from '../formulas/calculate.ts';
import { addressOf } from '../tables/addresses.ts';
import { emptyXlsx, openXlsx } from '../xlsx/book.ts';
import { addSheet, chart, merge, split } from './additions.ts';
import { setCell, update } from './cells.ts';
import type { TableChange } from './changes.ts';
import { addColumn, deleteColumn, renameColumn, swapColumns } from './columns.ts';
import { differenceOf, snapshotOf } from './difference.ts';
import { Editor } from './editor.ts';
import { addRows, addTotal, dedupe, deleteRows, sort, swapRows } from './rows.ts';
import { findTarget, refusal } from './target.ts';

export { withInertFormulas } from '../csv/book.ts';
export { parseChange, type TableChange } from './changes.ts';
export { asCsv, changesForAppend, changesForReplacement, sheetsIn } from './from-text.ts';

export interface ChangedTable {
  bytes: Buffer;
  /** What was done, in a line. */
  summary: Localized;
  diff: string;
}

function columnsNamedBy(change: TableChange): string[] {
  return [
    ...('column' in change ? [change.column] : []),
    ...('columns' in change ? (change.columns ?? []) : []),
    ...('where' in change ? (change.where ?? []).map(({ column }) => column) : []),
    ...('formula' in change ? (change.formula?.match(/(?<=\[)[^\]]+/g) ?? []) : []),
  ];
}

function apply(editor: Editor, change: TableChange): Localized {
  if (change.do === 'add_sheet') return addSheet(editor, change);
  if (change.do === 'merge') return merge(editor, change);
  const target = findTarget(editor, change.sheet, columnsNamedBy(change), change.do === 'set_cell');
  switch (change.do) {
    case 'set_cell':
      return setCell(target, change);
    case 'update':
      return update(target, change);
    case 'add_rows':
      return addRows(target, change);
    case 'delete_rows':
      return deleteRows(target, change);
    case 'swap_rows':
      return swapRows(target, change);
    case 'sort':
      return sort(target, change);
    case 'dedupe':
      return dedupe(target, change);
    case 'add_total':
      return addTotal(target, change);
    case 'add_column':
      return addColumn(target, change);
    case 'delete_column':
      return deleteColumn(target, change);
    case 'rename_column':
      return renameColumn(target, change);
    case 'swap_columns':
      return swapColumns(target, change);
    case 'split':
      return split(target, change);
    case 'chart':
      return chart(target, change);
  }
}

function changeBook(book: EditableBook, changes: TableChange[]): ChangedTable {
  calculate(book);
  const [editor, before] = [new Editor(book), snapshotOf(book, book.sheets)];
  const done = changes.map((change) => {
    const what = apply(editor, change);
    editor.recalculate();
    return what;
  });
  const diff = differenceOf(before, snapshotOf(book, editor.changedSheets), editor.reorderedRows);
  const open = [
    ...new Set([...editor.uncalculated].map(({ sheet, row, column }) => `${sheet.name}!${addressOf(row, column)}`)),
  ];
  const cells = open.slice(0, 3).join(', ') + (open.length > 3 ? ' …' : '');
  const notes = open.length
    ? [{ zh: `${cells} 的公式会在用 Excel 打开时重算`, en: `Excel will work out ${cells} on opening` }]
    : [];
  const said = [...done.slice(0, 6), ...(done.length > 6 ? [{ zh: '等', en: 'and more' }] : []), ...notes];
  if (!diff && !changes.some((change) => ['chart', 'add_sheet', 'set_cell'].includes(change.do)))
    throw refusal('表格已经是这样了', 'The table is like that already');
  const summary = { zh: said.map(({ zh }) => zh).join('；'), en: said.map(({ en }) => en).join('; ') };
  return { bytes: book.save(editor.changedSheets), summary, diff };
}

export function changeTable(file: DocumentFile, changes: TableChange[]): ChangedTable {
  return changeBook(/\.[ct]sv$/i.test(file.name) ? openCsv(file) : openXlsx(file), changes);
}

/** The first change has to add a sheet. */
export function createWorkbook(name: string, changes: TableChange[]): ChangedTable {
  return changeBook(emptyXlsx(name), changes);
}
