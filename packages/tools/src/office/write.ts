// `write` to a .docx, .pdf or .pptx path: makes the file from Markdown, or changes one that is there.
import { dirname } from 'node:path';
import { type GuardedPath, KohanaError, type PreparedCall, type ToolContext } from '@kohana/core';
import { createDocument, isOwnWork, loadFile, readBytes, refuseIfInUse } from '@kohana/documents';
import { type Existing, needsFilePath, refuseFileAsFolder, refuseNearName, statIfThere } from '../files/existing.ts';
import { refuseUnseen, remarkOnChange } from '../files/seen.ts';
import { diffOf } from '../files/text-change.ts';
import { counted, lineCount } from '../files/wording.ts';
import { isDeckName, prepareDeckChange } from './deck.ts';
import { picturesFor } from './pictures.ts';
import { prepareSaving } from './saving.ts';
import { type DocumentChange, isWordName, prepareWordChange } from './word.ts';

export function notChangeable(shown: string): KohanaError {
  return new KohanaError('NOT_TEXT', {
    zh: `${shown} 不能直接修改，没有改动它。可以把改好的内容存成一个新文件。`,
    en: `${shown} cannot be changed in place, and was left as it is. Call write with a new path and the whole new text.`,
  });
}

function changeOf(existing: Existing, content: string, append: boolean | undefined, context: ToolContext) {
  const { shown } = existing;
  return (text: string, body: string): DocumentChange => {
    if (append)
      return {
        // Rows go on in a table that ends the document, unless they start one of their own.
        text: `${body}\n\n${content}\n${text.slice(body.length)}`,
        summary: { zh: `在 ${shown} 末尾添加`, en: `Add to the end of ${shown}` },
        report: `Added ${counted(lineCount(content.trim()), 'line')} to the end of ${shown}${remarkOnChange(existing, context)}`,
      };
    if (body.trim() !== '') refuseUnseen(existing, context);
    const summary = { zh: `替换 ${shown} 的全部内容`, en: `Replace all of ${shown}` };
    return { text: content, isWhole: true, summary, report: `Replaced all of ${shown}` };
  };
}

/** The text of a PDF or a deck that is about to be made anew. */
async function textToReplace(existing: Existing, append: boolean | undefined, context: ToolContext): Promise<string> {
  const file = await loadFile(existing.path);
  const { text } = await readBytes(file);
  if (append || !(await isOwnWork(file))) throw notChangeable(existing.shown);
  refuseUnseen(existing, context);
  await refuseIfInUse(existing.path);
  return text;
}

export async function prepareDocumentWrite(
  { path, content, append }: { path: GuardedPath; content: string; append?: boolean },
  context: ToolContext,
): Promise<PreparedCall> {
  const [shown, stats] = [context.guard.display(path), await statIfThere(path)];
  if (stats && !stats.isFile()) throw needsFilePath(shown);
  if (!stats && append) await refuseNearName(path, context);
  await refuseFileAsFolder(dirname(path));
  // Windows makes a new Word document as a file of no bytes.
  const existing = stats?.size ? { path, shown, stats } : undefined;
  if (existing && isWordName(shown))
    return prepareWordChange(existing, { newText: content }, changeOf(existing, content, append, context), context);
  if (existing && append && isDeckName(shown))
    return prepareDeckChange(existing, changeOf(existing, content, append, context));
  const before = existing ? await textToReplace(existing, append, context) : '';
  const illustrations = await picturesFor(content, path, context);
  const { bytes, caveats } = await createDocument(shown, content, illustrations.pictures);
  return prepareSaving({
    files: [{ path, bytes: () => bytes }],
    reads: illustrations.effects,
    summary: existing
      ? { zh: `替换 ${shown} 的全部内容`, en: `Replace all of ${shown}` }
      : { zh: `新建 ${shown}`, en: `Create ${shown}` },
    caveats: [...illustrations.caveats, ...caveats],
    diff: await diffOf(shown, before, content),
    report: `${existing ? 'Replaced all of' : 'Created'} ${shown}`,
  });
}
