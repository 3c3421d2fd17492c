// Writes new runs, paragraphs and tables as Word's XML, in the formatting of the text that is already there.
import { type Parts, RELATIONSHIPS } from '../../ooxml/parts.ts';
import { escapeXml, parseXml, type XmlNode } from '../../ooxml/xml.ts';
import {
  columnShares,
  fitted,
  type Picture,
  type RichBlock,
  type Span,
  type TableBlock,
  type TextBlock,
} from '../../rich-text/blocks.ts';
import { mathmlOf } from '../../rich-text/mathml.ts';
import type { Paragraph } from '../content.ts';
import { Definitions, LIST_INDENT } from './definitions.ts';
import { equationXml } from './equation.ts';

/** Word refuses a run's properties in any other order. Those not listed come last. */
const RUN_ORDER =
  'rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u effect bdr shd fitText vertAlign'.split(
    ' ',
  );
/** What belongs to one stretch of text or one paragraph, and is not handed on to new ones. */
const NOT_HANDED_ON = /^(strike|dstrike|vertAlign|vanish|ins|del|move\w+|\w+Change|sectPr|framePr|rPr)$/;
const DRAWING = 'http://schemas.openxmlformats.org/drawingml/2006';
const [TEXT_WIDTH, TALLEST_PICTURE, UNITS_A_POINT] = [415, 620, 12_700];

export const handedOn = (properties?: XmlNode) =>
  properties?.children.filter(({ name }) => !NOT_HANDED_ON.test(name)) ?? [];

/** The formatting that most of a paragraph's text has. */
export function runFormatOf(paragraph?: Paragraph): XmlNode[] {
  const plain = paragraph?.pieces.filter(({ kind, node }) => kind === 'text' && !node?.closest('hyperlink')) ?? [];
  const [longest] = plain.toSorted((a, b) => b.text.length - a.text.length);
  return handedOn(longest ? longest.node?.parent?.child('rPr') : paragraph?.node.child('pPr', 'rPr'));
}

function runProperties(span: Span, format: XmlNode[]): string {
  const own = [
    span.code && '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/>',
    span.bold && '<w:b/>',
    span.italic && '<w:i/>',
    span.strike && '<w:strike/>',
    span.link && '<w:color w:val="0563C1"/><w:u w:val="single"/>',
    span.script && `<w:vertAlign w:val="${span.script}script"/>`,
  ].filter(Boolean);
  const place = ({ name }: XmlNode) => RUN_ORDER.indexOf(name) + 1 || RUN_ORDER.length + 1;
  const byName = new Map([...format, ...parseXml(own.join(''))].map((node) => [node.name, node]));
  return byName.size > 0 ? `<w:rPr>${[...byName.values()].sort((a, b) => place(a) - place(b)).join('')}</w:rPr>` : '';
}

export class Writer {
  readonly definitions: Definitions;

  constructor(
    private readonly parts: Parts,
    private readonly main: string,
  ) {
    this.definitions = new Definitions(parts, main);
  }

  runs(spans: Span[], format: XmlNode[] = []): string {
    return spans.map((span) => this.run(span, format)).join('');
  }

  /** With a `model`, that paragraph's formatting is taken in place of a style. */
  paragraph(block: TextBlock, model?: Paragraph): string {
    return `<w:p>${this.paragraphProperties(block, model)}${this.runs(block.spans, runFormatOf(model))}</w:p>`;
  }

  paragraphProperties({ heading, style, item, depth = 0, align }: TextBlock, model?: Paragraph): string {
    const name = heading ? `heading ${heading}` : style && { quote: 'Quote', code: 'HTML Preformatted' }[style];
    const list = item && this.definitions.list(item.list);
    const own = [
      name && `<w:pStyle w:val="${model ? '' : this.definitions.style(name)}"/>`,
      list && `<w:numPr><w:ilvl w:val="${Math.min(8, depth - 1)}"/><w:numId w:val="${list}"/></w:numPr>`,
      !list && depth && `<w:ind w:left="${depth * LIST_INDENT}"/>`,
      align && `<w:jc w:val="${align}"/>`,
    ];
    // A list's label is drawn in the formatting of the paragraph's mark.
    const mark = handedOn(model?.node.child('pPr', 'rPr')).join('');
    const all = model && !item ? [...handedOn(model.node.child('pPr')), mark && `<w:rPr>${mark}</w:rPr>`] : own;
    return `<w:pPr>${all.filter(Boolean).join('')}</w:pPr>`;
  }

  /** Two tables with no paragraph between them would be one, and a body cannot end in a table. */
  blocks(blocks: RichBlock[], modelFor: (block: TextBlock) => Paragraph | undefined = () => undefined): string {
    const xmlOf = (block: RichBlock) => {
      if (block.kind === 'text') return this.paragraph(block, modelFor(block));
      if (block.kind === 'table')
        return `${this.table(block, runFormatOf(modelFor({ kind: 'text', spans: [] })))}<w:p/>`;
      if (block.kind === 'page break') return '<w:p><w:r><w:br w:type="page"/></w:r></w:p>';
      return '<w:p><w:pPr><w:pBdr><w:bottom w:val="single" w:sz="6" w:space="1" w:color="BFBFBF"/></w:pBdr></w:pPr></w:p>';
    };
    return blocks.map(xmlOf).join('');
  }

  private table(block: TableBlock, format: XmlNode[]): string {
    const widths = columnShares(block).map((share) => Math.round(share * TEXT_WIDTH * 20));
    const rows = block.rows.map((row, at) => {
      const isHeader = at === 0 && block.hasHeader;
      const cells = row.map(({ spans, align = 'left' }, column) => {
        const shade = isHeader ? '<w:shd w:val="clear" w:color="auto" w:fill="F2F2F2"/>' : '';
        const runs = this.runs(isHeader ? spans.map((span) => ({ ...span, bold: true })) : spans, format);
        const layout = `<w:spacing w:before="40" w:after="40"/><w:ind w:firstLineChars="0" w:firstLine="0"/><w:jc w:val="${align}"/>`;
        return `<w:tc><w:tcPr><w:tcW w:w="${widths[column]}" w:type="dxa"/>${shade}</w:tcPr><w:p><w:pPr>${layout}</w:pPr>${runs}</w:p></w:tc>`;
      });
      return `<w:tr>${isHeader ? '<w:trPr><w:tblHeader/></w:trPr>' : ''}${cells.join('')}</w:tr>`;
    });
    const borders = ['top', 'left', 'bottom', 'right', 'insideH', 'insideV'].map(
      (side) => `<w:${side} w:val="single" w:sz="4" w:space="0" w:color="808080"/>`,
    );
    const margins = '<w:tblCellMar><w:left w:w="108" w:type="dxa"/><w:right w:w="108" w:type="dxa"/></w:tblCellMar>';
    const properties = `<w:tblPr><w:tblW w:w="5000" w:type="pct"/><w:tblBorders>${borders.join('')}</w:tblBorders>${margins}</w:tblPr>`;
    const grid = `<w:tblGrid>${widths.map((width) => `<w:gridCol w:w="${width}"/>`).join('')}</w:tblGrid>`;
    return `<w:tbl>${properties}${grid}${rows.join('')}</w:tbl>`;
  }

  private run(span: Span, format: XmlNode[]): string {
    const { text, equation, picture, link } = span;
    const mathml = equation && mathmlOf(equation);
    if (mathml) return equationXml(mathml, equation.display);
    if (picture) return this.picture(picture);
    const inside = text
      .split(/([\t\n])/)
      .map((part) =>
        part === '\t'
          ? '<w:tab/>'
          : part === '\n'
            ? '<w:br/>'
            : part && `<w:t xml:space="preserve">${escapeXml(part)}</w:t>`,
      );
    const run = `<w:r>${runProperties(span, format)}${inside.join('')}</w:r>`;
    if (!link) return run;
    return `<w:hyperlink xmlns:r="${RELATIONSHIPS}" r:id="${this.parts.relate(this.main, 'hyperlink', link)}">${run}</w:hyperlink>`;
  }

  private picture(picture: Picture): string {
    const { parts, main } = this;
    let number = 1;
    while (['png', 'jpeg'].some((type) => parts.has(`word/media/picture${number}.${type}`))) number++;
    const name = `word/media/picture${number}.${picture.type}`;
    parts.add(name, `image/${picture.type}`, picture.bytes);
    const { width, height } = fitted(picture, TEXT_WIDTH, TALLEST_PICTURE);
    const size = `cx="${Math.round(width * UNITS_A_POINT)}" cy="${Math.round(height * UNITS_A_POINT)}"`;
    const identity = `id="${900_000 + number}" name="Picture ${number}"`;
    return (
      `<w:r><w:drawing><wp:inline xmlns:wp="${DRAWING}/wordprocessingDrawing"><wp:extent ${size}/><wp:docPr ${identity}/>` +
      `<a:graphic xmlns:a="${DRAWING}/main"><a:graphicData uri="${DRAWING}/picture"><pic:pic xmlns:pic="${DRAWING}/picture">` +
      `<pic:nvPicPr><pic:cNvPr ${identity}/><pic:cNvPicPr/></pic:nvPicPr>` +
      `<pic:blipFill><a:blip xmlns:r="${RELATIONSHIPS}" r:embed="${parts.relate(main, 'image', name)}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>` +
      `<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext ${size}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>` +
      '</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>'
    );
  }
}
