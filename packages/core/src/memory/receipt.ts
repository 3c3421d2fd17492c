import type { ActiveTurn } from '../agent/feature.ts';
import type { Chat } from '../chat/chat.ts';
import { KohanaError } from '../errors.ts';
import { type CardData, cards, type Localized, type MemoryItem, type Turn } from '../protocol/index.ts';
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

/** Those that have not been undone. */
export function receiptsIn(turn: Turn): (Receipt & { turnId: string; cardId: string })[] {
  return turn.steps.flatMap((step) => {
    if (step.type !== 'card' || step.kind !== 'memory') return [];
    const receipt = cards.memory.safeParse(step.data).data;
    return receipt && !receipt.undone ? [{ ...receipt, turnId: turn.id, cardId: step.id }] : [];
  });
}

export function undoReceipt(store: MemoryStore, chat: Chat, turnId: string, cardId: string): void {
  const receipt = chat.cardData(turnId, cardId, 'memory');
  if (receipt.undone) return;
  const items = store.log.read();
  const isEdited = receipt.added.some(({ id, text }) => items.has(id) && items.get(id)?.text !== text);
  // Bringing the old fact back beside one that has since replaced the new would leave two that disagree.
  const isReplaced = receipt.removed.length > 0 && receipt.added.some(({ id }) => !items.has(id));
  if (isEdited || isReplaced)
    throw new KohanaError('CHANGED_MEANWHILE', {
      zh: '这条记忆后来又改过，所以没有撤销。可以在设置的“记忆”里修改它。',
      en: 'This memory has changed since, so nothing was undone. You can edit it under Memory in the settings.',
    });
  store.apply({ added: receipt.removed, removed: receipt.added });
  const undone = { ...receipt, undone: true };
  chat.showCard(turnId, 'memory', textOf(undone), undone, cardId);
}
