const DIGITS = '零一二三四五六七八九';
const ENGLISH = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten', 'eleven', 'twelve'];

/** Patterns for a number as it is said. */
export const ZH_NUMBER = '(?:\\d+(?:\\.\\d+)?|[零一二两兩三四五六七八九十]+)';
export const EN_NUMBER = `(?:\\d+|${ENGLISH.join('|')})`;

/** Chinese numerals up to 99, English ones up to 12, and digits. */
export function numberOf(said: string): number {
  if (/^\d/.test(said)) return Number(said);
  if (ENGLISH.includes(said.toLowerCase())) return ENGLISH.indexOf(said.toLowerCase()) + 1;
  const [tens = '', ones] = said.replace(/[两兩]/g, '二').split('十');
  const digit = (numerals: string) => DIGITS.indexOf(numerals.slice(-1));
  return ones === undefined ? digit(tens) : (tens ? digit(tens) : 1) * 10 + (ones ? digit(ones) : 0);
}
