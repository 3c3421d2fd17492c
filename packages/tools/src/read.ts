// The `read` tool: gives one page of a file as text, whether it is a text file, a document, a table or a picture.

import { type DocumentText, defineTool, isImageName, type ReadFor, type ReadImage } from '@kohana/core';
import { z } from 'zod';
import { findExisting } from './files/existing.ts';
import { pageOf } from './files/page.ts';
import { CLOSING_TOKENS } from './files/wording.ts';
import { prepareListing } from './ls.ts';
import { prepareQuery, totalsText } from './tables/query.ts';

export function readTool(readImage: ReadImage, readFor: ReadFor) {
  return defineTool({
    name: 'read',
    description: 'Read a file: text, PDF, Office, csv, zip or image.',
    schema: z.object({
      path: z.string(),
      offset: z.number().optional().describe('first line'),
      limit: z.number().optional().describe('lines'),
      sql: z.string().optional().describe('SELECT on a table'),
    }),
    async prepare({ path: typed, offset, limit, sql }, context) {
      const found = await findExisting(typed, 'read', context);
      const { path, shown, stats } = found;
      if (stats.isDirectory()) return prepareListing(found, context);
      if (sql?.trim()) return prepareQuery(found, sql, context);
      return {
        effects: [{ kind: 'read', path }],
        preview: { summary: { zh: `读取 ${shown}`, en: `Read ${shown}` } },
        async run() {
          const document: DocumentText =
            isImageName(path) && stats.isFile()
              ? { format: 'text', text: await readImage(path, context) }
              : await readFor(path, context);
          if (document.text.trim() === '') return { text: `${shown} is empty.` };
          const totals = (offset ?? 1) <= 1 ? totalsText(document, context) : '';
          const budget = context.tokenBudget - CLOSING_TOKENS - context.countTokens(totals + shown);
          return { text: pageOf(document.text, { shown, offset, limit, budget }, context) + totals };
        },
      };
    },
  });
}
