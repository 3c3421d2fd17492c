// What a format has to provide so that its tables can be changed. Cells are changed in the Workbook itself.
import type { Move } from './formulas/move.ts';
import type { Area } from './tables/addresses.ts';
import type { CellStyle, Sheet, Workbook } from './tables/workbook.ts';

export interface Chart {
  type: 'bar' | 'line' | 'pie';
  title: string;
  labels: Area;
  /** `heading` is the cell that names it. */
  series: { name: string; heading: Area | undefined; values: Area }[];
  /** Where its top left corner goes. */
  row: number;
  column: number;
}

export interface EditableBook extends Workbook {
  /** A csv holds only text: it keeps what is typed as typed, and a formula's result in place of the formula. */
  isPlainText: boolean;
  /** A style like `base`, but for the change. */
  restyle(base: number, change: Partial<CellStyle>): number;
  /** Throws where the sheet may not be changed. */
  checkUnlocked(sheet: Sheet): void;
  /** Moves along all that is not a cell: ranges, charts, comments. Throws where something cannot be kept right. */
  follow(sheet: Sheet, move: Move): void;
  /** Called when a cell that heads a column is written. */
  nameColumn(sheet: Sheet, row: number, column: number, name: string): void;
  /** In characters. It only ever widens. */
  widen(sheet: Sheet, column: number, width: number): void;
  addSheet(name: string): Sheet;
  addChart(sheet: Sheet, chart: Chart): void;
  save(changed: Set<Sheet>): Buffer;
}
