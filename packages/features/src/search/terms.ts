// The words' half of a search: what a passage is indexed under, and how well each passage's words match a question.

import { keyTerms, searchTerms } from '@kohana/core';

const MOST_TERMS = 48;
/** Chinese shortens and swaps its words (房钱 for 房租), so single characters count too, for less. */
const CHARACTER_WEIGHT = 0.5;
/** A term in more than this share of a large index tells little, and listing its passages is what takes the time. */
const COMMON = { share: 0.1, passages: 400, score: 0.01 };

const charactersIn = (text: string) => text.match(/\p{sc=Han}/gu) ?? [];

export function termsOf(text: string): string {
  return [...new Set([...searchTerms(text, { tails: true }), ...charactersIn(text)])].join(' ');
}

/** Each is a query for FTS5, with its weight. Terms are letters and digits only, so quoting is all the escaping. */
function queriesFor(question: string): [query: string, weight: number][] {
  const all = keyTerms(question);
  // In a long message the request is at the start or the end.
  const terms = all.length > MOST_TERMS ? [...all.slice(0, MOST_TERMS / 2), ...all.slice(-MOST_TERMS / 2)] : all;
  return [...new Set([...terms, ...charactersIn(terms.join(''))])].map((term) => {
    if (/^[a-z]+$/.test(term)) return [term.length < 4 ? `"${term}" OR "${term}s"` : `"${term}"*`, 1];
    return [`"${term}"`, [...term].length > 1 ? 1 : CHARACTER_WEIGHT];
  });
}

/** By passage, the summed rarity of the question's terms that it holds. Passages are alike in length, so none is scaled. */
export function wordScores(
  question: string,
  total: number,
  matching: (query: string, limit: number) => number[],
): Map<number, number> {
  const scores = new Map<number, number>();
  const limit = Math.max(COMMON.passages, Math.ceil(total * COMMON.share));
  for (const [query, weight] of queriesFor(question)) {
    const ids = matching(query, limit);
    const rarity = ids.length < limit ? Math.log(1 + (total - ids.length + 0.5) / (ids.length + 0.5)) : COMMON.score;
    for (const id of ids) scores.set(id, (scores.get(id) ?? 0) + weight * rarity);
  }
  return scores;
}
