// Writes an unconstrained reply on llama.cpp, checking several guessed tokens at once while text is being copied.

import type { Sampling } from '@kohana/core';
import { type ControlledEvaluateInputItem, type LlamaContextSequence, type Token, TokenBias } from 'node-llama-cpp';
import type { Completion } from '../backend.ts';
import { PromptLookup } from './prompt-lookup.ts';
import type { TokenBytes } from './token-bytes.ts';

const PENALTY_WINDOW = 64;

export async function forgetFrom(sequence: LlamaContextSequence, start: number): Promise<void> {
  if (start < sequence.nextTokenIndex)
    await sequence.eraseContextTokenRanges([{ start, end: sequence.nextTokenIndex }]);
}

/** Only the reply is penalised: a name in the user's message must stay easy to copy. */
export function samplerOptions({ repetitionPenalty, ...rest }: Sampling, reply: Token[]) {
  const { temperature, topP, topK, minP } = rest;
  const repeatPenalty = { penalty: repetitionPenalty, punishTokens: () => reply.slice(-PENALTY_WINDOW) };
  // Each step has a new sampler, which would draw the same number from the same seed.
  return { temperature, topP, topK, minP, repeatPenalty, seed: Math.floor(Math.random() * 0x7fffffff) };
}

export interface Decoding {
  /** Holds a start of `prompt`, without its last token and within a batch of that. */
  sequence: LlamaContextSequence;
  prompt: Token[];
  completion: Completion;
  bytesOf: TokenBytes;
  speculate: boolean;
  signal: AbortSignal;
  /** Called after each step, with no text while a character is incomplete. */
  onText(text: string): void;
}

export interface Written {
  reason: 'stop' | 'length';
  output: number;
  tokensPerSecond?: number;
  probabilities?: number[];
}

/**
 * Writes the reply. Guessed tokens are read in one batch with the last real one, and a token is sampled after each;
 * the samples count for as long as they equal the guesses, so guessing never changes what is written.
 */
export async function decode(decoding: Decoding): Promise<Written> {
  const { sequence, prompt, completion, bytesOf, speculate, signal, onText } = decoding;
  const limit = Math.min(completion.maxOutput, sequence.contextSize - prompt.length);
  const lookup = speculate && !sequence.needsCheckpoints ? new PromptLookup() : undefined;
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const tokens = [...prompt];
  const reply: Token[] = [];
  const barred = sequence.model.tokenize(completion.barred ?? '', true);
  const bar = barred[0] === undefined ? undefined : new TokenBias(sequence.model.tokenizer).set(barred[0], 'never');
  let { sampling, inCall } = completion;
  let recent = '';
  let reason: 'stop' | 'length' = 'length';
  let firstStep: { at: number; tokens: number } | undefined;
  while (reason !== 'stop' && reply.length < limit && !signal.aborted) {
    const guesses = lookup?.guess(tokens, limit - reply.length - 1) ?? [];
    const input = [...tokens.slice(-1), ...guesses].map((token, at): ControlledEvaluateInputItem => {
      const options = samplerOptions(sampling, [...reply.slice(-PENALTY_WINDOW), ...guesses.slice(0, at)]);
      const startsLine = reply.length + at === 0 || bytesOf(token).includes('\n');
      const tokenBias = barred.length === 1 || startsLine ? bar : undefined;
      return [token, { generateNext: { token: true, options: { ...options, tokenBias } } }];
    });
    const unread = tokens.slice(sequence.nextTokenIndex, -1);
    const samples = (await sequence.controlledEvaluate([...unread, ...input])).slice(unread.length);
    let text = '';
    let right = 0;
    for (; ; right++) {
      const token = samples[right]?.next.token;
      if (token == null) throw new Error('llama.cpp sampled no token');
      if (sequence.model.isEogToken(token)) {
        reason = 'stop';
        break;
      }
      tokens.push(token);
      reply.push(token);
      const piece = decoder.decode(bytesOf(token), { stream: true });
      text += piece;
      recent = recent.slice(-32) + piece;
      if (inCall && recent.includes(inCall.opener)) {
        [sampling, inCall] = [inCall.sampling, undefined];
        break;
      }
      if (token !== guesses[right]) break;
    }
    onText(text);
    lookup?.learn(guesses.length, right);
    await forgetFrom(sequence, sequence.nextTokenIndex - (guesses.length - right));
    firstStep ??= { at: performance.now(), tokens: reply.length };
  }
  const output = reply.length + Number(reason === 'stop');
  const timed = output - (firstStep?.tokens ?? output);
  const tokensPerSecond = firstStep && timed > 1 ? (timed * 1000) / (performance.now() - firstStep.at) : undefined;
  return { reason, output, tokensPerSecond };
}
