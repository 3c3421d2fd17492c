// What a message in a novel mode wants. A few exact forms need no model; any other short message is put to it.

import { type Asker, classify, type NovelMode } from '@kohana/core';
import type { Renaming } from './chores/rename.ts';
import prompt from './prompts/message.json' with { type: 'json' };

export interface WhereQuestion {
  subject: string;
  which: 'first' | 'last' | 'all';
}

/** What a request for story text would do with a draft that is still open. */
export type DraftWish = 'write' | 'more' | 'revise';

/** `other` goes to the reader or the tool loop. */
export type Intent =
  | { kind: 'other' | 'thanks' | 'fact' | 'discuss' | 'review' | 'recall' }
  | { kind: 'draft'; wish: DraftWish }
  | ({ kind: 'rename' } & Renaming)
  | ({ kind: 'where' } & WhereQuestion);

const LABELS = ['write', 'more', 'revise', 'where', 'fact', 'discuss', 'rename', 'files', 'thanks'] as const;
/** A longer message is text for the mode to work on. */
const LONGEST_REQUEST = 200;
/** Characters, too, delete letters, and a needless draft harms nothing. */
const SURE_OF_CHORE = 0.7;

const GO_ON = /^(?:继续|接着写|往下写|续写|continue|go on)$/i;
const THANKS = /^(?:好的?|谢谢|你好|thanks|thank you|ok(?:ay)?|hello)$/i;
const WHERE_FORMS = [
  /^(?<subject>[^\s，,的那这]{1,20}?)(?:第一次|(?<last>最后一次))出现在哪一?章$/,
  /^where is (?:the )?(?<subject>.{1,40}) (?:first|(?<last>last)) mentioned$/i,
];

const bare = (text: string) => text.trim().replace(/[\s。.!！?？~]{1,8}$/, '');
const unquoted = (words: string) => words.trim().replace(/^[“「『"《](.*)[”」』"》]$/, '$1');

export const isGoOn = (text: string) => GO_ON.test(bare(text));

export function jobOf(mode: NovelMode, wish: DraftWish = 'write'): Intent {
  return mode === 'continue' || mode === 'detailed' ? { kind: 'draft', wish } : { kind: mode };
}

export function exactIntentOf(text: string, mode: NovelMode): Intent | undefined {
  if (isGoOn(text)) return jobOf(mode, 'more');
  const message = bare(unquoted(text));
  if (THANKS.test(message)) return { kind: 'thanks' };
  const { subject, last } = WHERE_FORMS.map((form) => form.exec(message)?.groups).find(Boolean) ?? {};
  return subject ? { kind: 'where', subject: unquoted(subject), which: last ? 'last' : 'first' } : undefined;
}

/** Code searches for the model's words, so they must be the writer's own. */
const isFrom = (message: string, words = '') => words !== '' && message.toLowerCase().includes(words.toLowerCase());

function whereFrom(details: string, message: string): Intent {
  const [which, subject = ''] = details.split('|').map(unquoted);
  if (!isFrom(message, subject)) return { kind: 'fact' };
  return { kind: 'where', subject, which: which === 'first' || which === 'last' ? which : 'all' };
}

function renamingFrom(details: string, message: string): Intent {
  const [from = '', to = ''] = details.split('|').map(unquoted);
  return isFrom(message, from) && isFrom(message, to) && from !== to ? { kind: 'rename', from, to } : { kind: 'other' };
}

/** A question about the book is answered in every mode. Where the model cannot say, only its question mark tells one. */
export async function askForIntent(asker: Asker, text: string, mode: NovelMode): Promise<Intent> {
  const message = text.trim();
  if (message.length > LONGEST_REQUEST) return jobOf(mode);
  const verdict = await classify(asker, prompt, message, LABELS);
  if (!verdict) return /[?？]$/.test(message) ? { kind: 'fact' } : jobOf(mode);
  const { label, chanceOf, details } = verdict;
  switch (label) {
    case 'where':
      return whereFrom(await details(), message);
    case 'rename':
      return chanceOf(label) >= SURE_OF_CHORE ? renamingFrom(await details(), message) : jobOf(mode);
    case 'files':
      return chanceOf(label) >= SURE_OF_CHORE ? { kind: 'other' } : jobOf(mode);
    case 'discuss':
      return jobOf(mode).kind === 'draft' ? { kind: label } : jobOf(mode);
    case 'fact':
    case 'thanks':
      return { kind: label };
    default:
      return jobOf(mode, label);
  }
}
