export type DecimalMark = '.' | ',';

const CURRENCY = '(?:[A-Z]{0,2}\\p{Sc}|RMB|CNY|USD|EUR|GBP|CHF|JPY|HKD|TWD)';
const AMOUNT = new RegExp(
  `^([-+(]?) ?${CURRENCY}? ?([-(]?)([\\d.,][\\d.,' ]*?)(e[-+]?\\d+)? ?([万萬亿億]?)(?:${CURRENCY}|元|块)? ?([-)]?)$`,
  'iu',
);
const DIGITS: Record<DecimalMark, RegExp> = {
  '.': /^(?:\d*|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/,
  ',': /^(?:\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d+)?$/,
};

/** A number as people type it: `¥1,200`, `(35.50)`, `１２`, `1 234,5`, `3.2万`. Codes such as `007` are not numbers. */
export function typedNumber(cell: string, mark: DecimalMark): number | undefined {
  if (mark === '.' && /^-?(?:0|[1-9]\d{0,13})(?:\.\d+)?$/.test(cell)) return Number(cell);
  if (cell.length > 40 || !/[\d０-９]/.test(cell)) return undefined;
  const plain = cell.normalize('NFKC').replace(/[−–]/g, '-').replaceAll('’', "'").replace(/^'/, '');
  const [, before = '', inner = '', digits = '', exponent = '', scale, after = ''] = AMOUNT.exec(plain) ?? [];
  const signs = (before + inner + after).replace('+', '');
  if (!digits || !DIGITS[mark].test(digits) || !['', '-', '()'].includes(signs)) return undefined;
  if (/^0\d|^\d{16}/.test(digits)) return undefined;
  const bare = digits.replace(mark === '.' ? /[, ']/g : /[. ']/g, '').replace(',', '.');
  const value = Number(bare + exponent) * (scale ? (/[万萬]/.test(scale) ? 1e4 : 1e8) : 1);
  return Number.isFinite(value) ? Number((signs ? -value : value).toPrecision(15)) : undefined;
}

/** The mark that these cells prove to be the decimal one, as `1,5` and `1.234,00` do and `1,234` does not. */
export function decimalMarkOf(cells: Iterable<string>): DecimalMark | undefined {
  let lead = 0;
  for (const cell of cells) {
    if (!/\d[.,]\d/.test(cell)) continue;
    lead += Number(typedNumber(cell, '.') !== undefined) - Number(typedNumber(cell, ',') !== undefined);
    if (Math.abs(lead) >= 20) break;
  }
  if (lead === 0) return undefined;
  return lead > 0 ? '.' : ',';
}
