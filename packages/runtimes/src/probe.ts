// The test of a model: asks for one tool call, and says what went wrong if none comes.

import type { ChatModel, Localized, ModelRequest, Settings, ToolCall, Usage } from '@kohana/core';

const PROBE = {
  system: 'You are a helpful assistant. When the user asks for a file, call the write tool. Do not explain.',
  messages: [{ role: 'user', text: 'Use the write tool to save the word "hello" in the file hello.txt.' }],
  tools: [
    {
      name: 'write',
      description: 'Save text in a file.',
      parameters: {
        type: 'object',
        properties: {
          path: { type: 'string', description: 'File name' },
          content: { type: 'string', description: 'The text' },
        },
        required: ['path', 'content'],
      },
    },
  ],
  maxOutput: 256,
  thinking: false,
  purpose: 'side',
} satisfies Partial<ModelRequest>;

function verdictOn(call: ToolCall | undefined, text: string): Localized {
  if (call?.refusal?.code === 'tags_stripped')
    return {
      zh: '服务端丢掉了 MiniCPM 的调用标记，工具无法使用。请改用 Kohana 内置的运行方式，或升级服务端。',
      en: "The server drops MiniCPM's call tags, so no tool can work. Use Kohana's own runtime, or update the server.",
    };
  if (call?.refusal)
    return {
      zh: `模型能回答，但它的工具调用有误（${call.refusal.code}）。可以换一种调用格式，或换一个模型。`,
      en: `The model answers, but its tool call was faulty (${call.refusal.code}). Try another dialect, or another model.`,
    };
  const said = text.trim().slice(0, 120);
  return {
    zh: `模型能回答，但没有调用工具（它说：“${said}”）。可以换一种调用格式，或换一个模型。`,
    en: `The model answers, but made no tool call (it said: "${said}"). Try another dialect, or another model.`,
  };
}

/** Asks for one tool call, through the adapter as in a chat. Nothing is run. */
export async function probe(model: ChatModel, generation: Settings['generation'], signal: AbortSignal) {
  const { topP, topK, minP, repetitionPenalty } = generation;
  const sampling = { temperature: 0, topP, topK, minP, repetitionPenalty };
  let call: ToolCall | undefined;
  let usage: Usage | undefined;
  let text = '';
  for await (const event of model.stream(
    { ...PROBE, sampling, context: Math.min(generation.context, model.info.window) },
    signal,
  )) {
    if (event.type === 'text') text += event.text;
    if (event.type === 'call') call ??= event.call;
    if (event.type === 'finish') usage = event.usage;
  }
  const ok = Boolean(call && !call.refusal);
  const made = `write(${JSON.stringify(call?.arguments ?? {}).slice(0, 120)})`;
  const detail = ok
    ? { zh: `模型正确地调用了工具：${made}`, en: `The model made the tool call: ${made}` }
    : verdictOn(call, text);
  return { ok, detail, tokensPerSecond: usage?.tokensPerSecond };
}
