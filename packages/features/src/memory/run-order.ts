// Carries out an order to remember or forget, and words the answer.

import { type ActiveTurn, KohanaError, type Localized, type MemoryItem } from '@kohana/core';
import { factsOf, relation, slotNamed } from './facts.ts';
import { isDoubtful, type Order } from './orders.ts';
import { receiptsIn, showReceipt, undoReceipt } from './receipt.ts';
import type { Change, MemoryStore } from './store.ts';
import { bare, canonical, keywords } from './wording.ts';

const MOST_FORGOTTEN = 8;

/** What to tell the user. With `failed`, they must be told even where the model makes the reply. */
export interface Outcome {
  say: Localized;
  change?: Change;
  failed?: boolean;
}

const failure = (zh: string, en: string): Outcome => ({ say: { zh, en }, failed: true });

function stillPinned(pin: string): Outcome {
  return failure(
    `置顶里还有「${pin}」，我仍然会看到它。请在设置的“记忆”里修改或取消置顶。`,
    `“${pin}” is still pinned, so I will go on seeing it. Change or unpin it under Memory in the settings.`,
  );
}

async function remember(store: MemoryStore, { text, kind }: Order): Promise<Outcome> {
  if (!text)
    return failure(
      '还没有记下什么。请把内容写在后面，比如「记住我对花生过敏」。',
      'Nothing is stored yet. Put the words after it, as in “Remember that I am allergic to peanuts”.',
    );
  const { known, ...change } = await store.admit({ text, kind, origin: 'order', confidence: 'order' });
  const pin = store.pins.list().pins.find((pinned) => relation(pinned.text, text) === 'changed');
  if (pin) return { ...stillPinned(pin.text), change };
  if (known)
    return { say: { zh: `这个我已经记着了：「${known.text}」`, en: `I have that already: “${known.text}”` }, change };
  const say =
    change.removed.length > 0
      ? { zh: '好，已经改过来了。', en: 'All right, I have updated that.' }
      : { zh: '好，记住了。', en: 'All right, I will remember that.' };
  return { say, change };
}

function forgetLast(store: MemoryStore, turn: ActiveTurn): Outcome | undefined {
  const last = turn.chat.turns
    .slice(-3)
    .flatMap(receiptsIn)
    .findLast(({ added }) => added.length > 0);
  if (last?.personaId !== store.personaId) return undefined;
  const text = last.added[0]?.text ?? '';
  if (store.pins.list().pins.some((pin) => relation(pin.text, text) === 'same')) return stillPinned(text);
  undoReceipt(store, turn.chat, last.turnId, last.cardId);
  return { say: { zh: `好，「${text}」不记了。`, en: `All right, I have forgotten “${text}”.` } };
}

/** Forgetting asks more than recalling: every word of the order must be in the text. */
function mentions(order: string): (text: string) => boolean {
  const words = [...keywords(order).keys()];
  return (text) => {
    const evened = canonical(text);
    if (bare(evened) === bare(canonical(order))) return true;
    const has = (word: string) => (/\p{sc=Han}/u.test(word) ? evened.includes(word) : keywords(text).has(word));
    return words.length > 0 && words.every(has);
  };
}

async function named(store: MemoryStore, text: string): Promise<MemoryItem[]> {
  const find = await store.index.finder();
  // 「我的电话」 is one's own, although 「我妈妈的电话」 has the same word.
  const slot = slotNamed(text);
  const found = find([...keywords(text).keys()], slot ? [slot] : []);
  const exact = found.filter(
    (item) => relation(item.text, text) === 'same' || factsOf(item.text).some((fact) => fact.slot === slot),
  );
  if (exact.length > 0 || (slot && /^(?:我|my )/i.test(text))) return exact;
  const isMentioned = mentions(text);
  return found.filter((item) => isMentioned(item.text));
}

/** Nothing where the message turns out to be no order: 「忘记带伞了」, "forget the title". */
async function forget(store: MemoryStore, turn: ActiveTurn, { text, hasTask }: Order): Promise<Outcome | undefined> {
  if (!text) return hasTask ? undefined : forgetLast(store, turn);
  // "Forget the poem, write a story" changes the subject.
  const isPersonal = /^(?:我|my\b|i\b)/i.test(text);
  if (
    !isPersonal &&
    (hasTask || /^(?:the|this|that|all) ./i.test(text)) &&
    !slotNamed(text) &&
    !/ (?:is|are) /.test(text)
  )
    return undefined;
  if (
    /^(?:所有|全部|一切|关于我的一切|我的一切)的?(?:记忆|事情?)?$|^(?:everything|all)(?: you know)?(?: about me)?$/i.test(
      text,
    )
  )
    return failure(
      '还没有删除任何记忆。要全部清空，请到设置的“记忆”里选“全部删除”。',
      'Nothing was deleted. To clear every memory, choose “Delete all” under Memory in the settings.',
    );
  const removed = await named(store, text);
  if (removed.length > MOST_FORGOTTEN)
    return failure(
      `提到「${text}」的记忆很多，所以一条也没删。请说得具体些，或到设置的“记忆”里挑选。`,
      `Many memories mention “${text}”, so none was deleted. Be more exact, or choose them under Memory in the settings.`,
    );
  const change = { added: [], removed };
  if (removed.length > 0) store.apply(change);
  const pin = store.pins.list().pins.find((pinned) => mentions(text)(pinned.text));
  if (pin) return { ...stillPinned(pin.text), change };
  if (removed.length > 0) return { say: { zh: '好，已经忘掉了。', en: 'All right, it is forgotten.' }, change };
  if (hasTask || !isPersonal) return undefined;
  return failure(`我没有关于「${text}」的记忆。`, `I have no memory about “${text}”.`);
}

/** Carries out an order, and returns whether that answered the whole message. */
export async function runOrder(
  store: MemoryStore,
  turn: ActiveTurn,
  order: Order,
  isEnabled: boolean,
): Promise<boolean> {
  if (isDoubtful(order, turn.text)) {
    const hint = {
      zh: '这句话没有存进记忆。要我记住的话，请以「记住：」开头。',
      en: 'This was not stored as a memory. To store it, begin with “Remember:”.',
    };
    if (isEnabled) turn.chat.showCard(turn.id, 'notice', hint, { tone: 'info' });
    return false;
  }
  let outcome: Outcome | undefined;
  try {
    if (order.verb === 'forget') outcome = await forget(store, turn, order);
    else if (isEnabled) outcome = await remember(store, order);
    // With memory off, a rule still holds for this chat if the model hears it.
    else
      outcome = failure(
        '记忆已关闭，这一条不会留到别的对话。可以在设置的“记忆”里打开。',
        'Memory is off, so this will not carry over to other chats. You can turn it on under Memory in the settings.',
      );
  } catch (error) {
    if (!(error instanceof KohanaError)) throw error;
    outcome = { say: error.localized, failed: true };
  }
  if (!outcome) return false;
  const hasMore = order.hasTask || (order.text && turn.attachments.length > 0) || turn.options.skipReflexes;
  const isWhole = !hasMore && (isEnabled || order.verb === 'forget');
  if (isWhole) turn.reply(outcome.say[turn.language]);
  else if (outcome.failed) turn.chat.showCard(turn.id, 'notice', outcome.say, { tone: 'warning' });
  if (outcome.change) showReceipt(turn, outcome.change);
  return isWhole;
}
