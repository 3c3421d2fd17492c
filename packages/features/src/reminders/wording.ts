// Puts reminders, their times and Kohana's questions about them into words.

import { type Localized, MONTHS, type Reminder, type Repeat, WEEKDAYS } from '@kohana/core';

const ZH_UNITS = { minute: '分钟', hour: '小时', day: '天', week: '周', month: '个月', year: '年' };

/** Always in full and by the 24-hour clock, so that a misread time is plain to see. */
function exactTime(at: number): Localized {
  const date = new Date(at);
  const clock = date.toTimeString().slice(0, 5);
  const [year, day, weekday] = [date.getFullYear(), date.getDate(), date.getDay()];
  return {
    zh: `${year}年${date.getMonth() + 1}月${day}日（周${WEEKDAYS.zh[weekday]}）${clock}`,
    en: `${WEEKDAYS.en[weekday]} ${day} ${MONTHS.en[date.getMonth()]} ${year} at ${clock}`,
  };
}

function howOften({ unit: stored, every: count, weekdays, day, nth, lunar }: Repeat): Localized {
  const [unit, every] = stored === 'minute' && count % 60 === 0 ? (['hour', count / 60] as const) : [stored, count];
  const zh = every === 1 ? `每${ZH_UNITS[unit].replace('个', '')}` : `每 ${every} ${ZH_UNITS[unit]}`;
  const en = every === 1 ? `every ${unit}` : `every ${every} ${unit}s`;
  if (lunar) {
    const date = day === 31 ? { zh: '最后一天', en: 'the last day' } : { zh: `${day} 日`, en: `day ${day}` };
    return lunar.month
      ? { zh: `${zh}农历 ${lunar.month} 月 ${date.zh}`, en: `${en} on ${date.en} of lunar month ${lunar.month}` }
      : { zh: `${zh}农历 ${date.zh}`, en: `every lunar month on ${date.en}` };
  }
  if (nth) {
    const [weekday = 0, another] = weekdays ?? [];
    const which = {
      zh: nth < 0 ? '最后一' : `第${'一二三四'[nth - 1]}`,
      en: ['first', 'second', 'third', 'fourth'][nth - 1] ?? 'last',
    };
    const name =
      another === undefined
        ? { zh: `周${WEEKDAYS.zh[weekday]}`, en: WEEKDAYS.en[weekday] }
        : { zh: '工作日', en: 'workday' };
    return { zh: `${zh}${which.zh}个${name.zh}`, en: `${en} on the ${which.en} ${name.en}` };
  }
  if (weekdays) {
    const days = {
      zh: weekdays.map((index) => WEEKDAYS.zh[index]).join('、'),
      en: weekdays.map((index) => WEEKDAYS.en[index]).join(', '),
    };
    return every === 1
      ? { zh: zh + days.zh, en: `every ${days.en}` }
      : { zh: `${zh}的周${days.zh}`, en: `${en} on ${days.en}` };
  }
  if (unit !== 'month') return { zh, en };
  return day === 31
    ? { zh: `${zh}最后一天`, en: `${en} on the last day` }
    : { zh: `${zh} ${day} 号`, en: `${en} on day ${day}` };
}

export function describeWhen({ dueAt, repeat }: Pick<Reminder, 'dueAt' | 'repeat'>): Localized {
  const time = exactTime(dueAt);
  if (!repeat) return time;
  const often = howOften(repeat);
  return { zh: `${time.zh}，之后${often.zh}`, en: `${time.en}, then ${often.en}` };
}

export function setText(task: string, dues: Pick<Reminder, 'dueAt' | 'repeat'>[]): Localized {
  const whens = dues.map(describeWhen);
  return {
    zh: `好，${whens.map(({ zh }) => zh).join('；')}${dues[0]?.repeat ? '，' : ' '}提醒你${task && `：${task}`}。\n\n到时 Kohana 要开着；没开的话，下次打开会补上。发送 /reminders 可以查看或取消。`,
    en: `I will remind you on ${whens.map(({ en }) => en).join('; and on ')}${task && `: ${task}`}.\n\nKohana must be open then; if it is not, you are told when it next opens. Send /reminders to list or cancel.`,
  };
}

export function pastText(dueAt: number): Localized {
  const time = exactTime(dueAt);
  return {
    zh: `${time.zh} 已经过去了，所以没有设提醒。改到什么时候？`,
    en: `${time.en} has passed, so no reminder was set. When should it be?`,
  };
}

const EXAMPLE = {
  zh: '比如“明早 8 点”或“每周一 9 点”。',
  en: 'For example, "tomorrow at 8 am" or "every Monday at 9".',
};

export const QUESTIONS = {
  when: { zh: `什么时候提醒你？${EXAMPLE.zh}`, en: `When should I remind you? ${EXAMPLE.en}` },
  unclear: {
    zh: `没看懂这个时间，所以没有设提醒。请换个说法，${EXAMPLE.zh}`,
    en: `I could not work out that time, so no reminder was set. Please say it another way. ${EXAMPLE.en}`,
  },
  which: { zh: '提醒还没有改动：你说的是哪一条？', en: 'No reminder has been changed yet. Which one do you mean?' },
} satisfies Record<string, Localized>;

function lineOf(reminder: Reminder, language: keyof Localized): string {
  return [describeWhen(reminder)[language], reminder.text].filter(Boolean).join(' · ');
}

export function cancelledText(reminders: Reminder[]): Localized {
  const lines = (language: keyof Localized) => reminders.map((reminder) => lineOf(reminder, language));
  return { zh: `已取消：${lines('zh').join('；')}`, en: `Cancelled: ${lines('en').join('; ')}` };
}

export function dueText({ text, dueAt }: Reminder, missed: boolean): Localized {
  const task = { zh: text || '时间到了', en: text || 'It is time' };
  if (!missed) return { zh: `提醒：${task.zh}`, en: `Reminder: ${task.en}` };
  const time = exactTime(dueAt);
  return { zh: `错过的提醒（原定 ${time.zh}）：${task.zh}`, en: `Missed reminder (due ${time.en}): ${task.en}` };
}

export function listText(reminders: Reminder[], question?: Localized): Localized {
  if (reminders.length === 0) return { zh: '现在没有提醒。', en: 'There are no reminders.' };
  const lines = (language: keyof Localized) =>
    (question ? `${question[language]}\n\n` : '') +
    reminders.map((reminder, index) => `${index + 1}. ${lineOf(reminder, language)}`).join('\n');
  return {
    zh: `${lines('zh')}\n\n要取消第 1 条，请发送 /reminders cancel 1。`,
    en: `${lines('en')}\n\nTo cancel the first, send /reminders cancel 1.`,
  };
}
