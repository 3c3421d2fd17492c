// The `find` tool: lists the files whose names match a pattern.

import { dirname, relative } from 'node:path';
import { byName, defineTool } from '@kohana/core';
import { z } from 'zod';
import { findExisting } from './files/existing.ts';
import { listFiles } from './files/ripgrep.ts';
import { CLOSING_TOKENS, linesWithin } from './files/wording.ts';
import { nameTest } from './search/names.ts';

const MOST_PATHS = 200;

function foldersOf(files: string[], root: string): string[] {
  const folders = new Set<string>();
  for (const file of files)
    for (let folder = dirname(file); folder.length > root.length && !folders.has(folder); folder = dirname(folder))
      folders.add(folder);
  return [...folders];
}

export const findTool = defineTool({
  name: 'find',
  description: 'Find files by name.',
  schema: z.object({ pattern: z.string().describe('part of a name, or *.md'), path: z.string().optional() }),
  async prepare({ pattern, path: typed = '.' }, context) {
    const { path, shown } = await findExisting(typed, 'read', context);
    return {
      effects: [{ kind: 'read', path }],
      preview: { summary: { zh: `查找文件 ${pattern}`, en: `Find files named ${pattern}` } },
      async run() {
        const args = /(^|\/)\.[^./]/.test(pattern) ? ['--files', '--hidden'] : ['--files'];
        const [{ paths, cutShort }, test] = await Promise.all([listFiles(path, context, { args }), nameTest(pattern)]);
        const matches = (other: string) =>
          test(other.slice(path.length + 1) || shown) ||
          (pattern.includes('/') && test(relative(context.guard.workspace, other)));
        const found = [
          ...foldersOf(paths, path)
            .filter(matches)
            .map((folder) => `${context.guard.display(folder)}/`),
          ...paths.filter(matches).map((file) => context.guard.display(file)),
        ].sort(byName);
        const lines = linesWithin(found.slice(0, MOST_PATHS), context.tokenBudget - CLOSING_TOKENS, context);
        const more = found.length - lines.length;
        if (found.length === 0) lines.push(`No file name matches "${pattern}". To search inside files, call grep.`);
        if (more) lines.push(`[${more} more not shown. Use a narrower pattern or path.]`);
        if (cutShort) lines.push('[The folder is too large to search whole. Use a narrower path.]');
        return { text: lines.join('\n') };
      },
    };
  },
});
