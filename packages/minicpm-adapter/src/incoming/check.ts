// Checks a call against the tools on offer and its tool's schema, and words the refusal of a bad one.

import { isDeepStrictEqual } from 'node:util';
import type { Dialect, RefusalCode, ToolCall, ToolSpec } from '@kohana/core';
import { isRecord } from '@kohana/core';
import { z } from 'zod';
import { restoreArguments } from '../defuse.ts';
import { propertyOf, type Schema } from '../schema.ts';
import { coerceMembers, meantName } from './coerce.ts';
import { readLiteral } from './literal.ts';
import type { WrittenCall } from './written-call.ts';

export type CheckedCall = Omit<ToolCall, 'id'>;

const validators = new WeakMap<object, z.ZodType>();

function validatorOf({ parameters }: ToolSpec): z.ZodType {
  const validator = validators.get(parameters) ?? z.fromJSONSchema(parameters);
  validators.set(parameters, validator);
  return validator;
}

/** Holds no markup, which the model would be shown defused and might copy so. */
function faultMessage(fault: NonNullable<WrittenCall['fault']>, dialect: Dialect): string {
  if (fault === 'truncated') return 'The call was cut off at the length limit. Send it again with less text.';
  if (fault === 'tags_stripped') {
    return 'The model server removed the tags of the call. Tell the user that this server cannot pass tool calls on.';
  }
  if (dialect === 'minicpm') {
    return 'The call was not well formed. Send it again: name every param, and close each CDATA, param and function.';
  }
  const shape = dialect !== 'native' ? ' as {"name": "…", "arguments": {…}}' : '';
  return `The call was not valid JSON. Send it again${shape}, with every string closed and quotes inside it as \\".`;
}

/** Models sometimes pass the whole object as one parameter. */
function unwrap(members: [string, unknown][], schema: Schema): [string, unknown][] {
  return members.flatMap(([key, value]): [string, unknown][] => {
    if (!/^(?:arguments|parameters|args|params)$/i.test(key) || propertyOf(schema, key)) return [[key, value]];
    const inner = typeof value === 'string' ? readLiteral(value) : value;
    return isRecord(inner) ? Object.entries(inner) : [[key, value]];
  });
}

function problemsOf(tool: ToolSpec, members: [string, unknown][], args: Record<string, unknown>): string[] {
  const schema: Schema = tool.parameters;
  const given = Object.fromEntries(members);
  const repeated = members.filter(([key, value]) => !isDeepStrictEqual(value, given[key]));
  // An ignored argument, such as `mode: append`, would make the call do something that the model did not mean.
  const unknown = schema.additionalProperties ? [] : Object.keys(args).filter((key) => !propertyOf(schema, key));
  const missing = (schema.required ?? []).filter((key) => !Object.hasOwn(args, key));
  const problems = [
    ...repeated.map(([key]) => `"${key}" is given twice`),
    ...unknown.map((key) => `there is no argument "${key.slice(0, 60)}"`),
    ...missing.map((key) => `"${key}" is missing`),
  ];
  if (problems.length > 0) return problems;
  const issues = validatorOf(tool).safeParse(args).error?.issues ?? [];
  return issues.map((issue) => `"${issue.path.join('.')}": ${issue.message}`);
}

function usageOf(tool: ToolSpec): string {
  const { properties = {}, required = [] }: Schema = tool.parameters;
  const names = Object.keys(properties).map((name) => (required.includes(name) ? name : `${name} (optional)`));
  return `Call ${tool.name} again with ${names.join(', ') || 'no arguments'}.`;
}

/** The one check that a call of any form passes. `earlier` are the calls before it in the same reply. */
export function checkCall(call: WrittenCall, tools: ToolSpec[], earlier: CheckedCall[], dialect: Dialect): CheckedCall {
  const toolNames = tools.map((tool) => tool.name);
  const name = meantName(call.name.replace(/^functions?\./, ''), toolNames) ?? call.name.slice(0, 64);
  const tool = tools.find((candidate) => candidate.name === name);
  const schema: Schema = tool?.parameters ?? {};
  const members = coerceMembers(unwrap(call.members, schema), schema);
  const args = restoreArguments(Object.fromEntries(members));
  const refuse = (code: RefusalCode, message: string) => ({
    name,
    arguments: args,
    refusal: { code, message: `Not run. ${message}` },
  });

  if (call.fault) return refuse(call.fault, faultMessage(call.fault, dialect));
  if (!tool) return refuse('unknown_tool', `There is no tool "${name}". The tools are: ${toolNames.join(', ')}.`);
  const problems = problemsOf(tool, members, args);
  if (call.repeatedKey !== undefined) problems.unshift(`"${call.repeatedKey}" is given twice`);
  if (problems.length > 0) {
    return refuse('invalid_arguments', `Wrong arguments: ${problems.slice(0, 4).join('; ')}. ${usageOf(tool)}`);
  }
  if (earlier.some((other) => !other.refusal && other.name === name && isDeepStrictEqual(other.arguments, args))) {
    return refuse('duplicate_tool_call', 'You made this same call just before. Use that result.');
  }
  return { name, arguments: args };
}
