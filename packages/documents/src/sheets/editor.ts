// The two things that every change comes down to, writing a cell and moving rows or columns, with a record of both.

import { isDateFormat } from 'numfmt';
import type { EditableBook } from '../editable-book.ts';
import { CellSet, calculate, type Formula } from '../formulas/calculate.ts';
import { cannotKeep, followingFormula, type Move, movedAreas, spanOf } from '../formulas/move.ts';
import { addressOf, rangeOf } from '../tables/addresses.ts';
import type { Column } from '../tables/columns.ts';
import { serialOf, typedDate } from '../tables/typed-dates.ts';
import { typedQuantity } from '../tables/typed-numbers.ts';
import { cellAt, formulasOf, putCell, type Sheet, type SheetCell, type SheetRow } from '../tables/workbook.ts';

export type Typed = string | number | boolean | null;

function formatFor(unit: string, value: number): string {
  const decimals = Number.isInteger(Number((unit === '%' ? value * 100 : value).toFixed(8))) ? '' : '.00';
  if (unit === '%') return `0${decimals}%`;
  return /\p{Sc}/u.test(unit) ? `"${unit}"#,##0${decimals}` : `General"${unit}"`;
}

export class Editor {
  readonly changedSheets = new Set<Sheet>();
  readonly reorderedRows = new Set<SheetRow>();
  /** Formulas that were left for Excel to work out. */
  readonly uncalculated = new Set<Formula>();
  private changed = new CellSet();

  constructor(readonly book: EditableBook) {}

  put(sheet: Sheet, row: number, column: number, cell: SheetCell | undefined): void {
    this.open(sheet);
    if (cellAt(sheet, row, column)?.array?.includes(':'))
      throw cannotKeep({
        zh: ` ${addressOf(row, column)} 的数组公式`,
        en: `the array formula in ${addressOf(row, column)}`,
      });
    putCell(sheet, row, column, cell);
    this.changed.add(sheet, row, column);
  }

  /** A number or a date becomes a real one. All else stays text: `=…`, 007 and long runs of digits. */
  typed(typed: Typed, style: number, column?: Pick<Column, 'kind' | 'unit'>): SheetCell {
    const { book } = this;
    if (typed === null || typed === '') return { style };
    if (book.isPlainText) return { style, value: String(typed) };
    const format = book.styles[style]?.format ?? 'General';
    if (format === '@') return { style, value: String(typed) };
    if (typeof typed !== 'string') return { style, value: typed };
    const date = typedDate(typed.trim());
    if (date) {
      const day = typed.includes('年') ? 'yyyy"年"m"月"d"日"' : 'yyyy-mm-dd';
      const dated = isDateFormat(format)
        ? style
        : book.restyle(style, { format: date.length > 10 ? `${day} hh:mm` : day });
      return { style: dated, value: serialOf(date) - book.dayShift };
    }
    const quantity =
      /^\+|^\(|^\d{11,}$|\de\d|\d \d/i.test(typed) && column?.kind !== 'number'
        ? undefined
        : typedQuantity(typed.trim(), '.');
    if (!quantity || column?.kind === 'text') return { style, value: typed };
    const { value, unit } = quantity;
    const hasUnit = !unit || (unit === column?.unit && format !== 'General');
    // A measure is shown as it was typed: 克 stays 克, though it adds up with g.
    const spelling = /\p{Sc}|%/u.test(unit)
      ? unit
      : (/[^\d\s.,万萬亿億]+$/.exec(typed.trim().normalize('NFKC'))?.[0] ?? unit);
    return { value, style: hasUnit ? style : book.restyle(style, { format: formatFor(spelling, value) }) };
  }

  move(sheet: Sheet, move: Move, dataRows?: Set<number>): void {
    this.open(sheet);
    const stale = this.followInFormulas(sheet, move, dataRows);
    this.book.follow(sheet, move);
    this.moveMerges(sheet, move);
    if (move.axis === 'row') {
      const rows = [...sheet.rows];
      sheet.rows.clear();
      for (const [from, row] of rows) {
        const to = move.to(from);
        if (to !== undefined) sheet.rows.set(to, row);
        if (move.reorders && to !== from) this.reorderedRows.add(row);
      }
    } else
      for (const row of sheet.rows.values()) {
        const { cells } = row;
        row.cells = [];
        for (const [from, cell] of cells.entries()) {
          const to = move.to(from);
          if (cell && to !== undefined) row.cells[to] = cell;
        }
      }
    for (const one of this.book.sheets)
      for (const { cell, row, column } of formulasOf(one)) if (stale.has(cell)) this.changed.add(one, row, column);
  }

  /** To be called after each change, before anything moves again. */
  recalculate(): void {
    for (const formula of calculate(this.book, this.changed)) {
      if (!this.book.isPlainText) formula.cell.saved = undefined;
      this.changedSheets.add(formula.sheet);
      if (formula.cell.value === undefined) this.uncalculated.add(formula);
    }
    this.changed = new CellSet();
  }

  open(sheet: Sheet): void {
    if (!this.changedSheets.has(sheet)) this.book.checkUnlocked(sheet);
    this.changedSheets.add(sheet);
  }

  private followInFormulas(moved: Sheet, move: Move, dataRows?: Set<number>): Set<SheetCell> {
    const stale = new Set<SheetCell>();
    const indexOf = (name: string) =>
      this.book.sheets.findIndex((one) => one.name.toLowerCase() === name.toLowerCase());
    const at = this.book.sheets.indexOf(moved);
    for (const sheet of this.book.sheets) {
      const isMoved = (name = sheet.name) => {
        const [first = -1, last = first] = name.split(':').map(indexOf);
        return first >= 0 && first <= at && at <= last;
      };
      for (const { cell, formula, row, column } of formulasOf(sheet)) {
        if (sheet === moved && move.to(move.axis === 'row' ? row : column) === undefined) continue;
        const place = `${sheet.name}!${addressOf(row, column)} (=${formula.slice(0, 60)})`;
        const owner = () => ({ zh: `公式 ${place}`, en: `the formula in ${place}` });
        // It holds an address as text, which nothing can follow.
        if (/\bINDIRECT\(/i.test(formula) && (sheet === moved || formula.includes(moved.name)))
          throw cannotKeep(owner());
        const next = followingFormula(formula, move, {
          isMoved,
          owner,
          isInRow: sheet === moved && dataRows?.has(row),
        });
        const usesNames = (this.book.withoutNames?.(formula, row) ?? formula) !== formula;
        if (next.isStale || usesNames || /\b(?:ROW|COLUMN)\(/i.test(formula)) stale.add(cell);
        if (cell.array && sheet === moved) {
          const array = followingFormula(cell.array, move, { isMoved, owner, isInRow: true });
          if (array.isStale) throw cannotKeep(owner());
          [cell.array, cell.saved] = [array.formula, undefined];
        }
        if (next.formula === formula) continue;
        [cell.formula, cell.saved] = [next.formula, undefined];
        this.changedSheets.add(sheet);
      }
    }
    return stale;
  }

  private moveMerges(sheet: Sheet, move: Move): void {
    sheet.merges = sheet.merges.flatMap((area) => {
      const areas = movedAreas(area, move, false);
      const [first, last] = spanOf(area, move.axis);
      if (areas.length > 1)
        throw cannotKeep({ zh: `合并单元格 ${rangeOf(area)}`, en: `the merged cells ${rangeOf(area)}` });
      const [next] = areas;
      if (!next) return [];
      // A merged cell's content is in its first cell, and has to be in whichever comes first now.
      let heir = first;
      while (heir < last && move.to(heir) !== spanOf(next, move.axis)[0]) heir++;
      const [row, column] = move.axis === 'row' ? [heir, area.left] : [area.top, heir];
      if (heir !== first) {
        const [content, blank] = [cellAt(sheet, area.top, area.left), cellAt(sheet, row, column)];
        putCell(sheet, row, column, content);
        putCell(sheet, area.top, area.left, blank);
      }
      return rangeOf(next).includes(':') ? [next] : [];
    });
  }
}
