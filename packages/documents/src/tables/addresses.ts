// Cells' addresses, such as B3 and A1:C9. In code, rows and columns count from 0.

export const LAST_ROW = 1_048_575;
export const LAST_COLUMN = 16_383;

/** Its edges are part of it. */
export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export function columnLetters(column: number): string {
  return (column >= 26 ? columnLetters(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));
}

/** Of the letters that an address starts with. */
export function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) column = column * 26 + (address.charCodeAt(at) & 31);
  return column - 1;
}

export function addressOf(row: number, column: number): string {
  return columnLetters(column) + (row + 1);
}

/** `B3`, `$A$1:$C$9`, `A:C` or `2:5`. */
export function areaOf(range: string): Area {
  const [from = '', to = from] = range.replaceAll('$', '').split(':');
  const row = (address: string, whole: number) => Number(/\d+/.exec(address)?.[0] ?? whole + 1) - 1;
  const column = (address: string, whole: number) => (/^[a-z]/i.test(address) ? columnOf(address) : whole);
  return { top: row(from, 0), left: column(from, 0), bottom: row(to, LAST_ROW), right: column(to, LAST_COLUMN) };
}

export function rangeOf({ top, left, bottom, right }: Area): string {
  const [from, to] = [addressOf(top, left), addressOf(bottom, right)];
  return from === to ? from : `${from}:${to}`;
}

export function holds({ top, left, bottom, right }: Area, row: number, column: number): boolean {
  return row >= top && row <= bottom && column >= left && column <= right;
}

/** Each stretch of consecutive numbers, as its first and last. */
export function runsOf(numbers: number[]): [number, number][] {
  const runs: [number, number][] = [];
  for (const number of numbers.toSorted((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run && number <= run[1] + 1) run[1] = number;
    else runs.push([number, number]);
  }
  return runs;
}

/** Rows by the numbers that Excel shows: `2-5, 8`. */
export function rowList(rows: number[]): string {
  const runs = runsOf(rows).map(([first, last]) => (first === last ? `${first + 1}` : `${first + 1}-${last + 1}`));
  return (runs.length > 8 ? [...runs.slice(0, 6), '…', runs.at(-1)] : runs).join(', ');
}
