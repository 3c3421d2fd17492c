// The commands behind Settings → Memory: listing, adding, changing and deleting memories and pins.

import { type CommandHandlers, foldText, type Host, type Problem, problemOf } from '@kohana/core';
import { admitOrder } from './gate.ts';
import { undoReceipt } from './receipt.ts';
import { historyAfter, isReflex, type MemoryStore, newMemory } from './store.ts';
import { canonical } from './wording.ts';

/** What could not be read of a persona's memories. */
export function problemIn({ log }: MemoryStore): Problem | undefined {
  try {
    log.read();
  } catch (error) {
    return problemOf(error);
  }
  const count = log.strayLines.length;
  if (count === 0) return undefined;
  const message = {
    zh: `${log.path} 里有 ${count} 行读不懂，已跳过，仍留在文件里。`,
    en: `${log.path} has ${count} unreadable ${count === 1 ? 'line' : 'lines'}, skipped and left in the file.`,
  };
  return { code: 'DAMAGED_LINES', message };
}

/** No command waits for the model: `settleLater` has it look at typed words once it is free. */
export function memoryCommands(
  host: Host,
  storeOf: (personaId: string) => MemoryStore,
  settleLater: (store: MemoryStore) => void,
): CommandHandlers {
  const typed = (text: string) => ({ text, kind: 'fact', origin: 'typed', confidence: 'order' }) as const;
  const changingPins = (personaId: string, change: (store: MemoryStore) => void) => {
    const store = storeOf(personaId);
    change(store);
    store.announce();
    return store.pins.list();
  };

  return {
    'memory.list': ({ personaId, query, offset, limit }) => {
      const store = storeOf(personaId);
      const words = foldText(query).split(/\s+/).filter(Boolean);
      const matches = (text: string) =>
        words.every((word) => foldText(text).includes(word) || canonical(text).includes(canonical(word)));
      const found = [...store.log.read().values()].filter(({ text }) => matches(text)).reverse();
      const page = found.sort((a, b) => b.at - a.at).slice(offset, offset + limit);
      const memories = page.map((item) => ({ ...item, reflex: isReflex(item) }));
      return { memories, total: found.length, problem: problemIn(store) };
    },
    'memory.add': async ({ personaId, text }) => {
      const store = storeOf(personaId);
      const { added, removed, known } = await admitOrder(store, typed(text));
      settleLater(store);
      return { memory: store.get((known ?? added[0])?.id ?? ''), replaced: removed };
    },
    'memory.update': ({ personaId, id, text }) => {
      const store = storeOf(personaId);
      const item = store.get(id);
      if (text === item.text) return item;
      store.checkText(text);
      store.apply({
        added: [{ ...item, text, uses: 0, at: Date.now(), earlier: historyAfter([item], text) }],
        removed: [],
      });
      return store.get(id);
    },
    'memory.delete': ({ personaId, ids }) => {
      const store = storeOf(personaId);
      const items = store.log.read();
      const deleted = ids.flatMap((id) => items.get(id) ?? []);
      store.apply({ added: [], removed: deleted });
      return { deleted };
    },
    'memory.putBack': ({ personaId, memories }) => {
      storeOf(personaId).apply({ added: memories, removed: [] });
      return {};
    },
    'memory.undo': ({ chatId, turnId, cardId }) => {
      const chat = host.chats.get(chatId);
      undoReceipt(storeOf(chat.cardData(turnId, cardId, 'memory').personaId), chat, turnId, cardId);
      return {};
    },
    // Between the two files, a crash leaves the text in both and never in neither.
    'memory.pin': ({ personaId, id }) =>
      changingPins(personaId, (store) => {
        store.pins.add([store.get(id).text]);
        store.log.change([], [id]);
      }),
    'pin.list': ({ personaId }) => storeOf(personaId).pins.list(),
    'pin.add': ({ personaId, text }) =>
      changingPins(personaId, (store) => {
        store.checkText(text);
        store.pins.add([text]);
      }),
    'pin.update': ({ personaId, pin, text }) =>
      changingPins(personaId, (store) => {
        store.checkText(text);
        store.pins.replace(pin, text);
      }),
    'pin.remove': ({ personaId, pin, keep }) =>
      changingPins(personaId, (store) => {
        if (keep && store.pins.list().pins.some(({ text }) => text === pin)) {
          store.checkText(pin);
          store.log.change([{ ...newMemory(typed(pin)), unsettled: true }]);
          settleLater(store);
        }
        store.pins.replace(pin);
      }),
  };
}
