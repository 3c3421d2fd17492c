// Counts the items of an automatically numbered list, and spells each number as Word does: 3., (c), 第三条.

export interface ListLevel {
  /** Word's name for it, such as `lowerRoman`. */
  format: string;
  /** `%1` stands for the first level's number, and so on. */
  text: string;
  start: number;
  /** Every number in the label is in digits, whatever its own level's format. */
  isLegal?: boolean;
  /** It goes on counting under a new parent. */
  neverRestarts?: boolean;
}

const ROMAN = { M: 1000, CM: 900, D: 500, CD: 400, C: 100, XC: 90, L: 50, XL: 40, X: 10, IX: 9, V: 5, IV: 4, I: 1 };
const CARDINALS =
  'One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen Fifteen Sixteen Seventeen Eighteen Nineteen Twenty';
const ORDINALS = 'First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth';

function roman(number: number): string {
  const [letters, value] = Object.entries(ROMAN).find(([, worth]) => worth <= number) ?? [];
  return letters && value ? letters + roman(number - value) : '';
}

function chinese(number: number, digits: string, units: string): string {
  const places = [...String(number)].map((digit, at, all) =>
    digit === '0' ? '零' : digits.charAt(Number(digit) - 1) + units.charAt(all.length - at - 2),
  );
  return places
    .join('')
    .replace(/零+/g, '零')
    .replace(/(?<=.)零$/, '')
    .replace(/^一十/, '十');
}

const letters = (number: number) => String.fromCharCode(65 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
const enclosed = (first: number) => (number: number) => (number <= 20 ? String.fromCharCode(first + number - 1) : '');
const inSystem = (system: string) => (number: number) => number.toLocaleString(`en-u-nu-${system}`).replace(',', '');
const ENDINGS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };

/** Each format's names, its speller, and what any of its numbers looks like. */
const FORMATS: [names: RegExp, spell: (number: number) => string | undefined, shape: string][] = [
  [/^upperLetter/, letters, '[A-Z]{1,2}'],
  [/^lowerLetter/, (number) => letters(number).toLowerCase(), '[a-z]{1,2}'],
  [/^upperRoman/, roman, '[IVXLC]+'],
  [/^lowerRoman/, (number) => roman(number).toLowerCase(), '[ivxlc]+'],
  [/Counting/, (number) => chinese(number, '一二三四五六七八九', '十百千'), '[零一二三四五六七八九十百千]+'],
  [/Legal/, (number) => chinese(number, '壹贰叁肆伍陆柒捌玖', '拾佰仟'), '[零壹贰叁肆伍陆柒捌玖拾佰仟]+'],
  [/Digital/, inSystem('hanidec'), '[〇一二三四五六七八九]+'],
  [/^ideographTraditional/, (number) => '甲乙丙丁戊己庚辛壬癸'[number - 1], '[甲乙丙丁戊己庚辛壬癸]'],
  [/^ideographZodiac/, (number) => '子丑寅卯辰巳午未申酉戌亥'[number - 1], '[子丑寅卯辰巳午未申酉戌亥]'],
  [/^ideographEnclosed/, (number) => '㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩'[number - 1], '[㈠-㈩]'],
  [/EnclosedCircle/, enclosed(0x2460), '[①-⑳]'],
  [/EnclosedParen/, enclosed(0x2474), '[⑴-⒇]'],
  [/EnclosedFullstop/, enclosed(0x2488), '[⒈-⒛]'],
  [/FullWidth/, inSystem('fullwide'), '[０-９]{1,3}'],
  [/^decimalZero/, (number) => String(number).padStart(2, '0'), '\\d{1,3}'],
  [/^cardinalText/, (number) => CARDINALS.split(' ')[number - 1], `(?:${CARDINALS.replaceAll(' ', '|')})`],
  [/^ordinalText/, (number) => ORDINALS.split(' ')[number - 1], `(?:${ORDINALS.replaceAll(' ', '|')})`],
  [
    /^ordinal/,
    (number) => number + (ENDINGS[new Intl.PluralRules('en', { type: 'ordinal' }).select(number)] ?? 'th'),
    '\\d{1,3}[a-z]{2}',
  ],
];

const formatNamed = (name = '') => FORMATS.find(([names]) => names.test(name));

/** Past the end of a format's signs, Word too falls back on digits. */
export function spellNumber(number: number, format: string): string {
  if (format === 'none') return '';
  return (number > 0 && number < 10_000 && formatNamed(format)?.[1](number)) || String(number);
}

function filledIn(levels: ListLevel[], depth: number, text: string, fill: (at: number, format: string) => string) {
  return text.replace(/%(\d)/g, (_, place) =>
    fill(place - 1, levels[depth]?.isLegal ? 'decimal' : (levels[place - 1]?.format ?? 'decimal')),
  );
}

/** Matches any label of a level, at the start of a line. */
export function labelShape(levels: ListLevel[], depth: number): RegExp {
  const { format = 'bullet', text = '' } = levels[depth] ?? {};
  if (format === 'bullet') return /^[-*+•] +/;
  const literal = text.trim().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const shape = filledIn(levels, depth, literal, (_, name) => formatNamed(name)?.[2] ?? '\\d{1,3}');
  // Without a space after it, `1.` would also match the start of 1.5.
  return new RegExp(`^${shape}${/[ -~]$/.test(text.trim()) ? '(?: +|(?=\\p{sc=Han}))' : ' *'}`, 'u');
}

export class ListCounter {
  private readonly counts: (number | undefined)[] = [];

  restart(depth: number): void {
    this.counts[depth] = undefined;
  }

  /** The next item's label. A bullet is `-`. */
  next(levels: ListLevel[], depth: number): string {
    const { counts } = this;
    const { format = 'bullet', text = '', start = 1 } = levels[depth] ?? {};
    for (let above = 0; above < depth; above++) counts[above] ??= levels[above]?.start ?? 1;
    counts[depth] = (counts[depth] ?? start - 1) + 1;
    for (let below = depth + 1; below < counts.length; below++) if (!levels[below]?.neverRestarts) this.restart(below);
    if (format === 'bullet') return '-';
    return filledIn(levels, depth, text, (at, name) => spellNumber(counts[at] ?? 1, name)).trim();
  }
}
