// Asks the model what a message means for memory. The model only points at words; what is stored is the user's own.

import { type Asker, type Confidence, classify, estimateTokens, overlap } from '@kohana/core';
import prompt from './prompts/message.json' with { type: 'json' };
import { bare, clausesOf, withoutEndMarks } from './wording.ts';

/** A longer message is pasted or written for someone else, and its "I" need not be the user. */
const LONGEST_MESSAGE = 300;
const LEAST_CHANCES = [
  ['high', 0.9],
  ['medium', 0.7],
  ['low', 0.5],
] as const;
/** 「帮我记住，」 before the words, or 「谢谢」 after them, asks for nothing more. */
const COURTESY_TOKENS = { before: 7, after: 3 };

const LABELS = ['remember', 'always', 'forget', 'profile', 'other'] as const;
const DOES = { remember: 'keep', always: 'rule', forget: 'delete', profile: 'fact' } as const;

export interface Proposal {
  /** `keep` and `rule` are orders to remember, `delete` one to forget, and `fact` a remark in passing. */
  does: 'keep' | 'rule' | 'delete' | 'fact';
  /** Empty where the message only points, as "remember this" does. */
  text: string;
  confidence: Confidence;
  /** The message goes on to something else, which wants a reply. */
  hasMore: boolean;
}

/** The message's words that the model copied or, where it slipped, the clauses that it copied them from. */
function ownWords(message: string, copied: string): string {
  const words = withoutEndMarks(copied);
  const at = message.toLowerCase().indexOf(words.toLowerCase());
  if (at >= 0) return message.slice(at, at + words.length);
  const clauses = clausesOf(message);
  const isSource = (clause: string) => overlap(clause, words) >= 0.5 || overlap(words, clause) >= 0.5;
  // The model may translate where it should copy.
  if (words && !clauses.some(isSource)) return withoutEndMarks(message);
  return withoutEndMarks(clauses.slice(clauses.findIndex(isSource), clauses.findLastIndex(isSource) + 1).join(''));
}

function holdsMore(message: string, words: string): boolean {
  const at = message.indexOf(words);
  const before = clausesOf(`${message.slice(0, at)}_`).slice(0, -1);
  return (
    before.some((clause) => estimateTokens(bare(clause)) > COURTESY_TOKENS.before) ||
    estimateTokens(bare(message.slice(at + words.length))) > COURTESY_TOKENS.after
  );
}

export async function proposalFor(asker: Asker, message: string): Promise<Proposal | undefined> {
  if (message.length > LONGEST_MESSAGE) return undefined;
  const verdict = await classify(asker, prompt, message, LABELS);
  if (!verdict || verdict.label === 'other') return undefined;
  const { label, chanceOf } = verdict;
  const does = DOES[label];
  const chance = label === 'forget' ? chanceOf(label) : chanceOf('remember', does === 'fact' ? 'profile' : 'always');
  const [confidence] = LEAST_CHANCES.find(([, least]) => chance >= least) ?? [];
  if (!confidence) return undefined;
  // With one clause there is nothing to pick, and a cut could drop its "not".
  const isWhole = (does === 'fact' || does === 'rule') && clausesOf(message.trim()).length === 1;
  const text = isWhole ? withoutEndMarks(message) : ownWords(message, await verdict.details());
  // In 「胃病那个从你记忆里去掉」, what follows the words is the order itself.
  const isOneOrder = does === 'delete' && clausesOf(message.trim()).length === 1 && !/\p{sc=Han} /u.test(message);
  return { does, text, confidence, hasMore: Boolean(text) && !isOneOrder && holdsMore(message, text) };
}

/** For words that are known to be meant for memory. */
export async function kindOf(asker: Asker, text: string): Promise<'fact' | 'rule' | undefined> {
  const verdict = await classify(asker, prompt, text.slice(0, LONGEST_MESSAGE), LABELS);
  return verdict && (verdict.chanceOf('always') > verdict.chanceOf('remember', 'profile') ? 'rule' : 'fact');
}
