/** Holds a line that the model wrote to the line that it replaces, and to the request. A small model slips as it copies. */

const WORD = /[\p{sc=Han}]|[^\s\p{P}\p{sc=Han}]+|./gsu;
const LONGEST_LINE = 400;
const MOST_SLIPS = 2;

/** Asked to change "Bins: Oliver", a model may write only "Dad", or start with another line's label. */
export function withLabelOf(old: string, line: string, text: string): string {
  const labelOf = (one: string) => /^([^\d:：]{1,30})[:：] */.exec(one) ?? [];
  const [[own = '', name = ''], [written = '']] = [labelOf(old), labelOf(line)];
  if (!written) return /[:：]/.test(line) || line.includes(name) ? line : own + line;
  const isAnothers =
    own && written !== own && text.split('\n').filter((other) => other.startsWith(written)).length === 1;
  return isAnothers ? own + line.slice(written.length) : line;
}

/** The longest run of whole words of `text` that the request holds and `other` does not. */
function quotedOnlyIn(text: string, other: string, request: string): string {
  const words = text.match(WORD) ?? [];
  let longest = '';
  for (const start of words.keys()) {
    let run = '';
    for (const word of words.slice(start)) {
      if (!request.includes(run + word)) break;
      run += word;
    }
    if (run.trim().length > longest.length && !other.includes(run.trim())) longest = run.trim();
  }
  return longest;
}

/**
 * Where the request spells out both the old words and the new, and the model's line is that swap but for a character
 * or two that come from nowhere, the swap is what was meant.
 */
export function swapIn(old: string, line: string, request: string): { old: string; fresh: string } | undefined {
  if (old.length > LONGEST_LINE) return undefined;
  const swap = { old: quotedOnlyIn(old, line, request), fresh: quotedOnlyIn(line, old, request) };
  const swapped = old.split(swap.old).join(swap.fresh);
  if (swap.old.length < 2 || swap.fresh.length < 2 || swapped.length !== line.length) return undefined;
  const slips = line.split('').filter((character, at) => character !== swapped[at]);
  return slips.length <= MOST_SLIPS && slips.every((slip) => !request.includes(slip)) ? swap : undefined;
}
