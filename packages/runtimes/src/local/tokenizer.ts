/* Counts tokens as the model's own tokenizer does, from a tokenizer.json. */
import { readFileSync } from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';
import { type CountTokens, estimateTokens } from '@kohana/core';

/** No token spans the end of a word, so pieces cut there can be remembered: fitting a history counts a text many times. */
const WORD_END = /(?<=\p{L})(?=[\s，。])/u;
/** The library wants each of these named, though a file may leave them out. */
const OPTIONAL_PARTS = { normalizer: null, pre_tokenizer: null, post_processor: null, decoder: null };
const LONGEST_REMEMBERED = 200;
const REMEMBERED_PIECES = 50_000;

function counterFor(tokenizer: Tokenizer): CountTokens {
  const remembered = new Map<string, number>();
  function count(piece: string): number {
    let tokens = remembered.get(piece);
    if (tokens !== undefined) return tokens;
    tokens = piece ? tokenizer.tokenize(piece).length : 0;
    if (remembered.size >= REMEMBERED_PIECES) remembered.clear();
    // A slice would keep the whole text that it was cut from alive.
    if (piece.length <= LONGEST_REMEMBERED) remembered.set(Buffer.from(piece).toString(), tokens);
    return tokens;
  }
  return (text) => text.split(WORD_END).reduce((sum, piece) => sum + count(piece), 0);
}

export function loadTokenCounter(path: string): CountTokens {
  try {
    return counterFor(new Tokenizer({ ...OPTIONAL_PARTS, ...JSON.parse(readFileSync(path, 'utf8')) }, {}));
  } catch {
    // Some models have no such file, or a pattern that JavaScript cannot read.
    return estimateTokens;
  }
}
