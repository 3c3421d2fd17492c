// Reads and writes the YAML front matter of a Markdown file.

import { parse, stringify } from 'yaml';
import { unreadable } from './file.ts';

const FENCED = /^\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;

/** Every value is text, so that a name such as 007 or "no" stays as typed. */
const readYaml = (text: string) => parse(text, { schema: 'failsafe', logLevel: 'error' });

/**
 * One key with its lines. People write `description: Use when: …` and `hint: [folder] [size]`, and Chinese keyboards
 * give a full-width colon; none of it is YAML, so such a value is the text as it stands.
 */
function parseField(field: string): unknown {
  const [, key, value = ''] = /^([\w-]+)[:：](.*)$/s.exec(field) ?? [];
  try {
    return readYaml(key ? `${key}: ${value}` : field);
  } catch (error) {
    // A list, a map or a quotation that is never closed was meant as YAML.
    if (!key || !value.split('\n')[0]?.trim() || /^\s*(\[[^\]]*|\{[^}]*|"[^"]*|'[^']*)$/.test(value)) throw error;
    return { [key]: value.trim().replace(/\s*\n\s*/g, ' ') };
  }
}

function parseFields(yaml: string): unknown {
  try {
    if (!/^[\w-]+(?:：|:\S)/m.test(yaml)) return readYaml(yaml);
  } catch {
    // Read below, one key at a time.
  }
  return Object.assign({}, ...yaml.split(/^(?=[\w-]+[:：])/m).map(parseField));
}

/** Markdown with optional YAML front matter. */
export function parseFrontMatter(text: string, path: string): { fields: unknown; body: string } {
  const [fenced, yaml] = FENCED.exec(text) ?? [];
  if (fenced === undefined || yaml === undefined) return { fields: {}, body: text.trim() };
  try {
    return { fields: parseFields(yaml) ?? {}, body: text.slice(fenced.length).trim() };
  } catch (error) {
    const detail = String(error instanceof Error ? error.message : error).replace(/:?\n.*/s, '');
    throw unreadable(path, `开头的 YAML 有误（${detail}）`, `its front matter is not valid YAML (${detail})`);
  }
}

export function withFrontMatter(fields: object, body: string): string {
  return `---\n${stringify(fields, { lineWidth: 0 })}---\n${body && `\n${body}\n`}`;
}
