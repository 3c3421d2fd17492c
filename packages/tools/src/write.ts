// The `write` tool: makes a file, replaces it or adds to its end.

import { dirname } from 'node:path';
import { defineTool, type GuardedPath, KohanaError, type ToolContext } from '@kohana/core';
import { appendText, encodeText, reviseText, type SavedText, withUnixLineEnds } from '@kohana/core/encoding';
import { z } from 'zod';
import { type Existing, needsFilePath, refuseFileAsFolder, refuseNearName, statIfThere } from './files/existing.ts';
import { knowledgeOf, remarkOnChange } from './files/seen.ts';
import { loadForChange, prepareTextChange, refuseBinaryName } from './files/text-change.ts';
import { counted, lineCount } from './files/wording.ts';
import { isWorkbookName, prepareWorkbookWrite, safeForExcel } from './tables/change.ts';

function refuseUnseen(existing: Existing, context: ToolContext): void {
  const { shown } = existing;
  const refusals = {
    none: {
      zh: `${shown} 已经存在，还没有读过，所以没有覆盖它。`,
      en: `${shown} already exists and you have not read it. Nothing was written. To add to it, call write with append true. To change it, call read, then edit.`,
    },
    part: {
      zh: `${shown} 只读了一部分，所以没有覆盖它。`,
      en: `You have read only a part of ${shown}, and this would replace all of it. Nothing was written. To add to it, call write with append true. To change a passage, call edit.`,
    },
    outdated: {
      zh: `${shown} 在上次读取之后被改过，所以没有覆盖它。`,
      en: `${shown} was changed since you last saw it. Nothing was written. Call read on it first.`,
    },
  };
  const knowledge = knowledgeOf(existing, context);
  if (knowledge !== 'all') throw new KohanaError('UNREAD_FILE', refusals[knowledge]);
}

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
  description: 'Create a file (text; xlsx from csv), or add to its end with append.',
  schema: z.object({ path: z.string(), content: z.string(), append: z.boolean().optional() }),
  async prepare({ path: typed, content: given, append }, context) {
    if (/(^|[\\/])\s*$/.test(typed)) throw needsFilePath(typed || '""');
    const path = await context.guard.resolve(typed, 'write');
    const shown = context.guard.display(path);
    const content = withUnixLineEnds(given).replace(/^\ufeff/, '');
    if (isWorkbookName(shown)) return prepareWorkbookWrite(path, shown, content, append);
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
