// The messages about reminders that need no model, because every word of them has its place: a time, "remind me" and
// the task; a time alone, in answer to "when?"; and 改成9点 or 算了 straight after a reminder was set.

import { holdsTime, parseTime, timeLengthAtStart } from './time-phrase.ts';

/** What a message wants. `when` and `what` are the user's own words. */
export interface Wish {
  do: 'set' | 'move' | 'cancel' | 'list';
  when: string;
  what: string;
}

const POLITE = /^(?:请你?|麻烦你?|帮我|记得|(?:please|(?:can|could|would|will) you)\b|[\s,，])+/i;
const END = /(?:[\s,，。.!！?？~]|[好可以行]+吗|吧|哦|谢谢|\b(?:please|thanks)\b)+$/i;
const REMIND_ME =
  /(?:记得)?(?:提醒(?:一下)?我(?![们們的])(?:一下)?|([叫喊])醒?我(?![们們的])(?:一下)?)|\b(?:remind me|set a reminder(?: for)?|(wake) me(?: up)?)\b/i;
const LIST =
  /^(?:我?(?:现在)?(?:有|设了)(?:哪些|什么)提醒|(?:查看|列出)(?:一下)?(?:我的|所有的?)?提醒|(?:list|show|what are)(?: me)?(?: my| the| all)* reminders?)$/i;
const NEVER_MIND = /^(?:算了|取消|不用了|不要了|不用提醒了|never ?mind|cancel(?: it| that)?)$/i;
const CHANGE_TO = /^(?:还是)?(?:[改换][成到为]|(?:actually,? )?(?:make it|(?:change|move) it to) )/i;

const trimmed = (message: string) => message.trim().replace(POLITE, '').replace(END, '');
/** "Make it 9" leaves out the "at". */
export const asTime = (words: string) => (/^\d\d?$/.test(words) ? `at ${words}` : words);

/** 提醒我[明天下午]打电话, "remind me [tomorrow] to call", "remind me to call [at 5]". */
function splitTask(before: string, after: string): Pick<Wish, 'when' | 'what'> | undefined {
  const time = parseTime(before);
  const length = time?.clocks || time?.inMinutes ? 0 : timeLengthAtStart(after);
  const when = `${before} ${after.slice(0, length)}`.trim();
  const rest = after.slice(length).replace(/^[\s,，:：]+/, '');
  const [, link, english = ''] = /^(to|about|that) (.*)$/is.exec(rest) ?? [];
  if (/^[a-z]/i.test(rest) && !link && !/\p{sc=Han}/u.test(when)) return undefined;
  const what = link ? english : rest;
  const fields = parseTime(when);
  const wantsAnswer = !link && /^[^问查看]*(?:什么|怎么)|[吗呢]$/.test(what);
  if (wantsAnswer || /的$/.test(when) || /^[之以]?[前后](?!台)/.test(what)) return undefined;
  // A further time may be the rest of the reminder's own, unless that is complete before 提醒我.
  const isComplete = time && (fields?.clocks || fields?.inMinutes) && !/^每|\bevery\b/i.test(what);
  if (fields) return isComplete || !holdsTime(what) ? { when, what } : undefined;
  if (when) return undefined;
  if (!holdsTime(what)) return { when, what };
  const tails = [...what.matchAll(/ (?=(?:at|on|in|every|tomorrow|tonight)\b)/gi)].map(({ index }) => index);
  const at = tails.find((index) => parseTime(what.slice(index)));
  const task = what.slice(0, at);
  return at && !holdsTime(task) && !/\b(?:before|after|until)\b/i.test(task)
    ? { when: what.slice(at + 1), what: task }
    : undefined;
}

export function exactWishIn(message: string): Wish | undefined {
  const text = trimmed(message);
  if (LIST.test(text)) return { do: 'list', when: '', what: '' };
  const asked = REMIND_ME.exec(text);
  if (!asked) return undefined;
  const before = text.slice(0, asked.index).replace(/[\s,，]+$/, '');
  const parts = (!before || parseTime(before)) && splitTask(before, text.slice(asked.index + asked[0].length).trim());
  if (!parts) return undefined;
  // 叫我小王 and 明天叫我小王 ask for a name.
  const { clocks, inMinutes } = parseTime(parts.when) ?? {};
  if (asked[1] && !clocks && !inMinutes && !/起床|醒/.test(text)) return undefined;
  const wakes = asked[2] ? 'wake up' : asked[0].includes('叫醒') ? '起床' : '';
  return { do: 'set', when: parts.when, what: parts.what || wakes };
}

/** For the message after Kohana asked for a time, or set a reminder. */
export function exactFollowUpIn(message: string, isAnswer: boolean): Wish | undefined {
  const text = trimmed(message);
  if (NEVER_MIND.test(text)) return { do: 'cancel', when: '', what: '' };
  const when = asTime(
    text
      .replace(CHANGE_TO, '')
      .replace(/^那?就?/, '')
      .trim(),
  );
  return (isAnswer || CHANGE_TO.test(text)) && parseTime(when) ? { do: 'move', when, what: '' } : undefined;
}
