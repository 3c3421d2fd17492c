// `file`'s action that fills a Word template once for each row of a sheet.
import { dirname, join, parse } from 'node:path';
import { foldName, type GuardedPath, type PreparedCall, type ToolContext } from '@kohana/core';
import { loadFile, readBytes } from '@kohana/documents';
import { hasTables } from '@kohana/documents/tables';
import { diffOf } from '../files/text-change.ts';
import { counted } from '../files/wording.ts';
import { invalid, newPath, readsOf, refuseTooMany } from './new-files.ts';
import { prepareSaving } from './saving.ts';

const LONGEST_LABEL = 40;

async function rowsOf(sheet: GuardedPath): Promise<Map<string, string>[]> {
  const document = await readBytes(await loadFile(sheet));
  if (!hasTables(document)) return [];
  const table = document.tables.find(({ isHidden, isPivot, rows }) => !isHidden && !isPivot && rows.length > 0);
  return table ? document.recordsOf(table) : [];
}

/** Each file is named after its row's first cell of words, which is usually whom it is for. */
function namesOf(stem: string, rows: Map<string, string>[]): string[] {
  const uses = new Map<string, number>();
  return rows.map((row, at) => {
    const words = [...row.values()].find((value) => /\p{L}/u.test(value)) ?? String(at + 1);
    const label = [...words.replace(/[\\/:*?"<>|\s\p{Cc}]+/gu, ' ').trim()].slice(0, LONGEST_LABEL).join('');
    const count = (uses.get(foldName(label)) ?? 0) + 1;
    uses.set(foldName(label), count);
    return `${stem}-${label}${count > 1 ? ` (${count})` : ''}.docx`;
  });
}

export async function prepareFill(
  paths: GuardedPath[],
  target: string | undefined,
  context: ToolContext,
): Promise<PreparedCall> {
  const { guard } = context;
  const [template, sheet] = [/\.docx$/i, /\.(xls[xm]?|[ct]sv)$/i].map((type) => paths.find((path) => type.test(path)));
  if (!template || !sheet)
    throw invalid('需要一个 docx 模板和一张表格。', 'Give a .docx template as path, and the sheet in others.');
  const [file, rows] = [await loadFile(template), await rowsOf(sheet)];
  const [shownTemplate, shownSheet] = [guard.display(template), guard.display(sheet)];
  if (!rows[0]) throw invalid(`${shownSheet} 里没有数据行。`, `${shownSheet} has no rows of data.`);
  refuseTooMany(rows.length);
  const { filledIn } = await import('@kohana/documents/docx/change');
  const before = (await readBytes(file)).text;
  const first = (await readBytes({ ...file, bytes: filledIn(file, rows[0]) })).text;
  const { name } = parse(template);
  const folder = await guard.resolve(target?.replace(/\.docx$/i, '') || join(dirname(template), name), 'write');
  const names = namesOf(name, rows);
  const files = await Promise.all(
    rows.map(async (row, at) => ({
      path: await newPath(join(folder, names[at] ?? ''), context),
      bytes: () => filledIn(file, row),
    })),
  );
  const [where, made] = [`${guard.display(folder) || '.'}/`, counted(files.length, 'file')];
  return prepareSaving({
    files,
    reads: readsOf([template, sheet]),
    summary: {
      zh: `用 ${shownSheet} 的每一行填写 ${shownTemplate}，在 ${where} 里生成 ${files.length} 份。下面是第一份`,
      en: `Fill ${shownTemplate} from each row of ${shownSheet}: ${made} in ${where}. This is the first`,
    },
    diff: await diffOf(names[0] ?? '', `${before}\n`, `${first}\n`),
    report: `Made ${made} in ${where}, such as ${names[0]}`,
  });
}
