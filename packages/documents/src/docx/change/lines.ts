// Makes a list of paragraphs and rows read as a new text does: old lines are paired with new ones and reworded, new
// lines with no partner are added, and old ones with none are removed. A table's cell is revised in the same way.
import { partnersOf } from '../../differences.ts';
import { parseXml, XmlNode } from '../../ooxml/xml.ts';
import { type Block, type Cell, cellText, type Row, textOf } from '../content.ts';
import { type Editor, newParagraphs, paragraphLike, removeParagraph, reword } from './paragraphs.ts';
import { cannot, cellsIn, emptyRowLike, isDivider, isRowLine, matchColumns, removeRow } from './tables.ts';

/** A line break inside a paragraph gives it more than one. */
interface Line {
  block: Block;
  text: string;
  /** Which of its block's lines it is. */
  number: number;
}

const isText = (line: string) => line.trim() !== '' && !isDivider(line);

function kindOf(line: string): string {
  const [, place = '', rest = ''] = /^(\[(?:Header|Footer|Text box)\] |\[\^\d+\]: )?\s*(.*)/.exec(line) ?? [];
  return (
    place +
    (isRowLine(rest) ? '|' : (/^(?:#+ |[-*+] |\d+\. |```|\$\$|> |!\[|---)/.exec(rest)?.[0].replace(/\d+/, '1') ?? ''))
  );
}

function reviseCell(cell: Cell, text: string, editor: Editor): void {
  const [first] = cell.blocks;
  const old = cellText(cell).replaceAll('<br/>', '<br>');
  if (old.replace(/ *\n */g, '\n').trim() === text) return;
  if (!cell.node || first?.kind === undefined)
    throw cannot(
      '那一格被合并单元格盖住了',
      'That cell is covered by a merged one. Put the text in the first cell of the merge.',
    );
  if (!old && first.kind === 'paragraph')
    reword({ ...first, heading: 0, item: undefined }, text, editor, { isLiteral: true });
  else new Revision(cell.blocks, text, editor, true).apply();
}

export class Revision {
  private readonly old: Line[];
  private readonly fresh: string[];
  /** For each old line, its place in `fresh`. */
  private readonly partners: (number | undefined)[];
  /** By their text: blocks that stand elsewhere in the new text, unchanged. */
  private readonly moving = new Map<string, Block>();
  private readonly moved = new Set<Block>();

  constructor(
    private readonly blocks: Block[],
    text: string,
    private readonly editor: Editor,
    private readonly isCell = false,
  ) {
    this.fresh = text.split('\n');
    this.old = blocks
      .flatMap((block) =>
        textOf(block)
          .split('\n')
          .map((line, number) => ({ block, text: line, number })),
      )
      .filter((line) => isText(line.text));
    const places = this.fresh.flatMap((line, at) => (isText(line) ? at : []));
    const [before, after] = [
      this.old.map((line) => line.text.trimEnd()),
      places.map((at) => this.fresh[at]?.trimEnd() ?? ''),
    ];
    const [had, has] = [new Set(before), new Set(after)];
    const partners = partnersOf(before, after, (at, newAt, likeness) => {
      const [line = '', newLine = ''] = [before[at], after[newAt]];
      const [kind, newKind] = [kindOf(line), kindOf(newLine)];
      if (!editor.tracker && !isCell && has.has(line) && had.has(newLine)) return 0;
      if ((this.old[at]?.block.kind === 'row') !== newKind.endsWith('|')) return 0;
      return kind === newKind || isCell ? likeness + 0.01 : likeness - 0.5;
    });
    this.partners = partners.map((partner) => places[partner ?? -1]);
    for (const [at, { block, text: line }] of this.old.entries())
      if (partners[at] === undefined && !editor.tracker && !block.place && textOf(block) === line)
        this.moving.set(line, block);
  }

  apply(): void {
    const { old, fresh, partners, editor } = this;
    const wordings = new Map<Block, string[][]>();
    const rows = new Map<Row, string[]>();
    const kept = old.flatMap((line, at) => (partners[at] === undefined ? [] : { ...line, place: partners[at] }));
    for (const { block, place } of kept) if (block.kind === 'row') rows.set(block, cellsIn(fresh[place] ?? ''));
    const allRows = this.blocks.filter((block) => block.kind === 'row');
    for (const table of new Set(allRows.map((row) => row.table)))
      matchColumns(
        allRows.filter((row) => row.table === table),
        rows,
        editor,
      );

    let anchor: Block | undefined;
    for (const [at, line] of [undefined, ...kept].entries()) {
      const next = kept[at];
      const added = fresh.slice((line?.place ?? -1) + 1, next?.place);
      const isInside = line && line.block === next?.block;
      if (line?.block.kind === 'paragraph') {
        const lines = wordings.get(line.block) ?? [];
        lines[line.number] = [fresh[line.place] ?? '', ...(isInside ? added : [])];
        wordings.set(line.block, lines);
      }
      if (line && !line.block.place) anchor = line.block;
      if (!isInside && added.some(isText)) this.add(added, anchor, line?.block, next?.block);
    }
    for (const [row, cells] of rows) this.fill(row, cells);
    for (const [at, block] of this.blocks.entries()) {
      const wording = wordings.get(block)?.flat().join('\n');
      const below = this.blocks[at + 1];
      if (this.moved.has(block) || !isText(textOf(block)) || wording?.trimEnd() === textOf(block)) continue;
      if (block.kind === 'row') {
        if (!rows.has(block)) removeRow(block, below?.kind === 'row' ? below : undefined, editor);
      } else if (wording === undefined) removeParagraph(block, editor);
      else reword(block, wording, editor, { isLiteral: this.isCell });
    }
  }

  private fill(row: Row, texts: string[], editor = this.editor): void {
    if (texts.slice(row.cells.length).some(Boolean))
      throw cannot(
        `表格的每一行都得有 ${row.cells.length} 格`,
        `Every row of that table must have ${row.cells.length} cells.`,
      );
    for (const [column, cell] of row.cells.entries()) reviseCell(cell, texts[column] ?? '', editor);
  }

  /** The block's own XML, if this line is one that moved. */
  private take(line: string, table?: XmlNode): XmlNode | undefined {
    const block = this.moving.get(line.trimEnd());
    if (!block || (block.kind === 'row' ? block.table : undefined) !== table) return undefined;
    // Whatever holds nothing else would be left empty, which Word refuses.
    if (block.node.parent?.children.filter(({ name }) => name === block.node.name).length === 1) return undefined;
    this.moving.delete(line.trimEnd());
    this.moved.add(block);
    block.node.remove();
    return block.node;
  }

  private rowsFor(lines: string[], beside: Row): XmlNode[] {
    const [first, second] = this.blocks.filter(
      (block): block is Row => block.kind === 'row' && block.table === beside.table,
    );
    return lines.filter(isText).map((line) => {
      const own = this.take(line, beside.table);
      if (own) return own;
      const row = emptyRowLike(beside === first && second ? second : beside);
      this.fill(row, cellsIn(line), { ...this.editor, tracker: undefined });
      this.editor.tracker?.whole('ins', row.node);
      return row.node;
    });
  }

  /** Lines go after `anchor`, the last of the body's blocks above them, unless they belong with a neighbour. */
  private add(added: string[], anchor: Block | undefined, previous: Block | undefined, next: Block | undefined): void {
    const { editor } = this;
    const lines = [...added];
    if (previous?.kind === 'row') {
      const startsTable = (line: string, at: number) =>
        isText(line) && isDivider(lines[at + 1]) && lines[at - 1]?.trim() === '';
      const end = lines.findIndex((line, at) => (line.trim() && !isRowLine(line)) || startsTable(line, at));
      previous.node.addAfter(this.rowsFor(lines.splice(0, end < 0 ? lines.length : end), previous));
    }
    if (next?.kind === 'row')
      next.node.addBefore(this.rowsFor(lines.splice(lines.findLastIndex((line) => !isRowLine(line)) + 1), next));
    if (!lines.some(isText)) return;

    const marker = new XmlNode('w:p');
    const put = (nodes: XmlNode[], isNew = true) => {
      if (nodes[0]?.name === 'tbl' && anchor?.kind === 'row') nodes.unshift(new XmlNode('w:p'));
      marker.addBefore(nodes);
      for (const node of isNew ? nodes : []) editor.tracker?.whole('ins', node);
    };
    const model =
      previous?.place && lines.filter(isText).every((line) => line.startsWith(previous.place)) ? previous : undefined;
    const after = model ?? anchor;
    const outer = (block?: Block) => (block?.kind === 'row' ? block.table : block?.node);
    if (after) outer(after)?.addAfter([marker]);
    else if (this.isCell) outer(this.blocks[0])?.addBefore([marker]);
    else editor.content.bodyNode.insert(0, [marker]);
    const like =
      model ?? (this.isCell ? [anchor, ...this.blocks].find((block) => block?.kind === 'paragraph') : undefined);
    if (like?.kind === 'paragraph')
      put(
        parseXml(
          lines
            .filter(isText)
            .map((line) => paragraphLike(like, line.slice(like.place.length), editor))
            .join(''),
        ),
      );
    else {
      let start = 0;
      for (const [at, line] of [...lines, undefined].entries()) {
        const own = line === undefined ? undefined : this.take(line);
        if (line !== undefined && !own) continue;
        put(newParagraphs(lines.slice(start, at), anchor, next, editor));
        if (own) put([own], false);
        start = at + 1;
      }
    }
    marker.remove();
  }
}
