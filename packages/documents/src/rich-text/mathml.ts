// LaTeX as a MathML tree, from which an equation is built for Word or drawn in a PDF.
import katex from 'katex';
import { element, type XmlNode } from '../ooxml/xml.ts';

/** Nothing where the LaTeX is faulty. It is then written as it was typed. */
export function mathmlOf({ latex, display }: { latex: string; display: boolean }): XmlNode | undefined {
  try {
    const markup = katex.renderToString(latex, { output: 'mathml', displayMode: display, strict: false });
    return element(markup).find('semantics')[0]?.children[0];
  } catch (error) {
    if (error instanceof katex.ParseError) return undefined;
    throw error;
  }
}

export const isFence = (node?: XmlNode) => node?.name === 'mo' && node.attribute('fence') === 'true';
export const isLargeOperator = (node?: XmlNode) => node?.name === 'mo' && /^[∑∏∐∫∬∭∮⋃⋂]$/.test(node.text);

/** Less the invisible signs that only mark a function's application or a product. */
export const signsOf = (node: XmlNode) => node.text.replace(/[\u2061-\u2064\u200b]/g, '');

/** A base with what is set below and above it, whichever of the six elements holds them. */
export function scriptsOf({ name, children: [base, first, second] }: XmlNode) {
  if (!/^m(sub|sup|subsup|under|over|underover)$/.test(name)) return undefined;
  const [below, above] = /^m(sup|over)$/.test(name) ? [undefined, first] : [first, second];
  return { base, below, above, isStacked: !name.startsWith('msu') };
}
