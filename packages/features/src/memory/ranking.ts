// Ranks memories for a message by shared words, strength and age.

import type { MemoryItem } from '@kohana/core';
import { canonical, keywords } from './wording.ts';

const MOST_RECALLED = 4;
/** Cutting Chinese into words is the slow part, so only this many candidates get that far. */
const MOST_EXAMINED = 10;
/** The share of the message's words, or of the memory's, that the two must have in common. */
const LEAST_MATCH = 0.3;
/** A memory far behind the best one would only distract a small model. */
const LEAST_OF_BEST = 0.6;
const HALF_LIFE = 180 * 24 * 60 * 60 * 1000;

const total = (weights: Iterable<number>) => [...weights].reduce((sum, weight) => sum + weight, 0);

/** From 0.65 to 1: strength and age decide among memories that match alike. */
function standing({ strength, at, usedAt = at }: MemoryItem, now: number): number {
  return 0.65 + 0.2 * strength + 0.15 * 0.5 ** (Math.max(0, now - Math.max(at, usedAt)) / HALF_LIFE);
}

/** `asked` holds the message's keywords. */
export function rank(candidates: MemoryItem[], asked: Map<string, number>, now: number): MemoryItem[] {
  const weightOf = (has: (word: string) => boolean) =>
    total([...asked].map(([word, weight]) => (has(word) ? weight : 0)));
  const likeliest = candidates
    .map((item) => {
      const text = canonical(item.text);
      return { item, text, rough: (0.1 + weightOf((word) => text.includes(word))) * standing(item, now) };
    })
    .sort((a, b) => b.rough - a.rough)
    .slice(0, MOST_EXAMINED);

  const scored = likeliest.flatMap(({ item, text }) => {
    const words = keywords(text);
    // A Chinese word may lie inside a longer one, or be cut differently.
    const isInside = (word: string) => /^\p{sc=Han}{2}/u.test(word) && text.includes(word);
    const shared = weightOf((word) => words.has(word) || isInside(word));
    const ofMessage = shared / total(asked.values());
    const ofMemory = Math.min(1, shared / (total(words.values()) || 1));
    if (Math.max(ofMessage, ofMemory) < LEAST_MATCH) return [];
    return [{ item, score: (2 * ofMessage + ofMemory) * standing(item, now) }];
  });
  scored.sort((a, b) => b.score - a.score);
  const least = (scored[0]?.score ?? 0) * LEAST_OF_BEST;
  return scored.flatMap(({ item, score }) => (score >= least ? [item] : [])).slice(0, MOST_RECALLED);
}
