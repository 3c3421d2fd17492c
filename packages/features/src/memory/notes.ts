// Chooses the memories that go with a message, and tells the model of those that no longer hold.

import {
  type ActiveTurn,
  clip,
  estimateTokens,
  headWithin,
  historyOf,
  type Language,
  type MemoryItem,
  type Note,
  notesInHistory,
  type Turn,
} from '@kohana/core';
import { allReceiptsIn, receiptsIn } from './receipt.ts';
import type { MemoryStore } from './store.ts';

/** In estimated tokens: all of a turn's memories, and any one of them. */
const BUDGET = { turn: 600, memory: 250 };
const MOST_RULES = 20;
const MOST_UNSETTLED = 3;
const MOST_WITHDRAWN = 8;
const NEAR_NOTE = { kind: 'near-memory', label: { zh: '也许相关的记忆', en: 'A memory that may bear on it' } };

function shortened(text: string): string {
  const start = headWithin(text, BUDGET.memory, estimateTokens);
  return start.length < text.length ? `${start}…` : text;
}

/** The quotation marks tell a small model that "I" is the user. */
function wording({ text, kind }: MemoryItem, language: Language): string {
  const said = shortened(text);
  if (language === 'zh') return kind === 'rule' ? `用户的长期要求：「${said}」` : `用户以前说过：「${said}」`;
  return kind === 'rule' ? `The user's standing request: "${said}"` : `The user said earlier: "${said}"`;
}

/** By memory id, the words that the model has been sent and not told to drop. */
function standingIn(notes: Note[], saidByUser: MemoryItem[] = []): Map<string, string> {
  const held = new Map(saidByUser.map(({ id, text }) => [id, shortened(text)]));
  for (const { kind, source = '', text } of notes) {
    if (kind === 'withdrawn') held.delete(source);
    if (kind === 'memory' || kind === 'near-memory' || kind === 'rule')
      held.set(source, /[「"](.*)[」"]$/s.exec(text)?.[1] ?? '');
  }
  return held;
}

/** A rule that came with a task reached the model in the user's own message, with no note. */
function rulesHeard(turns: Turn[]): MemoryItem[] {
  return historyOf(turns)
    .pieces.flatMap(({ turn, step }) => (step < 0 ? allReceiptsIn(turn) : []))
    .flatMap(({ added }) => added.filter(({ kind }) => kind === 'rule'));
}

async function languageFor(turn: ActiveTurn): Promise<Language> {
  return (await turn.model()).info.englishOnly ? 'en' : turn.language;
}

/** Says once of each memory that the model has, and that has since gone or changed, that it no longer applies. */
export async function noteWithdrawn(store: MemoryStore, turn: ActiveTurn): Promise<void> {
  const { turns } = turn.chat;
  const gone = [...standingIn(notesInHistory(turns), rulesHeard(turns))].filter(([id, said]) => {
    const items = store.log.read();
    const says = ({ text }: { text: string }) => text.startsWith(said.slice(0, -1)) && shortened(text) === said;
    const item = items.get(id);
    // Pinning and unpinning move the same words to another place.
    return item ? !says(item) : ![...store.pins.list().pins, ...items.values()].some(says);
  });
  for (const [source, said] of gone.slice(-MOST_WITHDRAWN)) {
    const start = clip(said, 120);
    const text = {
      zh: `用户已撤回这一条，它不再适用：「${start}」`,
      en: `The user has withdrawn this, and it no longer applies: "${start}"`,
    }[await languageFor(turn)];
    turn.notes.push({ kind: 'withdrawn', label: { zh: '不再适用', en: 'No longer applies' }, text, source });
  }
}

/** An order that code answered is hidden from the model, so what it stored goes with the next message. */
function storedUnseen(store: MemoryStore, turn: ActiveTurn): MemoryItem[] {
  const earlier = turn.chat.turnsBefore(turn.id);
  const hidden = earlier.slice(earlier.findLastIndex(({ briefing }) => briefing) + 1);
  const added = hidden.flatMap(receiptsIn).flatMap((receipt) => receipt.added);
  return added.flatMap(({ id }) => store.log.read().get(id) ?? []).reverse();
}

/**
 * Sends the memories that match the message, and once in each chat, the standing rules. Nearness of meaning cannot tell
 * a memory that bears on a message from one that does not, so the nearest go along for the model to judge. They count
 * as no use, and do not guide the writing of files.
 */
export async function noteMemories(store: MemoryStore, turn: ActiveTurn): Promise<void> {
  const matched = await store.recall(turn.text);
  const near = turn.plan.isFiction ? [] : await store.index.byMeaning(turn.text, turn.signal);
  const items = [...store.log.read().values()];
  // Until the model has said which it is, what was stored by 「记住：」 may be a rule.
  const unsettled = items.filter((item) => item.unsettled && item.origin === 'order').slice(-MOST_UNSETTLED);
  const rules = [...items.filter(({ kind }) => kind === 'rule'), ...unsettled];
  const unseen = storedUnseen(store, turn);
  if (matched.length + near.length + rules.length + unseen.length === 0) return;

  const sent = standingIn(notesInHistory(turn.chat.turns));
  const standing = rules
    .sort((a, b) => b.at - a.at)
    .slice(0, MOST_RULES)
    .filter((item) => sent.get(item.id) !== shortened(item.text));
  const language = await languageFor(turn);
  let room = Math.min(BUDGET.turn, await turn.room());
  const used: MemoryItem[] = [];
  const wanted = new Set([...matched, ...unseen, ...standing]);
  const unsent = near.filter((item) => sent.get(item.id) !== shortened(item.text));
  for (const item of new Set([...wanted, ...unsent])) {
    const text = wording(item, language);
    if (estimateTokens(text) > room) continue;
    room -= estimateTokens(text);
    const kind = item.kind === 'rule' || (standing.includes(item) && !matched.includes(item)) ? 'rule' : 'memory';
    const note = wanted.has(item) ? { kind, label: { zh: '记忆', en: 'Memory' } } : NEAR_NOTE;
    turn.notes.push({ ...note, text, source: item.id });
    if (matched.includes(item)) used.push(item);
  }
  store.countUse(used);
}
