// The `read` tool: gives one page of a file as text, whether it is a text file, a document, a table or a picture.

import { type DocumentText, defineTool, isImageName, type ReadImage, type ToolContext } from '@kohana/core';
import { totalsOf } from '@kohana/core/totals';
import { readDocument } from '@kohana/documents';
import { z } from 'zod';
import { findExisting } from './files/existing.ts';
import { pageOf } from './files/page.ts';
import { CLOSING_TOKENS, linesWithin } from './files/wording.ts';
import { prepareListing } from './ls.ts';

/** The totals cover every row, however few of them fit on the page. */
function totalsText({ tables = [] }: DocumentText, context: ToolContext): string {
  const totals = tables.filter(({ rows }) => rows.length).map((table) => totalsOf(table, { named: tables.length > 1 }));
  const all = [...totals.flatMap(({ columns }) => columns), ...totals.flatMap(({ groups }) => groups)];
  const lines = linesWithin(all, Math.min(600, context.tokenBudget * 0.4), context);
  if (lines.length === 0) return '';
  const more = lines.length < all.length ? `\n(${all.length - lines.length} more lines of totals left out)` : '';
  return `\n\n[Not part of the file: exact totals over all rows]\n${lines.join('\n')}${more}`;
}

export function readTool(readImage: ReadImage) {
  return defineTool({
    name: 'read',
    description: 'Read a file: text, PDF, docx, xlsx, csv or image.',
    schema: z.object({
      path: z.string(),
      offset: z.number().optional().describe('first line'),
      limit: z.number().optional().describe('lines'),
    }),
    async prepare({ path: typed, offset, limit }, context) {
      const found = await findExisting(typed, 'read', context);
      const { path, shown, stats } = found;
      if (stats.isDirectory()) return prepareListing(found, context);
      return {
        effects: [{ kind: 'read', path }],
        preview: { summary: { zh: `读取 ${shown}`, en: `Read ${shown}` } },
        async run() {
          const document: DocumentText =
            isImageName(path) && stats.isFile()
              ? { format: 'text', text: await readImage(path, context) }
              : await readDocument(path);
          if (document.text.trim() === '') return { text: `${shown} is empty.` };
          const totals = (offset ?? 1) <= 1 ? totalsText(document, context) : '';
          const budget = context.tokenBudget - CLOSING_TOKENS - context.countTokens(totals + shown);
          return { text: pageOf(document.text, { shown, offset, limit, budget }, context) + totals };
        },
      };
    },
  });
}
