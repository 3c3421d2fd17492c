// The `edit` tool: finds a passage in a file and replaces it. Where it is missing or not unique, the error shows the
// nearest passages.

import { defineTool, headWithin, KohanaError, type ToolContext } from '@kohana/core';
import { reviseText, withUnixLineEnds } from '@kohana/core/encoding';
import { isCreatable } from '@kohana/documents';
import { z } from 'zod';
import { findExisting } from './files/existing.ts';
import { findMatches, type Match, nearestPassages } from './files/passage.ts';
import { remarkOnChange } from './files/seen.ts';
import { loadForChange, prepareTextChange, refuseBinaryName } from './files/text-change.ts';
import { CLOSING_TOKENS, lineCount } from './files/wording.ts';
import { isDeckName, prepareDeckChange } from './office/deck.ts';
import { isWordName, prepareWordChange } from './office/word.ts';
import { notChangeable } from './office/write.ts';
import { isWorkbookName, prepareTableChange, prepareWorkbookEdit, safeForExcel } from './tables/change.ts';

function lineAt(text: string, index: number): number {
  return lineCount(`${text.slice(0, index)}.`);
}

function quoted(passage: string, context: ToolContext): string {
  return headWithin(passage, Math.min(300, context.tokenBudget - CLOSING_TOKENS), context.countTokens);
}

function noMatch(shown: string, text: string, oldText: string, context: ToolContext): KohanaError {
  const nearest = nearestPassages(text, oldText);
  const source = nearest.length > 1 ? 'the right one of these passages' : 'this nearest passage';
  const advice =
    nearest.length > 0
      ? `Call edit again with old_text copied exactly from ${source}:\n${quoted(nearest.join('\n\n'), context)}`
      : 'Call read to see its text. To add new text, call write with append true.';
  return new KohanaError('NO_MATCH', {
    zh: `${shown} 里没有找到要替换的文字，没有改动。`,
    en: `old_text is not in ${shown}. Nothing was changed. ${advice}`,
  });
}

function manyMatches(shown: string, text: string, matches: Match[], context: ToolContext): KohanaError {
  const places = matches.slice(0, 4).map(({ start, end }) => {
    const before = /[^\n]*$/.exec(text.slice(Math.max(0, start - 30), start));
    return before + text.slice(start, end) + /^[^\n]*/.exec(text.slice(end, end + 30));
  });
  return new KohanaError('MANY_MATCHES', {
    zh: `要替换的文字在 ${shown} 里不止一处，没有改动。`,
    en: `old_text is in ${shown} more than once. Nothing was changed. Call edit for one place at a time, with more of its text in old_text:\n${quoted(places.join('\n'), context)}`,
  });
}

/** The text with the one passage replaced, and the line where that is. */
function replaced(shown: string, text: string, oldText: string, newText: string, context: ToolContext) {
  if (oldText === '' && text !== '')
    throw new KohanaError('NO_MATCH', {
      zh: '没有给出要替换的文字，没有改动。',
      en: 'old_text is empty. Nothing was changed. To add text at the end, call write with append true.',
    });
  const matches =
    text === oldText ? [{ start: 0, end: text.length, replacement: newText }] : findMatches(text, oldText, newText);
  const [match] = matches;
  if (!match) throw noMatch(shown, text, oldText, context);
  if (matches.length > 1) throw manyMatches(shown, text, matches, context);
  const after = text.slice(0, match.start) + match.replacement + text.slice(match.end);
  if (after === text)
    throw new KohanaError('NO_CHANGE', {
      zh: '新旧文字相同，没有改动。',
      en: 'new_text is the same as the text in the file. Nothing was changed. Put the changed text in new_text.',
    });
  return { after, line: lineAt(text, match.start) };
}

export const editTool = defineTool({
  name: 'edit',
  description: 'Replace one exact passage in a text file, docx or pptx.',
  schema: z.object({
    path: z.string(),
    old_text: z.string(),
    new_text: z.string(),
    change: z.looseObject({}).optional().describe('for xlsx or csv, e.g. {"do":"sort"}'),
    track: z.boolean().optional().describe('tracked changes'),
  }),
  async prepare(args, context) {
    const found = await findExisting(args.path, 'write', context);
    const { path, shown } = found;
    if (args.change && 'do' in args.change) return prepareTableChange(found, args.change);
    if (isWorkbookName(shown)) return prepareWorkbookEdit(found, args.old_text, args.new_text);
    const [oldText, newText] = [withUnixLineEnds(args.old_text), withUnixLineEnds(args.new_text)];
    const summary = { zh: `修改 ${shown}`, en: `Edit ${shown}` };
    const reportAt = (line: number) => `Edited ${shown} at line ${line}${remarkOnChange(found, context)}`;
    if (isWordName(shown) || isDeckName(shown)) {
      const change = (text: string, body: string) => {
        // The lines for comments and tracked changes quote the body, which must not make its words ambiguous.
        const scope = oldText && findMatches(body, oldText, newText).length > 0 ? body : text;
        const { after, line } = replaced(shown, scope, oldText, newText, context);
        return {
          text: after + text.slice(scope.length),
          isWhole: oldText.trim() === text,
          summary,
          report: reportAt(line),
        };
      };
      if (isDeckName(shown)) return prepareDeckChange(found, change);
      return prepareWordChange(found, { track: args.track, newText }, change, context);
    }
    if (isCreatable(shown)) throw notChangeable(shown);
    refuseBinaryName(shown);
    const saved = await loadForChange(found);
    const { after: typed, line } = replaced(shown, saved.text, oldText, newText, context);
    const after = await safeForExcel(shown, saved.text, typed);
    const encoded = reviseText(saved, after);
    return prepareTextChange({ path, shown, before: saved.text, after, encoded, summary, report: reportAt(line) });
  },
});
