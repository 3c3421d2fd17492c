// Reads the owner's answer to "May I?". A bare yes or no needs no model; any other words are put to it.

import { type Asker, type CommandInput, classify } from '@kohana/core';
import prompt from './consent.json' with { type: 'json' };

/** `number` is that of the question which it answers. */
export type Answer = Omit<CommandInput<'approval.answer'>, 'id'> & { number?: number };

/** A wrong yes does what the owner did not want; a wrong no only costs them a message. */
const LEAST_CHANCE = { yes: 0.9, no: 0.6 };

const WORDS = {
  once: /^(?:(?:y|yes|yep|yeah|ok|okay|sure|fine|allow|approved?|go ahead|do it|please|好的?|是的?|行|可以|同意|允许|确认|批准|没问题|嗯|对|继续|👌|👍) ?)+$/u,
  turn: /^(all|yes to all|allow all|全部(同意|允许)?|都同意)$/,
  decline: /^(n|no|deny|decline|cancel|不|不要|不行|不可以|不同意|不允许|否|拒绝|取消|不用|不好|算|别|nope|don't)$/,
};

/** Without the particles and thanks that change nothing: 好啊, 可以的呀, "ok thanks". */
const plain = (words: string) =>
  words
    .toLowerCase()
    .replace(/谢谢|\bthanks\b|\bthank you\b/g, '')
    .replace(/(?<=..)的$|[啊呀吧哈嘞哒滴啦了哦~\s]+$/g, '')
    .trim();

export function exactAnswerIn(message: string): Answer | undefined {
  const text = message.normalize('NFKC').trim();
  const [, head = '', reason = ''] = /^([^,.!:。\n]*)[,.!:。\n]*(.*)$/s.exec(text) ?? [];
  if (WORDS.decline.test(plain(head.replace(/\s*#?\d+$/, ''))))
    return { decision: 'decline', reason: reason.trim().slice(0, 2000) || undefined };
  const [, words = '', digits] = /^(.{1,40}?)\s*#?(\d+)?[.!。]*$/s.exec(text) ?? [];
  const clauses = words
    .split(/[,.!:。\n]/)
    .map(plain)
    .filter(Boolean);
  // "Yes, but call it b.md" is not consent to what was shown.
  if (!clauses.length || !clauses.every((clause) => WORDS.once.test(clause) || WORDS.turn.test(clause)))
    return undefined;
  const decision = clauses.some((clause) => WORDS.turn.test(clause)) ? 'turn' : 'once';
  return { decision, number: digits ? Number(digits) : undefined };
}

/** Nothing where the model is in doubt. It never consents to more than the one step. */
export async function askForAnswer(asker: Asker, message: string): Promise<Answer | undefined> {
  const [, words = message, digits] = /^(.+?)\s*#?(\d+)$/s.exec(message.normalize('NFKC')) ?? [];
  const verdict = await classify(asker, prompt, message, ['yes', 'no', 'unclear']);
  if (!verdict) return undefined;
  if (verdict.chanceOf('no') >= LEAST_CHANCE.no) return { decision: 'decline', reason: message };
  const isConsent = verdict.chanceOf('yes') >= LEAST_CHANCE.yes && !/[?？]/.test(words);
  return isConsent ? { decision: 'once', number: digits ? Number(digits) : undefined } : undefined;
}
