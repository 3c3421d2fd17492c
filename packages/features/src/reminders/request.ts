import { numberOf, type Reminder } from '@kohana/core';
import { MINUTE } from './calendar.ts';
import { dueOnce, dueRepeatedly, type When } from './due-time.ts';
import { findMentions, type Mention } from './mentions.ts';
import { EN_NUMBER } from './numbers.ts';
import { takeRhythm } from './repeat-phrase.ts';
import { minutesOf, respell, ZH_DURATION } from './respell.ts';

export type ReminderRequest =
  | ({ kind: 'set' } & Pick<Reminder, 'text' | 'dueAt' | 'repeat'>)
  | { kind: 'past'; text: string; dueAt: number }
  | { kind: 'no-time' | 'unclear'; text: string };

const LONGEST_REQUEST = 400;

const ASKS =
  /提醒(?:一下)?我(?![们們的])(?:一下)?|叫醒?我(?![们們的])|[设設定加建](?:置|定)?一?[个個]?提醒|\bremind me\b|\bwake me(?: up)?\b|\b(?:set|add|create) (?:me )?a reminder(?: for)?\b/i;
/** "Remind me what we said on Monday" wants an answer now. */
const WANTS_RECALL = /^[\s,，]*(?:again\b|(?:of |about )?(?:what|who|why|how|where|when|which)\b)/i;
const ZH_WANTS_RECALL = /^[^问查看]*(?:什么|什麼|怎么|为啥|哪[个些里儿]|[了过]吗)/;
/** 设一个明天 9 点的提醒, with the time inside the request. */
const WRAPS_TIME = /[设設定加建](?:置|定)?一?[个個]([^，,。]{2,24}?)的提醒/;
/** The words are quoted, refused, or part of a larger job. */
const NOT_A_REQUEST =
  /["“「『`]|不[要用必]|(?<![分特级])别(?!忘)|取消|没有?$|翻译|解释|(?:帮我|请|^)\s*(?:写|改|整理|总结|生成|创建)|然后|\b(?:don['’]?t(?! forget)|do not|never|stop|cancel|didn['’]t|translate|write|explain|then|that|which|they|songs?)\b/i;
/** 老师提醒我明天交作业 tells what someone else did. */
const SOMEONE_ELSE =
  /(?:[他她它]们?|[爸妈哥姐弟妹爷奶]|[父母]亲|老[师板婆公]|导师|同[学事桌]|[朋室]友|医生|编辑|领导|系统|有人)(?:[总老]是?|又|也|还|就|都|刚[才刚]?|曾经?|一直|再三|特意|[低轻]声)*\s*$|\b(?:he|she|had to|has to|used to)\b/i;
const LEAD = new RegExp(
  `提前\\s*(?:${ZH_DURATION}|([一1])天)|\\b(${EN_NUMBER}|an?) (minute|min|hour|day)s? (?:before(?:hand)?|early|earlier|ahead)(?= to\\b|\\W*$)`,
  'i',
);
/** Left over beside the request, it is a part of the time that was not understood. */
const ZH_TIME_LEFT = /[\d月号周节每]|星期|礼拜|[后前]\s*$/;
const EN_TIME_LEFT =
  /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d|^\W*(?:every|each|(?:at|in|on) \d)/i;

/** "Remind me at 5 to plan next week." */
const PERIOD_OF_TASK = /^(?:this|next|last) (?:week|weekend|month|year)$/i;

const ZH_FILLER = '[\\s,，。.!！?？:：;；、~]|请你?|麻烦你?|帮我|记得|别忘了|到时候?|的时候|能不能|可不可以';
const EN_FILLER = '\\b(?:please|hey|hi|ok|okay|(?:can|could|would|will) you|thanks|thank you)\\b';
const BEFORE_FILLER = new RegExp(
  `^(?:${ZH_FILLER}|${EN_FILLER}|你|能|可以|在)+|(?:${ZH_FILLER}|${EN_FILLER}|在|你|都|\\b(?:at|on|and)\\b)+$`,
  'gi',
);
const AFTER_FILLER = new RegExp(
  `^(?:[\\s,，:：]|记得|别忘了|一下|在(?=\\s)|\\b(?:please|at|on|in the|for)\\s(?=\\s))*(?:(?:to|about|that|of)\\s+)?|(?:[\\s,，。.!！?？~]|[好可以行]*吗|吧|哦|谢谢|${EN_FILLER}|\\b(?:at|on|in the)(?=\\s\\s))+$`,
  'gi',
);

/** Cheap enough to ask of every message; the date library is loaded only where this holds. */
export function mentionsReminding(message: string): boolean {
  const asked = ASKS.exec(message);
  if (!asked) return WRAPS_TIME.test(message);
  const rest = message.slice(asked.index + asked[0].length);
  const isOpening = !message.slice(0, asked.index).replace(BEFORE_FILLER, '');
  return !WANTS_RECALL.test(rest) && !(isOpening && ZH_WANTS_RECALL.test(rest));
}

function takeLead(text: string): { leadMinutes: number; rest: string } {
  const match = LEAD.exec(text);
  if (!match) return { leadMinutes: 0, rest: text };
  const [oneDay, count = '1', unit] = match.slice(6);
  const english =
    unit && (/^an?$/i.test(count) ? 1 : numberOf(count)) * ({ h: 60, d: 1440 }[unit.charAt(0).toLowerCase()] ?? 1);
  return { leadMinutes: english || (oneDay ? 1440 : minutesOf(match.slice(1))), rest: text.replace(match[0], ' ') };
}

/** The time that is said nearest to "remind me" counts; others only fill in what it leaves open. */
function chooseMentions(
  mentions: Mention[],
  text: string,
  start: number,
  end: number,
): { when: When; used: Mention[] } {
  const before = mentions.filter((mention) => mention.end <= start).reverse();
  const after = mentions.filter((mention) => mention.start >= end);
  const isBeside = (mention: Mention) =>
    /^\W*(?:on|at|在)?\W*$/i.test(text.slice(end, mention.start).replace(/[^在\P{sc=Han}]/gu, 'x'));
  const when: When = { isWeekday: false };
  const used: Mention[] = [];
  for (const mention of [
    ...before,
    ...after.filter(isBeside),
    ...after.filter((other) => !isBeside(other)).reverse(),
  ]) {
    const { instant, day, isWeekday, clock, period } = mention;
    // In 8 点提醒我明天交报告, tomorrow belongs to the task.
    const isTasks = when.clock && before.length > 0 && !before.includes(mention) && /\p{sc=Han}/u.test(text);
    if (
      used.length > 0 &&
      !before.includes(mention) &&
      !isBeside(mention) &&
      PERIOD_OF_TASK.test(text.slice(mention.start, mention.end))
    )
      continue;
    if (instant && used.length === 0) return { when: { instant, isWeekday }, used: [mention] };
    if (instant || isTasks || (day && when.day)) continue;
    if (clock && when.clock) {
      if (day && before.includes(mention)) Object.assign(when, { day, isWeekday, period: when.period ?? period });
    } else if (day || clock || !when.period) {
      Object.assign(when, day && { day, isWeekday }, clock && { clock }, period && { period });
      used.push(mention);
    }
  }
  return { when, used };
}

function without(text: string, mentions: Mention[]): string {
  return mentions.reduce(
    (rest, { start, end }) => rest.slice(0, start) + ' '.repeat(end - start) + rest.slice(end),
    text,
  );
}

/** Nothing where the message is not a request for a reminder and nothing else. */
export async function readReminder(message: string, now: Date): Promise<ReminderRequest | undefined> {
  if (message.length > LONGEST_REQUEST || !mentionsReminding(message)) return undefined;
  const { rhythm, rest: unrepeated } = takeRhythm(message.trim().replace(WRAPS_TIME, '$1提醒我'));
  const { leadMinutes, rest } = takeLead(unrepeated);
  const { text, restore } = respell(rest, now);
  const asked = ASKS.exec(text);
  if (!asked || NOT_A_REQUEST.test(text.slice(0, asked.index))) return undefined;
  const isChinese = /\p{sc=Han}/u.test(asked[0]);
  const end = asked.index + asked[0].length;
  const inOwnLanguage = await findMentions(text, now, isChinese);
  const mentions = inOwnLanguage.length > 0 ? inOwnLanguage : await findMentions(text, now, !isChinese);
  const { when, used } = chooseMentions(mentions, text, asked.index, end);

  const bare = without(text, used);
  const words = leadMinutes ? text : bare;
  const parts = [
    words.slice(0, asked.index).replace(BEFORE_FILLER, ''),
    `${words.slice(end)} `.replace(AFTER_FILLER, ''),
  ];
  const tidy = (part: string) =>
    restore(part.replace(/(?<=\p{sc=Han})\s{2,}(?=\p{sc=Han})/gu, '').replace(/\s+/g, ' '));
  const wakes = /叫醒|起床|\b(?:wake|get up)\b/i.test(text);
  const task =
    parts
      .filter(Boolean)
      .map(tidy)
      .join(isChinese ? '，' : ', ') || (wakes ? (isChinese ? '起床' : 'wake up') : '');
  const beside =
    bare
      .slice(0, asked.index)
      .split(/[，,。]/)
      .at(-1) ?? '';
  const isUnclear = isChinese
    ? ZH_TIME_LEFT.test(beside) || /^\s*[\d年]+月/.test(bare.slice(end))
    : EN_TIME_LEFT.test(bare.slice(end)) && !when.day && !when.instant;
  const hasTime = used.length > 0 || rhythm !== undefined;
  const hasSubject = beside.replace(BEFORE_FILLER, '') !== '';
  // 叫我小王, 老板叫我明天交报告, 这件事提醒我要备份 and "you remind me of her" ask for no reminder.
  if (asked[0].startsWith('叫') && (!hasTime || hasSubject)) return undefined;
  // In 明天 3 点去接妈妈提醒我, nothing follows, so she is the task.
  if (parts[1] && SOMEONE_ELSE.test(beside)) return undefined;
  if (!hasTime) {
    if (hasSubject && parts[1] && !isUnclear) return undefined;
    if (!isChinese && !isUnclear && !/^\W*(?:(?:to|about|that|please)\b|$)/i.test(text.slice(end))) return undefined;
    return { kind: isUnclear ? 'unclear' : 'no-time', text: task };
  }
  if (isUnclear || (rhythm?.day ?? 1) > 31 || rhythm?.day === 0) return { kind: 'unclear', text: task };
  if (wakes && !when.period && when.clock && when.clock.hour > 3) when.period = 'morning';
  if (rhythm)
    return leadMinutes
      ? { kind: 'unclear', text: task }
      : { kind: 'set', text: task, ...dueRepeatedly(rhythm, when, now) };
  const dueAt = dueOnce(when, now) - leadMinutes * MINUTE;
  return { kind: dueAt > now.getTime() ? 'set' : 'past', text: task, dueAt };
}

/** Reads a message that is nothing but a time, as the answer to "when?". */
export async function readAnswer(message: string, task: string, now: Date): Promise<ReminderRequest | undefined> {
  const request = await readReminder(
    /\p{sc=Han}/u.test(message) ? `${message.replace(/^那?就?|[吧。！]+$/g, '')}提醒我` : `remind me ${message}`,
    now,
  );
  return request && 'dueAt' in request && !request.text ? { ...request, text: task } : undefined;
}
