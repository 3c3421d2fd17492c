// Numbers as people type them, with their decimal mark, currency or unit.

export type DecimalMark = '.' | ',';

const CURRENCY = '(?:[A-Z]{0,2}\\p{Sc}|RMB|CNY|USD|EUR|GBP|CHF|JPY|HKD|TWD)';
const CURRENCY_SIGN = new RegExp(`${CURRENCY}|元|块`, 'iu');
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d{0,13})(?:\.\d+)?$/;
const AMOUNT = new RegExp(
  `^([-+(]?) ?${CURRENCY}? ?([-(]?)([\\d.,][\\d.,' ]*?)(e[-+]?\\d+)? ?([万萬亿億]?)(?:${CURRENCY}|元|块)? ?([-)]?)$`,
  'iu',
);
const DIGITS: Record<DecimalMark, RegExp> = {
  '.': /^(?:\d*|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/,
  ',': /^(?:\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d+)?$/,
};

/** A number as people type it: `¥1,200`, `(35.50)`, `１２`, `1 234,5`, `3.2万`. Codes such as `007` are not numbers. */
function typedNumber(cell: string, mark: DecimalMark): number | undefined {
  if (mark === '.' && PLAIN_NUMBER.test(cell)) return Number(cell);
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
    lead += Number(typedQuantity(cell, '.') !== undefined) - Number(typedQuantity(cell, ',') !== undefined);
    if (Math.abs(lead) >= 20) break;
  }
  if (lead === 0) return undefined;
  return lead > 0 ? '.' : ',';
}

const UNIT =
  /(?<=[\d.万萬亿億] ?)(?:%|[kmc]?[gm]|m?l|t|km|lbs?|oz|h|hrs?|min|pcs|美元|欧元|日元|港币|公斤|千克|公里|小时|分钟|[克斤吨米升件个人天次台箱岁分])$/i;
const SAME_UNITS: Record<string, string> = {
  元: '¥',
  块: '¥',
  rmb: '¥',
  cny: '¥',
  'cn¥': '¥',
  usd: '$',
  us$: '$',
  美元: '$',
  eur: '€',
  欧元: '€',
  gbp: '£',
  公斤: 'kg',
  千克: 'kg',
  克: 'g',
  吨: 't',
  米: 'm',
  公里: 'km',
  小时: 'h',
  hr: 'h',
  hrs: 'h',
  分钟: 'min',
  lbs: 'lb',
};

/** One spelling for each unit, so that ￥5 and 5元 add up. */
export function unitOf(spelling: string): string {
  const plain = spelling.normalize('NFKC').toLowerCase();
  return SAME_UNITS[plain] ?? (plain.length > 2 ? spelling : plain);
}

/** A typed number with its currency or unit, if it has one. A percentage is the fraction, as in Excel. */
export function typedQuantity(cell: string, mark: DecimalMark): { value: number; unit: string } | undefined {
  if (mark === '.' && PLAIN_NUMBER.test(cell)) return { value: Number(cell), unit: '' };
  if (cell.length > 40 || !/[\d０-９]/.test(cell)) return undefined;
  const plain = cell.normalize('NFKC');
  const unit = UNIT.exec(plain);
  const value = typedNumber(unit ? plain.slice(0, unit.index).trim() : plain, mark);
  if (value === undefined) return undefined;
  if (unit?.[0] === '%') return { value: Number((value / 100).toPrecision(15)), unit: '%' };
  return { value, unit: unitOf(unit?.[0] ?? CURRENCY_SIGN.exec(plain)?.[0] ?? '') };
}
