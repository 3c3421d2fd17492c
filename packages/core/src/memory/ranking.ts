import type { MemoryItem } from '../protocol/index.ts';
import { canonical, keywords } from './wording.ts';

const MOST_RECALLED = 4;
/** The share of the message's words, or of the memory's, that the two must have in common. */
const LEAST_MATCH = 0.3;
/** A memory far behind the best one would only distract a small model. */
const LEAST_OF_BEST = 0.6;
const HALF_LIFE = 180 * 24 * 60 * 60 * 1000;

const parsed = new WeakMap<MemoryItem, { text: string; words: Map<string, number> }>();

function wordsOf(item: MemoryItem) {
  const known = parsed.get(item) ?? { text: canonical(item.text), words: keywords(item.text) };
  parsed.set(item, known);
  return known;
}

const total = (weights: Iterable<number>) => [...weights].reduce((sum, weight) => sum + weight, 0);

/** How much of the message, and how much of the memory, the words that they share make up. */
function matchOf(item: MemoryItem, asked: Map<string, number>): { ofMessage: number; ofMemory: number } {
  const { text, words } = wordsOf(item);
  // A Chinese word may lie inside a longer one, or be cut differently.
  const has = (word: string) => words.has(word) || (/^\p{sc=Han}{2}/u.test(word) && text.includes(word));
  const shared = total([...asked].map(([word, weight]) => (has(word) ? weight : 0)));
  return {
    ofMessage: shared / (total(asked.values()) || 1),
    ofMemory: Math.min(1, shared / (total(words.values()) || 1)),
  };
}

/** By match first; strength and age decide among those that match alike. */
export function rank(candidates: MemoryItem[], asked: Map<string, number>, now: number): MemoryItem[] {
  const scored = candidates.flatMap((item) => {
    const { ofMessage, ofMemory } = matchOf(item, asked);
    if (Math.max(ofMessage, ofMemory) < LEAST_MATCH) return [];
    const freshness = 0.5 ** (Math.max(0, now - (item.usedAt ?? item.at)) / HALF_LIFE);
    return [{ item, score: (2 * ofMessage + ofMemory) * (0.65 + 0.2 * item.strength + 0.15 * freshness) }];
  });
  scored.sort((a, b) => b.score - a.score);
  const least = (scored[0]?.score ?? 0) * LEAST_OF_BEST;
  return scored.flatMap(({ item, score }) => (score >= least ? [item] : [])).slice(0, MOST_RECALLED);
}
