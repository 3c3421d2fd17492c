// Changes that write cells: one cell, or a column's cells in the rows that meet a condition.
import type { Localized } from '@kohana/core';
import { addressOf, areaOf, columnLetters, holds } from '../tables/addresses.ts';
import type { Column } from '../tables/columns.ts';
import { cellAt, putCell, type SheetCell, textOfValue } from '../tables/workbook.ts';
import type { ChangeOf } from './changes.ts';
import type { Typed } from './editor.ts';
import { checkComparable, countedRows, findColumn, placesWhere, refusal, type Target, valuesOf } from './target.ts';

const REACHES_OUTSIDE = /\b(?:HYPERLINK|WEBSERVICE|IMAGE|RTD|CALL|INDIRECT)\s*\(|\|/i;

/** A formula would skip numbers that are stored as text, so they become real ones. A csv's text stays as it is. */
export function makeNumeric({ editor, sheet, table }: Target, column: Column): void {
  checkComparable(column);
  for (const [index, value] of valuesOf(table, column).entries()) {
    const row = table.places[index] ?? 0;
    const cell = cellAt(sheet, row, column.at);
    if (typeof value !== 'number' || typeof cell?.value !== 'string' || cell.formula) continue;
    const style = editor.book.restyle(cell.style, { format: 'General' });
    if (editor.book.isPlainText) putCell(sheet, row, column.at, { ...cell, value, saved: cell.saved ?? cell.value });
    else
      editor.put(sheet, row, column.at, {
        ...editor.typed(`${value}${column.unit?.replace('%', '') ?? ''}`, style),
        value,
      });
  }
}

/** `[Price]*[Qty]` as each row's own formula. A column alone in SUM, AVERAGE and the like is all of that column. */
export function rowFormula(target: Target, given: string): (row: number) => string {
  const { table } = target;
  const names = table.columns
    .map(({ name }) => name)
    .filter((name) => !/^[\d.]+$/.test(name))
    .sort((a, b) => b.length - a.length);
  const escaped = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')).join('|') || '$^';
  const name = new RegExp(
    `"[^"]*"|\\[@?([^\\]]+)\\]|(?<![\\p{L}\\p{N}_$])(${escaped})(?![\\p{L}\\p{N}_(])|[×÷（），]`,
    'giu',
  );
  const SIGNS: Record<string, string> = { '×': '*', '÷': '/', '（': '(', '）': ')', '，': ',' };
  const marked = given
    .trim()
    .replace(/^=/, '')
    .replace(name, (whole, bracketed?: string, bare?: string) => {
      const named = bracketed ?? bare;
      if (named === undefined) return SIGNS[whole] ?? whole;
      const column = findColumn(table, named);
      if (column.kind === 'number') makeNumeric(target, column);
      return `${columnLetters(column.at)}\0`;
    });
  if (REACHES_OUTSIDE.test(marked.replace(/"[^"]*"/g, '')))
    throw refusal('公式只能用这个工作簿里的数据', 'A formula may use only what is in this workbook');
  const all = (letters: string) =>
    `$${letters}$${(table.places[0] ?? 0) + 1}:$${letters}$${(table.places.at(-1) ?? 0) + 1}`;
  const template = marked
    .replace(/\b(SUM|AVERAGE|MAX|MIN|MEDIAN|COUNTA?)\(([A-Z]+)\0\)/gi, (_, call, letters) => `${call}(${all(letters)})`)
    .replace(/\bRANK\(([A-Z]+)\0(?:, ?\1\0)?/gi, (_, letters) => `RANK(${letters}\0,${all(letters)}`);
  return (row) => template.replaceAll('\0', `${row + 1}`);
}

/** A new formula has to be one that can be worked out here, so that the preview shows its real results. */
export function checkFormulas({ editor }: Pick<Target, 'editor'>, cells: SheetCell[]): void {
  editor.recalculate();
  const [first] = cells;
  if (
    !first ||
    (cells.every(({ value }) => value !== undefined) && cells.some(({ value }) => typeof value !== 'object'))
  )
    return;
  const result = textOfValue(first.value) && ` (${textOfValue(first.value)})`;
  throw refusal(
    `公式 =${first.formula} 算不出结果${result}`,
    `The formula =${first.formula} cannot be worked out${result}`,
  );
}

/** Writes into a cell in its own style. A cell under a merge is the merged one. */
export function write({ editor, sheet, table }: Target, at: number, column: number, value: Typed): void {
  const { top: row = at, left = column } = sheet.merges.find((area) => holds(area, at, column)) ?? {};
  const isHeader = row === table.headerPlace;
  const kind = isHeader
    ? { kind: 'text' as const }
    : table.columns.find((one) => one.at === left && one.kind === 'number');
  editor.put(sheet, row, left, editor.typed(value, cellAt(sheet, row, left)?.style ?? 0, kind));
  if (isHeader) editor.book.nameColumn(sheet, row, left, String(value ?? ''));
}

export function setCell(target: Target, { cell: address, value, formula }: ChangeOf<'set_cell'>): Localized {
  const { editor, sheet } = target;
  const { top: row, left: column } = areaOf(address);
  if (sheet.pivots.some((area) => holds(area, row, column)))
    throw refusal(`${address} 在数据透视表里`, `${address} is in a pivot table`);
  if (formula) {
    const cell: SheetCell = {
      style: cellAt(sheet, row, column)?.style ?? 0,
      formula: rowFormula(target, formula)(row),
    };
    if (editor.book.isPlainText)
      for (const one of target.table.columns) if (one.kind === 'number' && !one.units) makeNumeric(target, one);
    editor.put(sheet, row, column, cell);
    checkFormulas(target, [cell]);
    if (editor.book.isPlainText) cell.saved = `=${cell.formula}`;
  } else if (value === undefined) throw refusal('没有给出要填的内容', 'Give a "value" or a "formula"');
  else write(target, row, column, value);
  return { zh: `填写 ${addressOf(row, column)}`, en: `set ${addressOf(row, column)}` };
}

export function update(target: Target, { column: name, where = [], value, formula }: ChangeOf<'update'>): Localized {
  const { editor, sheet, table } = target;
  const column = findColumn(table, name);
  const places = placesWhere(table, where);
  if (formula) {
    // It may use the very cell that it replaces, so it is worked out in a spare column, and only its result is kept.
    const formulaAt = rowFormula(target, formula);
    const spare = places.reduce((width, row) => Math.max(width, sheet.rows.get(row)?.cells.length ?? 0), 0) + 100;
    const cells = places.map((row): SheetCell => ({ style: 0, formula: formulaAt(row) }));
    for (const [at, row] of places.entries()) editor.put(sheet, row, spare, cells[at]);
    checkFormulas(target, cells);
    for (const [at, row] of places.entries()) {
      const [result, old] = [cells[at]?.value, cellAt(sheet, row, column.at)];
      const line = sheet.rows.get(row)?.cells ?? [];
      line.length = line.findLastIndex((cell, index) => cell && index < spare) + 1;
      // A blank or a remark is not a price to raise.
      const isSkipped = typeof result === 'object' || (old?.value === undefined && formula.includes(column.name));
      if (!isSkipped) editor.put(sheet, row, column.at, { style: old?.style ?? 0, value: result });
    }
  } else if (value === undefined) throw refusal('没有给出要填的内容', 'Give a "value" or a "formula"');
  else for (const row of places) write(target, row, column.at, value);
  const rows = countedRows(places);
  return { zh: `修改${rows.zh}的「${column.name}」`, en: `change ${column.name} in ${rows.en}` };
}
