// A local model as a ChatModel: renders the prompt, picks the call format, and hands the request to the runner.

import {
  type ChatModel,
  type CountTokens,
  type Dialect,
  KohanaError,
  MAX_LOCAL_CONTEXT,
  type ModelEvent,
  type ModelInfo,
  type ModelRequest,
} from '@kohana/core';
import type { Completion } from '../backend.ts';
import { isEnglishOnly, isMiniCpm } from '../endpoint/traits.ts';
import type { ModelFacts } from '../formats/facts.ts';
import { GAVE_WAY } from '../request-queue.ts';
import { PromptFormat } from './prompt.ts';
import type { Runnable, Runner } from './runner.ts';
import { loadTokenCounter } from './tokenizer.ts';

const CALL_OPENERS: Partial<Record<Dialect, string>> = { minicpm: '<function', granite: '<|tool_call|>' };

/** The call format that a chat template teaches. One that lists no tools, or teaches another, gets them in the system text. */
function dialectOf(template = ''): Dialect {
  if (!/\btools\b/.test(template)) return 'json';
  if (template.includes('<|tool_call|>')) return 'granite';
  return template.includes('<tool_call>') ? 'hermes' : 'json';
}

/** A model on this machine, on either runtime. Kohana renders the prompt itself, so both read the very same text. */
export class LocalModel implements ChatModel {
  private readonly traits: Omit<ModelInfo, 'constraints'>;
  private readonly format: PromptFormat;
  private counter: CountTokens | undefined;

  constructor(
    private readonly runner: Runner,
    private readonly model: Runnable,
    private readonly facts: ModelFacts,
    dialect?: Dialect,
  ) {
    if (dialect === 'native')
      throw new KohanaError('INVALID_DIALECT', {
        zh: 'native 调用格式只适用于模型服务（--base-url）。本地模型请用 minicpm 或 json。',
        en: 'The native dialect is for model servers (--base-url). For a local model, use minicpm or json.',
      });
    const { name } = model.choice;
    const names = `${name} ${facts.name}`;
    const miniCpm = isMiniCpm(names) || /<function name=/.test(facts.template ?? '');
    this.format = new PromptFormat(facts);
    this.traits = {
      name,
      profile: miniCpm ? 'minicpm' : 'small',
      dialect: dialect ?? (miniCpm ? 'minicpm' : dialectOf(facts.template)),
      controlTokens: facts.controlTokens,
      window: Math.min(facts.window ?? MAX_LOCAL_CONTEXT, MAX_LOCAL_CONTEXT),
      englishOnly: isEnglishOnly(names),
      canPrefill: true,
    };
  }

  get info(): ModelInfo {
    const isAble = this.runner.canConstrain(this.model);
    return { ...this.traits, constraints: isAble ? ['schema', 'grammar', 'choices'] : [] };
  }

  countTokens(text: string): number {
    this.counter ??= loadTokenCounter(this.facts.tokenizerPath);
    return this.counter(text);
  }

  async *stream(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const { replyStart = '', callSampling, purpose, constraint } = request;
    // A reply that is opened for the model goes straight to its words.
    const opening = this.format.render({ ...request, thinking: request.thinking && !replyStart && !constraint });
    // A tokenizer joins a space to the word after it, so the model is left to write the one before a choice.
    const start = constraint && 'choices' in constraint ? replyStart.replace(/ +$/, '') : replyStart;
    const completion: Completion = { ...this.completion(request, opening + start), constraint };
    const opener = CALL_OPENERS[this.info.dialect] ?? '<tool_call>';
    if (request.wordsOnly) completion.barred = opener;
    if (callSampling && replyStart.includes(opener)) completion.sampling = callSampling;
    else if (callSampling) completion.inCall = { opener, sampling: callSampling };
    let isInThought = !replyStart && !constraint && /<think>\s*$/.test(opening.slice(-20));
    for await (const event of this.runner.run(this.model, completion, purpose, signal)) {
      if (isInThought && event.type === 'text') {
        isInThought = false;
        yield { type: 'text', text: '<think>' };
      }
      yield event;
    }
  }

  async warm(request: ModelRequest, signal: AbortSignal): Promise<void> {
    const completion = { ...this.completion(request, this.format.fixedPrefix(request)), maxOutput: 0 };
    for (;;) {
      try {
        for await (const _progress of this.runner.run(this.model, completion, 'warm', signal));
        return;
      } catch (error) {
        if (error !== GAVE_WAY) throw error;
        // A chat reads its own prefix soon enough. A side prefix is taken up again once the model is free.
        if (!completion.side) return;
      }
    }
  }

  private completion(request: ModelRequest, prompt: string): Completion {
    const side = request.purpose === 'side';
    return {
      // Half a surrogate pair, as cutting a text can leave, is not text to either runtime.
      prompt: Buffer.from(prompt).toString(),
      fixedPrefix: side && request.fixedMessages === undefined ? '' : this.format.fixedPrefix(request),
      sampling: request.sampling,
      maxOutput: request.maxOutput,
      context: Math.min(request.context, this.info.window),
      side,
    };
  }
}
