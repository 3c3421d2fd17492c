// Reads numbers that are written in words or numerals.

const DIGITS = ['零〇○', '一壹', '二两兩贰', '三叁', '四肆', '五伍', '六陆', '七柒', '八捌', '九玖'];
const UNITS: Record<string, number> = { 十: 10, 拾: 10, 百: 100, 佰: 100, 千: 1000, 仟: 1000, 万: 10_000, k: 1000 };
const ROMAN: Record<string, number> = { i: 1, v: 5, x: 10, l: 50, c: 100 };
const ONES =
  'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

/** Pattern sources. */
export const CHINESE_NUMBER = `[0-9０-９${DIGITS.join('')}十拾百佰千仟万]+`;
export const ENGLISH_NUMBER = `(?:\\d+|(?:${TENS.join('|')})(?:[- ](?:${ONES.slice(0, 9).join('|')}))?|${ONES.join('|')}|[ivxlc]+)\\b`;

/** Digits, Chinese numerals (一百零三, 一〇三, 一千五, 1.5万), Roman ones, or English words up to ninety-nine. */
export function numberOf(written: string): number {
  const text = written.normalize('NFKC').toLowerCase().replaceAll(',', '');
  if (/^[ivxlc]+$/.test(text)) {
    const values = [...text].map((letter) => ROMAN[letter] ?? 0);
    return values.reduce((sum, value, index) => sum + (value < (values[index + 1] ?? 0) ? -value : value), 0);
  }
  if (/^[a-z]/.test(text))
    return text.split(/[- ]/).reduce((sum, word) => sum + (ONES.indexOf(word) + 1 || (TENS.indexOf(word) + 2) * 10), 0);
  let [total, digits, lastUnit] = [0, '', 1];
  for (const character of text) {
    const unit = UNITS[character];
    const digit = DIGITS.findIndex((forms) => forms.includes(character));
    if (!unit) {
      digits += digit < 0 ? character : digit;
      continue;
    }
    // 万 multiplies all that stands before it.
    total = character === '万' ? (total + Number(digits) || 1) * unit : total + Number(digits || 1) * unit;
    [digits, lastUnit] = ['', unit];
  }
  return total + Number(digits) * (digits.length === 1 && lastUnit > 10 ? lastUnit / 10 : 1);
}

/** The numbers that a text writes in digits, in order. `1,200` is one. */
export function figuresIn(text: string): number[] {
  return (text.replace(/(?<=\d),(?=\d{3})/g, '').match(/\d+(?:\.\d+)?/g) ?? []).map(Number);
}
