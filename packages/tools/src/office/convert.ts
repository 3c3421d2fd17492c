// `file`'s actions on whole documents: convert one to another format, and compare two.
import { extname } from 'node:path';
import type { GuardedPath, PreparedCall, ReadFor, ToolContext } from '@kohana/core';
import { convertDocument, isCreatable, loadFile } from '@kohana/documents';
import { diffOf } from '../files/text-change.ts';
import { CLOSING_TOKENS, linesWithin } from '../files/wording.ts';
import { invalid, newPath, readsOf } from './new-files.ts';
import { picturesFor } from './pictures.ts';
import { prepareSaving } from './saving.ts';

export async function prepareConversion(
  source: GuardedPath,
  target: string,
  read: ReadFor,
  context: ToolContext,
): Promise<PreparedCall> {
  const [from, isText] = [context.guard.display(source), /\.(md|txt)$/i.test(target)];
  if (!isText && !isCreatable(target))
    throw invalid('只能转换成 docx、pdf、pptx、md 或 txt。', 'target has to end in .docx, .pdf, .pptx, .md or .txt.');
  if (extname(source).toLowerCase() === extname(target).toLowerCase())
    throw invalid(`${from} 已经是这种格式了。`, `${from} is in that format already. To copy it, use action copy.`);
  const path = await newPath(target, context);
  const document = await read(source, context);
  const { pictures, effects, caveats } = await picturesFor(
    document.format === 'text' && !isText ? document.text : '',
    source,
    context,
  );
  const made = isText
    ? { bytes: Buffer.from(`${document.text.trimEnd()}\n`), caveats: [] }
    : await convertDocument(await loadFile(source), document, target, pictures);
  const unread = document.unreadPages?.join(', ');
  const shown = context.guard.display(path);
  return prepareSaving({
    files: [{ path, bytes: () => made.bytes }],
    reads: [...readsOf([source]), ...effects],
    summary: { zh: `把 ${from} 转换成 ${shown}`, en: `Convert ${from} to ${shown}` },
    caveats: [
      ...made.caveats,
      ...caveats,
      ...(unread ? [{ zh: `第 ${unread} 页读不出文字`, en: `pages ${unread} could not be read` }] : []),
    ],
    report: `Converted ${from} to ${shown}`,
  });
}

/** Sentence by sentence, since a paragraph is one line. */
export function prepareComparison(
  paths: [GuardedPath, GuardedPath],
  read: ReadFor,
  context: ToolContext,
): PreparedCall {
  const [first = '', second = ''] = paths.map((path) => context.guard.display(path));
  const sentencesIn = async (path: string) =>
    `${(await read(path, context)).text
      .replace(/(?<=[。！？；]|\D[.!?] )(?!.*\|$)|\n+/gm, '\n')
      .replace(/\n+/g, '\n')
      .trim()}\n`;
  return {
    effects: readsOf(paths),
    preview: { summary: { zh: `比较 ${first} 和 ${second}`, en: `Compare ${first} with ${second}` } },
    async run() {
      const diff = await diffOf(second, await sentencesIn(paths[0]), await sentencesIn(paths[1]));
      const changed = diff
        .split('\n')
        .slice(2)
        .filter((line) => /^[-+\\]/.test(line));
      if (changed.length === 0) return { text: `${first} and ${second} have the same text.` };
      const lines = linesWithin(changed, context.tokenBudget - CLOSING_TOKENS * 2, context);
      const more =
        lines.length < changed.length ? [`[${changed.length - lines.length} more lines are shown to the user.]`] : [];
      return { text: [`- is only in ${first}, + only in ${second}:`, ...lines, ...more].join('\n'), display: { diff } };
    },
  };
}
