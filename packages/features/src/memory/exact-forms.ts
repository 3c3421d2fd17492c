// The orders about memory that need no model: 「记住：…」, 「忘记：…」 and 「忘记刚才的」.

import { withoutEndMarks } from './wording.ts';

const REMEMBER = /^(?:请?(?:记住|記住)(?:\s*[:：]|\s|$)|(?:please )?remember\s*[:：])(.*)$/is;
const FORGET = /^(?:请?(?:忘记|忘掉|忘記)|(?:please )?forget)\s*[:：](.+)$/is;
const FORGET_LAST = /^(?:(?:忘记|忘掉)刚才的|forget that)$/i;

export interface ExactOrder {
  verb: 'remember' | 'forget' | 'forget-last';
  text: string;
}

export function exactOrderIn(message: string): ExactOrder | undefined {
  const text = withoutEndMarks(message);
  if (FORGET_LAST.test(text)) return { verb: 'forget-last', text: '' };
  const [kept, dropped] = [REMEMBER.exec(text)?.[1], FORGET.exec(text)?.[1]];
  if (kept !== undefined) return { verb: 'remember', text: kept.trim() };
  return dropped === undefined ? undefined : { verb: 'forget', text: dropped.trim() };
}
