// The terms of a time in Chinese. At each place the first that matches is taken.

import { numberOf } from '@kohana/core';
import { type Period, type Term, type TimeFields, WORKDAYS, weekdaysFrom } from './time-fields.ts';

const N = '(?:\\d+(?:\\.\\d+)?|[零〇一二两俩仨三四五六七八九十]+)';
const WEEK = '(?:周|星期|礼拜)';
/** In 每周一八点 only the 一 is a day, and in 周三十点 only the 三. */
const DAY = '(?:[一二三四五六日天]|[1-7](?![\\d:.]| ?[点时号次ap]))';
const MORE_DAYS = `(?:[、,和]?${WEEK}?${DAY}(?!十?[一二]?点)(?!(?<=[一二三四五六日天]一)大?早))*`;
const SPAN = `(?:(${N})? ?个?(半)?个? ?(?:小时|钟头|(?<=个)钟|(?<=\\d ?)h(?![a-z]))(?:[零又]?(${N}) ?分钟?)?|(${N}) ?(?:分钟?|min(?= ?[以之]?后))|([一三])刻钟)`;
const EVERY = `每[隔逢]? ?(${N})? ?个?`;

const count = (said = '1') => numberOf(said.replace('俩', '2').replace('仨', '3'));
const weekdayOf = (name = '') =>
  /\d/.test(name) ? Number(name) % 7 : '日一二三四五六'.indexOf(name.replace('天', '日'));
const weekdaysIn = (said: string) => (said.match(/[一二三四五六日天1-7]/g) ?? []).map(weekdayOf);
const shiftOf = (said: string) => (said.startsWith('下') ? said.length : 0);
const minutesOf = (...[hours, half, andMinutes, minutes, quarter]: (string | undefined)[]) =>
  Math.round(count(hours ?? (half || minutes || quarter ? '0' : '1')) * 60 + count(andMinutes ?? minutes ?? '0')) +
  (half ? 30 : 0) +
  (quarter ? count(quarter) * 15 : 0);
const weekly = (every = 1) => ({ unit: 'week', every }) as const;

const PERIODS: Record<string, Period> = { 早: 'morning', 晚: 'night', 夜: 'night' };
const ZONES: Record<string, string> = {
  '北京|中国|国内': 'Asia/Shanghai',
  '东京|日本': 'Asia/Tokyo',
  '首尔|韩国': 'Asia/Seoul',
  '伦敦|英国': 'Europe/London',
  '巴黎|法国|柏林|德国': 'Europe/Paris',
  '纽约|美东': 'America/New_York',
  '洛杉矶|旧金山|美西': 'America/Los_Angeles',
  新加坡: 'Asia/Singapore',
  莫斯科: 'Europe/Moscow',
  悉尼: 'Australia/Sydney',
};
const FESTIVALS: Record<string, TimeFields> = {
  元旦: { month: 1, days: [1] },
  情人: { month: 2, days: [14] },
  妇女: { month: 3, days: [8] },
  愚人: { month: 4, days: [1] },
  母亲: { month: 5, nth: 2, weekdays: [0] },
  父亲: { month: 6, nth: 3, weekdays: [0] },
  感恩: { month: 11, nth: 4, weekdays: [4] },
  双11: { month: 11, days: [11] },
  '双十二|双12': { month: 12, days: [12] },
  '五一|劳动': { month: 5, days: [1] },
  儿童: { month: 6, days: [1] },
  教师: { month: 9, days: [10] },
  双十一: { month: 11, days: [11] },
  平安夜: { month: 12, days: [24] },
  圣诞: { month: 12, days: [25] },
  跨年: { month: 12, days: [31] },
  国庆: { month: 10, days: [1] },
  春节: { month: 1, days: [1], isLunar: true },
  元宵: { month: 1, days: [15], isLunar: true },
  端午: { month: 5, days: [5], isLunar: true },
  七夕: { month: 7, days: [7], isLunar: true },
  中元: { month: 7, days: [15], isLunar: true },
  中秋: { month: 8, days: [15], isLunar: true },
  重阳: { month: 9, days: [9], isLunar: true },
  腊八: { month: 12, days: [8], isLunar: true },
  '除夕|大?年三十儿?': { month: 12, days: [-1], isLunar: true },
};

/** Without those that are also words for the weather. */
const SOLAR_TERMS =
  '立春|惊蛰|春分|清明|谷雨|立夏|小满|芒种|夏至|小暑|大暑|立秋|处暑|白露|秋分|寒露|霜降|立冬|冬至|小寒|大寒';

export const CHINESE_TERMS: Term[] = [
  [`(${SOLAR_TERMS})节?`, (solarTerm) => ({ solarTerm })],
  [`(?:开[始场会课考]|发车|起飞|上课|出发)?之?前 ?${SPAN}`, (...span) => ({ earlyMinutes: minutesOf(...span) })],
  [`(?<=[节日号秋庆午旦夕一二三四五六]的?)前 ?(${N}) ?天`, (days) => ({ earlyMinutes: count(days) * 1440 })],
  [`提前 ?(${N}) ?个?${WEEK}`, (weeks) => ({ earlyMinutes: count(weeks) * 7 * 1440 })],
  ['(?:起|开始)(?=[ ,]?(?:每|天天))', () => ({ isStart: true })],
  [`(下+)个?${WEEK}的?今天`, (which) => ({ inDays: shiftOf(which) * 7 })],
  ['(下+)个?月的?今天', (which) => ({ inMonths: shiftOf(which) })],
  ['明年的?今[天日]', () => ({ inMonths: 12 })],
  [`(?:(${N})|半)年[以之]?后(?:的今天)?`, (years) => ({ inMonths: years ? count(years) * 12 : 6 })],
  ['(?<=天的?)(?:这个?时候|这会儿?|这个点儿?)', () => ({ isSameClock: true })],
  [`(?:第(${N})|最后一)个工作日`, (nth) => ({ nth: nth ? count(nth) : -1, weekdays: WORKDAYS })],
  ['(?:今?年底|今年)的?最后一天', () => ({ month: 12, days: [31] })],
  ['月月', () => ({ repeat: { unit: 'month', every: 1 } })],
  [`(?<!每)逢(?=${WEEK})`, () => ({ repeat: weekly() })],
  ['每次(?=提[前早])|从?现在(?:起|开始)|(?<=[天周月时钟])一次', () => ({})],
  ['每半年', () => ({ repeat: { unit: 'month', every: 6 } })],
  ['(?<=月的?)第一天', () => ({ days: [1] })],
  ['每逢(?=初)|每[个逢]?(?=[农阴旧]历(?:[初廿]|十五))', () => ({ repeat: { unit: 'month', every: 1 } })],
  ['(?<=初一、?)十五', () => ({ days: [15] })],
  [
    '(?<![\\d早晚午上晨] ?)(1[0-2]|0?[1-9])[/.-](\\d\\d?)(?: ?[号日]|(?= ?[早晚上下中凌]))',
    (month, day) => ({ month: Number(month), days: [Number(day)] }),
  ],
  [
    '(?<=[早晚午上晨] ?)(\\d\\d?)\\.([0-5]\\d)(?!\\d)',
    (hour, minute) => ({ clocks: [{ hour: +hour, minute: +minute }] }),
  ],
  [`提[前早] ?${SPAN}`, (...span) => ({ earlyMinutes: minutesOf(...span) })],
  [`(?:推迟|推后|延后|往后[推挪]) ?${SPAN}`, (...span) => ({ earlyMinutes: -minutesOf(...span) })],
  [`提前 ?(${N}) ?天`, (days) => ({ earlyMinutes: count(days) * 1440 })],
  [`每[隔过]? ?${SPAN}`, (...span) => ({ repeat: { unit: 'minute', every: minutesOf(...span) } })],
  [`[过再等隔]+个? ?${SPAN}(?:[以之]?后)?`, (...span) => ({ inMinutes: minutesOf(...span) })],
  [`${SPAN} ?[以之]?后`, (...span) => ({ inMinutes: minutesOf(...span) })],
  [`(${N}) ?秒钟?[以之]?后`, (seconds) => ({ inMinutes: count(seconds) / 60 })],
  [`再?过 ?(${N}) ?天`, (days) => ({ inDays: count(days) })],
  ['半个月[以之]?后', () => ({ inDays: 15 })],
  [`(${N}) ?天[以之]?后`, (days) => ({ inDays: count(days) })],
  [`(${N}) ?个?${WEEK}[以之]?后`, (weeks) => ({ inDays: count(weeks) * 7 })],
  [`(${N}) ?个月[以之]?后`, (months) => ({ inMonths: count(months) })],
  ['(?<![下上]个?)(?:每个?)?工作日(?:的?每天)?', () => ({ repeat: weekly(), weekdays: WORKDAYS })],
  [`每?隔一?个?${WEEK}(?:的?${WEEK})?(${DAY})`, (day) => ({ repeat: weekly(2), weekdays: [weekdayOf(day)] })],
  [`每?隔一?个?${WEEK}`, () => ({ repeat: weekly(2) })],
  ['每逢?个?周末', () => ({ repeat: weekly(), weekdays: [6, 0] })],
  [
    `每?个?${WEEK}(${DAY})[到至-]${WEEK}?(${DAY})(?:的?每天)?`,
    (first, last) => ({ repeat: weekly(), weekdays: weekdaysFrom(weekdayOf(first), weekdayOf(last)) }),
  ],
  [
    `${EVERY}${WEEK}(?:的?${WEEK})?(${DAY}${MORE_DAYS})?`,
    (every, days) => ({ repeat: weekly(count(every)), weekdays: days ? weekdaysIn(days) : undefined }),
  ],
  [
    `${EVERY}月([底末])?`,
    (every, end) => ({ repeat: { unit: 'month', every: count(every) }, days: end ? [-1] : undefined }),
  ],
  [`${EVERY}年`, (every) => ({ repeat: { unit: 'year', every: count(every) } })],
  ['每?隔一?天', () => ({ repeat: { unit: 'day', every: 2 } })],
  [`${EVERY}[天日]|天天|每个?(?=[早晚])`, (every) => ({ repeat: { unit: 'day', every: count(every) } })],
  [`(?:第(${N})|最后一)个${WEEK}(${DAY})`, (nth, day) => ({ nth: nth ? count(nth) : -1, weekdays: [weekdayOf(day)] })],
  ['(下+|[这本])?个?周末', (which) => ({ week: which ? shiftOf(which) : undefined, weekdays: [6] })],
  [
    `(下+|[这本])?个?${WEEK}(?:的?${WEEK})?(${DAY}${MORE_DAYS})`,
    (which, days) => ({ week: which ? shiftOf(which) : undefined, weekdays: weekdaysIn(days) }),
  ],
  [`(下+|[这本])个?${WEEK}`, (which) => ({ week: shiftOf(which) })],
  ['(下+|[这本])个?月([底末])?', (which, end) => ({ inMonths: shiftOf(which), days: end ? [-1] : undefined })],
  ['(?:月底|月末|最后[一那]天)', () => ({ days: [-1] })],
  ['([今明后])年', (which) => ({ inYears: '今明后'.indexOf(which) })],
  [
    '(大?)([昨今明后])(?:[天日]|儿?个儿?|儿|(?=[早晚夜]))',
    (more, which) => ({ inDays: '昨今明后'.indexOf(which) - 1 + more.length }),
  ],
  ['[农阴旧]历', () => ({ isLunar: true })],
  ['[公阳]历', () => ({})],
  // Some names are everyday words without their 节.
  ...Object.entries(FESTIVALS).map(
    ([names, date]): Term => [`(?:${names})(?:节|(?<!情人|劳动|儿童|教师|妇女|愚人|母亲|父亲|感恩))`, () => date],
  ),
  ['大年(?=初)', () => ({ month: 1, isLunar: true })],
  ['(\\d{4}) ?年', (year) => ({ year: Number(year) })],
  ['([正冬腊])月', (name) => ({ month: { 正: 1, 冬: 11 }[name] ?? 12, isLunar: true })],
  [`(?![两俩仨])(${N}) ?月([底末])?`, (month, end) => ({ month: count(month), days: end ? [-1] : undefined })],
  [
    '([初廿])([一二三四五六七八九十])',
    (tens, day) => ({ days: [count(day) + (tens === '廿' ? 20 : 0)], isLunar: true }),
  ],
  [`(${N}) ?[号日]`, (day) => ({ days: [count(day)] })],
  [`(?<=[月和历])(${N})(?![\\d一二三四五六七八九十]| ?[点:时个])`, (day) => ({ days: [count(day)] })],
  ['早晚', () => ({ periods: ['morning', 'night'] })],
  ['早上|早晨|清晨|一大?早|大?清早|上午|凌晨', () => ({ periods: ['morning'] })],
  ['中午|正午|晌午', () => ({ periods: ['noon'] })],
  ['下午|午后', () => ({ periods: ['afternoon'] })],
  ['晚上|傍晚|晚间|夜里|夜间|半夜|深夜|午夜', () => ({ periods: ['night'] })],
  [
    `(?<=[今明后每])([早晚夜])|([早晚])(?= ?${N} ?[点:])`,
    (name, other) => ({ periods: [PERIODS[name ?? other] ?? 'night'] }),
  ],
  [
    `差(?:(一刻)|(${N})分)(${N})点|(${N})点差一刻`,
    (_quarter, minutes = '15', hour, other) => ({
      clocks: [{ hour: count(hour ?? other) - 1 || 12, minute: 60 - count(minutes) }],
    }),
  ],
  [
    `(${N}) ?[点时](?:(半)钟?|([一三13])刻|[钟整]|(?:(差)|过)? ?(${N}) ?分|(\\d\\d|[二三四五]?十五?|零[一二三四五六七八九])(?![号楼个]))?`,
    (hour, half, quarters, short, minutes, bare) => {
      const past = half ? 30 : quarters ? count(quarters) * 15 : count(minutes ?? bare ?? '0');
      const isExact = count(hour) > 12 || /^[0零]/.test(hour);
      return { clocks: [{ hour: count(hour) - (short ? 1 : 0), minute: short ? 60 - past : past, isExact }] };
    },
  ],
  ...Object.entries(ZONES).map(([names, zone]): Term => [`(?:${names})时间`, () => ({ zone })]),
  [
    '的时候|[的在和跟从、]|[以今往]后(?=每)|左右|(?:[待等过]?一会儿?|[待等过]会儿?|等一?下)(?=[\\d一二两三四五六七八九十]+[点:])|[那当这]天|准时|整',
    () => ({}),
  ],
];
