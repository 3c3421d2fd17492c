// A sheet's cells as a reader takes them: number formats become dates and units, and a merged label covers its rows.
import { createRequire } from 'node:module';
import { areaOf } from './addresses.ts';
import { unitOf } from './typed-numbers.ts';
import { rowsInOrder, type Sheet, type SheetCell, textOfValue, type Workbook } from './workbook.ts';

let library: typeof import('numfmt') | undefined;

/** It sets up all its locales as it loads, so that waits for the first formatted cell. */
function numfmt(): typeof import('numfmt') {
  library ??= createRequire(import.meta.url)('numfmt') as typeof import('numfmt');
  return library;
}

/** A number whose format gives it a unit. */
export interface Measure {
  value: number;
  unit: string;
  text: string;
}

export type GridCell = string | number | Measure | null;

export interface GridRow {
  at: number;
  cells: GridCell[];
  hidden: boolean;
  bold: boolean;
  /** One of its formulas sums up other rows of its own column. */
  addsUp: boolean;
}

const tidy = (value: number) => (Number.isInteger(value) ? value : Number(value.toPrecision(15)));

export function formatted(code: string, value: number): string {
  return numfmt().format(code, value, { nbsp: false, throws: false }).trim();
}

function dateReader(code: string, dayShift: number): (value: number) => string {
  const letters = code.replace(/"[^"]*"|\[[^\]]*\]|\\./g, '');
  const isTime = /[hs]/i.test(letters + (code.match(/\[h+\]/i) ?? '')) && !/[yd]|mmm/i.test(letters);
  return (value) => {
    // Less than a day is no date. Some standard formats are dates in Japan and times of day in China.
    if (isTime || (value > 0 && value < 1))
      return formatted('[hh]:mm:ss', code.includes('[h') ? value : value % 1).replace(/:00$/, '');
    // A month or a weekday alone is all that the sheet's author meant.
    if (!/(?<!d)dd?(?!d)/i.test(letters)) return formatted(code, value + dayShift);
    if (value > 60 && value < 2_958_000 && Number.isInteger(value))
      return new Date((value + dayShift - 25_569) * 86_400_000).toISOString().slice(0, 10);
    return formatted(value % 1 ? 'yyyy-mm-dd hh:mm:ss' : 'yyyy-mm-dd', value + dayShift);
  };
}

/** Whole dates come out as ISO whatever the sheet shows, and other numbers unrounded. */
function numberReader(code: string, dayShift: number): (value: number) => GridCell {
  if (/^general$/i.test(code)) return tidy;
  if (/^00+$|^0+(\\?-0+)+$/.test(code)) return (value) => formatted(code, value);
  if (numfmt().isPercentFormat(code))
    return (value) => ({ value: tidy(value), unit: '%', text: `${tidy(value * 100)}%` });
  if (numfmt().isDateFormat(code)) return dateReader(code, dayShift);
  const [, before = '', after = ''] = /^([^\d#]*)[\d#][\d#,. ]*(.*)$/.exec(formatted(code, 1)) ?? [];
  // Commas after the digits show the number in thousands, so the word after them is not the stored number's unit.
  const isScaled = /[0#],+(?![0#?,])|[!\\]\.0/.test(code);
  const [prefix, suffix] = [before.replace(/[\s+(]/g, ''), isScaled ? '' : after.replace(/[\s)]/g, '')];
  if (!prefix && (!suffix || /^E[+-]/.test(suffix))) return tidy;
  const unit = unitOf(prefix + suffix);
  return (value) => ({ value: tidy(value), unit, text: `${prefix}${tidy(value)}${suffix}` });
}

export function textOf(cell: GridCell | undefined): string {
  return typeof cell === 'object' && cell ? cell.text : String(cell ?? '');
}

function sumsOwnColumn({ formula = '' }: SheetCell, row: number, column: number): boolean {
  const range = /^(?:ROUND\()?(?:SUM\(|AVERAGE\(|SUBTOTAL\(\d+,)\s*([$A-Z\d]+:[$A-Z\d]+|[^(),]*\[[^@#\]]+\])[,)]/i.exec(
    formula,
  );
  if (range?.[1]?.includes('[')) return true;
  const terms = range?.[1] ? [range[1]] : /^[A-Z]+\d+(\+[A-Z]+\d+)+$/.test(formula) ? formula.split('+') : [];
  const isElsewhereInColumn = (term: string) => {
    const { top, bottom, left, right } = areaOf(term);
    return left === column && right === column && (row < top || row > bottom);
  };
  return terms.length > 0 && terms.every(isElsewhereInColumn);
}

/** Only rows that hold something: formatting alone often runs to the sheet's last row. */
export function gridOf(book: Workbook, sheet: Sheet): GridRow[] {
  const readers: ((value: number) => GridCell)[] = [];
  const read = ({ value, formula, style }: SheetCell): GridCell => {
    if (value === undefined) return formula ? `=${formula}` : null;
    if (typeof value !== 'number')
      return (
        textOfValue(value)
          .replace(/[\u200b\ufeff]/g, '')
          .trim() || null
      );
    readers[style] ??= numberReader(book.styles[style]?.format ?? 'General', book.dayShift);
    return readers[style](value);
  };
  const rows = new Map<number, GridRow>();
  for (const [at, { cells, hidden = false }] of rowsInOrder(sheet)) {
    const row: GridRow = { at, cells: [], hidden, bold: true, addsUp: false };
    for (let column = 0; column < cells.length; column++) {
      const cell = cells[column];
      const content = cell ? read(cell) : null;
      if (!cell || content === null) continue;
      while (row.cells.length < column) row.cells.push(null);
      row.cells.push(content);
      row.bold &&= book.styles[cell.style]?.bold ?? false;
      row.addsUp ||= cell.formula !== undefined && sumsOwnColumn(cell, at, column);
    }
    if (row.cells.length > 0) rows.set(at, row);
  }
  for (const { top, bottom, left } of sheet.merges) {
    const label = rows.get(top)?.cells[left];
    for (let at = top + 1; typeof label === 'string' && at <= bottom && rows.has(at); at++) {
      const cells = rows.get(at)?.cells ?? [];
      while (cells.length < left) cells.push(null);
      cells[left] = label;
    }
  }
  return [...rows.values()];
}
