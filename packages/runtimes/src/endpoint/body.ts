// Builds the body of a chat request, with the fields that each kind of server knows.

import type { Dialect, ModelMessage, ModelRequest, ServerKind, ToolSpec } from '@kohana/core';
import { closedSchema } from '../closed-schema.ts';
import { isCloud } from './traits.ts';

/** A model that always thinks would spend a short reply's whole allowance before its first word. */
const THINKING_ALLOWANCE = 8192;
const MINICPM_TAGS = ['<function', '</function>', '<param', '</param>'];

export function toolDefinitions(tools: ToolSpec[]) {
  return tools.map(({ name, description, parameters }) => ({
    type: 'function',
    function: { name, description, parameters },
  }));
}

export interface CallExtras {
  /** Gemini's `extra_content`, which holds a thought signature. */
  extra: unknown;
  /** OpenRouter's `reasoning_details` of the call's reply, in the pieces that they came in. */
  details: Record<string, unknown>[];
}

/** A detail's text arrives in pieces, and its signature holds for the whole. */
function wholeDetails(pieces: CallExtras['details']): CallExtras['details'] {
  const details: CallExtras['details'] = [];
  for (const piece of pieces) {
    const last = details.at(-1);
    const key = { 'reasoning.text': 'text', 'reasoning.summary': 'summary' }[String(piece.type)];
    if (key && last && last.type === piece.type && last.index === piece.index)
      Object.assign(last, piece, {
        [key]: `${last[key] ?? ''}${piece[key] ?? ''}`,
        signature: piece.signature || last.signature,
      });
    else details.push({ ...piece });
  }
  return details;
}

function wireMessage(
  message: ModelMessage,
  sendsReasoning: (hasCalls: boolean) => boolean,
  extras: ReadonlyMap<string, CallExtras>,
) {
  if (message.role === 'user') return { role: 'user', content: message.text };
  if (message.role === 'tool') return { role: 'tool', tool_call_id: message.callId, content: message.text };
  const calls = message.calls.map((call) => ({
    id: call.id,
    type: 'function',
    function: { name: call.name || 'unknown', arguments: JSON.stringify(call.arguments) },
    extra_content: extras.get(call.id)?.extra ?? undefined,
  }));
  const details = wholeDetails(extras.get(calls[0]?.id ?? '')?.details ?? []);
  return {
    role: 'assistant',
    content: message.text,
    ...(message.reasoning && sendsReasoning(calls.length > 0) && { reasoning_content: message.reasoning }),
    ...(details.length > 0 && { reasoning_details: details }),
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}

/** The fields that a server may do without. Each kind gets only those it knows, under its own names. */
export function tuningFields(kind: ServerKind, model: string, dialect: Dialect, request: ModelRequest) {
  const { temperature, topP, topK, minP, repetitionPenalty } = request.sampling;
  const limit = { max_tokens: request.maxOutput };
  const usage = { stream_options: { include_usage: true } };
  const standard = { ...limit, ...usage, temperature, top_p: topP };
  const extended = { ...standard, top_k: topK, min_p: minP };
  const template = { chat_template_kwargs: { enable_thinking: request.thinking } };
  // MiniCPM's call tags are special tokens, which a server drops unless it is told not to.
  const tagged = dialect === 'minicpm';
  const forVllm = { repetition_penalty: repetitionPenalty, ...(tagged && { skip_special_tokens: false }) };
  const forLlama = { repeat_penalty: repetitionPenalty, ...(tagged && { preserved_tokens: MINICPM_TAGS }) };
  const roomy = request.maxOutput + THINKING_ALLOWANCE;
  switch (kind) {
    case 'kimi':
      if (/k[3-9]/i.test(model))
        return { ...usage, max_tokens: roomy, reasoning_effort: request.thinking ? 'high' : 'low' };
      return { ...limit, ...usage, thinking: { type: request.thinking ? 'enabled' : 'disabled' } };
    case 'openai':
      if (/^(o\d|gpt-[5-9])/.test(model)) return { ...usage, max_completion_tokens: roomy };
      return { ...usage, temperature, top_p: topP, max_completion_tokens: request.maxOutput };
    case 'cloud':
      return standard;
    case 'ollama':
      return { ...standard, ...(!request.thinking && { reasoning_effort: 'none' }) };
    case 'lm-studio':
      return { ...extended, repeat_penalty: repetitionPenalty };
    case 'llama-server':
      return { ...extended, ...template, ...forLlama };
    case 'vllm':
      return { ...extended, ...template, ...forVllm };
    case 'local':
      return { ...extended, ...template, ...forVllm, ...forLlama };
  }
}

/** The most that vLLM gives by default. */
const TOKENS_WEIGHED = 20;

/** These are never left out, as a tuning field may be: the caller counts on them. */
export function constraintFields(kind: ServerKind, { constraint }: ModelRequest) {
  if (!constraint) return {};
  if ('schema' in constraint)
    return {
      response_format: { type: 'json_schema', json_schema: { name: 'reply', schema: closedSchema(constraint.schema) } },
    };
  const held = (grammar: string) => (kind === 'vllm' ? { structured_outputs: { grammar } } : { grammar });
  if ('grammar' in constraint) return held(constraint.grammar);
  const choices = constraint.choices.map((choice) => JSON.stringify(choice.replace(/^ +/, '')));
  const longest = Math.max(...choices.map((choice) => Buffer.byteLength(choice)));
  const weighing = { temperature: 0, logprobs: true, top_logprobs: TOKENS_WEIGHED, max_tokens: longest };
  return { ...held(`root ::= " "? (${choices.join(' | ')})`), ...weighing };
}

export function conversationFields(
  kind: ServerKind,
  model: string,
  request: ModelRequest,
  extras: ReadonlyMap<string, CallExtras>,
) {
  // Clouds that think want the reasoning behind a call sent back, and a local template wants all of it, for its cache.
  const sendsReasoning = (hasCalls: boolean) => (isCloud(kind) ? hasCalls && kind !== 'openai' : true);
  const { system, messages, tools, constraint } = request;
  // llama-server refuses a schema together with a given start, and what follows the start is whole JSON either way.
  const replyStart = kind === 'llama-server' && constraint && 'schema' in constraint ? '' : request.replyStart;
  return {
    ...(model && { model }),
    messages: [
      ...(system ? [{ role: 'system', content: system }] : []),
      ...messages
        // Several clouds refuse an empty reply in the history.
        .filter((message) => message.role !== 'assistant' || message.text || message.calls.length > 0)
        .map((message) => wireMessage(message, sendsReasoning, extras)),
      ...(replyStart ? [{ role: 'assistant', content: replyStart }] : []),
    ],
    ...(tools.length > 0 && { tools: toolDefinitions(tools) }),
    ...(tools.length > 0 && request.wordsOnly && { tool_choice: 'none' }),
    ...(replyStart && kind === 'vllm' && { continue_final_message: true, add_generation_prompt: false }),
    stream: true,
  };
}
