// Estimates a text's tokens, and cuts texts to fit a number of them.

export type CountTokens = (text: string) => number;

/** For a model whose tokenizer is not at hand. It errs high: four characters a token is off threefold for Chinese. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const isLetter = (code | 32) >= 97 && (code | 32) <= 122;
    if (isLetter || code === 32) tokens += 0.25;
    else tokens += code < 0x2e80 ? 0.75 : 1;
  }
  return Math.ceil(tokens);
}

/** No tokenizer in use packs more than this into a token, on average; it bounds the text that has to be counted. */
const MOST_CHARACTERS_PER_TOKEN = 12;

function longestFitting(length: number, budget: number, tokensOf: (length: number) => number): number {
  let [low, high] = [0, Math.min(length, Math.max(0, budget) * MOST_CHARACTERS_PER_TOKEN)];
  if (tokensOf(high) <= budget) return high;
  // Counting is the cost here, so the search stops within a percent.
  while (high - low > Math.max(1, low / 100)) {
    const middle = (low + high) >> 1;
    if (tokensOf(middle) <= budget) low = middle;
    else high = middle;
  }
  return low;
}

export function headWithin(text: string, budget: number, count: CountTokens): string {
  const length = longestFitting(text.length, budget, (end) => count(text.slice(0, end)));
  return length === text.length ? text : text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
}

export function tailWithin(text: string, budget: number, count: CountTokens): string {
  const length = longestFitting(text.length, budget, (size) => count(text.slice(text.length - size)));
  return text.slice(text.length - length).replace(/^[\uDC00-\uDFFF]/, '');
}

export function fitsWithin(text: string, budget: number, count: CountTokens): boolean {
  return text.length <= budget * MOST_CHARACTERS_PER_TOKEN && count(text) <= budget;
}

const MARK_TOKENS = 24;

/** The text if it fits; else its start and end, around a line that says how much is left out. */
export function cutMiddle(text: string, budget: number, count: CountTokens): string {
  if (fitsWithin(text, budget, count)) return text;
  const room = Math.max(0, budget - MARK_TOKENS);
  const head = headWithin(text, Math.floor(room * 0.65), count);
  const tail = tailWithin(text.slice(head.length), Math.floor(room * 0.35), count);
  return `${head}\n[… ${text.length - head.length - tail.length} characters left out …]\n${tail}`;
}

/** Pieces that each fit, cut at a line or sentence end where one is near. Joined, they are the text. */
export function piecesWithin(text: string, budget: number, count: CountTokens): string[] {
  const pieces: string[] = [];
  for (let rest = text; rest; ) {
    let piece = headWithin(rest, budget, count) || rest.slice(0, 2);
    if (piece.length < rest.length) {
      const end = ['\n', '。', '. '].map((mark) => piece.lastIndexOf(mark)).find((at) => at > piece.length / 2);
      if (end) piece = piece.slice(0, end + 1);
    }
    pieces.push(piece);
    rest = rest.slice(piece.length);
  }
  return pieces;
}

/** The start of a text, cut at a line or sentence end. */
export function startWithin(text: string, budget: number): string {
  return piecesWithin(text.slice(0, budget * 5), budget, estimateTokens)[0]?.trim() ?? '';
}
