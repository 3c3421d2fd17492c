// Turns the words of a time into its fields. Every word must be a known term and no field may be given twice, so a
// qualifier that is not understood (发工资那天 8 点) gives nothing, and never a wrong date.

import { ENGLISH_TERMS } from './terms-en.ts';
import { CHINESE_TERMS } from './terms-zh.ts';
import type { TimeFields } from './time-fields.ts';

const LONGEST = 80;
const LISTS = ['weekdays', 'days', 'periods', 'clocks'];

let terms: [RegExp, (...groups: string[]) => TimeFields | undefined][] | undefined;

/** One width, case and script, character for character. */
function evened(text: string): string {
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

/** How many characters at the start of a text are a time, at most. It never cuts a word or a number. */
export function timeLengthAtStart(text: string): number {
  for (let end = Math.min(text.length, LONGEST); end > 0; end--)
    if (!/^[a-z\d]{2}$/i.test(text.slice(end - 1, end + 1)) && parseTime(text.slice(0, end))) return end;
  return 0;
}
