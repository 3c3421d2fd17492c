// Puts a PDF page's words into lines and tables. The order in the file is kept, since it is usually the reading order.
import { markedText, tableText } from '../notation.ts';
import { type Grid, gridsOf } from './grids.ts';
import type { PageContent, Rule, Words } from './page.ts';

/** Gaps, as shares of the type's size: wider than the first is a space, and than the second a new column. */
const [WORD_GAP, COLUMN_GAP] = [0.15, 1];

const isWide = (character: string) => character > '\u2e7f';
const areLevel = (one: Words, other: Words) => Math.abs(one.y - other.y) < Math.max(one.size, other.size) * 0.6;

/** Cuts at the character nearest to `x`, by estimate: a PDF gives only the whole stretch's width. */
function cutAt(words: Words, x: number, { atSpace = false } = {}): Words[] {
  const characters = [...words.text];
  let sum = 0;
  const starts = characters.map((character) => {
    const start = sum;
    sum += isWide(character) ? 1 : /[ .,:il]/.test(character) ? 0.28 : 0.55;
    return start;
  });
  const distances = [...starts, sum].map((start, at) =>
    atSpace && characters[at] !== ' '
      ? Infinity
      : Math.abs(words.left + (start / sum) * (words.right - words.left) - x),
  );
  const nearest = Math.min(...distances);
  const at = distances.indexOf(nearest);
  if (nearest > words.size * 1.5 || at === 0 || at === characters.length) return [words];
  return [
    { ...words, text: characters.slice(0, at).join(''), right: x },
    { ...words, text: characters.slice(at).join(''), left: x },
  ];
}

function withStrikes(words: Words, across: Rule[]): Words[] {
  const isThrough = ({ at, from, to }: Rule) =>
    Math.abs(words.y - at - words.size * 0.33) < words.size * 0.15 && from < words.right && to > words.left;
  const strikes = words.field ? [] : across.filter(isThrough);
  return strikes
    .flatMap(({ from, to }) => [from, to])
    .reduce((parts, x) => parts.flatMap((part) => cutAt(part, x)), [words])
    .map((part) => {
      const middle = (part.left + part.right) / 2;
      return { ...part, strike: strikes.some(({ from, to }) => from < middle && middle < to) };
    });
}

/** What was filled in joins the line of its label, or else gets a line that names it. */
function linesOf(all: Words[]): Words[][] {
  const lines: Words[][] = [];
  for (const words of all) {
    const last = lines.at(-1)?.at(-1);
    if (words.field) {
      const beside = lines.find((line) => line.some((other) => !other.field && areLevel(other, words)));
      const below = lines.findIndex(([first]) => first && first.y > words.y);
      const named = { ...words, text: all.length > 1 ? `[${words.field}] ${words.text}` : words.text };
      if (beside) beside.splice(beside.findLastIndex(({ left }) => left <= words.left) + 1, 0, words);
      else lines.splice(below < 0 ? lines.length : below, 0, [named]);
    } else if (last && areLevel(last, words)) lines.at(-1)?.push(words);
    else lines.push([words]);
  }
  return lines;
}

/** A line's words, joined up to each wide gap. */
function cellsOf(line: Words[]): Words[] {
  const cells: Words[][] = [];
  const main = line.reduce((longest, words) =>
    words.right - words.left > longest.right - longest.left ? words : longest,
  );
  for (const words of line) {
    const last = cells.at(-1)?.at(-1);
    const gap = last ? (words.left - last.right) / Math.max(last.size, words.size) : Infinity;
    const shift = last && words.size < main.size * 0.85 ? (main.y - words.y) / main.size : 0;
    const script = shift > 0.2 ? 'super' : shift < -0.1 ? 'sub' : undefined;
    if (gap > COLUMN_GAP || (gap < -COLUMN_GAP && !words.field)) cells.push([]);
    else if (gap > WORD_GAP || words.field || last?.field) cells.at(-1)?.push({ ...words, text: ' ', strike: false });
    cells.at(-1)?.push({ ...words, script });
  }
  return cells.map((cell) => ({ ...(cell[0] ?? main), right: cell.at(-1)?.right ?? 0, text: markedText(cell).trim() }));
}

const plainText = (cells: Words[]) => cells.map(({ text }) => text).join('  ');

/** Lines whose cells stand in common columns are a table, though no line is drawn. */
function alignedText(rows: Words[][]): string {
  const most = Math.max(...rows.map((row) => row.length));
  const columns: { left: number; right: number }[] = [];
  for (const { left, right } of rows.flat().sort((a, b) => a.left - b.left)) {
    const last = columns.at(-1);
    if (last && left < last.right) last.right = Math.max(last.right, right);
    else columns.push({ left, right });
  }
  const isList = most === 2 && rows.every(([first]) => /^(\W|\(?\w{1,3}[.)、]|\[\d+\])$/.test(first?.text ?? ''));
  if (rows.length < 2 || isList) return rows.map(plainText).join('\n');
  if (columns.length < most) return tableText(rows.map((row) => row.map(({ text }) => text)));
  const under = (row: Words[]) =>
    columns.map((column) => plainText(row.filter(({ left }) => left >= column.left && left <= column.right)));
  return tableText(rows.map(under));
}

function flowingText(words: Words[]): string[] {
  const groups: Words[][][] = [];
  for (const cells of linesOf(words).map(cellsOf)) {
    const [above] = groups.at(-1)?.slice(-1) ?? [];
    const distance = ((cells[0]?.y ?? 0) - (above?.[0]?.y ?? 0)) / (cells[0]?.size ?? 1);
    if (above && above.length > 1 && cells.length > 1 && Math.abs(distance) < 4) groups.at(-1)?.push(cells);
    else groups.push([cells]);
  }
  return groups.map(alignedText);
}

/** Nothing, if the lines are only a frame or a drawing around the words. */
function ruledText(grid: Grid, inside: Words[]): string | undefined {
  const cells = grid.rows.slice(1).map(() => grid.columns.slice(1).map((): Words[] => []));
  for (const words of inside) {
    const middle = words.y - words.size / 3;
    const crossed = words.field ? [] : grid.bordersAt(middle).filter((x) => x > words.left && x < words.right);
    const parts = crossed.reduce((all, x) => all.flatMap((part) => cutAt(part, x, { atSpace: true })), [words]);
    for (const part of parts) {
      const { row = 0, column = 0 } = grid.cellAt(part.left + 1, middle) ?? {};
      cells[row]?.[column]?.push(part);
    }
  }
  const wrapped = (cell: Words[]) =>
    linesOf(cell)
      .map((line) => plainText(cellsOf(line)))
      .join('\n')
      .replace(/(?<=[\u2e80-\uffff])\n(?=[\u2e80-\uffff])/g, '')
      .replaceAll('\n', ' ');
  const rows = cells.map((row) => row.map(wrapped)).filter((row) => row.some(Boolean));
  const used = (rows[0] ?? []).map((_, column) => rows.some((row) => row[column]));
  if (rows.length < 2 || used.filter(Boolean).length < 2) return undefined;
  return tableText(rows.map((row) => row.filter((_, column) => used[column])));
}

export function textOf({ words: given, across, down, comments }: PageContent): string {
  const words = given.flatMap((one) => withStrikes(one, across));
  const tables = new Map<Words, { text: string }>();
  for (const grid of gridsOf(across, down)) {
    const inside = words.filter((one) => !tables.has(one) && grid.cellAt(one.left + 1, one.y - one.size / 3));
    const table = { text: ruledText(grid, inside) ?? '' };
    if (table.text) for (const one of inside) tables.set(one, table);
  }
  // A table takes the place of its first word. What was filled in comes last in a file, so it is placed by height.
  const stretches: { words: Words[]; table?: { text: string } }[] = [{ words: [] }];
  for (const one of words) {
    const table = tables.get(one);
    const beside = one.field
      ? stretches.find((stretch) => stretch.words.some((other) => areLevel(other, one)))
      : undefined;
    if (!table) (beside ?? stretches.at(-1))?.words.push(one);
    else if (!stretches.some((stretch) => stretch.table === table)) stretches.push({ words: [], table });
  }
  const texts = stretches.flatMap(({ words: flowing, table }) => [table?.text ?? [], flowingText(flowing)].flat());
  return [...texts, ...comments].join('\n');
}
