// Translates a request for the runtime: defuses special tokens, replays calls, and places the tools.

import type { Dialect, ModelInfo, ModelMessage, ModelRequest } from '@kohana/core';
import { defuse, defuseArguments, defuserOf, defuseTurnTokens } from '../defuse.ts';
import { GRANITE_CALLS, systemWithTools, toolResponse } from './json-prompt.ts';
import { renderOpenCall, renderReply, replayableName } from './render.ts';

/** Depends on nothing but the message itself, so that each prompt extends the last. */
function translateMessage(message: ModelMessage, dialect: Dialect): ModelMessage {
  if (message.role === 'user') return { role: 'user', text: defuse(message.text) };
  if (message.role === 'tool') return { ...message, name: replayableName(message.name), text: defuse(message.text) };
  const { raw, ...reply } = message;
  if (reply.reasoning) reply.reasoning = defuseTurnTokens(reply.reasoning);
  if (dialect === 'native') {
    const calls = reply.calls.map((call) => ({
      id: call.id,
      name: replayableName(call.name),
      arguments: defuseArguments(call.arguments),
    }));
    return { ...reply, text: defuse(reply.text), calls };
  }
  const text =
    raw?.dialect === dialect ? defuseTurnTokens(raw.text) : renderReply(defuse(reply.text), reply.calls, dialect);
  return { ...reply, text, calls: [] };
}

/** For a template with no role for results: those of one reply share a user message. */
function resultsAsUser(messages: ModelMessage[]): ModelMessage[] {
  const merged: ModelMessage[] = [];
  messages.forEach((message, index) => {
    const open = messages[index - 1]?.role === 'tool' ? merged.at(-1) : undefined;
    if (message.role !== 'tool') merged.push(message);
    else if (open) open.text += `\n${toolResponse(message.text)}`;
    else merged.push({ role: 'user', text: toolResponse(message.text) });
  });
  return merged;
}

/** The request as the runtime gets it. */
export function translateRequest(request: ModelRequest, info: ModelInfo): ModelRequest {
  const { dialect, canPrefill } = info;
  const defuseOwn = defuserOf(info.controlTokens);
  const { openCall, replyStart, ...rest } = request;
  const translated: ModelRequest = {
    ...rest,
    system: defuseOwn(defuse(request.system)),
    messages: request.messages
      .map((message) => translateMessage(message, dialect))
      .map((message) => ({ ...message, text: defuseOwn(message.text) })),
  };
  if (dialect === 'granite' && request.tools.length > 0) translated.system += `\n\n${GRANITE_CALLS}`;
  if (dialect === 'json') {
    if (request.tools.length > 0) translated.system = systemWithTools(translated.system, request.tools);
    translated.tools = [];
    if (request.fixedMessages)
      translated.fixedMessages = resultsAsUser(translated.messages.slice(0, request.fixedMessages)).length;
    translated.messages = resultsAsUser(translated.messages);
  }
  // The raw text of a reply that was opened for the model already holds the opening.
  const start = replyStart || (openCall && renderOpenCall(openCall, request.tools, dialect));
  // A reply that has begun is past its reasoning.
  return canPrefill && start ? { ...translated, replyStart: start, thinking: false } : translated;
}
