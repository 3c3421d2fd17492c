/** Works out a sum written in digits, brackets and + - * / ^ %, exactly. */

/** Exact, so that 0.1 + 0.2 is 0.3 and long numbers keep every digit. The denominator is positive. */
type Fraction = readonly [numerator: bigint, denominator: bigint];

const LONGEST_RESULT = 200;
const DECIMALS = 10n;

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

/** Such as `3 × 4 = 12`. Undefined for what is no sum; it throws a RangeError for a division by zero. */
export function workOut(expression: string): string | undefined {
  const tokens = expression.match(/[\d.]+%?|\S/g) ?? [];
  const shown = tokens.map((token, index) => {
    const isBinary = /^[+*/-]$/.test(token) && /[\d%)]$/.test(tokens[index - 1] ?? '');
    return isBinary ? ` ${{ '*': '×', '/': '÷' }[token] ?? token} ` : token;
  });
  try {
    return `${shown.join('')} ${resultOf(evaluate(tokens))}`;
  } catch (error) {
    if (error instanceof NotArithmetic) return undefined;
    throw error;
  }
}
