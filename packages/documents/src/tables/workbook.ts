// A workbook as its cells are stored, whichever format it came from. A csv is a workbook of one sheet.
import type { Area } from './addresses.ts';
import type { DecimalMark } from './typed-numbers.ts';

export type Value = string | number | boolean | { error: string };

export interface SheetCell {
  /** A formula has none until something works it out. */
  value?: Value;
  /** Without its `=`. */
  formula?: string;
  /** The range that an array formula fills. */
  array?: string;
  /** An index into the workbook's styles. */
  style: number;
  /** The cell as the file has it, less its address. A changed cell has none. */
  saved?: string;
}

export interface SheetRow {
  /** By column, with gaps. */
  cells: (SheetCell | undefined)[];
  hidden?: boolean;
  /** What the file has for the row itself: its attributes in an xlsx, its whole line in a csv. */
  saved?: string;
}

export interface Sheet {
  name: string;
  hidden?: boolean;
  rows: Map<number, SheetRow>;
  merges: Area[];
  pivots: Area[];
  hiddenColumns: Set<number>;
}

export interface CellStyle {
  /** Excel's code for a number format. */
  format: string;
  bold: boolean;
  /** CSS colours, for showing it. */
  fill?: string;
  ink?: string;
}

export interface Workbook {
  sheets: Sheet[];
  styles: CellStyle[];
  /** Days to add to a stored date: some workbooks count from 1904. */
  dayShift: number;
  /** The decimal mark of numbers typed as text, where the cells themselves do not show it. */
  usualMark: DecimalMark | undefined;
  /** A formula in this row, with ranges in place of the names that it uses. */
  withoutNames?(formula: string, row: number): string;
}

export const PLAIN_STYLE: CellStyle = { format: 'General', bold: false };
export const DAYS_FROM_1900_TO_1904 = 1462;

export function emptySheet(name: string): Sheet {
  return { name, rows: new Map(), merges: [], pivots: [], hiddenColumns: new Set() };
}

export function cellAt(sheet: Sheet, row: number, column: number): SheetCell | undefined {
  return sheet.rows.get(row)?.cells[column];
}

export function putCell(sheet: Sheet, at: number, column: number, cell: SheetCell | undefined): void {
  const row = sheet.rows.get(at) ?? { cells: [] };
  row.cells[column] = cell;
  sheet.rows.set(at, row);
}

export function rowsInOrder(sheet: Sheet): [number, SheetRow][] {
  return [...sheet.rows].sort(([a], [b]) => a - b);
}

export function* formulasOf(
  sheet: Sheet,
): Generator<{ cell: SheetCell; formula: string; row: number; column: number }> {
  for (const [row, { cells }] of sheet.rows)
    for (let column = 0; column < cells.length; column++) {
      const cell = cells[column];
      if (cell?.formula) yield { cell, formula: cell.formula, row, column };
    }
}

export function textOfValue(value: Value | undefined): string {
  if (typeof value === 'object') return value.error;
  return typeof value === 'boolean' ? String(value).toUpperCase() : String(value ?? '');
}
