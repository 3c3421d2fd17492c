import { parse, stringify } from 'yaml';
import { unreadable } from './file.ts';

const FENCED = /^\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;

function parseFields(yaml: string): unknown {
  // Every value is text, so that a name such as 007 or "no" stays as typed.
  const read = (text: string) => parse(text, { schema: 'failsafe', logLevel: 'error' });
  try {
    return read(yaml);
  } catch {
    // People write `description: Use when: …`, and Chinese keyboards give a full-width colon.
    return read(
      yaml.replace(/^([\w-]+)(?::[ \t]*|：[ \t]*)([^\s"'[{|>].*)$/gm, (_, key, value) => {
        return `${key}: ${JSON.stringify(value.trim())}`;
      }),
    );
  }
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
