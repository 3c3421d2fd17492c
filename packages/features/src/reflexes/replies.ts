// The words of the reflexes' replies, which a persona may override.

import { type Language, type Localized, MONTHS, WEEKDAYS } from '@kohana/core';
import type { ReflexKind } from './match.ts';

/** For a persona with no `replies` of its own. */
const PLAIN: Record<ReflexKind, Localized> = {
  greeting: { zh: '你好，{user}。有什么可以帮你的？', en: 'Hello, {user}. What can I do for you?' },
  thanks: { zh: '不客气。', en: "You're welcome." },
  goodbye: { zh: '再见，{user}。', en: 'Goodbye, {user}.' },
  time: { zh: '现在是 {time}。', en: "It's {time}." },
  date: { zh: '今天是 {date}。', en: 'Today is {date}.' },
  identity: {
    zh: '我是 {name}，你电脑上的个人助手。{about}',
    en: "I'm {name}, the personal assistant on your computer. {about}",
  },
  status: { zh: '各部分的状态：', en: 'How each part is doing:' },
  help: { zh: '直接说想做什么就好。比如：', en: 'Just say what you want done. For example:' },
  arithmetic: { zh: '{sum}', en: '{sum}' },
};

export const EXAMPLES: Record<Language, string[]> = {
  zh: [
    '写一首关于秋天的诗，保存为 poem.md',
    '总结一下 报告.pdf（也可以把文件或照片拖进来）',
    '把这个文件夹按类型整理一下',
    '记住我对花生过敏',
  ],
  en: [
    'Write a poem about autumn and save it as poem.md',
    'Summarise report.pdf (or drop in a file or a photo)',
    'Tidy this folder by kind of file',
    'Remember that I am allergic to peanuts',
  ],
};

export const DIVISION_BY_ZERO: Localized = {
  zh: '除数不能是 0，这个算式没有结果。',
  en: 'That divides by zero, so it has no result.',
};

/** The persona's wording, taken in turn where it has several. One that leaves out the answer itself is passed over. */
export function wordingFor(
  kind: ReflexKind,
  own: string | string[] | undefined,
  language: Language,
  round: number,
): string {
  const needed = /\{(?:time|date|sum)\}/.exec(PLAIN[kind].en)?.[0] ?? '';
  const usable = [own ?? []].flat().filter((wording) => wording.trim() && wording.includes(needed));
  return usable[round % usable.length] ?? PLAIN[kind][language];
}

/** With no user name, the comma before it goes too. */
export function fillIn(wording: string, values: Record<string, string>): string {
  const fitted = values.user ? wording : wording.replace(/[,，]\s*\{user\}|\{user\}[,，]?\s*/g, '');
  return fitted
    .replace(/\{(\w+)\}/g, (whole, key) => (Object.hasOwn(values, key) ? (values[key] ?? '') : whole))
    .trim();
}

/** By hand: the first use of Intl's date formats takes longer than a reflex may. */
export function clockOf(now: Date, language: Language): { time: string; date: string } {
  const [year, month, day, weekday] = [now.getFullYear(), now.getMonth(), now.getDate(), now.getDay()];
  return {
    time: `${now.getHours()}:${String(now.getMinutes()).padStart(2, '0')}`,
    date:
      language === 'zh'
        ? `${year} 年 ${month + 1} 月 ${day} 日，星期${WEEKDAYS.zh[weekday]}`
        : `${WEEKDAYS.en[weekday]}, ${day} ${MONTHS.en[month]} ${year}`,
  };
}
