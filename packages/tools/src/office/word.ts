// Changes a Word file in place for `write` and `edit`. The preview is made by reading the changed file back, so it
// shows what will really be there.
import { KohanaError, type Localized, type PreparedCall, type ToolContext } from '@kohana/core';
import { readBytes } from '@kohana/documents';
import type { Existing } from '../files/existing.ts';
import { diffOf } from '../files/text-change.ts';
import { openForChange } from './opening.ts';
import { picturesFor } from './pictures.ts';
import { prepareSaving } from './saving.ts';

export interface DocumentChange {
  /** How the document should read. */
  text: string;
  /** It is a whole new text, so headers and footnotes that it leaves out stay. */
  isWhole?: boolean;
  summary: Localized;
  report: string;
}

export const isWordName = (name: string) => /\.doc[xm]$/i.test(name);

const withoutChangeLines = (text: string) => `${text.replace(/\n*^\[Tracked change\b.*$/gm, '')}\n`;

/** `change` is given the text as `read` gives it, and the part of it that is the body. */
export async function prepareWordChange(
  existing: Existing,
  { track, newText }: { track?: boolean; newText: string },
  change: (text: string, body: string) => DocumentChange,
  context: ToolContext,
): Promise<PreparedCall> {
  const { path, shown } = existing;
  const { file, text: before, body } = await openForChange(existing, 'docx');
  const { text, isWhole, summary, report } = change(before, body);
  const { pictures, effects, caveats } = await picturesFor(newText, path, context);
  const { WordDocument } = await import('@kohana/documents/docx/change');
  const document = new WordDocument(file, { track, pictures });
  document.revise(text, { keepsMargins: isWhole });
  const bytes = document.save();
  const [old = '', fresh = ''] = [before, (await readBytes({ ...file, bytes })).text].map(withoutChangeLines);
  if (old === fresh && !newText.includes('**'))
    throw new KohanaError('NO_CHANGE', {
      zh: '这样改之后文档的文字不变，没有改动。自动编号、链接地址和批注不能这样修改。',
      en: 'The document would read the same. Nothing was changed. Automatic numbers, link addresses and comments cannot be changed.',
    });
  return prepareSaving({
    files: [{ path, bytes: () => bytes }],
    reads: effects,
    summary,
    caveats: [...(document.isTracked ? [{ zh: '以修订的方式', en: 'as tracked changes' }] : []), ...caveats],
    diff: await diffOf(shown, old, fresh),
    report,
  });
}
