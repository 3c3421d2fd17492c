// The order in which file names are listed, everywhere.

import { numberOf } from './numerals.ts';

let collator: Intl.Collator | undefined;

const COUNTED =
  /(?<=第)[零一二三四五六七八九十百]+|[一二三四五六七八九十]+(?=[月班组]|年级)|(?<=周|星期)[一二三四五六](?![岁年十百])/g;
const inDigits = (name: string) =>
  /[第月周期班组级]/.test(name) ? name.replace(COUNTED, (numeral) => String(numberOf(numeral))) : name;

/** Chinese names by pinyin, `2` before `10`, 第一章 before 第二章, and 周一 before 周二. */
export function byName(a: string, b: string): number {
  collator ??= new Intl.Collator('zh', { numeric: true });
  return collator.compare(inDigits(a), inDigits(b));
}

/** Names that differ only in a number are one series. */
export function withoutNumbers(name: string): string {
  return name.replace(/\d+|[零一二三四五六七八九十百]+/g, '0');
}
