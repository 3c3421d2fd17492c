// Changes a deck in place for `write` and `edit`. As for Word, the preview is made by reading the changed file back.
import { KohanaError, type PreparedCall } from '@kohana/core';
import { readBytes } from '@kohana/documents';
import type { Existing } from '../files/existing.ts';
import { diffOf } from '../files/text-change.ts';
import { openForChange } from './opening.ts';
import { prepareSaving } from './saving.ts';
import type { DocumentChange } from './word.ts';

export const isDeckName = (name: string) => /\.ppt[xm]$/i.test(name);

export async function prepareDeckChange(
  existing: Existing,
  change: (text: string, body: string) => DocumentChange,
): Promise<PreparedCall> {
  const { path, shown } = existing;
  const { file, text: before } = await openForChange(existing, 'pptx');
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
