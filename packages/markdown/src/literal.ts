// Keeps ordinary text from being eaten as markup: products, blanks, file names, paths, notes, and bars in a table's cell.
import markdownIt, { type MarkdownIt, type StateCore, type StateInline } from 'markdown-it';
import { formulaAt } from './math.ts';

/** Each matches, at the place where Markdown would start markup, the characters that are only themselves. */
const LITERALS = [
  // 2*3*4, 长*宽*高, (a+b)*(c+d)
  /(?<=[\p{L}\p{N})）\]%])\*(?=[\p{L}\p{N}(（])/uy,
  // x**2, but not the end of **bold**2
  /(?<=(?:^|[^*\w])\w{1,20}|\))\*\*(?=\d)(?<!\*\*[^*\d][^*\n]{0,200}\*\*)/y,
  // *.txt
  /(?<![\p{L}\p{N}*])\*(?=\.\w)/uy,
  // 138****5678, a blank to fill in, __init__
  /(?<=\d)\*{3,}(?=\d)|_{3,}|__[a-z]+__/y,
  // C:\Users\_old\*.md and \\server\share
  /(?<=\b[A-Za-z]:)\\[^\s`]*?(?=\*\*|[\s`]|$)|(?<!\S)\\\\\w[\w.-]*\\[^\s`]*/y,
];

function literalText(state: StateInline, silent: boolean): boolean {
  if (!'*_\\'.includes(state.src.charAt(state.pos))) return false;
  for (const literal of LITERALS) {
    literal.lastIndex = state.pos;
    const text = literal.exec(state.src)?.[0].slice(0, state.posMax - state.pos);
    if (!text) continue;
    if (!silent) state.pending += text;
    state.pos += text.length;
    return true;
  }
  return false;
}

/** Stands for a bar while rows are split into cells. It is a noncharacter, which no text holds. */
const BAR = '\uFDD0';
const DIVIDER_ROW = /^[\s>]*\|?\s*:?-+:?\s*(?:\|\s*:?-+:?\s*)*\|?\s*$/;

/** The places of the bars between a row's cells. */
function dividersOf(row: string): number[] {
  const [first, last] = [row.search(/[^\s>]/), row.trimEnd().length - 1];
  return [...row.matchAll(/(?<!\\)\|/g)].map(({ index }) => index).filter((at) => at !== first && at !== last);
}

function hideInFormulas(row: string): string {
  let hidden = '';
  for (let at = 0; at < row.length; ) {
    const end = formulaAt(row, at)?.end;
    hidden += end ? row.slice(at, end).replaceAll('|', BAR) : row.charAt(at);
    at = end ?? at + 1;
  }
  return hidden;
}

const hideInside = (spans: RegExp) => (row: string) => row.replace(spans, (span) => span.replaceAll('|', BAR));
const HIDERS = [
  hideInFormulas,
  hideInside(/`[^`]*`/g),
  hideInside(/\([^()]*\)|\{[^{}]*\}/g),
  hideInside(/(?<= )\|[^\s|]+\|/g),
];

/** A row with too many cells would lose the last ones. The bars least likely to be dividers give way first. */
function fitted(row: string, dividers: number): string {
  const hidden = HIDERS.reduce((text, hide) => (dividersOf(text).length > dividers ? hide(text) : text), row);
  const extra = new Set(dividersOf(hidden).slice(dividers));
  return hidden.replace(/\|/g, (bar, at) => (extra.has(at) ? BAR : bar));
}

function hideBars(state: StateCore): void {
  if (!state.src.includes('|')) return;
  const lines = state.src.split('\n');
  let dividers: number | undefined;
  state.src = lines
    .map((line, at) => {
      const next = lines[at + 1] ?? '';
      if (!line.trim()) dividers = undefined;
      else if (next.includes('|') && next.length < 2000 && DIVIDER_ROW.test(next)) dividers = dividersOf(next).length;
      return dividers === undefined ? line : fitted(line, dividers);
    })
    .join('\n');
}

function showBars({ tokens }: StateCore): void {
  for (const token of tokens) token.content = token.content.replaceAll(BAR, '|');
}

export function literal(parser: MarkdownIt): void {
  parser.inline.ruler.before('math', 'literal', literalText);
  parser.core.ruler.before('block', 'hide-bars', hideBars);
  parser.core.ruler.after('block', 'show-bars', showBars);
  // `[1]: 张三，《论文》` is a note, which Markdown would take for a link's address and not show.
  const [reference] = markdownIt('zero').enable('reference').block.ruler.getRules('');
  parser.block.ruler.at('reference', (state, line, end, silent) => {
    const isAddress = /^\s*\[[^^][^\]]*\]:\s*<?(?:https?:|mailto:|\S+\.(?:png|jpe?g|gif|svg|webp)\b)/i.test(
      state.getLines(line, line + 1, 0, false),
    );
    return isAddress && Boolean(reference?.(state, line, end, silent));
  });
}
