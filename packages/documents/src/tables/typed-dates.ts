// Dates as people type them, turned into ISO so that they compare and sort.

export type DateOrder = 'day first' | 'month first';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const TIME = /(?:[ T]+(\d{1,2}):(\d\d)(:\d\d)?(?:\.\d+)? ?([ap]m)?(?:Z|[+-]\d\d:?\d\d)?)?$/i.source;
const YEAR_FIRST = new RegExp(`^(\\d{4}) ?[-/.年] ?(\\d{1,2}) ?[-/.月] ?(\\d{1,2}) ?[日号]?${TIME}`, 'i');
const YEAR_LAST = new RegExp(`^(\\d{1,2})[-/.](\\d{1,2})[-/.](\\d{4}|(?<=/)\\d\\d)${TIME}`, 'i');
const DAY_AND_NAME = new RegExp(`^(\\d{1,2})(?:st|nd|rd|th)?[- ]([a-z]{3,9})\\.?,?[- ](\\d{4}|\\d\\d)${TIME}`, 'i');
const NAME_AND_DAY = new RegExp(`^([a-z]{3,9})\\.? (\\d{1,2})(?:st|nd|rd|th)?,? (\\d{4})${TIME}`, 'i');

const twoDigits = (value: number) => String(value).padStart(2, '0');

function iso([year = '', month = '', day]: (string | undefined)[], match: RegExpExecArray): string | undefined {
  const monthNumber = Number(month) || MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1;
  // Excel's own rule for a year of two digits.
  const fullYear = Number(year) + (year.length > 2 ? 0 : Number(year) < 30 ? 2000 : 1900);
  if (new Date(Date.UTC(fullYear, monthNumber - 1, Number(day))).getUTCMonth() !== monthNumber - 1) return undefined;
  const [hour, minute, second = ':00', half] = match.slice(4);
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const time = hour ? ` ${twoDigits(hours)}:${minute}${second}` : '';
  return `${fullYear}-${twoDigits(monthNumber)}-${twoDigits(Number(day))}${time.replace(' 00:00:00', '')}`;
}

/** With no order known, 01/02/2026 could be either of two days, and is not read. */
export function typedDate(cell: string, order?: DateOrder): string | undefined {
  if (/^\d{4}-\d\d-\d\d$/.test(cell)) return cell;
  if (cell.length < 6 || cell.length > 35) return undefined;
  const text = cell.normalize('NFKC');
  let match = YEAR_FIRST.exec(text);
  if (match) return iso([match[1], match[2], match[3]], match);
  match = DAY_AND_NAME.exec(text);
  if (match) return iso([match[3], match[2], match[1]], match);
  match = NAME_AND_DAY.exec(text);
  if (match) return iso([match[3], match[1], match[2]], match);
  match = YEAR_LAST.exec(text);
  if (!match) return undefined;
  const [dayFirst, monthFirst] = [
    iso([match[3], match[2], match[1]], match),
    iso([match[3], match[1], match[2]], match),
  ];
  if (order) return order === 'day first' ? dayFirst : monthFirst;
  return dayFirst && monthFirst && dayFirst !== monthFirst ? undefined : (dayFirst ?? monthFirst);
}

export function looksLikeDate(cell: string): boolean {
  return (typedDate(cell, 'day first') ?? typedDate(cell, 'month first')) !== undefined;
}

/** The order that these cells prove, as 13/02/2026 does. */
export function dateOrderOf(cells: string[]): DateOrder | undefined {
  const matches = cells.map((cell) => YEAR_LAST.exec(cell));
  const [dayFirst, monthFirst] = [1, 2].map((at) => matches.some((match) => Number(match?.[at]) > 12));
  if (dayFirst === monthFirst) return undefined;
  return dayFirst ? 'day first' : 'month first';
}

/** The number that a spreadsheet stores for an ISO date. */
export function serialOf(date: string): number {
  return Date.parse(`${date.slice(0, 10)}T${date.slice(11) || '00:00'}Z`) / 86_400_000 + 25_569;
}
