// What the engine needs of a language model, whatever runs it: one request in, a stream of events out.

import { KohanaError } from '../base/errors.ts';
import type { Dialect, ModelOverride, ToolCall, Usage } from '../protocol/index.ts';

export interface Sampling {
  temperature: number;
  topP: number;
  topK: number;
  minP: number;
  repetitionPenalty: number;
}

export interface ToolSpec {
  name: string;
  description: string;
  /** JSON Schema. */
  parameters: Record<string, unknown>;
}

/** Text only: no request to a chat model can hold image data. */
export type ModelMessage =
  | { role: 'user'; text: string }
  | { role: 'assistant'; text: string; reasoning?: string; calls: ToolCall[]; raw?: { dialect: Dialect; text: string } }
  | { role: 'tool'; callId: string; name: string; text: string };

/**
 * What a reply is held to. `grammar` is GBNF with a rule named `root`. With `choices` nothing is written: the reply
 * is the likeliest of them, and `finish` gives the probability of each.
 */
export type Constraint = { schema: Record<string, unknown> } | { grammar: string } | { choices: string[] };

export interface ModelRequest {
  system: string;
  messages: ModelMessage[];
  tools: ToolSpec[];
  sampling: Sampling;
  maxOutput: number;
  /** The window that this request was fitted to. A local runtime makes at least this much room. */
  context: number;
  thinking: boolean;
  /** A `side` request (a summary, a synopsis) must not cost the conversation its cache. */
  purpose: 'chat' | 'side';
  /**
   * For a `side` request: the system text and this many first messages are the same every time, so a local runtime
   * saves their KV state and does not read them again.
   */
  fixedMessages?: number;
  /** It holds for what follows `replyStart`. Only those in `info.constraints` may be sent. */
  constraint?: Constraint;
  /**
   * Raw text that the reply goes on from, where `canPrefill`. A runtime yields only what follows it; the adapter
   * reads it as the start of the reply, and yields the whole.
   */
  replyStart?: string;
  /** For the adapter, where `canPrefill`: start the reply with this call, open at the value of `upTo`, else of the next required argument. */
  openCall?: { name: string; arguments: Record<string, unknown>; upTo?: string };
  /** The model is to answer in words. The tools stay in the prompt, so that its cache does. */
  wordsOnly?: boolean;
  /** Sampling from a call's opener on, where the runtime can switch in mid-reply. */
  callSampling?: Sampling;
}

export type ModelEvent =
  | { type: 'loading' }
  /** Prompt tokens read so far. */
  | { type: 'prefill'; done: number; total: number }
  | { type: 'text'; text: string }
  | { type: 'reasoning'; text: string }
  /** From the adapter: a call is being written. `piece` is what was added to it, as the model spelled it. */
  | { type: 'calling'; name: string; characters: number; piece?: string }
  /** From the adapter: a lone `</think>` showed that the text so far was reasoning, and that its calls are void. */
  | { type: 'retract' }
  /** From a runtime: a server's own `tool_calls`, whole but unchecked. The adapter turns it into `call`. */
  | { type: 'native-call'; id: string; name: string; argumentsText: string }
  /** From the adapter. A call that failed its checks carries a `refusal`. */
  | { type: 'call'; call: ToolCall }
  /** The adapter adds `raw`: the reply as spelled, less any reasoning. `probabilities` follow `choices`, and sum to 1. */
  | { type: 'finish'; reason: 'stop' | 'length'; usage?: Usage; raw?: string; probabilities?: number[] };

export interface ModelInfo {
  name: string;
  /** `minicpm` and `small` get the five hard rules; `cloud` gets the fuller prompt. */
  profile: 'minicpm' | 'small' | 'cloud';
  dialect: Dialect;
  /** The most that this model takes, whatever the settings say. */
  window: number;
  englishOnly: boolean;
  canPrefill: boolean;
  /** The vocabulary's own special tokens, where it is at hand. The adapter keeps users' text from becoming one. */
  controlTokens?: string[];
  /** The constraints that the runtime or server is known to honour. */
  constraints: ('schema' | 'grammar' | 'choices')[];
}

export interface ChatModel {
  readonly info: ModelInfo;
  /** By the model's own tokenizer where it is at hand, else by a corrected estimate. */
  countTokens(text: string): number;
  /** Yields exactly one `finish`, last, or throws: a KohanaError, or the signal's reason. Leaving the loop stops the model. */
  stream(request: ModelRequest, signal: AbortSignal): AsyncIterable<ModelEvent>;
  /** Loads the model and reads a request's fixed prefix (system text and tools) ahead of the first message. */
  warm?(request: ModelRequest, signal: AbortSignal): Promise<void>;
}

export interface ModelSource {
  /**
   * The model for a turn: the override, else the chat's, else the settings'. It never downloads, and throws
   * MODEL_MISSING where the model is not on this machine yet.
   */
  get(choice: { modelId?: string | null; override?: ModelOverride }): Promise<ChatModel>;
}

/** For a stream that ends with no `finish`. */
export function streamCut(): KohanaError {
  return new KohanaError('STREAM_CUT', {
    zh: '模型的回答还没结束，连接就断了。请再试一次。',
    en: 'The connection ended before the model had finished its reply. Please try again.',
  });
}
