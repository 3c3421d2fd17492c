// Parses one OpenHanako session file, and picks the branch of its tree that the user last saw.

import { isRecord, parseLines } from '@kohana/core';
import { z } from 'zod';
import { damaged, listOf, text } from './files.ts';

const Block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('thinking'), thinking: z.string() }),
  z.object({ type: z.literal('image'), data: z.string(), mimeType: text }),
  z.object({
    type: z.literal('toolCall'),
    id: text,
    name: text,
    arguments: z.record(z.string(), z.unknown()).catch({}),
  }),
]);
export type Block = z.infer<typeof Block>;

const Content = z.preprocess(
  (value) => (typeof value === 'string' ? [{ type: 'text', text: value }] : value),
  listOf(Block),
);

const Message = z.object({
  role: text,
  content: Content,
  timestamp: z.number().catch(0),
  stopReason: text,
  errorMessage: text,
  toolCallId: text,
  toolName: text,
  isError: z.boolean().catch(false),
});
export type Message = z.infer<typeof Message>;

const Line = z.object({
  type: z.string(),
  id: text,
  parentId: z.string().nullish().catch(undefined),
  timestamp: text,
  cwd: text,
  name: text,
  summary: text,
  firstKeptEntryId: text,
  message: Message.optional().catch(undefined),
  content: Content,
  display: z.boolean().catch(false),
});
export type Line = z.infer<typeof Line>;

export interface Session {
  header: Line | undefined;
  /** The conversation as it last stood: other branches are what the user took back. */
  lines: Line[];
  name: string;
  badLines: number;
}

/** Where a parent's line is lost, or the file is of the old, linear kind, the line before stands in. */
function lastBranch(lines: Line[]): Line[] {
  const places = new Map(lines.map(({ id }, index) => [id, index]));
  const branch: Line[] = [];
  for (let at = lines.length - 1, line = lines[at]; line; line = lines[at]) {
    branch.push(line);
    if (line.parentId === null) break;
    at = Math.min(at - 1, (line.parentId ? places.get(line.parentId) : undefined) ?? at);
  }
  return branch.reverse();
}

export function readSession(bytes: Buffer): Session {
  const lines: Line[] = [];
  let header: Line | undefined;
  let badLines = 0;
  for (const value of parseLines(bytes)) {
    const line = isRecord(value) ? Line.safeParse(value).data : undefined;
    if (!line) badLines++;
    else if (line.type === 'session') header ??= line;
    else lines.push({ ...line, id: line.id || `line ${lines.length + badLines}` });
  }
  if (badLines > 0 && !header && lines.length === 0) throw damaged('没有一行能读懂', 'not one line of it can be read');
  const name = lines.findLast(({ type }) => type === 'session_info')?.name ?? '';
  return { header, lines: lastBranch(lines), name, badLines };
}
