import { type ChatModel, KohanaError, type ModelEvent, type ModelRequest } from '@kohana/core';
import { Reply } from './incoming/reply.ts';
import { translateRequest } from './outgoing/request.ts';

async function* streamChecked(model: ChatModel, request: ModelRequest, signal: AbortSignal): AsyncIterable<ModelEvent> {
  const translated = translateRequest(request, model.info);
  const reply = new Reply(request, model.info.dialect);
  if (translated.replyStart) yield* reply.take({ type: 'text', text: translated.replyStart });
  if (reply.finished) return;
  for await (const event of model.stream(translated, signal)) {
    // A plain loop, since `yield*` would wrap each array in an asynchronous iterator.
    for (const checked of reply.take(event)) yield checked;
    if (reply.finished) return;
  }
  throw new KohanaError('STREAM_CUT', {
    zh: '模型的回答在中途断开了。请再试一次。',
    en: 'The model’s reply broke off before its end. Please try again.',
  });
}

/** Wraps a model that writes text in one that yields prose, reasoning and checked calls, and never any call markup. */
export function adapt(model: ChatModel): ChatModel {
  const warm = model.warm?.bind(model);
  return {
    get info() {
      return model.info;
    },
    countTokens: (text) => model.countTokens(text),
    stream: (request, signal) => streamChecked(model, request, signal),
    ...(warm && { warm: (request, signal) => warm(translateRequest(request, model.info), signal) }),
  };
}
