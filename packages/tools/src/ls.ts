// The `ls` tool: lists a folder. `read` gives the same listing when it is handed a folder.

import { readdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { byName, defineTool, FOLDER_NOTE, type PreparedCall, type ToolContext } from '@kohana/core';
import { z } from 'zod';
import { type Existing, findExisting, statIfThere } from './files/existing.ts';
import { CLOSING_TOKENS, counted, linesWithin, sizeText } from './files/wording.ts';

const MOST_ENTRIES = 200;

async function listFolder(folder: string, context: ToolContext): Promise<string> {
  const all = (await readdir(folder, { withFileTypes: true })).filter(({ name }) =>
    context.guard.allows(join(folder, name), 'read'),
  );
  const visible = all
    .filter(({ name }) => !name.startsWith('.'))
    .sort((a, b) => Number(b.isDirectory()) - Number(a.isDirectory()) || byName(a.name, b.name));
  const described = await Promise.all(
    visible.slice(0, MOST_ENTRIES).map(async (entry) => {
      if (entry.isDirectory()) return `${entry.name}/`;
      const real = await realpath(join(folder, entry.name)).catch(() => undefined);
      const stats = real && context.guard.allows(real, 'read') ? await statIfThere(real) : undefined;
      if (!stats) return `${entry.name} (a link that cannot be followed)`;
      return stats.isDirectory() ? `${entry.name}/` : `${entry.name}\t${sizeText(stats.size)}`;
    }),
  );
  const lines = linesWithin(described, context.tokenBudget - CLOSING_TOKENS, context);
  const more = visible.length - lines.length;
  const hidden = all.filter(({ name }) => name.startsWith('.') && name !== '.DS_Store').length;
  // The workspace's own note is sent with the message.
  const hasNote = folder !== context.guard.workspace && all.some(({ name }) => name === FOLDER_NOTE);
  return [
    ...(visible.length === 0 ? ['The folder is empty.'] : lines),
    ...(more ? [`[${more} more not shown. Call find with a pattern to narrow them.]`] : []),
    ...(hidden ? [`[${counted(hidden, 'hidden item')} not shown.]`] : []),
    ...(hasNote ? [`[Follow the instructions in ${context.guard.display(folder)}/${FOLDER_NOTE} for work here.]`] : []),
  ].join('\n');
}

export function prepareListing({ path, shown, stats }: Existing, context: ToolContext): PreparedCall {
  return {
    effects: [{ kind: 'read', path }],
    preview: { summary: { zh: `列出 ${shown}`, en: `List ${shown}` } },
    run: async () => ({
      text: stats.isDirectory()
        ? await listFolder(path, context)
        : `${shown} is a file of ${sizeText(stats.size)}. Call read to see it.`,
    }),
  };
}

export const lsTool = defineTool({
  name: 'ls',
  description: 'List a folder.',
  schema: z.object({ path: z.string().optional() }),
  prepare: async ({ path = '.' }, context) => prepareListing(await findExisting(path, 'read', context), context),
});
