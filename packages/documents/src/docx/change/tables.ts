// Adds and removes a Word table's rows and columns. New cells look like their neighbours.
import { KohanaError } from '@kohana/core';
import { partnersOf } from '../../differences.ts';
import { element, type XmlNode } from '../../ooxml/xml.ts';
import { type Cell, cellText, type Paragraph, type Row } from '../content.ts';
import { type Editor, removeNode } from './paragraphs.ts';
import { handedOn, runFormatOf } from './writer.ts';

export const isRowLine = (line: string) => /^\s*\|.*\|\s*$/.test(line);
export const isDivider = (line = '') => /^\s*\|(\s*:?-{3,}:?\s*\|)+\s*$/.test(line);

export function cellsIn(line: string): string[] {
  const cells = line.slice(line.indexOf('|') + 1, line.lastIndexOf('|')).split(/(?<!\\)\|/);
  return cells.map((cell) => cell.trim().replaceAll('\\|', '|').replaceAll('<br>', '\n').replaceAll('<br/>', '<br>'));
}

export function cannot(zh: string, en: string): KohanaError {
  return new KohanaError('CANNOT_CHANGE', { zh: `${zh}，没有改动。`, en: `${en} Nothing was changed.` });
}

function emptyLike(model: Cell, { part }: Row): Cell & { node: XmlNode } {
  const first = model.blocks.find((block): block is Paragraph => block.kind === 'paragraph');
  const own = handedOn((model.node ?? model.merged)?.child('tcPr')).filter(({ name }) => name !== 'vMerge');
  const paragraph = element(
    `<w:p><w:pPr>${handedOn(first?.node.child('pPr')).join('')}<w:rPr>${runFormatOf(first).join('')}</w:rPr></w:pPr></w:p>`,
  );
  const node = element(`<w:tc><w:tcPr>${own.join('')}</w:tcPr></w:tc>`);
  node.append([paragraph]);
  return { node, blocks: [{ kind: 'paragraph', node: paragraph, part, place: '', heading: 0, pieces: [] }] };
}

export function emptyRowLike(model: Row): Row {
  const own = handedOn(model.node.child('trPr')).filter(({ name }) => name !== 'tblHeader');
  const node = element(`<w:tr><w:trPr>${own.join('')}</w:trPr></w:tr>`);
  const cells = model.cells.map((cell) => (cell.node || cell.merged ? emptyLike(cell, model) : cell));
  node.append(cells.flatMap((cell) => cell.node ?? []));
  return { ...model, node, cells };
}

export function removeRow(row: Row, below: Row | undefined, editor: Editor): void {
  if (editor.tracker) {
    editor.tracker.whole('del', row.node);
    return;
  }
  // Else the rest of a merged cell would join the cell above.
  for (const [column, { merged }] of below?.table === row.table ? below.cells.entries() : [])
    if (
      !row.cells[column]?.merged?.child('tcPr', 'vMerge') ||
      row.cells[column]?.merged?.value('tcPr', 'vMerge') === 'restart'
    )
      merged?.child('tcPr', 'vMerge')?.setAttribute('val', 'restart');
  removeNode(row.node, editor);
  if (row.table.find('tr').length === 0) row.table.remove();
}

/** Gives a table the columns of its new rows, if every one of them has the same other number of cells. */
export function matchColumns(rows: Row[], wanted: Map<Row, string[]>, { tracker }: Editor): void {
  const kept = rows.filter((row) => wanted.has(row));
  const [first] = kept;
  const odd = kept.find((row) => wanted.get(row)?.length !== row.cells.length);
  if (!first || !odd) return;
  const [width, header = []] = [first.cells.length, wanted.get(first)];
  if (kept.some((row) => wanted.get(row)?.length !== header.length))
    throw cannot(
      `表格的每一行都得有 ${width} 格`,
      `Every row of that table must have ${width} cells, or all rows the same new number.`,
    );
  if (tracker || rows.some(({ cells }) => cells.some(({ node }) => !node)))
    throw cannot(
      '有合并单元格的表格，或在修订模式下，不能增删列',
      'Columns cannot be added or removed in a table with merged cells, or as a tracked change.',
    );
  const partners = partnersOf(first.cells.map(cellText), header, (_, __, likeness) => likeness + 0.01);
  const grid = first.table.child('tblGrid');
  const widths = grid?.children.map((column) => Number(column.attribute('w')) || 0) ?? [];
  const modelOf = (column: number) =>
    Math.max(
      0,
      partners.findLastIndex((partner = Infinity) => partner <= column),
    );
  const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
  const taken = header.map((_, column) => widths[modelOf(column)] ?? 0);
  const shares = taken.map((share) => String(Math.round((share * sum(widths)) / (sum(taken) || 1))));
  for (const row of rows) {
    const old = row.cells;
    row.cells = header.map(
      (_, column) => old[partners.indexOf(column)] ?? emptyLike(old[modelOf(column)] ?? { blocks: [] }, row),
    );
    for (const { node } of old) node?.remove();
    for (const [column, { node }] of row.cells.entries()) {
      const size = node?.child('tcPr', 'tcW');
      size?.setAttribute('w', shares[column] ?? '0');
      size?.setAttribute('type', 'dxa');
      if (node) row.node.append([node]);
    }
  }
  for (const column of grid?.children ?? []) column.remove();
  grid?.append(shares.map((share) => element(`<w:gridCol w:w="${share}"/>`)));
}
