// Reads what is inside a paragraph into pieces of text, each tied to the XML that holds it, so that a change to the
// text can be made to that XML and no other.
import { type Look, stretchesOf } from '../notation.ts';
import { describeDrawing } from '../ooxml/drawings.ts';
import { equationText } from '../ooxml/equation-to-latex.ts';
import type { Parts } from '../ooxml/parts.ts';
import type { XmlNode } from '../ooxml/xml.ts';
import { isOn, propertyIn, type Styles } from './styles.ts';
import { fieldText, symbolText } from './symbols.ts';

export interface Field {
  instruction: string;
  /** What makes it a field. Without these, its result is ordinary text. */
  nodes: XmlNode[];
  hasResult: boolean;
  isInResult: boolean;
}

export interface Piece extends Look {
  /**
   * `text` can be changed by the character, and an `object` only removed whole. A `mark` is notation and is not in the
   * file. An `end` closes a link or a field: what is added there goes after it.
   */
  kind: 'text' | 'object' | 'mark' | 'end';
  text: string;
  node?: XmlNode;
  field?: Field;
}

/** What a paragraph holds besides its text. */
export interface Findings {
  /** The mark for a footnote or an endnote. */
  note(reference: XmlNode): string;
  textBoxes(drawing: XmlNode): void;
  /** The start or the end of what a comment is about, or a tracked change, with the pieces before it. */
  remark(node: XmlNode, before: Piece[]): void;
}

const SIGNS: Record<string, string> = { tab: '\t', ptab: '\t', cr: '\n', br: '\n', noBreakHyphen: '-' };
export const wordsIn = (node?: XmlNode) => (node?.find('t', 'delText') ?? []).map(({ text }) => text).join('');
const address = (target = '') => (/^(https?|mailto):/.test(target) ? target : '');

/** One for each part, since a field can run on over many paragraphs. */
export class PieceReader {
  private readonly fields: Field[] = [];
  private pieces: Piece[] = [];
  private paragraphStyles: XmlNode[] = [];

  constructor(
    private readonly parts: Parts,
    private readonly part: string,
    private readonly styles: Styles,
    private readonly findings: Findings,
  ) {}

  read(paragraph: XmlNode): Piece[] {
    [this.pieces, this.paragraphStyles] = [[], this.styles.ofParagraph(paragraph)];
    for (const node of paragraph.children) this.visit(node, {});
    const mark = (text: string): Piece[] => (text ? [{ kind: 'mark', text }] : []);
    return stretchesOf(this.pieces).flatMap(({ open, pieces, close }) => [...mark(open), ...pieces, ...mark(close)]);
  }

  private add(kind: Piece['kind'], text: string, node: XmlNode, look: Look = {}): void {
    if (this.fields.some(({ isInResult }) => !isInResult) || (!text && kind !== 'end')) return;
    for (const field of this.fields) field.hasResult = true;
    this.pieces.push({ kind, text, node, field: this.fields.at(-1), ...look });
  }

  private visit(node: XmlNode, look: Look): void {
    const inside = (parent: XmlNode | undefined = node, innerLook = look) => {
      for (const child of parent?.children ?? []) this.visit(child, innerLook);
    };
    if (node.name in SIGNS) {
      if (!/page|column/.test(node.attribute('type') ?? '')) this.add('object', SIGNS[node.name] ?? '', node, look);
      return;
    }
    switch (node.name) {
      case 'r': {
        const layers = [node, ...this.styles.chain(node.value('rPr', 'rStyle')), ...this.paragraphStyles];
        const property = (name: string) => propertyIn(layers, 'rPr', name);
        const script = ({ superscript: 'super', subscript: 'sub' } as const)[
          `${property('vertAlign')?.attribute('val')}`
        ];
        const strike = isOn(property('strike')) || isOn(property('dstrike'));
        if (!isOn(property('vanish')) || node.child('fldChar')) inside(node, { strike, script });
        break;
      }
      case 't':
        this.add('text', node.text.replace(/[\r\n]/g, ' '), node, look);
        break;
      case 'sym':
        this.add('object', symbolText(node.attribute('font') ?? '', Number(`0x${node.attribute('char')}`)), node, look);
        break;
      case 'ruby':
        this.add('object', `${wordsIn(node.child('rubyBase'))}(${wordsIn(node.child('rt'))})`, node, look);
        break;
      case 'oMath':
      case 'oMathPara':
        this.add('object', equationText(node), node);
        break;
      case 'footnoteReference':
      case 'endnoteReference':
        this.add('object', this.findings.note(node), node);
        break;
      case 'AlternateContent':
      case 'drawing':
      case 'pict':
      case 'object':
        this.visitDrawing(node, look);
        break;
      case 'hyperlink': {
        const count = this.pieces.length;
        inside();
        if (this.pieces.length > count) this.endLink(node, address(this.parts.target(this.part, node.reference())));
        break;
      }
      case 'fldSimple':
        this.fields.push({ instruction: node.attribute('instr') ?? '', nodes: [], hasResult: false, isInResult: true });
        inside();
        this.endField(node);
        break;
      case 'fldChar':
      case 'instrText':
        this.visitFieldCode(node);
        break;
      case 'commentRangeStart':
      case 'commentRangeEnd':
      case 'del':
      case 'moveFrom':
        this.findings.remark(node, this.pieces);
        break;
      case 'ins':
      case 'moveTo':
        this.findings.remark(node, this.pieces);
        inside();
        break;
      default:
        if (!node.name.endsWith('Pr')) inside();
    }
  }

  private visitDrawing(node: XmlNode, look: Look): void {
    const shown = node.child('Choice') ?? node;
    if (node.name === 'AlternateContent' && !shown.child('drawing')) {
      // Such as an emoji, whose plain form is the fallback.
      const plain = node.child('Fallback') ?? shown;
      if (plain.child('t')) this.add('object', wordsIn(plain), node, look);
      else for (const child of plain.children) this.visit(child, look);
    } else if (shown.find('txbxContent').length > 0) this.findings.textBoxes(node);
    else this.add('object', describeDrawing(shown, this.parts, this.part), node);
  }

  private visitFieldCode(node: XmlNode): void {
    const type = node.attribute('fldCharType');
    if (type === 'begin') this.fields.push({ instruction: '', nodes: [], hasResult: false, isInResult: false });
    const field = this.fields.at(-1);
    if (!field) return;
    field.instruction += node.name === 'instrText' ? node.text : '';
    if (type === 'separate') field.isInResult = true;
    if (type === 'end') this.endField(node);
    else field.nodes.push(node);
  }

  private endField(node: XmlNode): void {
    const field = this.fields.at(-1);
    if (!field) return;
    field.nodes.push(node);
    field.isInResult = true;
    const form = field.nodes[0]?.child('ffData');
    const [box, list] = [form?.child('checkBox'), form?.child('ddList')];
    const chosen = list?.all('listEntry')[Number(list.value('result') ?? 0)]?.attribute('val');
    const tick = box && (isOn(box.child('checked') ?? box.child('default')) ? '☑' : '☐');
    if (!field.hasResult) this.add('object', tick ?? chosen ?? fieldText(field.instruction), node);
    this.fields.pop();
    this.endLink(node, address(/^\s*HYPERLINK\s+"(.*?)"/.exec(field.instruction)?.[1]));
  }

  private endLink(node: XmlNode, target: string): void {
    const isShown = this.pieces.reduce((all, { text }) => all + text, '').endsWith(target.replace(/^mailto:|\/$/, ''));
    this.add('end', isShown ? '' : ` (${target})`, node);
  }
}
