// Changes that add to a workbook and leave its tables alone: a new sheet, sheets split or merged, and a chart.
import type { Localized } from '@kohana/core';
import { type Column, isAmount } from '../tables/columns.ts';
import { type Table, tablesOf } from '../tables/table.ts';
import { labelKey } from '../tables/totals.ts';
import { cellAt, type Sheet, type SheetCell, textOfValue } from '../tables/workbook.ts';
import { makeNumeric } from './cells.ts';
import type { ChangeOf } from './changes.ts';
import { widthOf } from './columns.ts';
import type { Editor } from './editor.ts';
import { findColumn, refusal, type Target, valuesOf } from './target.ts';

const MOST_NEW_SHEETS = 200;
const WIDEST = 60;

function fillNewSheet(editor: Editor, wanted: string, rows: (SheetCell | undefined)[][]): Sheet {
  const base =
    wanted
      .replace(/[\\/?*[\]:\p{Cc}]|^'|'$/gu, '_')
      .slice(0, 27)
      .trim() || 'Sheet';
  const isTaken = (name: string) => editor.book.sheets.some((sheet) => sheet.name.toLowerCase() === name.toLowerCase());
  let name = base;
  for (let copy = 2; isTaken(name); copy++) name = `${base} ${copy}`;
  const sheet = editor.book.addSheet(name);
  editor.open(sheet);
  const widths: number[] = [];
  for (const [row, cells] of rows.entries())
    for (const [column, cell] of cells.entries()) {
      editor.put(sheet, row, column, cell);
      const format = editor.book.styles[cell?.style ?? 0]?.format ?? '';
      const forFormat = typeof cell?.value === 'number' && format !== 'General' ? Math.max(4, format.length - 4) : 0;
      widths[column] = Math.max(widths[column] ?? 9, widthOf(textOfValue(cell?.value)) + forFormat);
    }
  for (const [column, width] of widths.entries()) editor.book.widen(sheet, column, Math.min(WIDEST, width));
  return sheet;
}

/** A formula comes along as its result, since the cells that it uses do not. */
function copyOf(sheet: Sheet, row: number | undefined, column: Column | undefined): SheetCell | undefined {
  if (row === undefined || !column) return undefined;
  const top = sheet.merges.find((area) => area.left === column.at && area.top <= row && row <= area.bottom)?.top;
  const own = cellAt(sheet, row, column.at);
  const label = top === undefined ? undefined : cellAt(sheet, top, column.at);
  const cell = typeof label?.value === 'string' ? label : own;
  if (cell?.formula && cell.value === undefined)
    throw refusal(`公式 =${cell.formula} 还没有结果`, `The formula =${cell.formula} has no result to copy`);
  return cell && { style: cell.style, value: cell.value };
}

const headerOf = (sheet: Sheet, table: Table, column: Column): SheetCell => ({
  style: copyOf(sheet, table.headerPlace, column)?.style ?? 0,
  value: column.name,
});

export function addSheet(editor: Editor, { name, rows }: ChangeOf<'add_sheet'>): Localized {
  const bold = editor.book.restyle(0, { bold: true });
  const hasHeader = rows[0]?.every((value) => !/^-?[\d.]+$/.test(String(value)) || /^(19|20)\d\d$/.test(String(value)));
  // One code such as 007 shows that the digits beside it are codes too.
  const codes = new Set(
    rows.flatMap((row) => row.flatMap((value, at) => (/^(0\d+|\d{16,})$/.test(String(value)) ? [at] : []))),
  );
  const cells = rows.map((row, at) =>
    row.map((value, column) =>
      at === 0 && hasHeader
        ? { style: bold, value: String(value ?? '') || undefined }
        : editor.typed(value, 0, codes.has(column) ? { kind: 'text' } : undefined),
    ),
  );
  const sheet = fillNewSheet(editor, name, cells);
  return { zh: `添加工作表「${sheet.name}」`, en: `add the sheet ${sheet.name}` };
}

export function split({ editor, sheet, table }: Target, change: ChangeOf<'split'>): Localized {
  const column = findColumn(table, change.column);
  const groups = new Map<string, { label: string; places: number[] }>();
  for (const [row, cell] of valuesOf(table, column).entries()) {
    const group = groups.get(labelKey(cell)) ?? { label: String(cell ?? '-'), places: [] };
    group.places.push(table.places[row] ?? 0);
    groups.set(labelKey(cell), group);
  }
  if (groups.size > MOST_NEW_SHEETS)
    throw refusal(
      `会拆出 ${groups.size} 张表，上限是 ${MOST_NEW_SHEETS} 张`,
      `That makes ${groups.size} sheets; the limit is ${MOST_NEW_SHEETS}`,
    );
  for (const { label, places } of groups.values())
    fillNewSheet(editor, label, [
      table.columns.map((one) => headerOf(sheet, table, one)),
      ...places.map((row) => table.columns.map((one) => copyOf(sheet, row, one))),
    ]);
  return {
    zh: `按「${column.name}」拆成 ${groups.size} 张新工作表`,
    en: `split by ${column.name} into ${groups.size} new sheets`,
  };
}

/** Columns are matched by name, and a first column says where each row came from. */
export function merge(editor: Editor, { name, source = true }: ChangeOf<'merge'>): Localized {
  const all = editor.book.sheets.flatMap((sheet) => tablesOf(editor.book, sheet).map((table) => ({ sheet, table })));
  const shown = all.filter(({ table }) => !table.isHidden && !table.isPivot);
  const columnIn = (table: Table, wanted: Column) =>
    table.columns.find((one) => labelKey(one.name) === labelKey(wanted.name));
  const alike = ({ table }: (typeof all)[number]) =>
    shown.filter(
      (other) =>
        table.columns.filter((one) => columnIn(other.table, one)).length * 2 >
        Math.max(table.columns.length, other.table.columns.length),
    );
  const parts = shown.map(alike).reduce((most, next) => (next.length > most.length ? next : most), []);
  if (parts.length < 2) throw refusal('没有表头相同的几张表', 'There are no two sheets with the same columns');
  const columns = parts
    .flatMap(({ sheet, table }) => table.columns.map((column) => ({ column, header: headerOf(sheet, table, column) })))
    .filter(
      ({ column }, at, list) => list.findIndex((other) => labelKey(other.column.name) === labelKey(column.name)) === at,
    );
  const isChinese = columns.some(({ column }) => /\p{sc=Han}/u.test(column.name));
  const rows = [
    [
      { style: columns[0]?.header.style ?? 0, value: isChinese ? '来源' : 'Source' },
      ...columns.map(({ header }) => header),
    ],
    ...parts.flatMap(({ sheet: from, table }) => {
      const own = columns.map(({ column }) => columnIn(table, column));
      return table.places.map((row) => [
        { style: 0, value: table.name },
        ...own.map((column) => copyOf(from, row, column)),
      ]);
    }),
  ];
  const sheet = fillNewSheet(
    editor,
    name ?? (isChinese ? '合并' : 'Merged'),
    rows.map((row) => row.slice(source ? 0 : 1)),
  );
  const names = parts.map(({ table }) => table.name).join(', ');
  return { zh: `把 ${names} 合并到新工作表「${sheet.name}」`, en: `merge ${names} into the new sheet ${sheet.name}` };
}

export function chart(target: Target, { type, labels: labelName, columns: names = [] }: ChangeOf<'chart'>): Localized {
  const { editor, sheet, table, neighbours } = target;
  const amounts = names.length ? names.map((name) => findColumn(table, name)) : table.columns.filter(isAmount);
  const labels = labelName ? findColumn(table, labelName) : table.columns.find((column) => !amounts.includes(column));
  const columns = amounts.filter((column) => column !== labels).slice(0, type === 'pie' ? 1 : undefined);
  const [top, bottom] = [table.places[0], table.places.at(-1)];
  if (
    top === undefined ||
    bottom === undefined ||
    !labels ||
    columns.length === 0 ||
    columns.some(({ kind }) => kind !== 'number')
  )
    throw refusal('画图需要一列名称和至少一列数字', 'A chart needs a column of labels and a column of numbers');
  const subtotal = table.totalPlaces.find((row) => row > top && row < bottom);
  if (subtotal)
    throw refusal(
      `第 ${subtotal + 1} 行的小计会被画进图里`,
      `The subtotal in row ${subtotal + 1} would be drawn as data`,
    );
  for (const column of columns) makeNumeric(target, column);
  const down = ({ at }: Column, from = top, to = bottom) => ({ top: from, bottom: to, left: at, right: at });
  const { headerPlace } = table;
  const title = columns.map(({ name }) => name).join(', ');
  editor.open(sheet);
  editor.book.addChart(sheet, {
    type,
    title,
    labels: down(labels),
    series: columns.map((column) => ({
      name: column.name,
      heading: headerPlace === table.area.top ? down(column, headerPlace, headerPlace) : undefined,
      values: down(column),
    })),
    row: table.area.top,
    column: Math.max(...[table, ...neighbours].map(({ area }) => area.right)) + 2,
  });
  const kind = { bar: '柱状图', line: '折线图', pie: '饼图' }[type];
  return {
    zh: `添加${kind}：各「${labels.name}」的 ${title}`,
    en: `add a ${type} chart of ${title} by ${labels.name}`,
  };
}
