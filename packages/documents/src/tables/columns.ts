// Works out what a column holds (numbers and their unit, dates or text), and reads its cells accordingly.
import { type GridCell, textOf } from './grid.ts';
import { dateOrderOf, looksLikeDate, typedDate } from './typed-dates.ts';
import { type DecimalMark, decimalMarkOf, typedQuantity } from './typed-numbers.ts';

export type Cell = string | number | null;

export interface Column {
  name: string;
  /** Its place in the sheet. */
  at: number;
  kind: 'number' | 'date' | 'text';
  /** What all of its numbers are in. */
  unit?: string;
  /** Where its numbers are in different units, and so cannot be added up: each row's unit. */
  units?: string[];
  /** A cell that reads two ways, such as 1.234 or 01/02/2026. Such cells stay text. */
  unclear?: string;
  /** Its last row holds a formula, which a new row carries on. */
  isComputed?: boolean;
}

/** Numbers that name things. Their sum means nothing. */
const NAMING_COLUMN =
  /(?:[号號码碼]|电话|電話|手机|邮编|身份证|日期|年份|年度|月份|^[年月日]|排名|名次|^#|(?:^|[\s_])(?:id|no\.?|code|zip|phone|date|year|month|rank))$/i;
const DATE_COLUMN = /日期|\bdate\b/i;
const PLACEHOLDER = /^(?:[-–—/]+|n\/?a|null|none|无)$/i;

export function isWord(cell: GridCell | undefined): cell is string {
  return typeof cell === 'string' && !PLACEHOLDER.test(cell);
}

export function isAmount({ kind, name }: Pick<Column, 'kind' | 'name'>): boolean {
  return kind === 'number' && !NAMING_COLUMN.test(name);
}

/** A date that lost its format, or was typed as 20260105. */
function dateInNumber(text: string): string | undefined {
  if (/^(19|20)\d{6}$/.test(text)) return typedDate(text.replace(/(....)(..)(..)/, '$1/$2/$3'));
  if (!/^[2-7]\d{4}$/.test(text)) return undefined;
  return new Date((Number(text) - 25_569) * 86_400_000).toISOString().slice(0, 10);
}

function readDates(name: string, cells: GridCell[]) {
  const inNumber = (text: string) => (DATE_COLUMN.test(name) ? dateInNumber(text) : undefined);
  const sample = cells.slice(0, 200).map(textOf).filter(isWord).filter(Boolean);
  if (sample.filter((text) => looksLikeDate(text) || inNumber(text)).length <= sample.length / 2) return undefined;
  const texts = cells.map(textOf);
  const order = dateOrderOf(texts);
  const dates = texts.map((text) => typedDate(text, order) ?? inNumber(text));
  const unclear = texts.find((text, row) => !dates[row] && looksLikeDate(text));
  return { values: dates.map((date, row) => date ?? (texts[row] || null)), unclear };
}

/** With no mark known, `1.234` could be either of two numbers, and stays text. */
function quantityIn(cell: GridCell, mark: DecimalMark | undefined): { value: number; unit: string } | undefined {
  if (typeof cell !== 'string') return typeof cell === 'number' ? { value: cell, unit: '' } : (cell ?? undefined);
  if (mark) return typedQuantity(cell, mark);
  const [withPoint, withComma] = [typedQuantity(cell, '.'), typedQuantity(cell, ',')];
  return withPoint?.value === withComma?.value ? withPoint : undefined;
}

export function readColumn(
  { name, at, unit: declared }: Pick<Column, 'name' | 'at' | 'unit'>,
  cells: GridCell[],
  tableMark: DecimalMark | undefined,
): { column: Column; values: Cell[] } {
  const dates = readDates(name, cells);
  if (dates) return { column: { name, at, kind: 'date', unclear: dates.unclear }, values: dates.values };
  const texts = cells.filter((cell) => typeof cell === 'string');
  const mark = decimalMarkOf(texts.slice(0, 5000)) ?? tableMark;
  const quantities = cells.map((cell) => quantityIn(cell, mark));
  const words = cells.filter((cell, row): cell is string => !quantities[row] && isWord(cell));
  const count = quantities.reduce((sum, quantity) => sum + Number(quantity !== undefined), 0);
  const unclear = mark ? undefined : words.find((word) => typedQuantity(word, '.') && typedQuantity(word, ','));
  // One code such as 007 shows that the digits beside it are codes too.
  if (count === 0 || count < words.length || words.some((word) => /^(0\d+|\d{16,})$/.test(word))) {
    const values = cells.map((cell) => (typeof cell === 'object' && cell ? cell.text : cell));
    return { column: { name, at, kind: 'text', unclear }, values };
  }
  const units = quantities.map((quantity) => quantity?.unit ?? '');
  const [unit = declared, ...others] = new Set(units.filter(Boolean));
  // 5 beside 5% could be either a twentieth or five times the whole.
  const isMixed = others.length > 0 || (unit === '%' && quantities.some((one) => one && !one.unit && one.value > 1));
  return {
    column: { name, at, kind: 'number', unclear, ...(isMixed ? { units } : { unit }) },
    values: quantities.map((quantity, row) => quantity?.value ?? (textOf(cells[row]) || null)),
  };
}
