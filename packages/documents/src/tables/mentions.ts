// Which of a column's values a request may mean. A small model filters by any value that it is shown, so it sees only these.
import { keyTerms } from '@kohana/core';
import type { Cell } from './columns.ts';
import type { Table } from './table.ts';
import { labelKey } from './totals.ts';

const MOST_LISTED = 8;
const MOST_SEARCHED = 20_000;

/** A short name such as "Al" or "101" must stand by itself, and not inside a word or a number. */
export function isMentioned(cell: Cell | undefined, request: string): boolean {
  const [key, said] = [labelKey(cell), request.normalize('NFKC').toLowerCase()];
  if (!/^[a-z\d]{1,3}$|^\d+$/.test(key)) return key.length > 1 && labelKey(said).includes(key);
  return key.length > 1 && said.split(/[^a-z\d]+/).includes(key);
}

/** Those that the request holds, or failing that shares a word with; and all, where there are few and they recur. */
export function valuesMeant({ rows }: Table, valueIn: (row: number) => Cell | undefined, request: string): string[] {
  const distinct = new Set<string>();
  for (let row = 0; row < rows.length && distinct.size < MOST_SEARCHED; row++) distinct.add(String(valueIn(row) ?? ''));
  const values = [...distinct].filter(Boolean);
  if (values.length <= MOST_LISTED && values.length * 1.5 <= rows.length) return values;
  const whole = values.filter((value) => isMentioned(value, request));
  if (whole.length > 0) return whole.slice(0, MOST_LISTED);
  const terms = keyTerms(request).filter((term) => term.length > (/^[a-z\d]/.test(term) ? 2 : 1));
  const sharesWord = (value: string) =>
    terms.some((term) => value.toLowerCase().includes(term)) && keyTerms(value).some((term) => terms.includes(term));
  return values.filter(sharesWord).slice(0, MOST_LISTED);
}
