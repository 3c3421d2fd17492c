// Measures how alike two texts are, to suggest the name or the passage that was probably meant.

import { foldName } from '@kohana/core';

function pairsOf(text: string): Set<string> {
  const pairs = new Set<string>();
  for (let at = 0; at < Math.max(1, text.length - 1); at++) pairs.add(text.slice(at, at + 2));
  return pairs;
}

/** Scores texts by the character pairs that they share with one: 1 for the same, 0 for none. It needs no word breaks. */
export function likenessTo(wanted: string): (text: string) => number {
  const wantedPairs = pairsOf(foldName(wanted));
  return (text) => {
    const pairs = pairsOf(foldName(text));
    let shared = 0;
    for (const pair of pairs) if (wantedPairs.has(pair)) shared++;
    return (2 * shared) / (pairs.size + wantedPairs.size);
  };
}
