import type { MarkdownIt, StateBlock, StateInline } from 'markdown-it';

/** Bounds the search for a closing mark, so that a page full of openers is still read in linear time. */
const LONGEST_FORMULA = 4000;

const PAIRS = [
  { open: '$$', close: '$$', display: true },
  { open: '\\[', close: '\\]', display: true },
  { open: '\\(', close: '\\)', display: false },
  { open: '$', close: '$', display: false },
];

/** `$5 and $10`, `$5-$10` and `5$到10$` are prices; `$x$` and `$2^n$` are not. */
function isFormula(tex: string, after: string): boolean {
  if (/^\d/.test(after) || /[\n`]/.test(tex)) return false;
  const bare = tex.replace(/\\(?:text\w*|mathrm|mbox)\{[^}]*\}/g, '');
  if (/[\p{sc=Han}，。；、]/u.test(bare) && !/[\\_^=]/.test(bare)) return false;
  // Small models pad their formulas, `$ x^2 $`; a price is never padded on both sides and full of operators.
  if (/^\s.*\s$/.test(tex)) return /[\\_^=]|^\s[a-z]\s$/i.test(tex);
  return !/^\s|[\s/(,:-]$/.test(tex);
}

function closingAt(text: string, close: string): number {
  for (let at = 0; at < text.length; at++) {
    if (text.startsWith(close, at)) return at;
    if (text[at] === '\\') at++;
  }
  return -1;
}

function inlineMath(state: StateInline, silent: boolean): boolean {
  const pair = PAIRS.find(({ open }) => state.src.startsWith(open, state.pos));
  if (!pair) return false;
  const start = state.pos + pair.open.length;
  const rest = state.src.slice(start, Math.min(state.posMax, start + LONGEST_FORMULA));
  const length = rest.includes(pair.close) ? closingAt(rest, pair.close) : -1;
  const tex = rest.slice(0, Math.max(length, 0));
  if (!tex.trim()) return false;
  if (pair.open === '$' && !isFormula(tex, rest.slice(length + 1, length + 2))) return false;
  // `\[1\]` is how Markdown writes a citation.
  if (pair.open === '\\[' && /^[\d,\s–-]+$/.test(tex)) return false;
  if (!silent) Object.assign(state.push(pair.display ? 'math_display' : 'math_inline', '', 0), { content: tex });
  state.pos = start + length + pair.close.length;
  return true;
}

/** A formula on lines of its own, whose `=` and `-` lines must not be read as headings and lists. */
function blockMath(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const lineAt = (line: number) => state.getLines(line, line + 1, state.blkIndent, false).trim();
  const pair = PAIRS.find(({ open, display }) => display && lineAt(first).startsWith(open));
  if (!pair || lineAt(first).includes(pair.close, 2)) return false;
  let tex = lineAt(first).slice(2);
  for (let line = first + 1; line < end && tex.length < LONGEST_FORMULA; line++) {
    const text = lineAt(line);
    tex += `\n${text}`;
    if (pair.open !== pair.close && text.startsWith(pair.open)) return false;
    if (!text.includes(pair.close)) continue;
    if (!tex.endsWith(pair.close)) return false;
    if (silent) return true;
    state.line = line + 1;
    Object.assign(state.push('math_display', '', 0), { content: tex.slice(0, -2), map: [first, state.line] });
    return true;
  }
  return false;
}

export function math(parser: MarkdownIt): void {
  parser.inline.ruler.before('escape', 'math', inlineMath);
  parser.block.ruler.before('fence', 'math', blockMath, { alt: ['paragraph', 'list', 'blockquote'] });
}
