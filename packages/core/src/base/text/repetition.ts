// Finds where a model's reply begins to repeat itself.

const PROBE = 24;
const LONGEST_PERIOD = 600;
const SHORTEST_LOOP = 150;
/** After a line end, which inside a call's JSON is spelled out. The last may be unfinished. */
const LIST_NUMBER = /(?<=(?:^|\n|\\n) {0,4})\d+(?:[.)、](?!\d)|$)/g;

function exactLoopStart(text: string): number | undefined {
  if (text.length < SHORTEST_LOOP) return undefined;
  const probeAt = text.length - PROBE;
  const probe = text.slice(probeAt);
  const floor = Math.max(0, probeAt - LONGEST_PERIOD);
  const near = text.slice(floor, text.length - 1);
  for (let at = near.lastIndexOf(probe); at >= 0; at = at > 0 ? near.lastIndexOf(probe, at - 1) : -1) {
    const period = probeAt - (floor + at);
    let start = text.length - period;
    while (start > 0 && text[start - 1] === text[start - 1 + period]) start--;
    const length = text.length - start;
    // A rule, a table's border or indentation repeats without being a loop.
    const hasWords = /[\p{L}\p{N}]/u.test(text.slice(-period));
    if (length >= Math.max(SHORTEST_LOOP, period * 3) && (hasWords || length > 1000)) return start + period;
  }
  return undefined;
}

/** A list that goes round under ever higher numbers. */
function numberedLoopStart(text: string): number | undefined {
  const tail = text.slice(-LONGEST_PERIOD * 5);
  let start = exactLoopStart(tail.replace(LIST_NUMBER, ''));
  if (start === undefined) return undefined;
  for (const { 0: number, index } of tail.matchAll(LIST_NUMBER)) if (index < start) start += number.length;
  return text.length - tail.length + start;
}

/**
 * Where a text that has begun to say the same thing over and over should end (after the first saying), or
 * undefined. It looks only at the end, so it can be asked as the text streams.
 */
export function loopStart(text: string): number | undefined {
  return exactLoopStart(text) ?? numberedLoopStart(text);
}
