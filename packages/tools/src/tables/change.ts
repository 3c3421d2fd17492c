// What `write` and `edit` do for a workbook, and for a change to any table: make the new bytes, and show the rows.
import { readFile } from 'node:fs/promises';
import { basename, dirname, extname } from 'node:path';
import { type GuardedPath, KohanaError, type PreparedCall, writeAtomically } from '@kohana/core';
import { checkSize, LIMITS, refuseIfInUse } from '@kohana/documents';
import type { ChangedTable } from '@kohana/documents/sheets';
import { type Existing, needsFilePath, refuseFileAsFolder, statIfThere } from '../files/existing.ts';

const loadSheets = () => import('@kohana/documents/sheets');

export function isWorkbookName(name: string): boolean {
  return /\.xls[xm]$/i.test(name);
}

/** A csv's new text, in which no new cell would run as a formula in Excel. Any other text stays as it is. */
export async function safeForExcel(shown: string, before: string, after: string): Promise<string> {
  return /\.[ct]sv$/i.test(shown) && /[=+\-@]/.test(after)
    ? (await loadSheets()).withInertFormulas(before, after)
    : after;
}

async function load({ path, shown, stats }: Existing) {
  if (!stats.isFile()) throw needsFilePath(shown);
  if (!/\.(xls[xm]|[ct]sv)$/i.test(shown))
    throw new KohanaError('NOT_TEXT', {
      zh: `只能这样修改 xlsx 和 csv 表格，${shown} 没有改动。`,
      en: `Only xlsx and csv tables can be changed this way, and ${shown} is ${extname(shown) === '.xls' ? 'in the old format: it has to be saved as .xlsx first' : 'neither'}.`,
    });
  checkSize(shown, stats.size, isWorkbookName(shown) ? LIMITS.documentBytes : LIMITS.textBytes);
  await refuseIfInUse(path);
  return { name: basename(path), bytes: await readFile(path) };
}

function prepared(
  path: GuardedPath,
  shown: string,
  { bytes, summary, diff }: ChangedTable,
  isNew = false,
): PreparedCall {
  const heading = isNew
    ? { zh: `新建 ${shown}`, en: `Create ${shown}` }
    : { zh: `修改 ${shown}：${summary.zh}`, en: `Edit ${shown}: ${summary.en}` };
  return {
    effects: [{ kind: 'write', path }],
    preview: { summary: heading, ...(diff && { diff }) },
    async run() {
      writeAtomically(path, bytes);
      return {
        text: isNew ? `Created ${shown}.` : `Edited ${shown}: ${summary.en}.`,
        ...(diff && { display: { diff } }),
      };
    },
  };
}

export async function prepareTableChange(found: Existing, change: unknown): Promise<PreparedCall> {
  const [{ changeTable, parseChange }, file] = await Promise.all([loadSheets(), load(found)]);
  return prepared(found.path, found.shown, changeTable(file, [parseChange(change)]));
}

export async function prepareWorkbookEdit(found: Existing, oldText: string, newText: string): Promise<PreparedCall> {
  const [{ changeTable, changesForReplacement }, file] = await Promise.all([loadSheets(), load(found)]);
  return prepared(found.path, found.shown, changeTable(file, changesForReplacement(file, oldText, newText)));
}

/** A workbook that is there is never replaced: its text is only a part of what it holds. */
export async function prepareWorkbookWrite(
  path: GuardedPath,
  shown: string,
  content: string,
  append?: boolean,
): Promise<PreparedCall> {
  const { changesForAppend, changeTable, createWorkbook, sheetsIn } = await loadSheets();
  const stats = await statIfThere(path);
  if (!stats && /\.xlsx$/i.test(shown)) {
    await refuseFileAsFolder(dirname(path));
    const sheets = sheetsIn(content).map(({ name = 'Sheet1', rows }) => ({ do: 'add_sheet' as const, name, rows }));
    return prepared(path, shown, createWorkbook(shown, sheets), true);
  }
  if (!stats || !append)
    throw new KohanaError('NOT_TEXT', {
      zh: stats ? `${shown} 已经存在，整个替换会丢掉格式和公式，所以没有改动。` : '新工作簿只能存为 .xlsx。',
      en: stats
        ? `${shown} already exists, and replacing it would lose its formats and formulas. Nothing was written. To add rows, call write with append true. To change it, call edit.`
        : 'A new workbook has to be named .xlsx.',
    });
  const file = await load({ path, shown, stats });
  return prepared(path, shown, changeTable(file, changesForAppend(file, content)));
}
