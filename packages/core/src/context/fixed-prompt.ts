// Builds the system prompt and the tool list, which stay the same from turn to turn so that their KV cache is reused.

import { z } from 'zod';
import type { PromptSection } from '../contracts/feature.ts';
import type { ChatModel, ToolSpec } from '../contracts/model.ts';
import type { EngineParts } from '../contracts/parts.ts';
import type { Tool } from '../contracts/tool.ts';
import { rulesFor, TALK_RULES } from './rules.ts';

/** What every request starts with. It holds no date, path or chat, so that its KV state serves them all. */
export interface FixedPrompt {
  sections: PromptSection[];
  system: string;
  tools: ToolSpec[];
  toolTokens: number;
  tokens: number;
}

/** A template's own words around the tool list, and the system turn's marks. */
const TEMPLATE_TOKENS = 200;

const specs = new WeakMap<Tool, ToolSpec>();

function specOf(tool: Tool): ToolSpec {
  const known = specs.get(tool);
  if (known) return known;
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(tool.schema, {
    io: 'input',
    // zod spells out the range of every integer, which would cost twenty tokens each.
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  const spec = { name: tool.name, description: tool.description, parameters };
  specs.set(tool, spec);
  return spec;
}

/** As templates print a tool: in its function envelope, with a space after each comma and colon. */
function asListed(spec: ToolSpec): string {
  return JSON.stringify({ type: 'function', function: spec }, null, 1)
    .replace(/,\n\s*/g, ', ')
    .replace(/\n\s*/g, '');
}

const latest = new WeakMap<ChatModel, FixedPrompt>();

export function fixedPrompt(parts: EngineParts, personaId: string, model: ChatModel): FixedPrompt {
  const language = model.info.englishOnly ? 'en' : parts.host.language;
  const sections = [
    { label: { zh: '规则', en: 'Rules' }, text: rulesFor(model.info.profile)[language], aboutTools: true },
    ...parts.features.flatMap((feature) => feature.promptSections?.(personaId, language, model.info) ?? []),
  ].filter(({ text }) => text.trim());
  const system = sections.map(({ text }) => text.trim()).join('\n\n');
  const known = latest.get(model);
  if (known?.system === system) return known;
  const tools = parts.tools.map(specOf);
  const toolTokens = model.countTokens(tools.map(asListed).join('\n')) + TEMPLATE_TOKENS;
  const prompt = { sections, system, tools, toolTokens, tokens: model.countTokens(system) + toolTokens };
  latest.set(model, prompt);
  return prompt;
}

/** For a message that the reader found to be talk. With tools in view, a small model answers by planning calls. */
export function talkPrompt(parts: EngineParts, personaId: string, model: ChatModel): FixedPrompt {
  const rules = TALK_RULES[model.info.englishOnly ? 'en' : parts.host.language];
  const sections = [
    ...fixedPrompt(parts, personaId, model).sections.filter(({ aboutTools }) => !aboutTools),
    { label: { zh: '规则', en: 'Rules' }, text: rules },
  ];
  const system = sections.map(({ text }) => text.trim()).join('\n\n');
  return { sections, system, tools: [], toolTokens: 0, tokens: model.countTokens(system) };
}
