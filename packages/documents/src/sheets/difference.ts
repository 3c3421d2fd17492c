// What a change did, row by row under each sheet's header, in the form of a diff so that the window can show it.
import { type GridRow, gridOf, textOf } from '../tables/grid.ts';
import { findHeader } from '../tables/header.ts';
import type { Sheet, SheetRow, Workbook } from '../tables/workbook.ts';

const MOST_LINES = 300;

export type Snapshot = Map<Sheet, { header: string; rows: Map<SheetRow | undefined, { at: number; text: string }> }>;

const lineOf = ({ cells }: GridRow) => cells.map(textOf).join(' | ').replaceAll('\n', ' ');

/** A row is known by its identity, so one that merely shifts does not count as changed. */
export function snapshotOf(book: Workbook, sheets: Iterable<Sheet>): Snapshot {
  return new Map(
    [...sheets].map((sheet) => {
      const grid = gridOf(book, sheet);
      const header = findHeader(grid, sheet.merges).rows.at(-1);
      const rows = new Map(grid.map((row) => [sheet.rows.get(row.at), { at: row.at, text: lineOf(row) }]));
      return [sheet, { header: header ? lineOf(header) : '', rows }];
    }),
  );
}

/** Empty where no cell differs. */
export function differenceOf(before: Snapshot, after: Snapshot, reordered: Set<SheetRow>): string {
  return [...after]
    .flatMap(([sheet, { header, rows }]) => {
      const old = before.get(sheet)?.rows ?? new Map();
      const entries: { at: number; lines: string[] }[] = [];
      const line = (sign: string, { at, text }: { at: number; text: string }) => `${sign}${at + 1}: ${text}`;
      for (const [row, was] of old) if (!rows.has(row)) entries.push({ at: was.at, lines: [line('-', was)] });
      for (const [row, now] of rows) {
        const was = old.get(row);
        if (was?.text === now.text && !(row && reordered.has(row))) continue;
        entries.push({ at: now.at, lines: [...(was ? [line('-', was)] : []), line('+', now)] });
      }
      const lines = entries.sort((a, b) => a.at - b.at).flatMap((entry) => entry.lines);
      if (lines.length === 0) return [];
      const rest = lines.length > MOST_LINES ? [` … +${lines.length - MOST_LINES}`] : [];
      return ['@@', ` ${sheet.name}: ${header}`, ...lines.slice(0, MOST_LINES), ...rest];
    })
    .join('\n');
}
