// Reads and updates a JSON file that has a schema and a version.

import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { errorCodeOf, KohanaError } from '../errors.ts';
import { writeAtomically } from './atomic.ts';

export function newerFormat(path: string): KohanaError {
  return new KohanaError('NEWER_FORMAT', {
    zh: `${path} 是更新版本的 Kohana 保存的，没有改动它。请升级 Kohana。`,
    en: `${path} was saved by a newer Kohana and was left untouched. Please update Kohana.`,
  });
}

function damaged(path: string, reason: string): KohanaError {
  return new KohanaError('DAMAGED_FILE', {
    zh: `${path} 已损坏（${reason}），没有改动它。请修好它，或把它移走后重试。`,
    en: `${path} is damaged (${reason}) and was left untouched. Fix it or move it away, then try again.`,
  });
}

const Versioned = z.looseObject({ version: z.number().optional() });

/** One line on what a schema found wrong. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 3)
    .map((issue) => (issue.path.length ? `${issue.path.join('.')}: ${issue.message}` : issue.message))
    .join('; ');
}

/** A small versioned JSON object on disk that only the user can read. What failed to load is never saved over. */
export class JsonFile<Schema extends z.ZodType<object>> {
  /** `schema` must accept `{}`, which is what a missing file reads as. */
  constructor(
    readonly path: string,
    private readonly schema: Schema,
    private readonly version = 1,
  ) {}

  read(): z.output<Schema> {
    let stored: unknown = {};
    try {
      const bytes = readFileSync(this.path);
      // Saved as GBK in Notepad it would still parse, and the next update would store its garbled words.
      if (!isUtf8(bytes)) throw damaged(this.path, 'not UTF-8');
      stored = JSON.parse(bytes.toString().replace(/^\uFEFF/, ''));
    } catch (error) {
      // The parser's own message quotes the file, which may hold a key.
      if (error instanceof SyntaxError) throw damaged(this.path, 'not valid JSON');
      if (errorCodeOf(error) !== 'ENOENT') throw error;
    }
    const envelope = Versioned.safeParse(stored);
    if (!envelope.success) throw damaged(this.path, describeIssues(envelope.error));
    const { version = this.version, ...content } = envelope.data;
    if (version > this.version) throw newerFormat(this.path);
    const parsed = this.schema.safeParse(content);
    if (!parsed.success) throw damaged(this.path, describeIssues(parsed.error));
    return parsed.data;
  }

  update(change: (current: z.output<Schema>) => z.output<Schema>): z.output<Schema> {
    const next = change(this.read());
    writeAtomically(this.path, `${JSON.stringify({ version: this.version, ...next }, null, 2)}\n`, 0o600);
    return next;
  }
}
