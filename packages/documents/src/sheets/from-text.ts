// Turns the text that `write` and `edit` are given into changes, since a model knows a sheet as `read` showed it.
import { parseCsv } from '../csv/read.ts';
import type { DocumentFile } from '../document-file.ts';
import { calculate } from '../formulas/calculate.ts';
import { addressOf } from '../tables/addresses.ts';
import { csvLine } from '../tables/document.ts';
import { gridOf, textOf } from '../tables/grid.ts';
import { tablesOf } from '../tables/table.ts';
import { labelKey } from '../tables/totals.ts';
import { openXlsx } from '../xlsx/book.ts';
import type { TableChange } from './changes.ts';
import { refusal } from './target.ts';

function rowsIn(text: string, separator?: string): string[][] {
  const lines = text.trim().split('\n');
  if (!lines.some((line) => /^\s*\|.*\|\s*$/.test(line)))
    return parseCsv(lines.join('\n'), separator).rows.map(({ fields }) => fields.map((field) => field.trim()));
  const cellsOf = (line: string) =>
    line
      .trim()
      .replace(/^\||\|$/g, '')
      .split(/(?<!\\)\|/);
  return lines
    .filter((line) => line.trim() && !/^[\s|:-]*--[\s|:-]*$/.test(line))
    .map((line) =>
      cellsOf(line).map((cell) =>
        cell
          .trim()
          .replaceAll('\\|', '|')
          .replace(/^#+ |^\*\*|\*\*$/g, ''),
      ),
    );
}

/** From csv or a Markdown table. A line `[Sheet: name]` starts a sheet. */
export function sheetsIn(content: string): { name: string | undefined; rows: string[][] }[] {
  const [first = '', ...rest] = content.replace(/^```.*$/gm, '').split(/^\[Sheet: (.+)\]$/m);
  const named = rest.flatMap((name, at) => (at % 2 ? [] : [{ name, rows: rowsIn(rest[at + 1] ?? '') }]));
  return first.trim() || named.length === 0 ? [{ name: undefined, rows: rowsIn(first) }, ...named] : named;
}

export function asCsv(table: string): string {
  return rowsIn(table)
    .map((row) => `${csvLine(row)}\n`)
    .join('');
}

/** Rows go to the end of their sheet's table, less a header that is there already. A new name is a new sheet. */
export function changesForAppend(file: DocumentFile, content: string): TableChange[] {
  const book = openXlsx(file);
  const tables = book.sheets.flatMap((sheet) => tablesOf(book, sheet));
  return sheetsIn(content).map(({ name, rows }) => {
    if (tables.length === 0 || (name && !tables.some((table) => [table.name, table.sheet].includes(name))))
      return { do: 'add_sheet', name: name ?? 'Sheet1', rows };
    const hasHeader = tables.some(({ columns }) =>
      rows[0]?.every((cell, at) => labelKey(cell) === labelKey(columns[at]?.name)),
    );
    return { do: 'add_rows', sheet: name, rows: rows.slice(Number(hasHeader)) };
  });
}

/** The cells and rows that differ once `oldText` is `newText` in the text that `read` gives. */
export function changesForReplacement(file: DocumentFile, oldText: string, newText: string): TableChange[] {
  const book = openXlsx(file);
  calculate(book);
  const matches = book.sheets.flatMap((sheet) => {
    const grid = gridOf(book, sheet);
    const lines = grid.map(({ cells }) => csvLine(cells));
    const text = `${lines.join('\n')}\n`;
    const starts = [text.indexOf(oldText), text.lastIndexOf(oldText)].filter((start) => start >= 0);
    return [...new Set(starts)].map((start) => ({ sheet, grid, lines, text, start }));
  });
  const [match] = matches;
  if (!match || !oldText.trim())
    throw refusal(
      '表里没有要替换的内容',
      'old_text is not in the sheet: copy it from what read shows, or use "change"',
    );
  if (matches.length > 1)
    throw refusal('要替换的内容不止一处', 'old_text is there more than once: give the whole row, or use "change"');
  const { sheet, grid, lines, text, start } = match;
  let offset = 0;
  const spans = lines.map((line) => {
    offset += line.length + 1;
    return { from: offset - line.length - 1, to: offset };
  });
  const touched = [...grid.keys()].filter(
    (at) => (spans[at]?.from ?? 0) < start + oldText.length && (spans[at]?.to ?? 0) > start,
  );
  const [from = 0, to = 0] = [spans[touched[0] ?? 0]?.from, spans[touched.at(-1) ?? 0]?.to];
  const replaced = text.slice(from, start) + newText + text.slice(start + oldText.length, to);
  const old = touched.flatMap((at) => grid[at] ?? []);
  const fresh = replaced.trim() ? rowsIn(replaced, ',').filter((row) => row.some(Boolean)) : [];
  const isSame = (row: (typeof old)[number] | undefined, cells: string[] | undefined) =>
    row && cells && csvLine(row.cells) === csvLine(cells);
  let end = (old.at(-1)?.at ?? 0) + 1;
  for (; isSame(old[0], fresh[0]); fresh.shift()) old.shift();
  for (; isSame(old.at(-1), fresh.at(-1)); fresh.pop()) end = old.pop()?.at ?? end;
  const table = tablesOf(book, sheet).findLast(({ area }) => area.top <= end);
  const changes: TableChange[] = old.slice(0, fresh.length).flatMap(({ at, cells }, index) => {
    const row = fresh[index] ?? [];
    const columns = [...Array(Math.max(cells.length, row.length)).keys()].filter(
      (column) => textOf(cells[column]) !== (row[column] ?? ''),
    );
    return columns.map((column) => ({
      do: 'set_cell',
      sheet: sheet.name,
      cell: addressOf(at, column),
      value: row[column] ?? '',
    }));
  });
  const [gone, added] = [old.slice(fresh.length), fresh.slice(old.length)];
  if (gone.length) changes.push({ do: 'delete_rows', sheet: table?.name, rows: gone.map(({ at }) => at + 1) });
  const rows = added.map((row) => table?.columns.map(({ at }) => row[at] ?? '') ?? row);
  if (added.length) changes.push({ do: 'add_rows', sheet: table?.name, rows, before: end + 1 });
  return changes;
}
