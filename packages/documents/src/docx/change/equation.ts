// A MathML tree as an equation that Word can edit (OMML).
import { escapeXml, type XmlNode } from '../../ooxml/xml.ts';
import { isFence, isLargeOperator, scriptsOf, signsOf } from '../../rich-text/mathml.ts';

const NAMESPACE = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"';
/** Word wants an accent as the combining character. */
const ACCENTS: Record<string, string> = {
  '^': '\u0302',
  '~': '\u0303',
  ˉ: '\u0304',
  '‾': '\u0305',
  '˙': '\u0307',
  '¨': '\u0308',
};
const ALPHABETS: Record<string, string> = {
  'double-struck': '<m:scr m:val="double-struck"/><m:sty m:val="p"/>',
  script: '<m:scr m:val="script"/>',
  bold: '<m:sty m:val="b"/>',
  normal: '<m:sty m:val="p"/>',
};

const tag = (name: string, inside: string) => `<m:${name}>${inside}</m:${name}>`;
const setting = (name: string, value: string) => `<m:${name} m:val="${escapeXml(value)}"/>`;
const part = (name: string, node?: XmlNode) => tag(name, node ? convert(node) : '');

function run(node: XmlNode): string {
  const text = signsOf(node);
  const alphabet = ALPHABETS[node.attribute('mathvariant') ?? (text.length > 1 && node.name === 'mi' ? 'normal' : '')];
  const style = node.name === 'mtext' ? '<m:nor/>' : alphabet;
  const font = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>';
  return text && tag('r', `${style ? tag('rPr', style) : ''}${font}<m:t xml:space="preserve">${escapeXml(text)}</m:t>`);
}

/** A sum or an integral takes what follows it, up to the next relation, as its body. */
function row(nodes: XmlNode[]): string {
  const at = nodes.findIndex((node) => isLargeOperator(scriptsOf(node)?.base ?? node));
  const operator = nodes[at];
  if (!operator) return nodes.map(convert).join('');
  const { base = operator, below, above } = scriptsOf(operator) ?? {};
  const relation = nodes.findIndex((node, place) => place > at && node.name === 'mo' && /^[=<>≤≥≈≠]$/.test(node.text));
  const end = relation < 0 ? nodes.length : relation;
  const hidden = (below ? '' : setting('subHide', '1')) + (above ? '' : setting('supHide', '1'));
  const limits = tag('naryPr', setting('chr', base.text) + hidden) + part('sub', below) + part('sup', above);
  return (
    row(nodes.slice(0, at)) + tag('nary', limits + tag('e', row(nodes.slice(at + 1, end)))) + row(nodes.slice(end))
  );
}

function scripted(node: XmlNode, { base, below, above, isStacked }: NonNullable<ReturnType<typeof scriptsOf>>): string {
  if (above && node.attribute('accent') === 'true')
    return tag('acc', tag('accPr', setting('chr', ACCENTS[above.text] ?? above.text)) + part('e', base));
  if (isStacked) {
    const lower = below ? tag('limLow', part('e', base) + part('lim', below)) : base && convert(base);
    return above ? tag('limUpp', tag('e', lower ?? '') + part('lim', above)) : (lower ?? '');
  }
  const scripts = (below ? part('sub', below) : '') + (above ? part('sup', above) : '');
  return tag(`s${below ? 'Sub' : ''}${above ? 'Sup' : ''}`, part('e', base) + scripts);
}

function convert(node: XmlNode): string {
  const { name, children } = node;
  const [first, second] = children;
  const scripts = scriptsOf(node);
  if (scripts) return scripted(node, scripts);
  if (name === 'mphantom') return '';
  if (children.length === 0) return run(node);
  if (name === 'mfrac') {
    const bar = /^0/.test(node.attribute('linethickness') ?? '') ? tag('fPr', setting('type', 'noBar')) : '';
    return tag('f', bar + part('num', first) + part('den', second));
  }
  if (name === 'msqrt')
    return tag('rad', tag('radPr', setting('degHide', '1')) + part('deg') + tag('e', row(children)));
  if (name === 'mroot') return tag('rad', part('deg', second) + part('e', first));
  if (name === 'mtable')
    return tag('m', children.map((line) => tag('mr', line.children.map((cell) => part('e', cell)).join(''))).join(''));
  const [open, close] = [first, children.at(-1)].map((end) => (children.length > 1 && isFence(end) ? end?.text : ''));
  if (!open && !close) return row(children);
  const inside = row(children.slice(open ? 1 : 0, close ? -1 : undefined));
  return tag('d', tag('dPr', setting('begChr', open ?? '') + setting('endChr', close ?? '')) + tag('e', inside));
}

export function equationXml(mathml: XmlNode, display: boolean): string {
  const inside = row([mathml]);
  return display
    ? `<m:oMathPara ${NAMESPACE}>${tag('oMath', inside)}</m:oMathPara>`
    : `<m:oMath ${NAMESPACE}>${inside}</m:oMath>`;
}
