// An exact form: a question that is a memory's very words with one of them asked for, as 「我的猫叫什么」 is of
// 「我的猫叫团子」.

import { bare, canonical } from './wording.ts';

const LONGEST_QUESTION = 80;
const BLANK = /什么名字|什么时候|什么|哪[里儿]|多少/;
const ENGLISH = /^(?:what|when|where) (?:(am|do) i (.+)|(?<!where )(is|are) (my .+))$/;

/** What stands before the question's blank, and after it. */
export function blankIn(question: string): [before: string, after: string] | undefined {
  if (question.length > LONGEST_QUESTION) return undefined;
  const text = canonical(question).replace(/[?\s]+$/, '');
  const [before = '', after, more] = text.split(BLANK);
  if (before.startsWith('我') && after !== undefined && more === undefined) return [before, after];
  const [, helper, predicate, verb, subject] = ENGLISH.exec(text) ?? [];
  if (helper) return [`i ${helper === 'am' ? 'am ' : ''}${predicate}`, ''];
  return verb ? [`${subject} ${verb}`, ''] : undefined;
}

export function fills(memory: string, [before, after]: [string, string]): boolean {
  const plain = (text: string) => bare(text.replaceAll('的', ''));
  const [whole, start, end] = [plain(canonical(memory)), plain(before), plain(after)];
  return start.length > 1 && whole.length > start.length + end.length && whole.startsWith(start) && whole.endsWith(end);
}
