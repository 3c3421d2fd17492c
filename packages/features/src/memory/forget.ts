// Deletes a memory on a clear wish that means one memory. In any doubt it lists those that may be meant, and a next
// message that is one's number deletes it.

import { type ActiveTurn, type Asker, type Chat, classify, foldText, type MemoryItem } from '@kohana/core';
import { failure, type Outcome, stillPinned } from './outcome.ts';
import prompt from './prompts/forget.json' with { type: 'json' };
import type { Proposal } from './proposal.ts';
import { receiptsIn, undoReceipt } from './receipt.ts';
import type { MemoryStore } from './store.ts';
import { bare, canonical, sameWords } from './wording.ts';

const MEANT = { sure: 0.8, perhaps: 0.3 };
const MOST_OFFERED = 8;

const questions = new WeakMap<Chat, { turnId: string; offered: MemoryItem[] }>();

const holding = (words: string) => (text: string) => bare(canonical(text)).includes(bare(canonical(words)) || '\0');

function erase(store: MemoryStore, item: MemoryItem): Outcome {
  const change = { added: [], removed: [item] };
  store.apply(change);
  return { say: { zh: '好，已经忘掉了。', en: 'All right, it is forgotten.' }, change };
}

function askWhich(turn: ActiveTurn, items: MemoryItem[]): Outcome {
  const offered = items.slice(0, MOST_OFFERED);
  questions.set(turn.chat, { turnId: turn.id, offered });
  const list = offered.map(({ text }, at) => `${at + 1}. ${text}`).join('\n');
  return failure(
    `还没有删除任何记忆。要我忘掉下面的哪一条，请回复它的序号：\n\n${list}`,
    `No memory has been deleted yet. To have me forget one of these, reply with its number:\n\n${list}`,
  );
}

function unlessPinned(store: MemoryStore, words: string, outcome: Outcome): Outcome {
  const pin = store.pins.list().pins.find(({ text }) => holding(words)(text));
  return pin ? { ...outcome, ...stillPinned(pin.text) } : outcome;
}

function noneAbout(words: string): Outcome {
  return failure(
    `没有找到关于「${words}」的记忆，所以什么都没删。在设置的“记忆”里可以查看、删除或全部清空。`,
    `I found no memory about “${words}”, so nothing was deleted. Memory in the settings lists them, and can clear them all.`,
  );
}

/** Where the turn before asked which memory to forget, and this message is a number from its list. */
export function forgetChosen(store: MemoryStore, turn: ActiveTurn): Outcome | undefined {
  const { turnId, offered } = questions.get(turn.chat) ?? {};
  const item = offered?.[Number(/^\s*(\d)[.。]?\s*$/.exec(foldText(turn.text))?.[1]) - 1];
  const isAnswer = item && turn.chat.turnsBefore(turn.id).at(-1)?.id === turnId;
  return isAnswer && store.holds(item) ? erase(store, item) : undefined;
}

export function forgetLast(store: MemoryStore, turn: ActiveTurn): Outcome | undefined {
  const last = turn.chat.turns
    .slice(-3)
    .flatMap(receiptsIn)
    .findLast(({ added }) => added.length > 0);
  if (last?.personaId !== store.personaId) return undefined;
  const text = last.added[0]?.text ?? '';
  if (store.pins.list().pins.some((pin) => sameWords(pin.text, text))) return stillPinned(text);
  undoReceipt(store, turn.chat, last.turnId, last.cardId);
  return { say: { zh: `好，「${text}」不记了。`, en: `All right, I have forgotten “${text}”.` } };
}

/** For 「忘记：…」: the one memory that holds these very words. */
export async function forgetExactly(store: MemoryStore, turn: ActiveTurn, words: string): Promise<Outcome> {
  const found = [...store.log.read().values()].filter(({ text }) => holding(words)(text));
  const only = found.length === 1 ? found[0] : found.find(({ text }) => sameWords(text, words));
  if (only) return unlessPinned(store, words, erase(store, only));
  const near = found.length ? found : await store.recall(words);
  return near.length ? askWhich(turn, near) : unlessPinned(store, words, noneAbout(words));
}

/**
 * Nothing where the message turns out to be about no memory, as "forget the title" is. Without `mayDelete` the user is
 * asked however sure the model is.
 */
export async function forgetMeant(
  store: MemoryStore,
  turn: ActiveTurn,
  { text, confidence, hasMore }: Proposal,
  { asker, mayDelete }: { asker: Asker; mayDelete: boolean },
): Promise<Outcome | undefined> {
  const words = text || turn.text;
  const judged = [];
  for (const item of await store.nearest({ text: words })) {
    const verdict = await classify(asker, prompt, `Memory: ${item.text}\nMessage: ${turn.text}`, ['yes', 'no']);
    judged.push({ item, chance: verdict?.chanceOf('yes') ?? 0 });
  }
  const meant = judged.filter(({ chance }) => chance >= MEANT.perhaps).sort((a, b) => b.chance - a.chance);
  const [first, second] = meant;
  if (!first)
    return hasMore || !mayDelete || confidence !== 'high' ? undefined : unlessPinned(store, words, noneAbout(words));
  const isClear = mayDelete && confidence === 'high' && first.chance >= MEANT.sure && !second;
  if (isClear && store.holds(first.item)) return unlessPinned(store, words, erase(store, first.item));
  return askWhich(
    turn,
    meant.map(({ item }) => item),
  );
}
