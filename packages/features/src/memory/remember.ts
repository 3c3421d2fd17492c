// Carries out an order to remember, and words the answer.

import type { Asker, MemoryItem } from '@kohana/core';
import { admitOrder } from './gate.ts';
import { failure, type Outcome, stillPinned } from './outcome.ts';
import type { MemoryStore } from './store.ts';

export async function remember(
  store: MemoryStore,
  { text, kind }: Pick<MemoryItem, 'text' | 'kind'>,
  asker?: Asker,
): Promise<Outcome> {
  if (!store.isEnabled)
    return failure(
      '记忆已关闭，这一条不会留到别的对话。可以在设置的“记忆”里打开。',
      'Memory is off, so this will not carry over to other chats. You can turn it on under Memory in the settings.',
    );
  if (!text)
    return failure(
      '还没有记下什么。请把内容写在后面，比如「记住：我对花生过敏」。',
      'Nothing is stored yet. Put the words after it, as in “Remember: I am allergic to peanuts”.',
    );
  const { known, pin, ...change } = await admitOrder(store, { text, kind, origin: 'order' }, asker);
  if (pin) return { ...stillPinned(pin), change };
  if (known) return { say: { zh: `这个我已经记着了：「${known.text}」`, en: `I have that already: “${known.text}”` } };
  const say =
    change.removed.length > 0
      ? { zh: '好，已经改过来了。', en: 'All right, I have updated that.' }
      : { zh: '好，记住了。', en: 'All right, I will remember that.' };
  return { say, change };
}
