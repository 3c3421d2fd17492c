// Changes a deck in place for `write` and `edit`. As for Word, the preview is made by reading the changed file back.
import { KohanaError, type PreparedCall } from '@kohana/core';
import { loadFile, readBytes, refuseIfInUse } from '@kohana/documents';
import type { Existing } from '../files/existing.ts';
import { diffOf } from '../files/text-change.ts';
import { prepareSaving } from './saving.ts';
import type { DocumentChange } from './word.ts';

export const isDeckName = (name: string) => /\.ppt[xm]$/i.test(name);

export async function prepareDeckChange(
  { path, shown }: Existing,
  change: (text: string, body: string) => DocumentChange,
): Promise<PreparedCall> {
  const file = await loadFile(path);
  const { format, text: before } = await readBytes(file);
  if (format !== 'pptx')
    throw new KohanaError('NOT_TEXT', {
      zh: `${shown} 其实不是 pptx 格式，没有改动。请先用 PowerPoint 或 WPS 另存为 .pptx。`,
      en: `${shown} is not really a pptx, and was not changed. It has to be saved as .pptx in PowerPoint or WPS first.`,
    });
  await refuseIfInUse(path);
  const { text, summary, report } = change(before, before);
  const bytes = (await import('@kohana/documents/pptx/change')).revisedDeck(file, text);
  const after = (await readBytes({ ...file, bytes })).text;
  if (after === before)
    throw new KohanaError('NO_CHANGE', {
      zh: '这样改之后幻灯片的文字不变，没有改动。页码和项目符号不能这样修改。',
      en: 'The slides would read the same. Nothing was changed. Slide numbers and bullets cannot be changed.',
    });
  const diff = await diffOf(shown, `${before}\n`, `${after}\n`);
  return prepareSaving({ files: [{ path, bytes: () => bytes }], summary, diff, report });
}
