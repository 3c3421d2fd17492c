// Finds the references to cells in a formula, and writes them back changed.
import { type Area, areaOf, columnLetters, LAST_COLUMN, LAST_ROW } from '../tables/addresses.ts';

export interface Reference {
  /** Nothing for the formula's own sheet. */
  sheet: string | undefined;
  area: Area;
  /** Which edges have a `$`. */
  fixed: Record<keyof Area, boolean>;
  isRange: boolean;
  /** The formula's text on either side. */
  before: string;
  after: string;
}

const SHEET = /((?:\[\d+\])?(?:'(?:[^']|'')+'|[^\s'"!(),:;+\-*/^&=<>{}[\]%$]+(?::[\p{L}\p{N}_.]+)?)!)?/u.source;
const CELLS = /(\$?[A-Z]{1,3}\$?\d+(?::\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+)/.source;
/** Quoted text and a table's [column] are matched only to be skipped. */
const REFERENCE = new RegExp(
  `"(?:[^"]|"")*"|(?<![\\p{L}\\p{N}_.])${SHEET}${CELLS}(?![\\p{L}\\p{N}_.([!])|\\[(?:[^[\\]]|\\[[^\\]]*\\])*\\]`,
  'giu',
);

export function quotedSheet(name: string): string {
  return `'${name.replaceAll("'", "''")}'`;
}

/** Returning nothing leaves a reference as it is. */
export function mapReferences(formula: string, change: (reference: Reference) => Area | undefined): string {
  return formula.replace(REFERENCE, (whole, prefix: string | undefined, cells: string | undefined, at: number) => {
    if (!cells) return whole;
    const [from = '', to = from] = cells.split(':');
    const [hasFixedRow, hasFixedColumn] = [/\$\d/, /\$[a-z]/i];
    const fixed = {
      top: hasFixedRow.test(from),
      left: hasFixedColumn.test(from),
      bottom: hasFixedRow.test(to),
      right: hasFixedColumn.test(to),
    };
    const isRange = cells.includes(':');
    const sheet = prefix?.slice(0, -1).replace(/^'|'$/g, '').replaceAll("''", "'");
    const [before, after] = [formula.slice(0, at), formula.slice(at + whole.length)];
    const area = change({ sheet, area: areaOf(cells), fixed, isRange, before, after });
    if (!area) return whole;
    if (Math.min(area.top, area.left) < 0) return '#REF!';
    const corner = (row: 'top' | 'bottom', column: 'left' | 'right') =>
      (/[a-z]/i.test(from) ? (fixed[column] ? '$' : '') + columnLetters(area[column]) : '') +
      (/\d/.test(from) ? (fixed[row] ? '$' : '') + (area[row] + 1) : '');
    return `${prefix ?? ''}${corner('top', 'left')}${isRange ? `:${corner('bottom', 'right')}` : ''}`;
  });
}

export function referencesIn(formula: string): Reference[] {
  const found: Reference[] = [];
  mapReferences(formula, (reference) => void found.push(reference));
  return found;
}

/** The formula as Excel would paste it so many rows down and columns to the right. */
export function copiedFormula(formula: string, down: number, across: number): string {
  return mapReferences(formula, ({ area, fixed }) => {
    const rows = area.top === 0 && area.bottom === LAST_ROW ? 0 : down;
    const columns = area.left === 0 && area.right === LAST_COLUMN ? 0 : across;
    const edge = (name: keyof Area, by: number) => area[name] + (fixed[name] ? 0 : by);
    return {
      top: edge('top', rows),
      bottom: edge('bottom', rows),
      left: edge('left', columns),
      right: edge('right', columns),
    };
  });
}
