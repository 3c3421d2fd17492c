// How what a page shows by its looks is written as text, the same for every format.

/** What changes the meaning of characters. Bold and italics cost tokens and say little, so they are not written. */
export interface Look {
  strike?: boolean;
  script?: 'super' | 'sub';
}

/** The marks to put around a stretch of text, given the text that follows it. */
function marksAround(text: string, { strike, script }: Look, following: string): [string, string] {
  if (!text.trim()) return ['', ''];
  const line = strike ? '~~' : '';
  if (!script) return [line, line];
  const isBare = script === 'super' && /^[-−+]?[a-z\d]+$/i.test(text) && !/^[a-z\d]/i.test(following);
  return isBare ? [`${line}^`, line] : [`${line}${script === 'super' ? '^' : '_'}{`, `}${line}`];
}

/** Neighbours that look the same are one stretch, however they were stored. */
export function stretchesOf<Piece extends Look & { text: string }>(pieces: Piece[]) {
  const stretches: (Look & { text: string; pieces: Piece[] })[] = [];
  for (const piece of pieces) {
    const { text, strike, script } = piece;
    const last = stretches.at(-1);
    if (last && (text === '' || (!last.strike === !strike && last.script === script))) {
      last.text += text;
      last.pieces.push(piece);
    } else stretches.push({ text, strike, script, pieces: [piece] });
  }
  return stretches.map((stretch, at) => {
    const [open, close] = marksAround(stretch.text, stretch, stretches[at + 1]?.text ?? '');
    return { ...stretch, open, close };
  });
}

/** `~~4800~~5200`, `3×10^5`, `H_{2}O`. */
export function markedText(pieces: (Look & { text: string })[]): string {
  return stretchesOf(pieces).reduce((all, { open, text, close }) => all + open + text + close, '');
}

export function rowLine(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replace(/ *\n */g, '<br>')).join(' | ')} |`;
}

export function dividerLine(width: number): string {
  return rowLine(Array(width).fill('---'));
}

/** A Markdown table. */
export function tableText(rows: string[][]): string {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const [first = '', ...rest] = rows.map((row) => rowLine(Array.from({ length: width }, (_, at) => row[at] ?? '')));
  return [first, dividerLine(width), ...rest].join('\n');
}
