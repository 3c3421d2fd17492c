// A Word document as a list of paragraphs and table rows, each tied to its XML, and the text that they read as.
import { dividerLine, rowLine } from '../notation.ts';
import type { Parts } from '../ooxml/parts.ts';
import type { XmlNode } from '../ooxml/xml.ts';
import { type ListItem, Numbering } from './numbering.ts';
import { type Findings, type Piece, PieceReader } from './pieces.ts';
import { Remarks } from './remarks.ts';
import { Styles } from './styles.ts';

const WIDEST_TABLE = 64;

interface Placed {
  node: XmlNode;
  part: string;
  /** What its line starts with outside the body, such as `[Header] `. */
  place: string;
}

export interface Paragraph extends Placed {
  kind: 'paragraph';
  heading: number;
  item?: ListItem;
  pieces: Piece[];
}

/** A cell that a merged one covers has no node. */
export interface Cell {
  node?: XmlNode;
  /** Where the cell above covers it. */
  merged?: XmlNode;
  blocks: Block[];
}

export interface Row extends Placed {
  kind: 'row';
  table: XmlNode;
  cells: Cell[];
}

export type Block = Paragraph | Row;

export function contentOf({ pieces }: Paragraph): string {
  return pieces.reduce((all, { text }) => all + text, '');
}

export function prefixOf({ heading, item }: Paragraph): string {
  const prefix = heading ? `${'#'.repeat(heading)} ` : '   '.repeat(item?.depth ?? 0);
  return prefix + (item ? `${item.label} ` : '');
}

export function cellText({ blocks }: Cell): string {
  // A break in a table within the cell must not be taken for one of the cell's own.
  const lines = blocks.map((block) => textOf(block).replaceAll('<br>', '<br/>'));
  return lines.filter(Boolean).join('\n');
}

/** Empty for a paragraph that shows nothing. */
export function textOf(block: Block): string {
  if (block.kind === 'row') return block.place + rowLine(block.cells.map(cellText));
  const content = contentOf(block).trim();
  return content || (block.item && block.item.label !== '-') ? (block.place + prefixOf(block) + content).trimEnd() : '';
}

export function markdownOf(blocks: Block[]): string {
  const lines: string[] = [];
  let last: Block | undefined;
  const isItem = (block?: Block) => block?.kind === 'paragraph' && block.item && !block.heading;
  for (const block of blocks) {
    const text = textOf(block);
    if (!text) continue;
    const isNextRow = block.kind === 'row' && last?.kind === 'row' && last.table === block.table;
    if (last && !isNextRow && !(isItem(last) && isItem(block))) lines.push('');
    lines.push(text);
    if (block.kind === 'row' && !isNextRow && !block.place) lines.push(dividerLine(block.cells.length));
    last = block;
  }
  return lines.join('\n');
}

export class WordContent {
  readonly main: string;
  readonly bodyNode: XmlNode;
  readonly styles: Styles;
  readonly body: Block[];
  /** Footnotes, endnotes, headers and footers. */
  readonly margins: Block[] = [];
  readonly comments: string[];
  readonly changes: string[];
  /** Parts of the body in a format that only Word reads. */
  readonly unread: string[];
  /** The drawings whose text boxes were read. */
  readonly textBoxes: XmlNode[] = [];
  private readonly numbering: Numbering;
  private readonly remarks = new Remarks();
  private readonly notes: XmlNode[] = [];

  constructor(readonly parts: Parts) {
    this.main = parts.target('', 'officeDocument') ?? 'word/document.xml';
    const bodyNode = parts.xml(this.main)?.child('body');
    if (!bodyNode) throw new Error('The document has no body.');
    const related = (type: string) => parts.xml(parts.target(this.main, type));
    this.bodyNode = bodyNode;
    this.styles = new Styles(related('styles'));
    this.numbering = new Numbering(related('numbering'), this.styles);
    this.body = this.blocksIn(bodyNode, this.main, '');
    for (const [at, reference] of [...this.notes].entries()) {
      const part = parts.target(this.main, reference.name.replace('Reference', 's')) ?? '';
      const note = parts.xml(part)?.children.find((node) => node.attribute('id') === reference.attribute('id'));
      if (note) this.margins.push(...this.blocksIn(note, part, `[^${at + 1}]: `));
    }
    for (const { type, target } of parts.relationships(this.main)) {
      const root = /^(header|footer)$/.test(type) && parts.xml(target);
      if (root) this.margins.push(...this.blocksIn(root, target, type === 'header' ? '[Header] ' : '[Footer] '));
    }
    this.comments = this.remarks.commentLines(related('comments'));
    this.changes = this.remarks.changeLines();
    this.unread = bodyNode.find('altChunk').map((chunk) => {
      return `[Embedded document, not read: ${parts.target(this.main, chunk.reference())}]`;
    });
  }

  /** The body with tracked changes accepted, then what stands beside it. */
  text(): string {
    const remarks = [...this.unread, ...this.comments, ...this.changes];
    return [markdownOf(this.body), markdownOf(this.margins), remarks.join('\n')].filter(Boolean).join('\n\n');
  }

  private blocksIn(container: XmlNode, part: string, place: string): Block[] {
    const boxes: XmlNode[] = [];
    const findings: Findings = {
      note: (reference) => `[^${this.notes.push(reference)}]`,
      textBoxes: (drawing) => boxes.push(drawing),
      remark: (node, before) => this.remarks.add(node, before),
    };
    const reader = new PieceReader(this.parts, part, this.styles, findings);
    const read = (parent: XmlNode, where: string): Block[] =>
      parent.find('p', 'tbl').flatMap((node): Block[] => {
        if (node.name === 'tbl') return rowsOf(node, { part, place: where }, (cell) => read(cell, ''));
        const pieces = reader.read(node);
        if (pieces.length === 0 && node.child('pPr', 'rPr', 'del')) return [];
        const [heading, item] = [this.styles.headingOf(node), this.numbering.next(node)];
        const inBoxes = boxes.splice(0).flatMap((drawing) => {
          this.textBoxes.push(drawing);
          const contents = (drawing.child('Choice') ?? drawing).find('txbxContent');
          return contents.flatMap((box) => this.blocksIn(box, part, where || '[Text box] '));
        });
        return [{ kind: 'paragraph', node, part, place: where, heading, item, pieces }, ...inBoxes];
      });
    return read(container, place);
  }
}

function rowsOf(table: XmlNode, where: Omit<Placed, 'node'>, read: (cell: XmlNode) => Block[]): Row[] {
  const covered = (count = 0): Cell[] => Array.from({ length: Math.min(WIDEST_TABLE, count) }, () => ({ blocks: [] }));
  const rows = table.find('tr').map((node): Row => {
    const cells = node.find('tc').flatMap((cell) => {
      const merge = cell.child('tcPr', 'vMerge');
      const own =
        merge && merge.attribute('val') !== 'restart'
          ? { merged: cell, blocks: [] }
          : { node: cell, blocks: read(cell) };
      return [own, ...covered(Number(cell.value('tcPr', 'gridSpan') ?? 1) - 1)];
    });
    return {
      kind: 'row',
      node,
      table,
      ...where,
      cells: [...covered(Number(node.value('trPr', 'gridBefore'))), ...cells],
    };
  });
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  for (const { cells } of rows) cells.push(...covered(width - cells.length));
  return rows.filter(({ node }) => !node.child('trPr', 'del'));
}
