// The card that shows each change to memory, and the undoing of that change.

import { readFileSync } from 'node:fs';
import {
  type ActiveTurn,
  type CardData,
  CardEntry,
  type Chat,
  cards,
  type EntryOf,
  KohanaError,
  type Localized,
  type MemoryItem,
  parseLines,
  type Turn,
} from '@kohana/core';
import type { Change, MemoryStore } from './store.ts';

type Receipt = CardData<'memory'>;

function textOf({ added, removed, undone }: Receipt): Localized {
  const zh = (items: MemoryItem[]) => items.map(({ text }) => `「${text}」`).join('');
  const en = (items: MemoryItem[]) => items.map(({ text }) => `“${text}”`).join(', ');
  const done =
    added.length === 0
      ? { zh: `已忘记${zh(removed)}`, en: `Forgot ${en(removed)}` }
      : removed.length === 0
        ? { zh: `已记住${zh(added)}`, en: `Remembered ${en(added)}` }
        : { zh: `已记住${zh(added)}，替换了${zh(removed)}`, en: `Remembered ${en(added)} in place of ${en(removed)}` };
  return undone ? { zh: `已撤销：${done.zh}`, en: `Undone: ${done.en}` } : done;
}

export function showReceipt(turn: ActiveTurn, { added, removed }: Change): void {
  if (added.length + removed.length === 0) return;
  const receipt = { personaId: turn.chat.personaId, added, removed, undone: false };
  turn.chat.showCard(turn.id, 'memory', textOf(receipt), receipt);
}

type PlacedReceipt = Receipt & { turnId: string; cardId: string };

export function allReceiptsIn({ steps }: Pick<Turn, 'steps'>): PlacedReceipt[] {
  return steps.flatMap((step) => {
    if (step.type !== 'card' || step.kind !== 'memory') return [];
    const receipt = cards.memory.safeParse(step.data).data;
    return receipt ? [{ ...receipt, turnId: step.turnId, cardId: step.id }] : [];
  });
}

/** Those that have not been undone. */
export function receiptsIn(turn: Pick<Turn, 'steps'>): PlacedReceipt[] {
  return allReceiptsIn(turn).filter(({ undone }) => !undone);
}

/** Adds what a memory turned out to replace to the receipt that stored it. False where this chat has none. */
export function amendReceipt(chat: Chat, { added, removed }: Change): boolean {
  const earlier = chat.turns.flatMap(receiptsIn).findLast((one) => one.added[0]?.id === added[0]?.id);
  if (!earlier) return false;
  const receipt = { personaId: earlier.personaId, added, removed, undone: false };
  chat.showCard(earlier.turnId, 'memory', textOf(receipt), receipt, earlier.cardId);
  return true;
}

/** Changes nothing and returns false where the memory has changed since. */
function revert(store: MemoryStore, { added, removed }: Receipt): boolean {
  const items = store.log.read();
  const isEdited = added.some(({ id, text }) => items.has(id) && items.get(id)?.text !== text);
  // Bringing the old fact back beside one that has since replaced the new would leave two that disagree.
  const isReplaced = removed.length > 0 && added.some(({ id }) => !items.has(id));
  if (isEdited || isReplaced) return false;
  store.apply({ added: removed, removed: added });
  return true;
}

export function undoReceipt(store: MemoryStore, chat: Chat, turnId: string, cardId: string): void {
  const receipt = chat.cardData(turnId, cardId, 'memory');
  if (receipt.undone) return;
  if (!revert(store, receipt))
    throw new KohanaError('CHANGED_MEANWHILE', {
      zh: '这条记忆后来又改过，所以没有撤销。可以在设置的“记忆”里修改它。',
      en: 'This memory has changed since, so nothing was undone. You can edit it under Memory in the settings.',
    });
  const undone = { ...receipt, undone: true };
  chat.showCard(turnId, 'memory', textOf(undone), undone, cardId);
}

/** Takes back what a turn stored or forgot. It has just left the chat, so its receipts are read from the file. */
export function revertRemovedTurn(chat: Chat, turnId: string, storeOf: (personaId: string) => MemoryStore): void {
  const latest = new Map<string, EntryOf<'card'>>();
  for (const line of parseLines(readFileSync(chat.path))) {
    const card = (line as { turnId?: unknown } | undefined)?.turnId === turnId && CardEntry.safeParse(line).data;
    if (card) latest.set(card.id, card);
  }
  for (const receipt of receiptsIn({ steps: [...latest.values()] }).reverse())
    revert(storeOf(receipt.personaId), receipt);
}
