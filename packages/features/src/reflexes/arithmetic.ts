import { numberOf } from '@kohana/core';

/** Exact, so that 0.1 + 0.2 is 0.3 and long numbers keep every digit. The denominator is positive. */
type Fraction = readonly [numerator: bigint, denominator: bigint];

const LONGEST_RESULT = 200;
const DECIMALS = 10n;

const WORDS: [RegExp, string][] = [
  [/(?<=\d),(?=\d{3}(?!\d))/g, ''],
  [/的平方| squared/g, '^2'],
  [/的立方| cubed/g, '^3'],
  [/的(\d+)次方/g, '^$1'],
  [/\*\*|to the power of/g, '^'],
  [/加上?|plus/g, '+'],
  [/减去?|minus|−/g, '-'],
  [/乘以?|times|multiplied by|×|(?<=[\d)]\s*)x(?=\s*[\d(])|(?<=%\s*)of|的(?=\s*[\d.]+%)/g, '*'],
  [/除以|divided by|÷/g, '/'],
];

const ASKING =
  /^(?:请问|请?(?:帮我)?(?:计算|算)(?:一下|算)?|what(?: is|'?s)|how much is|calculate|compute)[\s:,]*|\s*(?:=|等于|是|得|equals?)\s*(?:多少|几|what)?[呢呀啊]?$/g;

/** Up to 九十九; 一百五 and the like are left to the model. */
function withDigits(text: string): string {
  return text.replace(
    /(?<![\d百千万])(?:[二三四五六七八九]?十)?[零一二两三四五六七八九]?(?![\d百千万十下零一二两三四五六七八九])/g,
    (numeral) => numeral && String(numberOf(numeral)),
  );
}

class NotArithmetic extends Error {}

function divide([a, b]: Fraction, [c, d]: Fraction): Fraction {
  if (c === 0n) throw new RangeError('division by zero');
  return c < 0n ? [-a * d, -b * c] : [a * d, b * c];
}

function power([a, b]: Fraction, [c, d]: Fraction): Fraction {
  const times = (c < 0n ? -c : c) / d;
  const digits = BigInt(Math.max(String(a).length, String(b).length));
  if (c % d !== 0n || times * digits > 2000n || (a === 0n && c === 0n)) throw new NotArithmetic();
  return c < 0n ? divide([1n, 1n], [a ** times, b ** times]) : [a ** times, b ** times];
}

function evaluate(tokens: string[]): Fraction {
  let at = 0;
  const take = (...wanted: string[]) => (wanted.includes(tokens[at] ?? '') ? tokens[at++] : undefined);
  const atom = (): Fraction => {
    if (take('(')) {
      const inner = sum();
      if (!take(')')) throw new NotArithmetic();
      return inner;
    }
    const [, whole, decimals = '', percent] = /^(\d+)(?:\.(\d+))?(%?)$/.exec(tokens[at++] ?? '') ?? [];
    if (!whole) throw new NotArithmetic();
    return [BigInt(whole + decimals), 10n ** BigInt(decimals.length + (percent ? 2 : 0))];
  };
  const signed = (): Fraction => {
    if (take('-')) return divide(signed(), [-1n, 1n]);
    const base = atom();
    return take('^') ? power(base, signed()) : base;
  };
  const product = (): Fraction => {
    let value = signed();
    for (let sign = take('*', '/'); sign; sign = take('*', '/')) {
      const next = signed();
      value = sign === '/' ? divide(value, next) : [value[0] * next[0], value[1] * next[1]];
    }
    return value;
  };
  const sum = (): Fraction => {
    let [a, b] = product();
    for (let sign = take('+', '-'); sign; sign = take('+', '-')) {
      const [c, d] = product();
      [a, b] = [a * d + (sign === '+' ? c : -c) * b, b * d];
    }
    return [a, b];
  };
  const value = sum();
  if (at < tokens.length) throw new NotArithmetic();
  return value;
}

function resultOf([a, b]: Fraction): string {
  const size = a < 0n ? -a : a;
  // A small number gets as many digits as any other.
  const places = DECIMALS + BigInt(size > 0n && size < b ? String(b / size).length - 1 : 0);
  const scaled = size * 10n ** places;
  const digits = String((2n * scaled + b) / (2n * b)).padStart(Number(places) + 1, '0');
  const number = `${digits.slice(0, -Number(places))}.${digits.slice(-Number(places))}`.replace(/\.?0*$/, '');
  if (number.length > LONGEST_RESULT) throw new NotArithmetic();
  return `${scaled % b === 0n ? '=' : '≈'} ${a < 0n ? '-' : ''}${number}`;
}

/** `3 × 4 = 12` for a message that is a sum and nothing else. `isAsked` tells "what is 3-5" from a bare "3-5". */
export function arithmeticIn(message: string): { sum: string | undefined; isAsked: boolean } | undefined {
  const asked = message.replace(ASKING, '');
  const isAsked = asked !== message;
  const text = WORDS.reduce((spelled, [word, sign]) => spelled.replace(word, sign), withDigits(asked)).trim();
  if (!/^[\d\s.%()+*/^-]+$/.test(text) || !/[\d)%]\s*[+*/^-]/.test(text)) return undefined;
  // Dates, phone numbers, ranges and scores are written with the same signs.
  const isLookalike = /^\d+(?:[-/]\d+)+$|^\(\d+\)|(?<![\d.])0\d/.test(asked) && !/[+*^]/.test(text);
  if (isLookalike && (!isAsked || /^\d{4}([-/])\d\d?\1\d\d?$/.test(asked))) return undefined;
  // People mean "200 + 10%" as 220, and arithmetic does not.
  if (/[\d)]\s*[+-]\s*[\d.]+%(?!\s*\*)/.test(text)) return undefined;
  const tokens = text.match(/[\d.]+%?|\S/g) ?? [];
  const shown = tokens.map((token, index) => {
    const isBinary = /^[+*/-]$/.test(token) && /[\d%)]$/.test(tokens[index - 1] ?? '');
    return isBinary ? ` ${{ '*': '×', '/': '÷' }[token] ?? token} ` : token;
  });
  try {
    return { sum: `${shown.join('')} ${resultOf(evaluate(tokens))}`, isAsked };
  } catch (error) {
    return error instanceof RangeError ? { sum: undefined, isAsked } : undefined;
  }
}
