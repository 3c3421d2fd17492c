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
