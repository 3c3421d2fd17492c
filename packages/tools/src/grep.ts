// The `grep` tool: searches the contents of files and documents, and lists the matching lines within the budget.

import { defineTool, type ToolContext } from '@kohana/core';
import { z } from 'zod';
import { findExisting } from './files/existing.ts';
import { CLOSING_TOKENS, counted, linesWithin } from './files/wording.ts';
import { type Findings, type Hit, searchContents } from './search/contents.ts';

const MOST_HITS = 100;
const EXCERPT_CHARACTERS = 160;

function excerptOf({ text, byte }: Hit): string {
  if (text.length <= EXCERPT_CHARACTERS) return text.trim();
  const start = Math.max(0, Buffer.from(text).toString('utf8', 0, byte).length - EXCERPT_CHARACTERS / 4);
  const end = start + EXCERPT_CHARACTERS;
  const excerpt = text.slice(start, end).replace(/\p{Cs}/gu, '');
  return `${start > 0 ? '…' : ''}${excerpt.trim()}${end < text.length ? '…' : ''}`;
}

/** Each file's first hit comes before any file's second, so that one long file cannot crowd out the others. */
function fairShare(hits: Hit[]): Hit[] {
  const seen = new Map<string, number>();
  const ranked = hits.map((hit) => {
    const rank = seen.get(hit.path) ?? 0;
    seen.set(hit.path, rank + 1);
    return { hit, rank };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_HITS)
    .map(({ hit }) => hit);
}

function report(pattern: string, { hits, unsearched, unreadable, cutShort }: Findings, context: ToolContext): string {
  const describe = (hit: Hit) => `${context.guard.display(hit.path)}:${hit.line}: ${excerptOf(hit)}`;
  const share = fairShare(hits);
  const fitting = linesWithin(share.map(describe), context.tokenBudget - 2 * CLOSING_TOKENS, context).length;
  const chosen = new Set(share.slice(0, fitting));
  const lines = hits.filter((hit) => chosen.has(hit)).map(describe);
  const files = counted(new Set(hits.map(({ path }) => path)).size, 'file');
  if (hits.length === 0 && (unsearched || cutShort)) lines.push('No match in the files searched so far.');
  else if (hits.length === 0 && unreadable.length > 0) lines.push('No match in the files that could be read.');
  else if (hits.length === 0)
    lines.push(`No file contains "${pattern}". Try a shorter word. To search names, call find.`);
  if (fitting < hits.length)
    lines.push(`[Showing ${fitting} of ${hits.length} matching lines in ${files}. Use a narrower pattern or path.]`);
  if (unsearched) lines.push(`[${counted(unsearched, 'more file')} not searched. Use a narrower path.]`);
  if (cutShort) lines.push('[The search was cut short. Use a narrower path.]');
  if (unreadable[0])
    lines.push(
      `[${counted(unreadable.length, 'file')} could not be read, such as ${context.guard.display(unreadable[0])}.]`,
    );
  return lines.join('\n');
}

export const grepTool = defineTool({
  name: 'grep',
  description: 'Search inside files for a word or regex.',
  schema: z.object({
    pattern: z.string().min(1),
    path: z.string().optional(),
    glob: z.string().optional().describe('like *.md'),
  }),
  async prepare({ pattern: given, path: typed = '.', glob }, context) {
    const { path } = await findExisting(typed, 'read', context);
    // Lines are searched one at a time, so of a passage only the first is looked for.
    const pattern =
      given
        .split(/[\r\n\0]/)
        .find((line) => line.trim())
        ?.slice(0, 2000) ?? ' ';
    return {
      effects: [{ kind: 'read', path }],
      preview: { summary: { zh: `搜索“${pattern}”`, en: `Search for "${pattern}"` } },
      run: async () => ({
        text: report(pattern, await searchContents({ root: path, pattern, glob }, context), context),
      }),
    };
  },
});
