// A workbook in the three forms that its readers need: text for the model, tables for sums, and cells for the desk.
import type { DocumentText, Sheet as ShownSheet } from '@kohana/core';
import { formatted, type GridCell, type GridRow, gridOf, textOf } from './grid.ts';
import { type Table, tablesOf } from './table.ts';
import { cellAt, type Sheet, type Workbook } from './workbook.ts';

const SHOWN = { rows: 1000, columns: 100, cells: 100_000 };

export interface SheetDocument extends DocumentText {
  tables: Table[];
  /** The start of each sheet as Excel shows it, without what is hidden. */
  shown: ShownSheet[];
  /** A table's rows of data by column name, each cell as Excel shows it. */
  recordsOf(table: Table): Map<string, string>[];
}

export function csvLine(cells: GridCell[], separator = ','): string {
  const field = (text: string) =>
    /["\n]/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text;
  return cells.map((cell) => field(textOf(cell))).join(separator);
}

function shownCell(book: Workbook, sheet: Sheet, { at, cells }: GridRow, column: number): string | number | null {
  const { value, style = 0 } = cellAt(sheet, at, column) ?? {};
  const code = book.styles[style]?.format ?? 'General';
  if (typeof value !== 'number') return textOf(cells[column]) || null;
  if (/^general$/i.test(code)) return Number(value.toPrecision(15));
  return formatted(code, value + (typeof cells[column] === 'string' && !/^[\d-]*0$/.test(code) ? book.dayShift : 0));
}

function looksOf(book: Workbook, styles: number[][]): ShownSheet['looks'] {
  const places = new Map([...new Set(styles.flat())].map((style, place) => [style, place]));
  const all = [...places.keys()].map((style) => {
    const { bold = false, fill, ink } = book.styles[style] ?? {};
    // Plain black on white is left to the window's own theme.
    return { bold, fill: fill === '#ffffff' ? undefined : fill, ink: ink === '#000000' ? undefined : ink };
  });
  if (!all.some(({ bold, fill, ink }) => bold || fill || ink)) return undefined;
  return { all, cells: styles.map((row) => row.map((style) => places.get(style) ?? 0)) };
}

function shownSheet(book: Workbook, sheet: Sheet, grid: GridRow[], first: Table | undefined): ShownSheet {
  const rows = grid.filter(({ hidden }) => !hidden);
  const start = rows.slice(0, SHOWN.rows + 40);
  const width = Math.min(SHOWN.columns, Math.max(0, ...start.map(({ cells }) => cells.length)));
  const columns = [...Array(width).keys()].filter((column) => !sheet.hiddenColumns.has(column));
  const show = (row: GridRow) =>
    columns.map((column) =>
      sheet.merges.length && cellAt(sheet, row.at, column)?.value === undefined
        ? null
        : shownCell(book, sheet, row, column),
    );
  const headerAt = start.findIndex(({ at }) => at === first?.headerPlace);
  const above = start.slice(0, Math.max(0, headerAt)).filter(({ at }) => at < (first?.area.top ?? 0));
  const header = start[headerAt] ? show(start[headerAt]) : [];
  const nameOf = (column: number) => first?.columns.find(({ at }) => at === column)?.name.replace(/^Column \d+$/, '');
  const height = Math.min(SHOWN.rows, Math.ceil(SHOWN.cells / book.sheets.length / Math.max(1, width)));
  const body = start.slice(headerAt + 1, headerAt + 1 + height);
  const stylesOf = (row?: GridRow) => columns.map((column) => (row && cellAt(sheet, row.at, column)?.style) ?? 0);
  return {
    name: sheet.name,
    titles: above.map((row) =>
      show(row)
        .filter((cell) => cell !== null)
        .join(' '),
    ),
    header: columns.map(
      (column, at) => (first?.area.top === first?.headerPlace ? undefined : nameOf(column)) ?? String(header[at] ?? ''),
    ),
    rows: body.map(show),
    looks: looksOf(book, [start[headerAt], ...body].map(stylesOf)),
    totalRows: rows.length - headerAt - 1,
  };
}

/** `text` is given for a csv, whose own text is what `edit` will look in. */
export function documentOf(book: Workbook, text?: string): SheetDocument {
  const sheets = book.sheets
    .map((sheet) => ({ sheet, grid: gridOf(book, sheet) }))
    .filter(({ grid }) => grid.length > 0)
    .map(({ sheet, grid }) => ({ sheet, grid, tables: tablesOf(book, sheet, grid) }));
  const textOfSheet = ({ sheet, grid }: (typeof sheets)[number]) =>
    `[Sheet: ${sheet.name}${sheet.hidden ? ' (hidden)' : ''}]\n${grid.map(({ cells, hidden }) => csvLine(cells) + (hidden ? ' [hidden row]' : '')).join('\n')}`;
  return {
    format: text === undefined ? 'xlsx' : 'csv',
    text: text ?? sheets.map(textOfSheet).join('\n\n'),
    tables: sheets.flatMap(({ tables }) => tables),
    recordsOf: (table) => {
      const places = new Set(table.places);
      return sheets.flatMap(({ sheet, grid, tables }) =>
        (tables.includes(table) ? grid.filter(({ at }) => places.has(at)) : []).map(
          (row) => new Map(table.columns.map(({ name, at }) => [name, String(shownCell(book, sheet, row, at) ?? '')])),
        ),
      );
    },
    shown: sheets
      .filter(({ sheet }) => !sheet.hidden)
      .map(({ sheet, grid, tables }) => shownSheet(book, sheet, grid, tables[0])),
  };
}
