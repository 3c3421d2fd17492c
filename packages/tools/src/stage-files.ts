// The `stage_files` tool: hands files to the user, as cards in the chat.

import { basename } from 'node:path';
import { defineTool } from '@kohana/core';
import { z } from 'zod';
import { type Existing, findExisting, needsFilePath } from './files/existing.ts';

export const stageFilesTool = defineTool({
  name: 'stage_files',
  description: 'Hand finished files to the user.',
  schema: z.object({ paths: z.array(z.string()).min(1).max(20) }),
  async prepare({ paths }, context) {
    const files = new Map<string, Existing>();
    for (const typed of paths) {
      const file = await findExisting(typed, 'read', context);
      if (!file.stats.isFile()) throw needsFilePath(file.shown);
      files.set(file.path, file);
    }
    const names = [...files.values()].map(({ shown }) => shown);
    const delivered = [...files.values()].map(({ path, stats }) => ({ path, name: basename(path), size: stats.size }));
    return {
      effects: [...files.values()].map(({ path }) => ({ kind: 'read', path })),
      preview: { summary: { zh: `交付 ${names.join('、')}`, en: `Hand over ${names.join(', ')}` } },
      run: async () => ({ text: `The user now has ${names.join(', ')}.`, display: { delivered } }),
    };
  },
});
