// Lays formatted text out on A4 pages, with bookmarks for its headings and page numbers.
import { buffer } from 'node:stream/consumers';
import { KohanaError } from '@kohana/core';
import PDFDocument from 'pdfkit';
import { columnShares, plainTextOf, type RichBlock, type TableBlock, type TextBlock } from '../../rich-text/blocks.ts';
import { type Box, type Canvas, line, textBox } from './boxes.ts';
import { Fonts } from './fonts.ts';
import { linesOf } from './lines.ts';

/** In points. */
const [LEFT, WIDTH, TOP, BOTTOM] = [72, 451, 72, 770];
const [BODY_SIZE, SMALL_SIZE, LIST_INDENT, PADDING] = [11, 10, 22, 5];
const HEADING_SIZES = [19, 15.5, 13];

const heightOf = (boxes: Box[]) => boxes.reduce((sum, { above, below }) => sum + above + below, 0);

class Pages {
  private y = TOP;

  constructor(private readonly canvas: Canvas) {}

  add(block: RichBlock): void {
    if (block.kind === 'text') this.text(block);
    else if (block.kind === 'table') this.table(block);
    else if (block.kind === 'page break') this.makeRoom(Infinity);
    else {
      this.makeRoom(BODY_SIZE * 2);
      line(
        this.canvas,
        [
          [LEFT, this.y + BODY_SIZE],
          [LEFT + WIDTH, this.y + BODY_SIZE],
        ],
        '#bfbfbf',
      );
      this.y += BODY_SIZE * 2;
    }
  }

  /** Whether that took a new page. */
  private makeRoom(height: number): boolean {
    if (this.y + height <= BOTTOM || this.y === TOP) return false;
    this.canvas.pdf.addPage();
    this.y = TOP;
    return true;
  }

  private text({ spans, heading, style, depth = 0, item, align, indent = 0 }: TextBlock): void {
    const { canvas } = this;
    const size = heading ? (HEADING_SIZES[heading - 1] ?? BODY_SIZE) : style === 'code' ? SMALL_SIZE : BODY_SIZE;
    const inset = Math.min(WIDTH / 2, depth * LIST_INDENT + (style ? LIST_INDENT / 2 : 0));
    const centred = spans.length === 1 && spans[0]?.equation?.display ? 'center' : align;
    const lines = linesOf(canvas, spans, {
      width: WIDTH - inset,
      size,
      align: centred,
      indent: indent * size,
      bold: Boolean(heading),
    });
    if (heading) {
      if (this.y > TOP) this.y += size / 2;
      // A heading is not left alone at the foot of a page.
      this.makeRoom(heightOf(lines) + BODY_SIZE * 4);
      if (heading <= 2) canvas.pdf.outline.addItem(plainTextOf(spans));
    }
    for (const [at, box] of lines.entries()) {
      const height = heightOf([box]);
      this.makeRoom(height);
      if (style === 'code')
        canvas.pdf.rect(LEFT + inset - PADDING, this.y, WIDTH - inset + PADDING, height).fill('#f4f4f4');
      if (style === 'quote')
        line(
          canvas,
          [
            [LEFT + 1, this.y],
            [LEFT + 1, this.y + height],
          ],
          '#bfbfbf',
          2,
        );
      const label = at === 0 && item && textBox(canvas, `${item.label} `, {}, size);
      if (label) label.draw(LEFT + inset - label.width - 2, this.y + box.above);
      box.draw(LEFT + inset, this.y + box.above);
      this.y += height;
    }
    this.y += item ? 1 : size / 2;
  }

  private table(table: TableBlock): void {
    const widths = columnShares(table).map((share) => share * WIDTH);
    const rows = table.rows.map((row, at) =>
      row.flatMap(({ spans, align, isCovered }, column) => {
        const end = row.findIndex((cell, next) => next > column && !cell.isCovered);
        const width = widths.slice(column, end < 0 ? undefined : end).reduce((sum, part) => sum + part, 0);
        const setting = { width: width - PADDING * 2, size: SMALL_SIZE, align, bold: at === 0 && table.hasHeader };
        return isCovered ? [] : { width, lines: linesOf(this.canvas, spans, setting) };
      }),
    );
    const [header = []] = table.hasHeader ? rows : [];
    for (const row of rows) {
      const height = Math.max(...row.map(({ lines }) => heightOf(lines))) + PADDING;
      if (this.makeRoom(Math.min(height, (BOTTOM - TOP) / 2)) && row !== header) this.row(header, true);
      this.row(row, row === header);
    }
    this.y += BODY_SIZE;
  }

  /** A row that is taller than the rest of the page goes on overleaf. */
  private row(cells: { width: number; lines: Box[] }[], isShaded: boolean): void {
    const waiting = cells.map(({ lines }) => [...lines]);
    while (waiting.some((lines) => lines.length > 0)) {
      const taken = waiting.map((lines) => {
        const over = lines.findIndex((_, at) => at > 0 && this.y + heightOf(lines.slice(0, at + 1)) + PADDING > BOTTOM);
        return lines.splice(0, over < 0 ? lines.length : over);
      });
      const height = Math.max(...taken.map(heightOf)) + PADDING;
      let x = LEFT;
      for (const [column, { width }] of cells.entries()) {
        const frame = this.canvas.pdf.lineWidth(0.5).rect(x, this.y, width, height);
        if (isShaded) frame.fillAndStroke('#f2f2f2', '#808080');
        else frame.stroke('#808080');
        for (const [at, box] of taken[column]?.entries() ?? [])
          box.draw(x + PADDING, this.y + PADDING / 2 + heightOf(taken[column]?.slice(0, at) ?? []) + box.above);
        x += width;
      }
      this.y += height;
      if (waiting.some((lines) => lines.length > 0)) this.makeRoom(Infinity);
    }
  }
}

/** `missing` are the characters that no font on this computer has, which are drawn as squares. */
export async function createPdf(blocks: RichBlock[]): Promise<{ bytes: Buffer; missing: string[] }> {
  const fonts = new Fonts(
    blocks.some((block) => block.kind === 'text' && /\p{sc=Han}/u.test(plainTextOf(block.spans))),
  );
  const pdf = new PDFDocument({ size: 'A4', margin: 0, font: '', bufferPages: true, info: { Creator: 'Kohana' } });
  const canvas = { pdf, fonts };
  const pages = new Pages(canvas);
  for (const block of blocks) {
    pages.add(block);
    await new Promise(setImmediate);
  }
  const { count } = pdf.bufferedPageRange();
  for (let page = 0; count > 1 && page < count; page++) {
    pdf.switchToPage(page);
    const number = textBox(canvas, String(page + 1), {}, 9);
    number.draw(LEFT + (WIDTH - number.width) / 2, BOTTOM + 36);
  }
  const missing = [...fonts.missing];
  // A rare character is only named. With no font for a whole script, the file would be of no use.
  if (missing.some((character) => /[a-z\u4e00-\u9fa5]/i.test(character)))
    throw new KohanaError('NO_FONT', {
      zh: '这台电脑上没有能显示这些文字的字体，无法生成 PDF。请安装一款（如 Noto CJK），或改存为 .docx。',
      en: 'This computer has no font for this text, so no PDF can be made. Install one, such as Noto CJK, or save a .docx.',
    });
  pdf.end();
  return { bytes: await buffer(pdf), missing };
}
