// The `write` tool: makes a file, replaces it or adds to its end.

import { dirname } from 'node:path';
import { defineTool, type GuardedPath } from '@kohana/core';
import { appendText, encodeText, reviseText, type SavedText, withUnixLineEnds } from '@kohana/core/encoding';
import { isCreatable } from '@kohana/documents';
import { z } from 'zod';
import { type Existing, needsFilePath, refuseFileAsFolder, refuseNearName, statIfThere } from './files/existing.ts';
import { refuseUnseen, remarkOnChange } from './files/seen.ts';
import { loadForChange, prepareTextChange, refuseBinaryName } from './files/text-change.ts';
import { counted, lineCount } from './files/wording.ts';
import { prepareDocumentWrite } from './office/write.ts';
import { isWorkbookName, prepareWorkbookWrite, safeForExcel } from './tables/change.ts';

async function prepareNew(path: GuardedPath, shown: string, content: string) {
  await refuseFileAsFolder(dirname(path));
  // Without a BOM, Excel takes a csv for the system's old encoding and garbles Chinese.
  const bom = /\.csv$/i.test(path) && /\P{ASCII}/u.test(content);
  return prepareTextChange({
    path,
    shown,
    before: '',
    after: content,
    encoded: encodeText(content, { bom }),
    summary: { zh: `新建 ${shown}`, en: `Create ${shown}` },
    report: `Created ${shown} (${counted(lineCount(content), 'line')})`,
  });
}

async function prepareAppend({ path, shown }: Existing, saved: SavedText, content: string, remark: string) {
  const needsBreak = saved.text !== '' && !saved.text.endsWith('\n') && content !== '' && !content.startsWith('\n');
  const addition = needsBreak ? `\n${content}` : content;
  return prepareTextChange({
    path,
    shown,
    before: saved.text,
    after: saved.text + addition,
    encoded: appendText(saved, addition),
    summary: { zh: `在 ${shown} 末尾添加`, en: `Add to the end of ${shown}` },
    report: `Added ${counted(lineCount(content), 'line')} to the end of ${shown}${remark}`,
  });
}

export const writeTool = defineTool({
  name: 'write',
  description: 'Create a file (text; docx, pdf or pptx from Markdown; xlsx from csv), or add to its end with append.',
  schema: z.object({ path: z.string(), content: z.string(), append: z.boolean().optional() }),
  async prepare({ path: typed, content: given, append }, context) {
    if (/(^|[\\/])\s*$/.test(typed)) throw needsFilePath(typed || '""');
    const path = await context.guard.resolve(typed, 'write');
    const shown = context.guard.display(path);
    const content = withUnixLineEnds(given).replace(/^\ufeff/, '');
    if (isWorkbookName(shown)) return prepareWorkbookWrite(path, shown, content, append);
    if (isCreatable(shown)) return prepareDocumentWrite({ path, content, append }, context);
    refuseBinaryName(shown);
    const stats = await statIfThere(path);
    if (!stats && append) await refuseNearName(path, context);
    if (!stats) return prepareNew(path, shown, await safeForExcel(shown, '', content));
    const existing = { path, shown, stats };
    const saved = await loadForChange(existing);
    if (append)
      return prepareAppend(existing, saved, await safeForExcel(shown, '', content), remarkOnChange(existing, context));
    if (saved.text.trim() !== '' && saved.text !== content) refuseUnseen(existing, context);
    const after = await safeForExcel(shown, saved.text, content);
    return prepareTextChange({
      path,
      shown,
      before: saved.text,
      after,
      encoded: reviseText(saved, after),
      summary: { zh: `替换 ${shown} 的全部内容`, en: `Replace all of ${shown}` },
      report: `Replaced all of ${shown} (was ${counted(lineCount(saved.text), 'line')}, now ${lineCount(content)})`,
    });
  },
});
