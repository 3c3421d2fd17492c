// Counts words, and reads the length that a message asks for.

import { CJK, instructionOf, KohanaError, numberOf } from '@kohana/core';

const [SHORTEST, LONGEST] = [20, 20_000];
const AMOUNT = '\\d[\\d,]*(?:\\.\\d+)?[k百千万]?|[一二两三四五六七八九十百千万零]+';
const LENGTH = new RegExp(
  `(?:(${AMOUNT})\\s*(?:-|–|~|到|至|to)\\s*)?(${AMOUNT})[\\s-]*(?:多|个|来)?(?:字|词|words?\\b|characters\\b)`,
  'gi',
);
const COUNTED = new RegExp(`[${CJK}\\u3001-\\u303f\\uff01-\\uff65]|[^\\s${CJK}\\u3000-\\u303f\\uff01-\\uff65]+`, 'gu');

/** As a word processor counts: each Chinese character or mark, and each word of other scripts. */
export function lengthOf(text: string): number {
  return text.match(COUNTED)?.length ?? 0;
}

/** The length that a message asks for: 1500 字, 两千字, 800-1000 words. */
export function wantedLengthOf(message: string): number | undefined {
  const [, from, to] = [...instructionOf(message).normalize('NFKC').matchAll(LENGTH)].at(-1) ?? [];
  if (!to) return undefined;
  const wanted = Math.round(from && numberOf(from) >= SHORTEST ? (numberOf(from) + numberOf(to)) / 2 : numberOf(to));
  if (wanted > LONGEST)
    throw new KohanaError('TOO_LONG', {
      zh: `一份草稿最多 ${LONGEST} 字。请分几次写。`,
      en: `One draft can be up to ${LONGEST} words. Ask for it in parts.`,
    });
  return wanted >= SHORTEST ? wanted : undefined;
}
