import { type CountTokens, estimateTokens } from '@kohana/core';
import { BYTE_CHARACTERS, isSpelledOut, patternsOf, WORD_PATTERNS } from '../formats/byte-level.ts';
import { readTokenizer } from '../formats/checkpoint.ts';
import { readGguf } from '../formats/gguf-read.ts';
import { isGguf } from './facts.ts';

/** Merging is quadratic in a word's length, so a longer run is counted in parts, which errs a little high. */
const LONGEST_WORD = 128;
const REMEMBERED_WORDS = 50_000;
const SPACE_MARK = '▁';
const SENTENCE_PIECE_WORDS = [' *[^ ]+| +'];

interface Vocabulary {
  byteLevel: boolean;
  patterns: string[];
  /** Tokens that are matched in the text before anything else. */
  specials: string[];
  /** A word that is a token is taken whole, whatever the merges would make of it. */
  takesWholeWords: boolean;
  has(token: string): boolean;
  /** Lower merges first. */
  rank(left: string, right: string): number | undefined;
}

function ranking(merges: string[]): Vocabulary['rank'] {
  const ranks = new Map(merges.map((pair, rank) => [pair, rank]));
  return (left, right) => ranks.get(`${left} ${right}`);
}

function ggufVocabulary(path: string): Vocabulary | undefined {
  const metadata = readGguf(path);
  const list = <Item>(key: string) => (metadata[`tokenizer.ggml.${key}`] ?? []) as Item[];
  const [kind, pre] = [metadata['tokenizer.ggml.model'], String(metadata['tokenizer.ggml.pre'])];
  if (kind !== 'gpt2' && kind !== 'llama') return undefined;
  const [types, scores] = [list<number>('token_type'), list<number>('scores')];
  const ranks = new Map(list<string>('tokens').map((token, id) => [token, -(scores[id] ?? 0)]));
  const byteLevel = kind === 'gpt2';
  return {
    byteLevel,
    patterns: (byteLevel ? (WORD_PATTERNS[pre] ?? WORD_PATTERNS.qwen2) : undefined) ?? SENTENCE_PIECE_WORDS,
    specials: list<string>('tokens').filter((_, id) => isSpelledOut(types[id])),
    takesWholeWords: pre === 'minicpm5' || pre === 'llama-bpe',
    has: ranks.has.bind(ranks),
    rank: byteLevel ? ranking(list('merges')) : byScore(ranks),
  };
}

function byScore(ranks: Map<string, number>): Vocabulary['rank'] {
  return (left, right) => ranks.get(left + right);
}

function checkpointVocabulary(folder: string): Vocabulary | undefined {
  const { type, vocab, merges, added, splitters, ignore_merges } = readTokenizer(folder);
  if (type !== 'BPE') return undefined;
  const byteLevel = splitters.some((splitter) => splitter.type === 'ByteLevel');
  const tokens = new Set(Object.keys(vocab));
  return {
    byteLevel,
    patterns: byteLevel ? patternsOf(splitters) : SENTENCE_PIECE_WORDS,
    specials: added.map(({ content }) => content),
    takesWholeWords: ignore_merges ?? false,
    has: tokens.has.bind(tokens),
    rank: ranking(merges),
  };
}

function tokensInWord(word: string, { byteLevel, takesWholeWords, has, rank }: Vocabulary): number {
  const symbols = byteLevel
    ? Array.from(Buffer.from(word), (byte) => BYTE_CHARACTERS[byte] ?? '')
    : [...word.replaceAll(' ', SPACE_MARK)];
  if (takesWholeWords && has(symbols.join(''))) return 1;
  const rankAt = (at: number) => {
    const [left, right] = [symbols[at], symbols[at + 1]];
    return (left && right ? rank(left, right) : undefined) ?? Number.POSITIVE_INFINITY;
  };
  const ranks = symbols.map((_, at) => rankAt(at));
  for (let best = Math.min(...ranks); best < Number.POSITIVE_INFINITY; best = Math.min(...ranks)) {
    const at = ranks.indexOf(best);
    symbols.splice(at, 2, `${symbols[at]}${symbols[at + 1]}`);
    ranks.splice(at, 2, rankAt(at));
    if (at > 0) ranks[at - 1] = rankAt(at - 1);
  }
  if (byteLevel) return symbols.length;
  return symbols.reduce((sum, symbol) => sum + (has(symbol) ? 1 : Buffer.byteLength(symbol)), 0);
}

function counterFor(vocabulary: Vocabulary): CountTokens {
  const specials = vocabulary.specials
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((token) => token.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const specialPattern = new RegExp(specials.join('|') || '(?!)', 'g');
  // Node 20 has no `(?i:…)`, and only contractions are written with it. The outer group makes `split` keep each match.
  const patterns = vocabulary.patterns.map((source) => {
    const eitherCase = source.replace(
      /\(\?i:([^)]*)\)/g,
      (_, inside: string) => `(?:${inside.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`)})`,
    );
    return new RegExp(`(${eitherCase})`, 'u');
  });
  const remembered = new Map<string, number>();

  function count(text: string, level: number): number {
    const pattern = patterns[level];
    let tokens = 0;
    if (pattern) for (const piece of text.split(pattern)) tokens += piece ? count(piece, level + 1) : 0;
    else for (let at = 0; at < text.length; at += LONGEST_WORD) tokens += countWord(text.slice(at, at + LONGEST_WORD));
    return tokens;
  }

  function countWord(word: string): number {
    let tokens = remembered.get(word);
    if (tokens === undefined) {
      tokens = tokensInWord(word, vocabulary);
      if (remembered.size >= REMEMBERED_WORDS) remembered.clear();
      // A slice would keep the whole text that it was cut from alive.
      remembered.set(Buffer.from(word).toString(), tokens);
    }
    return tokens;
  }

  return (text) => text.split(specialPattern).reduce((sum, plain) => sum + 1 + (plain ? count(plain, 0) : 0), -1);
}

/** Counts as the model's own BPE or SentencePiece tokenizer does, from a GGUF file or a checkpoint folder. */
export function loadTokenCounter(path: string): CountTokens {
  try {
    const vocabulary = isGguf(path) ? ggufVocabulary(path) : checkpointVocabulary(path);
    return vocabulary ? counterFor(vocabulary) : estimateTokens;
  } catch {
    // MLX runs some checkpoints that have no tokenizer.json, or a pattern that JavaScript cannot read.
    return estimateTokens;
  }
}
