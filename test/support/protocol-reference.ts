import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as protocol from '@kohana/core/protocol';
import { z } from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;

export const REFERENCE_PATH = fileURLToPath(new URL('../../docs/protocol-reference.md', import.meta.url));

const names = new Map<unknown, string>();
for (const [name, value] of Object.entries(protocol).sort(([a], [b]) => a.localeCompare(b))) {
  if (value instanceof z.ZodType && name !== 'Nothing') names.set(value, name);
}
const used = new Set<string>();

function spell(schema: Schema | boolean | undefined, isRoot = false): string {
  if (typeof schema !== 'object') return 'any';
  if (schema.title && !isRoot) {
    used.add(schema.title);
    return schema.title;
  }
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.map((choice) => spell(choice)).join(' | ');
  if (schema.type === 'array') {
    const item = spell(Array.isArray(schema.items) ? undefined : schema.items);
    return item.includes(' | ') && !item.startsWith('{') ? `(${item})[]` : `${item}[]`;
  }
  if (schema.type !== 'object') return [schema.type ?? 'any'].flat().join(' | ');
  if (!schema.properties) return `{ [key]: ${spell(schema.additionalProperties)} }`;
  const fields = Object.entries(schema.properties).map(
    ([name, field]) => `${name}${schema.required?.includes(name) ? '' : '?'}: ${spell(field)}`,
  );
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

function shapeOf(type: z.ZodType, io: 'input' | 'output', isRoot = false): string {
  const schema = z.toJSONSchema(type, {
    io,
    unrepresentable: 'any',
    override: ({ zodSchema, jsonSchema }) => {
      if (names.has(zodSchema)) jsonSchema.title = names.get(zodSchema);
    },
  });
  return `\`${spell(schema, isRoot).replaceAll('|', '\\|')}\``;
}

function table(headings: string[], rows: string[][]): string {
  return [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** The reference page, from the zod tables. A test holds the page to them. */
export function protocolReference(): string {
  const commands = Object.entries(protocol.commands).map(([name, { about, input, output }]) => [
    `\`${name}\``,
    about,
    shapeOf(input, 'input'),
    shapeOf(output, 'output'),
  ]);
  const events = Object.entries(protocol.events).map(([name, { about, payload }]) => [
    `\`${name}\``,
    about,
    shapeOf(payload, 'output'),
  ]);
  const cards = Object.entries(protocol.cards).map(([kind, data]) => [`\`${kind}\``, shapeOf(data, 'output')]);
  const schemas = new Map([...names].map(([schema, name]) => [name, schema as z.ZodType]));
  const types: string[][] = [];
  // Spelling one type can bring in another, which the loop then reaches too.
  for (const name of used) types.push([`\`${name}\``, shapeOf(schemas.get(name) ?? z.unknown(), 'output', true)]);
  return `${[
    '# Protocol reference',
    'Made from the zod schemas in `packages/core/src/protocol` by `npx tsx test/support/protocol-reference.ts`. [protocol.md](protocol.md) says how to connect.',
    '## Commands',
    table(['Command', 'What it does', 'Input', 'Result'], commands),
    '## Events',
    table(['`type`', 'When', 'Other fields'], events),
    '## Cards',
    table(['`kind`', '`data`'], cards),
    '## Types',
    table(
      ['Type', 'Shape'],
      types.sort(([a = ''], [b = '']) => a.localeCompare(b)),
    ),
  ].join('\n\n')}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(REFERENCE_PATH, protocolReference());
