import katex from 'katex';
import 'katex/dist/katex.min.css';

/** KaTeX builds the elements itself and, untrusting, makes no links or images. What it cannot read stays as written. */
export function typeset(tex: string, element: HTMLElement, displayMode: boolean): void {
  try {
    katex.render(tex, element, { displayMode, trust: false, strict: 'ignore', maxSize: 20 });
  } catch {
    element.textContent = tex;
  }
}
