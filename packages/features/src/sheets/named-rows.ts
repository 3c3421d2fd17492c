/** The rows that a request calls by name, and the part of it that is about each. */
import { clausesIn, daysIn, figuresIn, keyTerms, termsHeld, weekdaysIn } from '@kohana/core';
import { isMentioned, type Table } from '@kohana/documents/tables';
import { flagsIn } from './flags.ts';
import { cellsOf } from './row-tests.ts';

const MOST_SEARCHED_ROWS = 2000;

const BEFORE_SURNAME = ['小', '老', '阿'];
const AFTER_SURNAME = ['姐', '哥', '叔', '总', '工', '老师', '师傅', '阿姨', '经理', '医生', '同学'];

/** 邓雨 is also 小邓 and 邓老师. */
export function familiarFormsOf(name: string): string[] {
  const [, surname] = /^(\p{sc=Han})\p{sc=Han}{1,3}$/u.exec(name) ?? [];
  if (!surname) return [];
  return [...BEFORE_SURNAME.map((word) => word + surname), ...AFTER_SURNAME.map((word) => surname + word)];
}

/** By a cell of its first two columns that no other row has. "Callum" is Callum Reed, where there is one Callum. */
export function rowsNamedIn(text: string, { rows, columns }: Table): { row: number; key: string }[] {
  const searched = rows.slice(0, MOST_SEARCHED_ROWS);
  const names = (text.match(/\b[A-Z][a-z]{2,}\b/g) ?? []).flatMap(keyTerms);
  const named = columns.slice(0, 2).flatMap(({ kind }, at) => {
    const cells = kind === 'text' ? searched.map((row) => String(row[at] ?? '')) : [];
    const holders = [
      ...[...new Set(cells)]
        .filter((cell) => isMentioned(cell, text))
        .map((one) => cells.filter((cell) => cell === one)),
      ...names.map((name) => cells.filter((cell) => termsHeld([name], cell).length > 0)),
      cells.filter((cell) => familiarFormsOf(cell).some((form) => text.includes(form) && !cells.includes(form))),
    ];
    return holders.flatMap(([key, second]) => (key && !second ? { row: cells.indexOf(key), key } : []));
  });
  return named.filter(({ row }, at) => named.findIndex((other) => other.row === row) === at);
}

/** A table with no dates and one row for each name is a register, in which a name gets no second row. */
export function namesRowOfRegister(text: string, table: Table): boolean {
  const keys = table.rows.slice(0, MOST_SEARCHED_ROWS).map(([key]) => key);
  const isDated =
    table.columns.some(({ kind }) => kind === 'date') || daysIn(table.rows[0]?.join(' ') ?? '').length > 0;
  return (
    !isDated && new Set(keys).size === keys.length && rowsNamedIn(text, table).some(({ key }) => keys.includes(key))
  );
}

function soleRowNamedIn(text: string, table: Table): number | undefined {
  const [named, second] = rowsNamedIn(text, table);
  return second ? undefined : named?.row;
}

/** The text names one row, and a value that others have where this one has another. */
export function givesRowOtherValue(text: string, table: Table): boolean {
  const row = soleRowNamedIn(text, table);
  return row !== undefined && hasValueOfOthers(text, table, row);
}

/** The one row that the text names has a "no", where others have a "yes". */
export function hasOpenFlag(text: string, table: Table): boolean {
  const row = table.rows[soleRowNamedIn(text, table) ?? -1];
  const isOpen = (cell: string, cells: string[]) =>
    flagsIn(cells)?.no === cell || (cell.startsWith('未') && cells.includes(`已${cell.slice(1)}`));
  return row?.some((cell, at) => isOpen(String(cell), cellsOf(table, at))) ?? false;
}

function hasValueOfOthers(text: string, { rows }: Table, own: number): boolean {
  const isNew = (cell: unknown, at: number) =>
    typeof cell === 'string' && cell !== rows[own]?.[at] && isMentioned(cell, text);
  return rows.slice(0, MOST_SEARCHED_ROWS).some((row) => row.some(isNew));
}

/** Such as the Willow of "Duarte is in Willow now", where no cell has it yet. */
function hasNewName(text: string, { rows }: Table): boolean {
  const cells = rows.slice(0, MOST_SEARCHED_ROWS).join(' ');
  const names = text.match(/(?<=[a-z] )[A-Z][a-z]{2,}\b/g) ?? [];
  return names.some((name) => !cells.includes(name) && weekdaysIn(name).length === 0);
}

/** People run "A 110 B 25" together with no comma. It is cut before each row's name, where every piece then has a figure. */
function cutAtRows(clause: string, table: Table): string[] {
  const starts = rowsNamedIn(clause, table).map(({ key }) => clause.indexOf(key));
  if (starts.length < 2 || starts.includes(-1)) return [clause];
  const cuts = [0, ...starts.sort((a, b) => a - b).slice(1)];
  const pieces = cuts.map((start, at) => clause.slice(start, cuts[at + 1]));
  const hasFigure = (piece: string) =>
    /\d/.test(rowsNamedIn(piece, table).reduce((rest, { key }) => rest.replace(key, ''), piece));
  return pieces.every(hasFigure) ? pieces : [clause];
}

/**
 * A request with something of its own for each of several rows, cut where it comes to the next row. With all of it in
 * view the model gives one row another's value, or stops after the first. Empty where a part gives nothing by itself.
 */
export async function partsByRow(
  request: string,
  table: Table,
  readsAs: (part: string, wish: string) => Promise<boolean>,
): Promise<string[]> {
  const parts: { clauses: string[]; rows: number[] }[] = [];
  for (const clause of clausesIn(request).flatMap((one) => cutAtRows(one, table))) {
    const rows = rowsNamedIn(clause, table).map(({ row }) => row);
    const last = parts.at(-1);
    if (last && (last.rows.length === 0 || rows.every((row) => last.rows.includes(row)))) {
      last.clauses.push(clause);
      last.rows.push(...rows);
    } else parts.push({ clauses: [clause], rows });
  }
  const givesValue = ({ clauses, rows: [own, ...others] }: (typeof parts)[number]) => {
    const said = clauses.join(' ');
    const isValue =
      figuresIn(said).length > 0 ||
      hasNewName(said, table) ||
      table.columns.slice(1).some(({ name }) => termsHeld(keyTerms(name), said).length > 0) ||
      hasValueOfOthers(said, table, own ?? 0);
    return isValue && others.every((row) => row === own);
  };
  const joint = /\p{sc=Han}/u.test(request) ? '，' : ', ';
  const [only, second] = parts;
  // A row that is not there yet has no name to cut at.
  if (only && !second && only.rows.length > 0) {
    const at = only.clauses.findLastIndex((clause) => rowsNamedIn(clause, table).length > 0) + 1;
    const [own, next] = [only.clauses.slice(0, at), only.clauses[at]];
    if (!next || !givesValue({ ...only, clauses: own })) return [];
    const [change, rest] = [own.join(joint), request.slice(request.lastIndexOf(next))];
    return (await readsAs(rest, 'add row')) && (await readsAs(change, 'set value')) ? [change, rest] : [];
  }
  const texts = parts.map(({ clauses }) => clauses.join(joint));
  if (!parts.some(givesValue)) return [];
  for (const [at, part] of parts.entries())
    if (!givesValue(part) && !(new Set(part.rows).size === 1 && (await readsAs(texts[at] ?? '', 'delete rows'))))
      return [];
  return second ? texts : [];
}
