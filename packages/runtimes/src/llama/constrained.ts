/* Replies that are held to a constraint, on llama.cpp: written under a grammar, or picked from fixed choices. */
import type { Constraint } from '@kohana/core';
import type { GbnfJsonSchema, Llama, LlamaGrammar, Token } from 'node-llama-cpp';
import { LlamaGrammarEvaluationState } from 'node-llama-cpp';
import { likeliestOf, weighChoices } from '../probabilities.ts';
import { type Decoding, forgetFrom, samplerOptions, type Written } from './decode.ts';
import { sharedLength } from './token-bytes.ts';

/** A choice whose first token is not among this many of the likeliest has a probability of 0. */
const TOKENS_WEIGHED = 2000;
/** node-llama-cpp ends a JSON grammar with four line breaks, each of which would cost a forward pass. */
const TRAILING_BREAKS = String.raw` "\n\n\n\n" [\n]*`;

export class BadConstraint extends Error {}

/** node-llama-cpp writes every property, required or not, and does not hold a string to a `pattern`. */
async function gbnfOf(llama: Llama, schema: Record<string, unknown>): Promise<string> {
  // It knows `anyOf` only by the name `oneOf`, and allows no indentation behind a `$ref`, which saves tokens.
  const { $defs, ...reply } = JSON.parse(JSON.stringify(schema).replaceAll('"anyOf":[', '"oneOf":['));
  const compact: GbnfJsonSchema = { $ref: '#/$defs/wholeReply', $defs: { ...$defs, wholeReply: reply } };
  return (await llama.createGrammarForJsonSchema(compact)).grammar.replace(TRAILING_BREAKS, '');
}

export async function grammarOf(llama: Llama, constraint: Constraint | undefined): Promise<LlamaGrammar | undefined> {
  if (!constraint || 'choices' in constraint) return undefined;
  try {
    const grammar = 'grammar' in constraint ? constraint.grammar : await gbnfOf(llama, constraint.schema);
    return await llama.createGrammar({ grammar });
  } catch (error) {
    throw new BadConstraint(error instanceof Error ? error.message : String(error));
  }
}

/** The grammar checks only the sampled token, and filters the whole vocabulary only where that one is refused. */
export async function decodeUnder(grammar: LlamaGrammar, decoding: Decoding): Promise<Written> {
  const { sequence, prompt, completion, bytesOf, signal, onText } = decoding;
  const limit = Math.min(completion.maxOutput, sequence.contextSize - prompt.length);
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const reply: Token[] = [];
  if (limit <= 0 || signal.aborted) return { reason: 'length', output: 0 };
  const tokens = sequence.evaluate(prompt.slice(sequence.nextTokenIndex), {
    ...samplerOptions(completion.sampling, reply),
    grammarEvaluationState: new LlamaGrammarEvaluationState({ model: sequence.model, grammar }),
  });
  for await (const token of tokens) {
    reply.push(token);
    onText(decoder.decode(bytesOf(token), { stream: true }));
    if (reply.length >= limit || signal.aborted) return { reason: 'length', output: reply.length };
  }
  return { reason: 'stop', output: reply.length + 1 };
}

export async function choose(choices: string[], decoding: Decoding): Promise<Written> {
  const { sequence, prompt, bytesOf, signal, onText } = decoding;
  const options = { temperature: 1, topK: TOKENS_WEIGHED, topP: 1, minP: 0 };
  let output = 0;
  const probabilities = await weighChoices<Token>(choices, async (reply) => {
    const tokens = [...prompt, ...reply];
    const last = tokens.pop();
    if (last === undefined || signal.aborted || tokens.length >= sequence.contextSize - 1) return [];
    await forgetFrom(sequence, sharedLength(sequence.contextTokens, tokens));
    const results = await sequence.controlledEvaluate([
      ...tokens.slice(sequence.nextTokenIndex),
      [last, { generateNext: { probabilities: true, options } }],
    ]);
    output++;
    onText('');
    return Array.from(results.at(-1)?.next.probabilities ?? [], ([token, probability]) => {
      return { token, probability, bytes: sequence.model.isEogToken(token) ? Buffer.alloc(0) : bytesOf(token) };
    });
  });
  onText(likeliestOf(choices, probabilities));
  return { reason: 'stop', output, probabilities };
}
