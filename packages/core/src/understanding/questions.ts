/** Puts one narrow question to the model, after a prompt's instructions and examples and with no tools in view. */
import type { ModelMessage, Sampling } from '../contracts/model.ts';
import type { Prompt, Step } from '../contracts/step.ts';
import type { ActiveTurn, Generated, GenerateRequest } from '../contracts/turn.ts';

/** A name or a line is to be copied exactly, so nothing is left to chance or penalised. */
const GREEDY: Sampling = { temperature: 0, topP: 1, topK: 1, minP: 0, repetitionPenalty: 1 };

/** The runtime gave no probabilities, so its reply says nothing of what the model meant. */
export class Unreadable extends Error {}

const exchangeOf = ({ question, reply }: Prompt['examples'][number]): ModelMessage[] => [
  { role: 'user', text: question },
  { role: 'assistant', text: reply, calls: [] },
];

export function requestOf({ instructions, examples, nearest = [] }: Prompt, question: string) {
  const fixed = examples.flatMap(exchangeOf);
  const messages: ModelMessage[] = [...fixed, ...nearest.flatMap(exchangeOf), { role: 'user', text: question }];
  return { system: instructions, messages, fixedMessages: fixed.length, thinking: false, sampling: GREEDY };
}

export function complete(
  turn: ActiveTurn,
  prompt: Prompt,
  question: string,
  how: Omit<GenerateRequest, 'system' | 'messages'> = {},
): Promise<Generated> {
  return turn.generate({ ...requestOf(prompt, question), ...how });
}

export async function choose(
  turn: ActiveTurn,
  ...[prompt, question, choices, replyStart]: Parameters<Step['choose']>
): Promise<number[]> {
  if (choices.length === 1) return [1];
  const how = { constraint: { choices }, replyStart, maxOutput: 64 };
  const { probabilities } = await complete(turn, prompt, question, how);
  // A reply that is none of the choices leaves them all level.
  const isLevel = probabilities?.every((probability) => probability === probabilities[0]);
  if (probabilities?.length !== choices.length || (isLevel && choices.length > 2)) throw new Unreadable();
  return probabilities;
}

/** The likeliest item and its probability, once the model's `probabilities` are weighed by what else is known. */
export function likeliest<Item>(items: readonly Item[], probabilities: number[], priors: number[] = []) {
  const weights = probabilities.map((probability, index) => probability * (priors[index] ?? 1));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const shares = weights.map((weight) => (total > 0 ? weight / total : 0));
  const probability = Math.max(...shares);
  return { item: items[shares.indexOf(probability)] as Item, probability, shares };
}

/** The rest of the line that `replyStart` begins; empty where it reaches `maxOutput`. */
export async function completeLine(
  step: Step,
  prompt: Prompt,
  question: string,
  { replyStart, maxOutput, grammar }: { replyStart: string; maxOutput: number; grammar?: string },
): Promise<string> {
  const { text, reason } = await step.complete(prompt, question, {
    replyStart,
    stopWhen: (written) => written.slice(replyStart.length).includes('\n'),
    maxOutput,
    constraint: grammar ? { grammar } : undefined,
  });
  return reason === 'length' ? '' : (text.slice(replyStart.length).split('\n')[0] ?? '').trim();
}
