// Saves a chore's changes to the text files of a manuscript: each in its own encoding, all under one checkpoint.

import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { type ActiveTurn, KohanaError, type PathGuard, type Safety, writeAtomically } from '@kohana/core';
import { decodeText, reviseText } from '@kohana/core/encoding';
import { isDocx } from '../manuscript/append.ts';

export interface Rewrite {
  path: string;
  /** From the file's text as it is at the moment of saving. */
  change(text: string): string;
}

export function refuseReadOnly({ chat }: ActiveTurn): void {
  if (chat.meta.approvalMode !== 'read-only') return;
  throw new KohanaError('READ_ONLY', {
    zh: '这个对话是只读的，所以没有改动文件。请换一种审批方式再试。',
    en: 'This chat is read-only, so no file was changed. Choose another approval mode and try again.',
  });
}

export function refuseWordFiles(paths: string[]): void {
  const name = basename(paths.find(isDocx) ?? '');
  if (!name) return;
  throw new KohanaError('NOT_TEXT', {
    zh: `${name} 是 Word 文档，这项操作只用于 txt 和 Markdown，所以什么都没有改。`,
    en: `${name} is a Word document, and this works only on txt and Markdown, so nothing was changed.`,
  });
}

export async function rewrite(turn: ActiveTurn, safety: Safety, guard: PathGuard, rewrites: Rewrite[]): Promise<void> {
  refuseReadOnly(turn);
  refuseWordFiles(rewrites.map(({ path }) => path));
  const paths = await Promise.all(rewrites.map(({ path }) => guard.resolve(path, 'write', { exact: true })));
  await safety.changeForUser(turn.chat, turn.id, paths, async () => {
    const changed: [path: string, bytes: Uint8Array][] = [];
    for (const { path, change } of rewrites) {
      const saved = await decodeText(await readFile(path));
      if (!saved)
        throw new KohanaError('NOT_TEXT', {
          zh: `${basename(path)} 不是文本文件，所以什么都没有改。`,
          en: `${basename(path)} is not text, so nothing was changed.`,
        });
      changed.push([path, (await reviseText(saved, change(saved.text))).bytes]);
    }
    for (const [path, bytes] of changed) writeAtomically(path, bytes);
  });
}
