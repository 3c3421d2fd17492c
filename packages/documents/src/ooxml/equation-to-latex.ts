// An Office equation (OMML) as LaTeX. Symbols stay as the Unicode characters that they are.
import type { XmlNode } from './xml.ts';

const LARGE_OPERATORS: Record<string, string> = {
  '∑': '\\sum',
  '∏': '\\prod',
  '∫': '\\int',
  '∬': '\\iint',
  '∭': '\\iiint',
  '∮': '\\oint',
  '⋃': '\\bigcup',
  '⋂': '\\bigcap',
};
const ACCENTS: Record<string, string> = {
  '\u0303': 'tilde',
  '\u0304': 'bar',
  '\u0305': 'bar',
  '\u0307': 'dot',
  '\u0308': 'ddot',
  '\u20d7': 'vec',
};
const FUNCTION = /^(?:(?:arc)?(?:sin|cos|tan)h?|cot|sec|csc|log|ln|lg|exp|lim|max|min|det)$/;

function textOf(run: XmlNode): string {
  const text = run.all('t').reduce((all, part) => all + part.text, '');
  if (FUNCTION.test(text)) return `\\${text} `;
  const escaped = text.replace(/[{}%#$_]/g, '\\$&').replace(/[\u2061-\u2064\u200b]/g, '');
  return run.child('rPr', 'nor') && /\p{L}/u.test(text) ? `\\text{${escaped}}` : escaped;
}

function bracketed(node: XmlNode): string {
  const sign = (name: string, usual: string) => (node.value('dPr', name) ?? usual).replace(/[{}]/, '\\$&');
  const [open, close] = [sign('begChr', '('), sign('endChr', ')')];
  const inside = node.all('e').map(latexOf).join(sign('sepChr', '|'));
  const isTall = !open || !close || /\\(frac|begin|sum|int)/.test(inside);
  return isTall ? `\\left${open || '.'}${inside}\\right${close || '.'}` : open + inside + close;
}

function latexOf(node?: XmlNode): string {
  if (!node || /Pr$|^del$/.test(node.name)) return '';
  const of = (name: string) => latexOf(node.child(name));
  const script = (mark: string, name: string) => of(name) && `${mark}{${of(name)}}`;
  const base = () => (/^(.?|\\\w+ |\(.*\))$/u.test(of('e')) ? of('e') : `{${of('e')}}`);
  const lines = (kind: string, rows: string[]) => `\\begin{${kind}}${rows.join(' \\\\ ')}\\end{${kind}}`;
  switch (node.name) {
    case 'r':
      return textOf(node);
    case 'f':
      return node.value('fPr', 'type') === 'noBar'
        ? `{${of('num')} \\atop ${of('den')}}`
        : `\\frac{${of('num')}}{${of('den')}}`;
    case 'sSup':
    case 'sSub':
    case 'sSubSup':
      return base() + script('_', 'sub') + script('^', 'sup');
    case 'sPre':
      return `{}${script('_', 'sub')}${script('^', 'sup')}${of('e')}`;
    case 'rad':
      return `\\sqrt${of('deg') && `[${of('deg')}]`}{${of('e')}}`;
    case 'nary': {
      const sign = node.value('naryPr', 'chr') ?? '∫';
      return `${LARGE_OPERATORS[sign] ?? sign}${script('_', 'sub')}${script('^', 'sup')} ${of('e')}`;
    }
    case 'd':
      return bracketed(node);
    case 'limLow':
      return base() + script('_', 'lim');
    case 'limUpp':
      return `\\overset{${of('lim')}}{${of('e')}}`;
    case 'acc':
      return `\\${ACCENTS[node.value('accPr', 'chr') ?? ''] ?? 'hat'}{${of('e')}}`;
    case 'bar':
      return `\\${node.value('barPr', 'pos') === 'top' ? 'over' : 'under'}line{${of('e')}}`;
    case 'm':
      return lines('matrix', node.all('mr').map(latexOf));
    case 'mr':
      return node.all('e').map(latexOf).join(' & ');
    case 'eqArr':
      return lines('aligned', node.all('e').map(latexOf));
    case 'oMathPara':
      return node.find('oMath').map(latexOf).join(' \\\\ ');
    default:
      return node.children.map(latexOf).join('');
  }
}

/** Between dollar signs: two for an equation on a line of its own. */
export function equationText(equation: XmlNode): string {
  const [latex, mark] = [latexOf(equation).trim(), equation.name === 'oMathPara' ? '$$' : '$'];
  return latex && mark + latex + mark;
}
