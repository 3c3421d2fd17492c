// Reads an OpenHanako agent's memories, from its databases and its Markdown files.

import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '@kohana/core';
import { parsePins } from '@kohana/features/memory';
import { z } from 'zod';
import type { Fact } from '../source.ts';
import type { Tally } from '../tally.ts';
import { rowsOf } from './database.ts';
import { listOf, readText, text } from './files.ts';

const NOTHING_YET = /^[(（](暂无(记忆)?|none|no memory yet)[)）]$/i;
const COMPILED = ['memory.md', 'facts.md', 'longterm.md', 'week.md', 'today.md'];
const TABLES = { 'facts.db': 'facts', 'memories.db': 'memories' };

const Row = z.object({ fact: text, content: text, time: text, date: text, created_at: text });

/** Rows of either generation's table, or a card's facts. */
export const Facts = listOf(Row).transform((rows): Fact[] =>
  rows
    .map((row) => ({
      text: row.fact || row.content,
      at: [row.time, row.date, row.created_at].map((time) => Date.parse(time)).find(Boolean),
    }))
    .filter((fact) => fact.text),
);

export function linesOf(markdown: string): string[] {
  return parsePins(markdown).filter((line) => !NOTHING_YET.test(line));
}

export async function factsInMarkdown(path: string): Promise<Fact[]> {
  const lines = linesOf(await readText(path));
  const at = lines.length > 0 ? Math.floor(statSync(path).mtimeMs) : undefined;
  return lines.map((line) => ({ text: line, at }));
}

/** All that an agent's `memory/` holds about the user. */
export async function readFacts(host: Host, folder: string, tally: Tally): Promise<Fact[]> {
  const found: (Fact[] | undefined)[] = [];
  for (const [name, table] of Object.entries(TABLES)) {
    const path = join(folder, name);
    if (existsSync(path))
      found.push(await tally.attempt(path, async () => Facts.parse(await rowsOf(host, path, table))));
  }
  for (const path of COMPILED.map((name) => join(folder, name))) {
    found.push(await tally.attempt(path, () => factsInMarkdown(path)));
  }
  return found.flatMap((facts) => facts ?? []);
}
