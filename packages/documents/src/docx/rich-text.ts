// A Word document's text with its emphasis, sizes, alignment, tables and pictures, for setting in another format.
import type { DocumentFile } from '../document-file.ts';
import { pictureOf } from '../ooxml/drawings.ts';
import { Parts } from '../ooxml/parts.ts';
import type { Alignment, Picture, RichBlock, Span, TableBlock } from '../rich-text/blocks.ts';
import { type Block, type Paragraph, textOf, WordContent } from './content.ts';
import type { Piece } from './pieces.ts';
import { isOn, propertyIn } from './styles.ts';

const UNITS_A_POINT = 12_700;
const ALIGNMENTS: Record<string, Alignment> = { center: 'center', right: 'right', end: 'right' };

function pictureIn({ node }: Piece, part: string, { parts }: WordContent): Picture | undefined {
  const bytes = node && parts.bytes(pictureOf(node, parts, part) ?? '');
  const type = ({ 137: 'png', 255: 'jpeg' } as const)[bytes?.[0] ?? 0];
  const side = (name: string) => Number(node?.find('extent')[0]?.attribute(name)) / UNITS_A_POINT;
  return bytes && type && side('cx') && side('cy') ? { bytes, type, width: side('cx'), height: side('cy') } : undefined;
}

function spansOf({ node, part, pieces, item, place }: Paragraph, content: WordContent): Span[] {
  const { styles } = content;
  const spans = pieces.flatMap((piece): Span | Span[] => {
    const { kind, text, strike, script } = piece;
    const run = piece.node?.parent;
    if (kind === 'mark' || kind === 'end' || !run) return [];
    const [, signs, latex] = (kind === 'object' && /^(\$\$?)(.+)\1$/s.exec(text)) || [];
    if (latex) return { text, equation: { latex, display: signs === '$$' } };
    if (piece.node?.name.endsWith('noteReference')) return { text: text.slice(2, -1), script: 'super' };
    const layers = [run, ...styles.chain(run.value('rPr', 'rStyle')), ...styles.ofParagraph(node)];
    const has = (name: string) => isOn(propertyIn(layers, 'rPr', name));
    const size = Number(propertyIn(layers, 'rPr', 'sz')?.attribute('val')) / 2 || undefined;
    const picture = text.startsWith('[Image') ? pictureIn(piece, part, content) : undefined;
    return { text, strike, script, bold: has('b'), italic: has('i'), underline: has('u'), size, picture };
  });
  const label =
    (place.startsWith('[^') ? `[${place.slice(2, -2)} ` : '') + (item && item.label !== '-' ? `${item.label} ` : '');
  return label ? [{ text: label, size: spans[0]?.size }, ...spans] : spans;
}

function alignmentOf({ node }: Paragraph, { styles }: WordContent): Alignment | undefined {
  return ALIGNMENTS[propertyIn([node, ...styles.ofParagraph(node)], 'pPr', 'jc')?.attribute('val') ?? ''];
}

function blocksOf(paragraph: Paragraph, content: WordContent): RichBlock[] {
  const { node, heading, item } = paragraph;
  const layers = [node, ...content.styles.ofParagraph(node)];
  const first = propertyIn(layers, 'pPr', 'ind');
  const indent = Number(first?.attribute('firstLineChars')) / 100 || Number(first?.attribute('firstLine')) / 240 || 0;
  const bullet = item?.label === '-' && {
    depth: item.depth + 1,
    item: { list: { ordered: false, start: 1 }, label: '•' },
  };
  const spans = spansOf(paragraph, content);
  const pageBreak = (isThere: boolean): RichBlock[] => (isThere ? [{ kind: 'page break' }] : []);
  const breaks = node.find('br').some((sign) => sign.attribute('type') === 'page');
  const opensWithBreak = breaks && node.find('br', 't')[0]?.attribute('type') === 'page';
  const text: RichBlock = {
    kind: 'text',
    spans,
    heading,
    align: alignmentOf(paragraph, content),
    indent,
    depth: item?.depth,
    ...bullet,
  };
  return [
    ...pageBreak(opensWithBreak || isOn(propertyIn(layers, 'pPr', 'pageBreakBefore'))),
    ...(spans.length > 0 ? [text] : []),
    ...pageBreak(breaks && !opensWithBreak),
  ];
}

/** Footnotes follow the body. Headers, footers and comments are left out, and tracked changes count as accepted. */
export function readRichText(file: DocumentFile): RichBlock[] {
  const content = new WordContent(new Parts(file));
  const spansIn = (block: Block) => (block.kind === 'row' ? [{ text: textOf(block) }] : spansOf(block, content));
  const tables = new Map<unknown, TableBlock>();
  return [...content.body, ...content.margins.filter(({ place }) => place.startsWith('[^'))].flatMap((block) => {
    if (block.kind === 'paragraph') return blocksOf(block, content);
    const known = tables.get(block.table);
    const table = known ?? { kind: 'table', rows: [], hasHeader: isOn(block.node.child('trPr', 'tblHeader')) };
    tables.set(block.table, table);
    table.rows.push(
      block.cells.map(({ node, merged, blocks }, column) => ({
        spans: blocks.flatMap((inner, at) => [...(at > 0 ? [{ text: '\n' }] : []), ...spansIn(inner)]),
        align: blocks[0]?.kind === 'paragraph' ? alignmentOf(blocks[0], content) : undefined,
        isCovered: column > 0 && !node && !merged,
      })),
    );
    return known ? [] : table;
  });
}
