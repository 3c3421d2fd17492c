// Tokens as bytes: each token's exact text, and how far a cache and a prompt say the same.

import type { LlamaModel, Token } from 'node-llama-cpp';
import { BYTE_CHARACTERS, isSpelledOut, TOKEN_TYPE } from '../formats/byte-level.ts';

const BYTE_OF = new Map(BYTE_CHARACTERS.map((character, byte) => [character, byte]));

export type TokenBytes = (token: Token) => Buffer;

/**
 * Each token's exact bytes. llama.cpp's own detokenizer drops special tokens unless asked, garbles half a character,
 * and for some vocabularies takes the space out of ` .` and ` !`, which would change a command or a file.
 */
export function tokenBytesOf(model: LlamaModel): TokenBytes {
  const { model: kind, tokens, token_type: types } = model.fileInfo.metadata.tokenizer.ggml;
  return (token) => {
    const [text, type] = [tokens[token] ?? '', types?.[token] as number | undefined];
    if (type === TOKEN_TYPE.unused) return Buffer.alloc(0);
    if (isSpelledOut(type)) return Buffer.from(text);
    if (type === TOKEN_TYPE.byte) return Buffer.from(text.slice(3, 5), 'hex');
    if (kind !== 'gpt2') return Buffer.from(text.replaceAll('▁', ' '));
    return Buffer.from([...text].flatMap((character) => BYTE_OF.get(character) ?? [...Buffer.from(character)]));
  };
}

export function sharedLength(one: readonly Token[], other: readonly Token[]): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/**
 * The prompt's text, in the cache's tokens as far as they spell the same. A model does not always write a text in the
 * tokens that the tokenizer would choose, and one such place would have all that follows it read again.
 */
export function alignedWith(cached: readonly Token[], prompt: Token[], bytesOf: TokenBytes): Token[] {
  let inCache = sharedLength(cached, prompt);
  let inPrompt = inCache;
  let agreed = { inCache, inPrompt };
  let [cacheAhead, promptAhead] = ['', ''];
  for (;;) {
    const token = cacheAhead ? prompt[inPrompt++] : cached[inCache++];
    if (token === undefined) break;
    if (cacheAhead) promptAhead += bytesOf(token).toString('latin1');
    else cacheAhead += bytesOf(token).toString('latin1');
    const length = Math.min(cacheAhead.length, promptAhead.length);
    if (cacheAhead.slice(0, length) !== promptAhead.slice(0, length)) break;
    [cacheAhead, promptAhead] = [cacheAhead.slice(length), promptAhead.slice(length)];
    if (!cacheAhead && !promptAhead) agreed = { inCache, inPrompt };
  }
  return [...cached.slice(0, agreed.inCache), ...prompt.slice(agreed.inPrompt)];
}
