// Turns the words of a time into its fields. Every word must be a known term and no field may be given twice, so a
// qualifier that is not understood (发工资那天 8 点) gives nothing, and never a wrong date.

import type { Span } from '@kohana/core';
import { ENGLISH_TERMS } from './terms-en.ts';
import { CHINESE_TERMS } from './terms-zh.ts';
import type { TimeFields } from './time-fields.ts';

const LONGEST = 80;
const LISTS = ['weekdays', 'days', 'periods', 'clocks'];

let terms: [RegExp, (...groups: string[]) => TimeFields | undefined][] | undefined;

/** One width, case and script, character for character. */
export function evened(text: string): string {
  return text
    .replace(/[！-～　]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .replace(/[點週號兩個後時鐘禮農曆]/g, (old) =>
      '点周号两个后时钟礼农历'.charAt('點週號兩個後時鐘禮農曆'.indexOf(old)),
    );
}

function termAt(text: string, at: number): { fields: TimeFields; end: number } | undefined {
  terms ??= [...ENGLISH_TERMS, ...CHINESE_TERMS].map(([pattern, read]) => [new RegExp(pattern, 'y'), read]);
  for (const [pattern, read] of terms) {
    pattern.lastIndex = at;
    const [said, ...groups] = pattern.exec(text) ?? [];
    const fields = said && read(...groups);
    if (fields) return { fields, end: at + said.length };
  }
  return undefined;
}

/** False where the term says again, and otherwise, what has been said. */
function addTo(all: Record<string, unknown>, term: TimeFields): boolean {
  return Object.entries(term).every(([key, value]) => {
    const known = all[key];
    if (value === undefined || JSON.stringify(known) === JSON.stringify(value)) return true;
    all[key] = LISTS.includes(key) ? [...((known as unknown[]) ?? []), ...value] : value;
    return known === undefined || LISTS.includes(key);
  });
}

export function parseTime(words: string): TimeFields | undefined {
  if (words.length > LONGEST) return undefined;
  const text = evened(words).replace(/\s+/g, ' ');
  const fields: TimeFields = {};
  for (let at = 0; at < text.length; ) {
    const term = /[ ,]/.test(text.charAt(at)) ? { fields: {}, end: at + 1 } : termAt(text, at);
    if (!term || !addTo(fields as Record<string, unknown>, term.fields)) return undefined;
    at = term.end;
  }
  return Object.keys(fields).length > 0 ? fields : undefined;
}

/** Whether any term of a time stands in the text. */
export function holdsTime(words: string): boolean {
  const text = evened(words);
  const isInWord = (at: number) => /^[a-z]{2}$/.test(text.slice(at - 1, at + 1));
  return Array.from(text, (_, at) => at).some(
    (at) => !isInWord(at) && Object.keys(termAt(text, at)?.fields ?? {}).length > 0,
  );
}

/** Each stretch of a text that is a time, as long as it can be. None cuts a word or a number. */
export function timesIn(text: string): (Span & { words: string; fields: TimeFields })[] {
  const isEdge = (at: number) => at === 0 || !/^[a-z\d]{2}$/i.test(text.slice(at - 1, at + 1));
  const times = [];
  for (let start = 0; start < text.length; start++) {
    if (!isEdge(start) || !termAt(evened(text), start)) continue;
    for (let end = Math.min(text.length, start + LONGEST); end > start; end--) {
      const words = text.slice(start, end);
      // A word that only joins terms belongs to what follows: the "the" of "at 5 the car".
      const fields = isEdge(end) && !/(?:[\s,的在和]|\b(?:on|at|the|of|and))$/i.test(words) && parseTime(words);
      if (!fields) continue;
      times.push({ start, end, words, fields });
      start = end - 1;
      break;
    }
  }
  return times;
}
