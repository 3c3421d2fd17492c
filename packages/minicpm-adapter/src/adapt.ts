// Wraps a model: translates each request into its call format, and reads its reply into prose, reasoning and calls.

import { type ChatModel, type ModelEvent, type ModelRequest, streamCut } from '@kohana/core';
import { Reply } from './incoming/reply.ts';
import { translateRequest } from './outgoing/request.ts';

/** Not an async generator, whose own promises would cost more for each token than all the parsing does. */
function checkedEvents(model: ChatModel, request: ModelRequest, signal: AbortSignal): AsyncIterator<ModelEvent> {
  const translated = translateRequest(request, model.info);
  const reply = new Reply(request, model.info.dialect);
  if (translated.replyStart) reply.put({ type: 'text', text: translated.replyStart });
  const source = model.stream(translated, signal)[Symbol.asyncIterator]();

  async function stop(): Promise<IteratorResult<ModelEvent>> {
    await source.return?.();
    return { done: true, value: undefined };
  }

  async function next(): Promise<IteratorResult<ModelEvent>> {
    for (;;) {
      const value = reply.next();
      if (value) return { done: false, value };
      if (reply.finished) return stop();
      const step = await source.next();
      if (step.done) throw streamCut();
      try {
        reply.put(step.value);
      } catch (error) {
        await stop();
        throw error;
      }
    }
  }

  return { next, return: stop };
}

/** Wraps a model that writes text in one that yields prose, reasoning and checked calls, and never any call markup. */
export function adapt(model: ChatModel): ChatModel {
  const warm = model.warm?.bind(model);
  return {
    get info() {
      return model.info;
    },
    countTokens: (text) => model.countTokens(text),
    stream: (request, signal) => ({ [Symbol.asyncIterator]: () => checkedEvents(model, request, signal) }),
    ...(warm && { warm: (request, signal) => warm(translateRequest(request, model.info), signal) }),
  };
}
