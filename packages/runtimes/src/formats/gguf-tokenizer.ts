/* Rewrites a GGUF file's vocabulary as a tokenizer.json, which is what the tokenizers library reads. */
import type { GgufMetadataTokenizer } from 'node-llama-cpp';
import { isSpelledOut, WORD_PATTERNS } from './byte-level.ts';

type Vocabulary = GgufMetadataTokenizer['ggml'];

/** SentencePiece stores no merges: it joins the pair that makes the token with the best score. */
function mergesByScore({ tokens, scores = [] }: Vocabulary): string[][] {
  const known = new Set(tokens);
  const bestFirst = [...tokens.entries()].sort(([a], [b]) => (scores[b] ?? 0) - (scores[a] ?? 0));
  return bestFirst.flatMap(([, token]) =>
    Array.from(token, (_, at) => [token.slice(0, at), token.slice(at)]).filter((pair) =>
      pair.every((part) => known.has(part)),
    ),
  );
}

/** Undefined for a kind that is neither byte-level BPE nor SentencePiece. */
export function tokenizerJsonOf(vocabulary: Vocabulary): object | undefined {
  const { model: kind, pre = '', tokens, token_type: types, merges = [] } = vocabulary;
  const common = {
    added_tokens: tokens.flatMap((content, id) =>
      content && isSpelledOut(types?.[id]) ? [{ id, content, special: true }] : [],
    ),
  };
  const model = { type: 'BPE', vocab: Object.fromEntries(tokens.map((token, id) => [token, id])) };
  if (kind === 'llama') {
    const normalizer = { type: 'Replace', pattern: { String: ' ' }, content: '▁' };
    return { ...common, normalizer, model: { ...model, merges: mergesByScore(vocabulary), byte_fallback: true } };
  }
  if (kind !== 'gpt2') return undefined;
  const patterns = WORD_PATTERNS[pre] ?? WORD_PATTERNS.qwen2 ?? [];
  const splits = patterns.map((Regex) => ({ type: 'Split', pattern: { Regex }, behavior: 'Isolated', invert: false }));
  const bytes = { type: 'ByteLevel', add_prefix_space: false, use_regex: false };
  return {
    ...common,
    pre_tokenizer: { type: 'Sequence', pretokenizers: [...splits, bytes] },
    model: { ...model, merges, ignore_merges: ['minicpm5', 'llama-bpe'].includes(pre) },
  };
}
