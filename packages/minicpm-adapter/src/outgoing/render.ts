// Writes calls in a model's own format, for replaying history and for opening a call.

import type { Dialect, ToolCall, ToolSpec } from '@kohana/core';
import { isRecord } from '@kohana/core';
import { defuseArguments } from '../defuse.ts';
import { propertyOf, type Schema, typesOf } from '../schema.ts';

type Call = Pick<ToolCall, 'name' | 'arguments'>;

const JSON_LIST = { open: '<tool_call>[', between: ', ', close: ']</tool_call>' };

/** What stands around and between the JSON objects of a reply's calls. */
const JSON_FRAMES: Partial<Record<Dialect, typeof JSON_LIST>> = {
  granite: { open: '<|tool_call|>[', between: ', ', close: ']' },
  hermes: { open: '<tool_call>\n', between: '\n</tool_call>\n<tool_call>\n', close: '\n</tool_call>' },
};

/** Servers reject a history whose call has no name, or an odd one, as a refused call may. */
export function replayableName(name: string): string {
  return name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unknown';
}

function membersOf(call: Call): [string, unknown][] {
  return Object.entries(defuseArguments(call.arguments)).filter(([, value]) => value !== undefined);
}

/** With a space after each comma and colon, as in the models' training data. */
function spacedJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(spacedJson).join(', ')}]`;
  return isRecord(value) ? `{${jsonMembers(Object.entries(value))}}` : (JSON.stringify(value) ?? 'null');
}

function jsonMembers(members: [string, unknown][]): string {
  return members.map(([key, value]) => `${JSON.stringify(key)}: ${spacedJson(value)}`).join(', ');
}

function jsonOpening(call: Call): string {
  return `{"name": "${replayableName(call.name)}", "arguments": {${jsonMembers(membersOf(call))}`;
}

function xmlValue(value: unknown): string {
  const text = typeof value === 'string' ? value : spacedJson(value);
  return /[<&\r\n]/.test(text) ? `<![CDATA[${text}]]>` : text;
}

function xmlOpening(call: Call): string {
  const params = membersOf(call).map(([key, value]) => `<param name="${key}">${xmlValue(value)}</param>`);
  return `<function name="${replayableName(call.name)}">${params.join('')}`;
}

/** A reply's text, followed by its calls as the model would have spelled them. */
export function renderReply(text: string, calls: Call[], dialect: Dialect): string {
  if (calls.length === 0) return text;
  const { open, between, close } = JSON_FRAMES[dialect] ?? JSON_LIST;
  const markup =
    dialect === 'minicpm'
      ? calls.map((call) => `${xmlOpening(call)}</function>`).join('\n')
      : open + calls.map((call) => `${jsonOpening(call)}}}`).join(between) + close;
  return text === '' || text.endsWith('\n') ? text + markup : `${text}\n${markup}`;
}

/** A call left open after the given arguments: at the start of the next required value, where one is left. */
export function renderOpenCall(call: Call & { upTo?: string }, tools: ToolSpec[], dialect: Dialect): string {
  const schema: Schema = tools.find((tool) => tool.name === call.name)?.parameters ?? {};
  const next = call.upTo ?? schema.required?.find((name) => call.arguments[name] === undefined);
  if (dialect === 'minicpm') return xmlOpening(call) + (next ? `<param name="${next}">` : '');
  const opening = (JSON_FRAMES[dialect] ?? JSON_LIST).open + jsonOpening(call);
  if (!next) return opening;
  const isString = typesOf(propertyOf(schema, next) ?? {})[0] === 'string';
  return `${opening}${opening.endsWith('{') ? '' : ', '}"${next}":${isString ? ' "' : ''}`;
}
