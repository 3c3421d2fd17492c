// Puts a draft into a manuscript's file, at the end or in place of a passage.

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { KohanaError } from '@kohana/core';
import { appendText, decodeText, type EncodedText, encodeText, reviseText } from '@kohana/core/encoding';
import { appendToDocx } from './docx.ts';

export function isDocx(path: string): boolean {
  return /\.docx$/i.test(path);
}

function paragraphsOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

/** The author's way of setting paragraphs, from the end of the text. */
function layoutOf(text: string): { gap: string; indent: string } {
  const lines = text
    .slice(-3000)
    .trimEnd()
    .split('\n')
    .slice(text.length > 3000 ? 1 : 0)
    .slice(-12);
  const filled = lines.filter((line) => line.trim());
  const isClose = filled.length > 1 && lines.length - filled.length < (filled.length - 1) / 2;
  const indent =
    filled
      .slice(-2)
      .map((line) => /^\s*/.exec(line)?.[0] ?? '')
      .findLast(Boolean) ?? '';
  return { gap: isClose ? '\n' : '\n\n', indent };
}

/** The file's new bytes: the draft at its end, or in place of `original`, in the file's own encoding and layout. */
export async function withDraft(path: string, draft: string, original?: string): Promise<EncodedText> {
  const paragraphs = paragraphsOf(draft);
  if (isDocx(path)) return { bytes: await appendToDocx(path, paragraphs), upgraded: false };
  if (!existsSync(path) && !original) return encodeText(`${paragraphs.join('\n\n')}\n`);
  const saved = decodeText(await readFile(path));
  if (!saved)
    throw new KohanaError('NOT_TEXT', {
      zh: `${basename(path)} 不是文本文件，没有改动它。`,
      en: `${basename(path)} is not text and was left unchanged.`,
    });
  const { text } = saved;
  const { gap, indent } = layoutOf(text);
  const body = paragraphs.join(gap + indent);
  if (original) {
    const [before, after, ...others] = text.split(original);
    if (after !== undefined && !others.length) return reviseText(saved, before + body + after);
    throw new KohanaError('PASSAGE_CHANGED', {
      zh: '原来那段文字已经改过了，所以没有替换。可以改为接在书稿末尾。',
      en: 'The original passage has changed since, so nothing was replaced. You can add the draft to the end instead.',
    });
  }
  const finishesSentence = /[，、：]$/.test(text) || (/[a-z,] ?$/.test(text) && /^[a-z]/.test(body));
  if (finishesSentence) return appendText(saved, `${/[a-z,]$/.test(text) ? ' ' : ''}${body}\n`);
  const endedLines = /\n*$/.exec(text.slice(-2))?.[0].length ?? 0;
  return appendText(saved, `${text ? gap.slice(endedLines) : ''}${indent}${body}\n`);
}
