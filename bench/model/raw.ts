import { type ChatModel, Host, homeAt, type ModelRequest } from '@kohana/core';
import { createModels } from '../../packages/runtimes/src/index.ts';
import { appRoot } from './served.ts';

/** A GGUF file on llama.cpp, with no adapter and no engine. */
export async function openRaw(home: string, path: string) {
  const host = new Host(homeAt(home), appRoot);
  const models = createModels(host, { adapt: (model) => model });
  return { host, models, model: await models.get({ override: { model: path, runtime: 'llama' } }) };
}

export function requestFor(text: string, changes: Partial<ModelRequest> = {}): ModelRequest {
  return {
    system: 'You are a careful editor.',
    messages: [{ role: 'user', text }],
    tools: [],
    sampling: { temperature: 0, topP: 0.9, topK: 40, minP: 0.05, repetitionPenalty: 1.05 },
    maxOutput: 8,
    context: 4096,
    thinking: false,
    purpose: 'chat',
    ...changes,
  };
}

export async function usageOf(model: ChatModel, request: ModelRequest) {
  for await (const event of model.stream(request, new AbortController().signal))
    if (event.type === 'finish' && event.usage) return event.usage;
  throw new Error('The model reported no usage.');
}
