// What `write` and `edit` share: loads a text file, previews the change as a diff, and saves it in the file's own
// encoding.

import { access, constants, readFile } from 'node:fs/promises';
import {
  asWritableName,
  type GuardedPath,
  isBinaryName,
  KohanaError,
  type Localized,
  type PreparedCall,
  writeAtomically,
} from '@kohana/core';
import { decodeText, type EncodedText, type SavedText } from '@kohana/core/encoding';
import { checkSize, LIMITS } from '@kohana/documents';
import { type Existing, needsFilePath } from './existing.ts';

const DIFF_CHARACTERS = 200_000;

/** Text under such a name would be a file that its program cannot open. */
export function refuseBinaryName(shown: string): void {
  if (!isBinaryName(shown)) return;
  const extension = shown.slice(shown.lastIndexOf('.'));
  const instead = asWritableName(shown) === shown ? `${shown.slice(0, -extension.length)}.md` : asWritableName(shown);
  throw new KohanaError('NOT_TEXT', {
    zh: `不能写入 ${extension} 格式的文件。可以改存为 ${instead}。`,
    en: `A ${extension} file cannot be written. Call write with path "${instead}" instead.`,
  });
}

export async function loadForChange({ path, shown, stats }: Existing): Promise<SavedText> {
  if (!stats.isFile()) throw needsFilePath(shown);
  checkSize(shown, stats.size, LIMITS.textBytes);
  // Replacing a file by rename would get past its read-only mark.
  await access(path, constants.W_OK);
  const saved = decodeText(await readFile(path));
  if (saved) return saved;
  throw new KohanaError('NOT_TEXT', {
    zh: `${shown} 是二进制文件，不能按文字修改。`,
    en: `${shown} is a binary file and cannot be changed as text. Write to another path.`,
  });
}

/** Only the lines around the change are compared, so that a long novel costs no more than a note. */
export async function diffOf(shown: string, before: string, after: string): Promise<string> {
  const { structuredPatch } = await import('diff');
  const [old, fresh] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  const shorter = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === fresh[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  [head, tail] = [Math.max(0, head - 3), Math.max(0, tail - 3)];
  const [removed, added] = [old.slice(head, old.length - tail), fresh.slice(head, fresh.length - tail)];
  const marked = (mark: string, lines: string[]) => lines.filter(Boolean).map((line) => mark + line.replace(/\n$/, ''));
  const hunks = structuredPatch('', '', removed.join(''), added.join(''), '', '', { context: 3, maxEditLength: 1000 })
    ?.hunks ?? [
    {
      oldStart: 1,
      oldLines: removed.length,
      newStart: 1,
      newLines: added.length,
      lines: [...marked('-', removed), ...marked('+', added)],
    },
  ];
  const body = hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart + head - Number(!hunk.oldLines)},${hunk.oldLines} +${hunk.newStart + head - Number(!hunk.newLines)},${hunk.newLines} @@`,
    ...hunk.lines.filter((line) => !line.startsWith('\\')),
  ]);
  const diff = [`--- ${shown}`, `+++ ${shown}`, ...body].join('\n');
  if (diff.length <= DIFF_CHARACTERS) return diff;
  return `${diff.slice(0, DIFF_CHARACTERS)}\n\\ ${diff.length - DIFF_CHARACTERS} more characters`;
}

interface TextChange {
  path: GuardedPath;
  shown: string;
  before: string;
  after: string;
  encoded: EncodedText;
  summary: Localized;
  report: string;
}

export async function prepareTextChange(change: TextChange): Promise<PreparedCall> {
  const { path, encoded, summary, report } = change;
  const diff = await diffOf(change.shown, change.before, change.after);
  const upgrade = encoded.upgraded
    ? { zh: '（原编码存不下新字符，改存为 UTF-8）', en: ' (saved as UTF-8: its old encoding lacks a new character)' }
    : { zh: '', en: '' };
  return {
    effects: [{ kind: 'write', path }],
    preview: { summary: { zh: summary.zh + upgrade.zh, en: summary.en + upgrade.en }, diff },
    async run() {
      writeAtomically(path, encoded.bytes);
      return { text: `${report}${upgrade.en}.`, display: { diff } };
    },
  };
}
