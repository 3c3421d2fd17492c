// Facts about byte-level BPE vocabularies: how bytes are written, how words are split, and the kinds of token.

import type { Splitter } from './checkpoint.ts';

const isPrintable = (byte: number) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
let unprintable = 0;

/** A byte-level vocabulary spells each byte as one printable character. */
export const BYTE_CHARACTERS = Array.from({ length: 256 }, (_, byte) =>
  String.fromCharCode(isPrintable(byte) ? byte : 256 + unprintable++),
);

const GPT2 = String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`;
const wordsWithDigits = (digits: string) =>
  String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|${digits}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`;

/** How text is cut into words before merging, under llama.cpp's name for each way, as a tokenizer.json spells it. */
export const WORD_PATTERNS: Record<string, string[]> = {
  'gpt-2': [GPT2],
  smollm: [String.raw`\p{N}`, GPT2],
  'llama-bpe': [wordsWithDigits(String.raw`\p{N}{1,3}`)],
  qwen2: [wordsWithDigits(String.raw`\p{N}`)],
  minicpm5: [String.raw`\p{N}{1,3}`, wordsWithDigits(String.raw`\p{N}+`)],
};

export function patternsOf(splitters: Splitter[]): string[] {
  return splitters.flatMap(({ type, pattern, individual_digits, use_regex }) => {
    if (type === 'ByteLevel') return use_regex === false ? [] : [GPT2];
    if (type === 'Digits') return [individual_digits ? String.raw`\p{N}` : String.raw`\p{N}+`];
    if (type === 'Punctuation') return [String.raw`\p{P}+`];
    return pattern?.Regex ? [pattern.Regex.replaceAll('\r', '\\r').replaceAll('\n', '\\n')] : [];
  });
}

export const TOKEN_TYPE = { normal: 1, control: 3, userDefined: 4, unused: 5, byte: 6 } as const;

export const isSpelledOut = (type: number | undefined) =>
  type === TOKEN_TYPE.control || type === TOKEN_TYPE.userDefined;
