import katex, { type KatexOptions } from 'katex';
import 'katex/contrib/mhchem';
import 'katex/dist/katex.min.css';

/** Untrusting, KaTeX makes no links or images. */
const optionsFor = (displayMode: boolean): KatexOptions => ({
  displayMode,
  trust: false,
  strict: 'ignore',
  maxSize: 20,
});

/** What papers use and KaTeX lacks, as the nearest thing that it has. */
function forKatex(tex: string): string {
  return tex
    .replace(/\\label\{[^}]*\}/g, '')
    .replace(
      /(\\(?:begin|end)\{)(eqnarray|multline)/g,
      (_, mark, name) => mark + (name === 'eqnarray' ? 'align' : 'gather'),
    );
}

/** What KaTeX cannot read stays as written. */
export function typeset(tex: string, element: HTMLElement, display: boolean): void {
  try {
    katex.render(forKatex(tex), element, optionsFor(display));
  } catch {
    element.textContent = tex;
  }
}

/** Without the TeX source, which a program that knows no MathML would show as well. */
export function mathMl(tex: string, display: boolean): string | undefined {
  try {
    const html = katex.renderToString(forKatex(tex), { ...optionsFor(display), output: 'mathml' });
    return /<math.*<\/math>/s.exec(html)?.[0].replace(/<annotation.*<\/annotation>|<\/?semantics>/gs, '');
  } catch {
    return undefined;
  }
}
