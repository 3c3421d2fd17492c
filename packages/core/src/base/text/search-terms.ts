// Cuts a text into the terms of a search index: words, and pairs of Chinese characters.

import { foldText } from './fold.ts';
import { CJK } from './language.ts';

const RUNS = new RegExp(`([${CJK}]+)|(?:(?![${CJK}])[\\p{L}\\p{N}])+`, 'gu');

/**
 * Text as terms for FTS5, whose own tokenizers cannot find a two-character Chinese word: whole words for Latin
 * script, and overlapping pairs for CJK. With `tails`, each CJK run also gives its last character, so that an
 * indexed text can be searched for any single character as a prefix.
 */
export function searchTerms(text: string, { tails = false } = {}): string[] {
  const terms: string[] = [];
  for (const [run, cjk] of foldText(text).matchAll(RUNS)) {
    if (!cjk) {
      terms.push(run);
      continue;
    }
    let previous = '';
    for (const character of run) {
      if (previous) terms.push(previous + character);
      previous = character;
    }
    if (tails || previous === run) terms.push(previous);
  }
  return terms;
}
