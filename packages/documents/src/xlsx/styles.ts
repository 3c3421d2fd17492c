// A workbook's cell styles: each one's number format and weight, and new styles that differ from one in those.
import { element, escapeXml, type XmlNode } from '../ooxml/xml.ts';
import { type CellStyle, PLAIN_STYLE } from '../tables/workbook.ts';
import { colourOf } from './colours.ts';

const BUILT_IN: Record<number, string> = {
  1: '0',
  2: '0.00',
  3: '#,##0',
  4: '#,##0.00',
  9: '0%',
  10: '0.00%',
  11: '0.00E+00',
  12: '# ?/?',
  13: '# ??/??',
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: 'h:mm:ss',
  22: 'yyyy-mm-dd h:mm',
  27: 'yyyy"年"m"月"',
  28: 'm"月"d"日"',
  31: 'yyyy"年"m"月"d"日"',
  32: 'h:mm',
  33: 'h:mm:ss',
  37: '#,##0;(#,##0)',
  38: '#,##0;(#,##0)',
  39: '#,##0.00;(#,##0.00)',
  40: '#,##0.00;(#,##0.00)',
  41: '#,##0',
  43: '#,##0.00',
  45: 'mm:ss',
  46: '[h]:mm:ss',
  47: 'mm:ss',
  49: '@',
  57: 'yyyy"年"m"月"',
  58: 'm"月"d"日"',
};
const FIRST_CUSTOM_FORMAT = 164;

/** The standard's unnamed formats. 14, 27 to 36 and 50 to 58 are dates whose look depends on the country. */
function builtInFormat(id: number): string {
  return BUILT_IN[id] ?? (id === 14 || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'yyyy-mm-dd' : 'General');
}

/** An element of the same namespace prefix as `relative`. `xml` is written with none. */
export function elementLike(relative: XmlNode, xml: string): XmlNode {
  return element(xml.replace(/<(\/?)(?=\w+[\s/>])/g, `<$1${relative.tag.slice(0, -relative.name.length)}`));
}

/** `setAttribute` would give a new attribute the element's prefix, which a spreadsheet's attributes never have. */
export function setPlain(node: XmlNode, name: string, value: string | number): void {
  if (node.attributes[name] === `${value}`) return;
  node.attributes[name] = '';
  node.setAttribute(name, `${value}`);
}

function appendCounted(list: XmlNode, node: XmlNode): number {
  list.append([node]);
  setPlain(list, 'count', list.children.length);
  return list.children.length - 1;
}

export class Styles {
  readonly all: CellStyle[];
  private readonly made = new Map<string, number>();

  constructor(
    private readonly tree: XmlNode | undefined,
    theme?: XmlNode,
  ) {
    const codes = new Map(
      tree?.child('numFmts')?.children.map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
    );
    this.all = tree?.child('cellXfs')?.children.map(({ attributes: { numFmtId, fontId, fillId } }) => {
      const font = tree.child('fonts')?.children[Number(fontId)];
      const pattern = tree.child('fills')?.children[Number(fillId)]?.child('patternFill');
      const bold = font?.child('b');
      return {
        format: codes.get(numFmtId) ?? builtInFormat(Number(numFmtId)),
        bold: !!bold && !/^(0|false)$/.test(bold.value() ?? ''),
        fill: pattern?.attributes.patternType === 'solid' ? colourOf(pattern.child('fgColor'), theme) : undefined,
        ink: colourOf(font?.child('color'), theme),
      };
    }) ?? [PLAIN_STYLE];
  }

  restyle(base: number, change: Partial<CellStyle>): number {
    const old = this.all[base] ?? PLAIN_STYLE;
    const { format, bold } = { ...old, ...change };
    const [formats, fonts] = [this.tree?.child('cellXfs'), this.tree?.child('fonts')];
    const source = formats?.children[base];
    if (!this.tree || !formats || !source || (format === old.format && bold === old.bold)) return base;
    const key = `${base} ${bold} ${format}`;
    const known = this.made.get(key);
    if (known !== undefined) return known;
    const style = element(`${source}`);
    const font = fonts?.children[Number(source.attributes.fontId ?? 0)];
    if (bold !== old.bold && fonts && font) {
      const copy = element(`${font}`);
      copy.child('b')?.remove();
      if (bold) copy.insert(0, [elementLike(copy, '<b/>')]);
      setPlain(style, 'fontId', appendCounted(fonts, copy));
      setPlain(style, 'applyFont', 1);
    }
    if (format !== old.format) {
      setPlain(style, 'numFmtId', format === 'General' ? 0 : this.addFormat(this.tree, format));
      setPlain(style, 'applyNumberFormat', 1);
    }
    this.made.set(key, this.all.push({ format, bold }) - 1);
    return appendCounted(formats, style);
  }

  private addFormat(tree: XmlNode, code: string): number {
    const list = tree.child('numFmts') ?? elementLike(tree, '<numFmts/>');
    if (!list.parent) tree.insert(0, [list]);
    const known = list.children.find(({ attributes }) => attributes.formatCode === code);
    if (known) return Number(known.attributes.numFmtId);
    const id =
      Math.max(FIRST_CUSTOM_FORMAT - 1, ...tree.find('numFmt').map(({ attributes }) => Number(attributes.numFmtId))) +
      1;
    appendCounted(list, elementLike(tree, `<numFmt numFmtId="${id}" formatCode="${escapeXml(code)}"/>`));
    return id;
  }
}
