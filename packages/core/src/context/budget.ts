// Divides the model's window between input and reply, counts the tokens of messages, and cuts them as a last resort.

import { cutMiddle } from '../base/text/tokens.ts';
import type { ChatModel, ModelMessage } from '../contracts/model.ts';

/** A turn's role and marks in a template. */
const MESSAGE_TOKENS = 12;
/** Text longer than this is counted by a sample: it is far past any window that it has to be compared with. */
const LONGEST_COUNTED = 400_000;
const REMEMBERED_COUNTS = 2000;

export interface Budget {
  window: number;
  maxOutput: number;
  /** No request's input may pass this. */
  limit: number;
  /** Past this, history is compacted: 12K of a 16K window. */
  threshold: number;
}

export function budgetOf(model: ChatModel, plan: { context: number; maxOutput: number }): Budget {
  const window = Math.min(plan.context, model.info.window);
  const maxOutput = Math.min(plan.maxOutput, Math.floor(window / 2));
  // Text counted in parts comes out a little different from the same text counted whole.
  const limit = Math.floor((window - maxOutput) * 0.98);
  return { window, maxOutput, limit, threshold: Math.min(limit, Math.floor(window * 0.75)) };
}

const remembered = new WeakMap<ChatModel, Map<string, number>>();

/** History is counted again before every request, and a tokenizer is too slow for that. An estimate is not. */
function countText(model: ChatModel, text: string): number {
  if (text.length > LONGEST_COUNTED) {
    return Math.ceil((model.countTokens(text.slice(0, LONGEST_COUNTED)) * text.length) / LONGEST_COUNTED);
  }
  const counts = remembered.get(model) ?? new Map<string, number>();
  remembered.set(model, counts);
  const known = counts.get(text);
  if (known !== undefined) return known;
  if (counts.size >= REMEMBERED_COUNTS) counts.clear();
  const count = model.countTokens(text);
  counts.set(text, count);
  return count;
}

/** Call when a model's estimate has been corrected, so that what was counted before is counted anew. */
export function forgetCounts(model: ChatModel): void {
  remembered.delete(model);
}

function tokensOfMessage(model: ChatModel, message: ModelMessage): number {
  if (message.role !== 'assistant') return MESSAGE_TOKENS + countText(model, message.text);
  const replayed = message.raw?.dialect === model.info.dialect && model.info.dialect !== 'native';
  const calls = message.calls.map(({ name, arguments: given }) => JSON.stringify({ name, arguments: given }));
  const spelled = replayed ? (message.raw?.text ?? '') : message.text + calls.join('');
  const marks = MESSAGE_TOKENS * (1 + (replayed ? 0 : 2 * calls.length));
  return marks + countText(model, spelled) + (message.reasoning ? countText(model, message.reasoning) : 0);
}

export function tokensOf(model: ChatModel, messages: ModelMessage[]): number {
  return messages.reduce((sum, message) => sum + tokensOfMessage(model, message), 0);
}

function shortened(model: ChatModel, message: ModelMessage, tokens: number): ModelMessage {
  const count = (text: string) => model.countTokens(text);
  if (message.role !== 'assistant')
    return { ...message, text: cutMiddle(message.text, tokens - MESSAGE_TOKENS, count) };
  const share = Math.floor(tokens / (2 + 3 * message.calls.length)) - MESSAGE_TOKENS;
  const calls = message.calls.map((call) => {
    const values = Object.entries(call.arguments).map(([name, value]) => {
      const text = typeof value === 'string' ? value : JSON.stringify(value);
      const cut = cutMiddle(text, share, count);
      return [name, cut === text ? value : cut];
    });
    return { ...call, arguments: Object.fromEntries(values) };
  });
  return { role: 'assistant', text: cutMiddle(message.text, share, count), calls };
}

/** The last line of defence: cuts the longest messages until all fit. Undefined where even that cannot be done. */
export function forceWithin(model: ChatModel, messages: ModelMessage[], room: number): ModelMessage[] | undefined {
  if (tokensOf(model, messages) <= room) return messages;
  for (let cap = room; cap >= 4 * MESSAGE_TOKENS; cap = Math.floor(cap * 0.8)) {
    const sizes = messages.map((message) => tokensOfMessage(model, message));
    if (sizes.reduce((sum, size) => sum + Math.min(size, cap), 0) > room) continue;
    const cut = messages.map((message, index) =>
      (sizes[index] ?? 0) > cap ? shortened(model, message, cap) : message,
    );
    if (tokensOf(model, cut) <= room) return cut;
  }
  return undefined;
}
