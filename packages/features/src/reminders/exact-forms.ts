// The messages about reminders that need no model, because every word of them has its place: a whole time, "remind me"
// and the task; a time alone, in answer to "when?"; and 改成9点 or 算了 straight after a reminder was set.

import { holdsTime, parseTime } from './time-phrase.ts';

/** What a message wants. `when` and `what` are the user's own words. */
export interface Wish {
  do: 'set' | 'move' | 'cancel' | 'list';
  when: string;
  what: string;
  /** For `move`, the time that names the reminder. */
  from?: string;
}

/** A task is one clause, and no question. */
const FORMS = [
  /^(?<when>.+?)[\s,，]*提醒我(?![们的])(?:一下)?(?<what>[^,，;；。?？\n]*)$/,
  /^remind me (?<when>.+?)(?: to (?<what>[^,;?\n]+))?$/i,
  /^(?<when>.+?),? remind me to (?<what>[^,;?\n]+)$/i,
];
const NEVER_MIND = /^(?:算了|取消|不用了|never ?mind|cancel)$/i;
const CHANGE_TO = /^(?:改[成到为]|make it )/i;

const trimmed = (message: string) => message.trim().replace(/[\s。.!！吧]{1,8}$/, '');
/** "Make it 9" leaves out the "at". */
export const asTime = (words: string) => (/^\d\d?$/.test(words) ? `at ${words}` : words);

export function exactWishIn(message: string): Wish | undefined {
  for (const form of FORMS) {
    const { when = '', what = '' } = form.exec(trimmed(message))?.groups ?? {};
    const { clocks, inMinutes, repeat } = parseTime(when) ?? {};
    if ((clocks || inMinutes || repeat?.unit === 'minute') && !holdsTime(what))
      return { do: 'set', when, what: what.trim() };
  }
  return undefined;
}

/** For the message after Kohana asked for a time, or set a reminder. */
export function exactFollowUpIn(message: string, isAnswer: boolean): Wish | undefined {
  const text = trimmed(message);
  if (NEVER_MIND.test(text)) return { do: 'cancel', when: '', what: '' };
  const when = asTime(text.replace(CHANGE_TO, '').trim());
  return (isAnswer || CHANGE_TO.test(text)) && parseTime(when) ? { do: 'move', when, what: '' } : undefined;
}
