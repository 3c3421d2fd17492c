// Finds the formulas in Markdown, as students and models write them, and tells them from prices.

import type { MarkdownIt, StateBlock, StateInline } from 'markdown-it';

/** Bounds the search for a closing mark, so that a page full of openers is still read in linear time. */
const LONGEST_FORMULA = 4000;

const PAIRS = [
  { open: '$$', close: '$$', display: true },
  { open: '\\[', close: '\\]', display: true },
  { open: '\\(', close: '\\)', display: false },
  { open: '$', close: '$', display: false },
];

const ENVIRONMENT =
  /^\\begin\{((?:align(?:ed|at)?|equation|gather(?:ed)?|eqnarray|multline|split|cases|array|[pbvBV]?matrix)\*?)\}/;

/** A bare environment, such as `align*`, is a formula whose marks are a part of it. */
function pairAt(
  text: string,
  at: number,
): { open: string; close: string; display: boolean; isBare?: true } | undefined {
  const [open, name] = (text.startsWith('\\begin', at) && ENVIRONMENT.exec(text.slice(at, at + 30))) || [];
  if (open) return { open, close: `\\end{${name}}`, display: true, isBare: true };
  return PAIRS.find((pair) => text.startsWith(pair.open, at));
}

/** Small models pad their formulas, `$ a + b $`. What lies between two prices has words in it, or a loose end. */
function isPaddedFormula(tex: string): boolean {
  if (/[\\_^=]|^(?:[a-z]|[A-Z]{1,4})$/.test(tex)) return true;
  const hasWords = /[a-z]{3}/.test(tex.replace(/sin|cos|tan|log|exp|max|min|lim/g, ''));
  return !hasWords && /^-?[\w(|[].*[\w)|\]!']$/.test(tex) && /[-+*/<>|(]/.test(tex) && !/^\|.*\s\|$/.test(tex);
}

/** `$5 and $10`, `$5-$10` and `5$到10$` are prices; `$x$` and `$2^n$` are not. */
function isFormula(tex: string, after: string): boolean {
  if (/^\d/.test(after) || /[\n`]/.test(tex)) return false;
  const bare = tex.replace(/\\(?:text\w*|mathrm|mbox)\{[^}]*\}/g, '');
  if (/[\p{sc=Han}，。；、]/u.test(bare) && !/[\\_^=]/.test(bare)) return false;
  if (/^\s.*\s$/.test(tex)) return isPaddedFormula(tex.trim());
  return !/^\s|[\s/(,:-]$/.test(tex);
}

function closingAt(text: string, close: string): number {
  for (let at = 0; at < text.length; at++) {
    if (text.startsWith(close, at)) return at;
    if (text[at] === '\\') at++;
  }
  return -1;
}

/** Chemistry needs no dollars: `\ce{H2O}`. */
const CHEMISTRY = /^\\(?:ce|pu)\{(?:[^{}]|\{[^{}]*\})+\}/;

/** The formula that starts at `at` and ends by `limit`, if there is one. */
export function formulaAt(text: string, at: number, limit = text.length) {
  const [chemistry] = (text[at] === '\\' && CHEMISTRY.exec(text.slice(at, Math.min(limit, at + 500)))) || [];
  if (chemistry) return { tex: chemistry, display: false, end: at + chemistry.length };
  const pair = pairAt(text, at);
  if (!pair) return undefined;
  const start = at + pair.open.length;
  const rest = text.slice(start, Math.min(limit, start + LONGEST_FORMULA));
  const length = rest.includes(pair.close) ? closingAt(rest, pair.close) : -1;
  const tex = rest.slice(0, Math.max(length, 0));
  if (!tex.trim()) return undefined;
  if (pair.open === '$' && !isFormula(tex, rest.slice(length + 1, length + 2))) return undefined;
  // `\[1\]` is how Markdown writes a citation.
  if (pair.open === '\\[' && /^[\d,\s–-]+$/.test(tex)) return undefined;
  const end = start + length + pair.close.length;
  // KaTeX sets a tag or a numbered environment only on a line of its own.
  const display = pair.display || /\\tag\b|\\begin\{(?:align|equation|gather|eqnarray|multline)\*?\}/.test(tex);
  return { tex: pair.isBare ? text.slice(at, end) : tex, display, end };
}

function inlineMath(state: StateInline, silent: boolean): boolean {
  const formula = formulaAt(state.src, state.pos, state.posMax);
  if (!formula) return false;
  if (!silent)
    Object.assign(state.push(formula.display ? 'math_display' : 'math_inline', '', 0), { content: formula.tex });
  state.pos = formula.end;
  return true;
}

/** A formula on lines of its own, whose `=` and `-` lines must not be read as headings and lists. */
function blockMath(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const lineAt = (line: number) => state.getLines(line, line + 1, state.blkIndent, false).trim();
  const pair = pairAt(lineAt(first), 0);
  if (!pair?.display || lineAt(first).includes(pair.close, 2)) return false;
  let tex = lineAt(first);
  for (let line = first + 1; line < end && tex.length < LONGEST_FORMULA; line++) {
    const text = lineAt(line);
    tex += `\n${text}`;
    if (pair.open !== pair.close && text.startsWith(pair.open)) return false;
    if (!text.includes(pair.close)) continue;
    if (!tex.endsWith(pair.close)) return false;
    if (silent) return true;
    state.line = line + 1;
    const content = pair.isBare ? tex : tex.slice(2, -2);
    Object.assign(state.push('math_display', '', 0), { content, map: [first, state.line] });
    return true;
  }
  return false;
}

export function math(parser: MarkdownIt): void {
  parser.inline.ruler.before('escape', 'math', inlineMath);
  parser.block.ruler.before('fence', 'math', blockMath, { alt: ['paragraph', 'list', 'blockquote'] });
}
