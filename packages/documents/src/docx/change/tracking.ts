// Marks what is added and removed as tracked changes, which the user accepts or rejects in Word.
import { element, XmlNode } from '../../ooxml/xml.ts';

const AUTHOR = 'Kohana';
const DELETED_FORM: Record<string, string> = { t: 'w:delText', instrText: 'w:delInstrText' };

/** The child of that name. If there is none, it is made at the place that `index` gives. */
export function ensure(parent: XmlNode, name: string, index: (children: XmlNode[]) => number): XmlNode {
  const child = parent.child(name) ?? new XmlNode(`w:${name}`);
  if (!child.parent) parent.insert(index(parent.children), [child]);
  return child;
}

export class Tracker {
  private readonly date = new Date().toISOString().replace(/\.\d+/, '');

  /** `lastId` is the greatest id in the document: changes, comments and bookmarks share one series. */
  constructor(private lastId: number) {}

  mark(name: 'ins' | 'del' | 'pPrChange', inside = ''): XmlNode {
    return element(
      `<w:${name} w:id="${++this.lastId}" w:author="${AUTHOR}" w:date="${this.date}">${inside}</w:${name}>`,
    );
  }

  /** For a run or an equation that is in the document. Returns the mark around it. */
  wrap(kind: 'ins' | 'del', node: XmlNode): XmlNode {
    const mark = this.mark(kind);
    node.addBefore([mark]);
    node.remove();
    mark.append([node]);
    for (const text of kind === 'del' ? node.children : []) {
      const form = DELETED_FORM[text.name];
      if (!form) continue;
      const deleted = new XmlNode(form);
      deleted.setText(text.text);
      text.addBefore([deleted]);
      text.remove();
    }
    return mark;
  }

  paragraphEnd(kind: 'ins' | 'del', paragraph: XmlNode): void {
    const properties = ensure(paragraph, 'pPr', () => 0);
    const mark = ensure(
      properties,
      'rPr',
      (all) => all.filter(({ name }) => !/^(sectPr|pPrChange)$/.test(name)).length,
    );
    if (!mark.child(kind)) mark.insert(mark.child('ins') ? 1 : 0, [this.mark(kind)]);
  }

  /** For whole paragraphs, rows and tables, with all that is in them. */
  whole(kind: 'ins' | 'del', node: XmlNode): void {
    if (/^(r|oMath|oMathPara)$/.test(node.name)) return void this.wrap(kind, node);
    if (node.name === 'del' || node.name.endsWith('Pr')) return;
    for (const child of node.children) this.whole(kind, child);
    if (node.name === 'p') this.paragraphEnd(kind, node);
    if (node.name === 'tr') ensure(node, 'trPr', () => (node.child('tblPrEx') ? 1 : 0)).append([this.mark(kind)]);
  }
}
