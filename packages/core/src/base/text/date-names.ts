// The names of weekdays and months, in both languages.

/** In the order of `Date.getDay`. A Chinese one follows 周 or 星期. */
export const WEEKDAYS = {
  zh: [...'日一二三四五六'],
  en: 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' '),
};

/** In the order of `Date.getMonth`. A Chinese one stands before 月. */
export const MONTHS = {
  zh: '一 二 三 四 五 六 七 八 九 十 十一 十二'.split(' '),
  en: 'January February March April May June July August September October November December'.split(' '),
};

/** An English month in lower case, whole or shortened. */
export const MONTH_PATTERN = MONTHS.en
  .map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`.toLowerCase())
  .concat('sept')
  .join('|');

/** A weekday as it is written: 周四, 星期天 or Thursday. */
export const WEEKDAY = new RegExp(
  `(?<=周|星期|礼拜)[天${WEEKDAYS.zh.join('')}](?![次个天起般])|\\b(?:${WEEKDAYS.en.join('|')})`,
  'g',
);

/** The weekdays that a text names, in its order, as `Date.getDay` counts them. */
export function weekdaysIn(text: string): number[] {
  return (text.match(WEEKDAY) ?? []).map((name) => Math.max(0, WEEKDAYS.zh.indexOf(name), WEEKDAYS.en.indexOf(name)));
}
