// Works out formulas with IronCalc. Only those that a change reaches, or that have no saved value, are worked out;
// the others keep the value that Excel gave them. One that IronCalc cannot do is left with no value, never a wrong one.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { initSync, Model } from '@ironcalc/wasm';
import type { Area } from '../tables/addresses.ts';
import { formulasOf, type Sheet, type SheetCell, textOfValue, type Value, type Workbook } from '../tables/workbook.ts';
import { referencesIn } from './references.ts';

/** Cells that the formulas read between them. Past this the work would hold the engine up for long. */
const MOST_READS = 30_000_000;
const READS_UNNAMED_CELLS = /\b(?:INDIRECT|OFFSET)\(/i;
/** IronCalc's TEXT differs from Excel's in all but the plainest formats. */
const UNTRUSTED = /\[|\bTEXT\((?![^"]*"(?:[0#,.%]+|yyyy(?:-mm(?:-dd)?)?)"\))/i;
const ENGINE_ERRORS = /^#(?:NAME|ERROR|N\/IMPL|SPILL|CIRC|CALC)/;
const TYPES = { number: 1, logical: 4, error: 16 };

/** A set of cells that can quickly say whether an area may hold one of them. */
export class CellSet {
  private readonly sheets = new Map<Sheet, Map<number, { rows: Set<number>; top: number; bottom: number }>>();

  add(sheet: Sheet, row: number, at: number): void {
    const columns = this.sheets.get(sheet) ?? new Map();
    const column = columns.get(at) ?? { rows: new Set(), top: row, bottom: row };
    [column.top, column.bottom] = [Math.min(column.top, row), Math.max(column.bottom, row)];
    column.rows.add(row);
    this.sheets.set(sheet, columns.set(at, column));
  }

  meets(sheet: Sheet, { top, left, bottom, right }: Area): boolean {
    for (const [at, column] of this.sheets.get(sheet) ?? [])
      if (
        at >= left &&
        at <= right &&
        (top === bottom ? column.rows.has(top) : top <= column.bottom && bottom >= column.top)
      )
        return true;
    return false;
  }
}

export interface Formula {
  sheet: Sheet;
  row: number;
  column: number;
  cell: SheetCell;
  /** With names replaced by their ranges. */
  text: string;
  reads: { sheet: Sheet; area: Area }[];
}

function formulasIn(book: Workbook): Formula[] {
  const byName = new Map(book.sheets.map((sheet) => [sheet.name.toLowerCase(), sheet]));
  const sheetsNamed = (name: string) => {
    const [first = -1, last = first] = name
      .toLowerCase()
      .split(':')
      .map((one) => book.sheets.indexOf(byName.get(one) as Sheet));
    return first < 0 ? [] : book.sheets.slice(first, last + 1);
  };
  return book.sheets.flatMap((sheet) =>
    [...formulasOf(sheet)].map(({ cell, formula, row, column }) => {
      const text = book.withoutNames?.(formula, row) ?? formula;
      const reads = referencesIn(text).flatMap(({ sheet: name, area }) =>
        (name ? sheetsNamed(name) : [sheet]).map((one) => ({ sheet: one, area })),
      );
      return { sheet, row, column, cell, text, reads };
    }),
  );
}

/** The formulas that are among `cells` or depend on them, however indirectly. It adds those to `cells`. */
function reachedFrom(cells: CellSet, formulas: Formula[]): Set<Formula> {
  const reached = new Set<Formula>();
  for (let known = -1; known < reached.size; formulas.reverse()) {
    known = reached.size;
    for (const formula of formulas) {
      const { sheet, row, column, reads } = formula;
      const own = { top: row, bottom: row, left: column, right: column };
      if (
        reached.has(formula) ||
        !(cells.meets(sheet, own) || reads.some((read) => cells.meets(read.sheet, read.area)))
      )
        continue;
      reached.add(formula);
      cells.add(sheet, row, column);
    }
  }
  return reached;
}

function enterInputs(model: Model, book: Workbook, formulas: Formula[]): void {
  const everything = formulas.some(({ text }) => READS_UNNAMED_CELLS.test(text));
  for (const [index, sheet] of book.sheets.entries()) {
    const spans = new Map<string, Area>();
    for (const { area } of formulas.flatMap(({ reads }) => reads.filter((read) => read.sheet === sheet))) {
      const key = `${area.left}:${area.right}`;
      const { top, bottom } = spans.get(key) ?? area;
      spans.set(key, { ...area, top: Math.min(top, area.top), bottom: Math.max(bottom, area.bottom) });
    }
    for (const [row, { cells }] of sheet.rows) {
      const read = [...spans.values()].filter(({ top, bottom }) => top <= row && row <= bottom);
      for (const [column, cell] of cells.entries()) {
        if (
          cell?.value === undefined ||
          !(everything || read.some(({ left, right }) => left <= column && column <= right))
        )
          continue;
        model.setUserInput(
          index,
          row + 1,
          column + 1,
          (typeof cell.value === 'string' ? "'" : '') + textOfValue(cell.value),
        );
      }
    }
  }
}

/** IronCalc gives values only as formatted text. */
function valueIn(model: Model, sheet: number, row: number, column: number): Value | undefined {
  const type = model.getCellType(sheet, row, column);
  if (type === TYPES.number)
    model.updateRangeStyle({ sheet, row, column, width: 1, height: 1 }, 'num_fmt', '0.00000000000000E+00');
  const text = model.getFormattedCellValue(sheet, row, column);
  // It writes the name of a function that it does not know in lower case.
  const callsUnknown = /[a-z]\d*\(/.test(model.getCellContent(sheet, row, column).replace(/"[^"]*"|'[^']*'/g, ''));
  if (callsUnknown || (type === TYPES.error && ENGINE_ERRORS.test(text))) return undefined;
  if (type === TYPES.error) return { error: text };
  if (type === TYPES.number) return Number.isFinite(Number(text)) ? Number(text) : undefined;
  return type === TYPES.logical ? text === 'TRUE' : text;
}

function evaluate(book: Workbook, formulas: Formula[]): void {
  initSync({ module: readFileSync(createRequire(import.meta.url).resolve('@ironcalc/wasm/wasm_bg.wasm')) });
  const model = new Model('book', 'en', 'UTC', 'en');
  try {
    model.pauseEvaluation();
    // Its own names for new sheets could clash with ours.
    for (const index of book.sheets.keys()) {
      if (index > 0) model.newSheet();
      model.renameSheet(index, `unnamed ${index}`);
    }
    for (const [index, { name }] of book.sheets.entries())
      model.renameSheet(index, name.replace(/[\\/?*[\]:]/g, '_').slice(0, 31));
    enterInputs(model, book, formulas);
    const place = ({ sheet, row, column }: Formula) => [book.sheets.indexOf(sheet), row + 1, column + 1] as const;
    for (const formula of formulas) model.setUserInput(...place(formula), `=${formula.text}`);
    model.evaluate();
    for (const formula of formulas) formula.cell.value = valueIn(model, ...place(formula));
  } finally {
    model.free();
  }
}

/** Returns the formulas that the `changed` cells reach. Those left with no value are for Excel to work out. */
export function calculate(book: Workbook, changed?: CellSet): Formula[] {
  const all = formulasIn(book);
  for (const { sheet, row, column, text } of all) if (READS_UNNAMED_CELLS.test(text)) changed?.add(sheet, row, column);
  const reached = changed ? [...reachedFrom(changed, all)] : [];
  for (const { cell } of reached) cell.value = undefined;
  const open = all.filter(({ cell }) => cell.value === undefined);
  const isTrusted = ({ text, cell }: Formula) =>
    !UNTRUSTED.test(text) &&
    !cell.array?.includes(':') &&
    !(book.dayShift && /DATE|DAY|YEAR|MONTH|NOW|TEXT/i.test(text));
  const trusted = open.filter(isTrusted);
  const reads = trusted.flatMap((formula) => formula.reads);
  const work = reads.reduce((sum, { sheet, area }) => sum + Math.min(sheet.rows.size, area.bottom - area.top + 1), 0);
  if (trusted.length > 0 && work <= MOST_READS) evaluate(book, trusted);
  const unknown = new CellSet();
  for (const { sheet, row, column, cell } of open) if (cell.value === undefined) unknown.add(sheet, row, column);
  for (const { cell } of reachedFrom(unknown, open)) cell.value = undefined;
  return reached;
}
