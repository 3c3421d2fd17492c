// Formatted text in no particular format. Markdown and docx are read into it, and docx, PDF and pptx written from it.
import type { Look } from '../notation.ts';

export interface Picture {
  bytes: Uint8Array;
  type: 'png' | 'jpeg';
  /** In points. */
  width: number;
  height: number;
}

export interface Span extends Look {
  /** For an equation or a picture: what stands in for it where it cannot be drawn. */
  text: string;
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  code?: boolean;
  /** In points, where it is not the usual size. */
  size?: number;
  link?: string;
  equation?: { latex: string; display: boolean };
  picture?: Picture;
}

export type Alignment = 'left' | 'center' | 'right';

/** The items of one list share the object. */
export interface List {
  ordered: boolean;
  start: number;
}

export interface TextBlock {
  kind: 'text';
  spans: Span[];
  heading?: number;
  style?: 'quote' | 'code';
  /** How many lists it is inside. */
  depth?: number;
  item?: { list: List; label: string };
  align?: Alignment;
  /** Of its first line, in characters. */
  indent?: number;
}

export interface TableCell {
  spans: Span[];
  align?: Alignment;
  /** A merged cell to its left covers it. */
  isCovered?: boolean;
}

export interface TableBlock {
  kind: 'table';
  rows: TableCell[][];
  hasHeader: boolean;
}

export type RichBlock = TextBlock | TableBlock | { kind: 'rule' } | { kind: 'page break' };

export const plainTextOf = (spans: Span[]) => spans.reduce((all, { text }) => all + text, '');

/** Each column's share of a table's width, by its longest text. The root keeps short columns from being squeezed. */
export function columnShares({ rows }: TableBlock): number[] {
  const widthOf = (cell?: TableCell) => plainTextOf(cell?.spans ?? []).replace(/[\u2e80-\uffff]/g, '..').length;
  const widths = (rows[0] ?? []).map(
    (_, column) => rows.reduce((widest, row) => Math.max(widest, Math.min(80, widthOf(row[column]))), 4) ** 0.6,
  );
  const total = widths.reduce((sum, width) => sum + width, 0);
  return widths.map((width) => width / total);
}

/** A picture's size, shrunk to fit if need be. */
export function fitted({ width, height }: Picture, widest: number, tallest: number) {
  const scale = Math.min(1, widest / width, tallest / height);
  return { width: width * scale, height: height * scale };
}
