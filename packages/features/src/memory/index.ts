// The memory feature. Before a reply it carries out orders to remember or forget, stores what the user says of
// themselves, and gives the model the memories that bear on the message.

import {
  type ActiveTurn,
  type ComponentStatus,
  type Feature,
  type Host,
  MAX_MEMORY_CHARACTERS,
  piecesWithin,
  problemOf,
  requirePersona,
} from '@kohana/core';
import { memoryCommands, problemIn } from './commands.ts';
import { MemoryLog } from './log.ts';
import { noteMemories, noteWithdrawn } from './notes.ts';
import { orderIn } from './orders.ts';
import { asBullet, PinFile } from './pins.ts';
import { revertRemovedTurn, showReceipt } from './receipt.ts';
import { type Remark, remarksIn } from './remarks.ts';
import { runOrder } from './run-order.ts';
import { holdsSecret } from './secret.ts';
import { MemoryStore, newMemory } from './store.ts';
import { bare, canonical } from './wording.ts';

export { parsePins } from './pins.ts';

interface AddedCounts {
  added: number;
  known: number;
  /** Left out because they hold a key or a password. */
  secret: number;
}

export interface Memory extends Feature {
  /** Of any persona's folder, such as one in a backup. */
  countMemories(folder: string): number;
  countPins(folder: string): number;
  /** Skips those that are there. Those `pastBudget` are in the file, but not in the prompt. */
  addPins(personaId: string, texts: string[]): AddedCounts & { pastBudget: number };
  /** One write. It skips those that are there, and splits a text too long for one memory. */
  addMany(personaId: string, items: { text: string; at?: number }[]): AddedCounts;
}

async function takeRemark(store: MemoryStore, turn: ActiveTurn, remark: Remark): Promise<void> {
  const { atOddsWith, ...change } = await store.admit({ ...remark, kind: 'fact', origin: 'remark' });
  showReceipt(turn, change);
  if (!atOddsWith) return;
  const question = {
    zh: `我记着的仍是「${atOddsWith.text}」。如果以后都变了，请发「记住：${remark.text}」。`,
    en: `I still remember “${atOddsWith.text}”. If that has changed for good, send “Remember: ${remark.text}”.`,
  };
  turn.chat.showCard(turn.id, 'notice', question, { tone: 'info' });
}

export function createMemory(host: Host): Memory {
  const stores = new Map<string, MemoryStore>();
  const open = (personaId: string) => {
    const store = stores.get(personaId) ?? new MemoryStore(host, personaId);
    stores.set(personaId, store);
    return store;
  };
  const storeOf = (personaId: string) => {
    requirePersona(host, personaId);
    return open(personaId);
  };
  const isUserSpeaking = (turn: ActiveTurn) => !turn.plan.isFiction && turn.text === turn.chat.turn(turn.id).text;

  // Only the message that is sent again is taken back. What later turns stored, the user still means.
  host.subscribe((event) => {
    if (event.type === 'chat.entry' && event.entry.type === 'rewind')
      revertRemovedTurn(host.chats.get(event.chatId), event.entry.turnId, storeOf);
  });

  return {
    countMemories: (folder) => new MemoryLog(folder).read().size,
    countPins: (folder) => new PinFile(folder).list().pins.length,

    commands: memoryCommands(host, storeOf),

    addPins(personaId, texts) {
      const store = storeOf(personaId);
      const safe = texts.filter((text) => !holdsSecret(host, text));
      const added = store.pins.add(safe, { pastBudget: true });
      store.announce();
      const pastBudget = store.pins.list().pins.filter(({ inPrompt }) => !inPrompt).length;
      return { added, known: safe.length - added, secret: texts.length - safe.length, pastBudget };
    },

    addMany(personaId, items) {
      const store = storeOf(personaId);
      const keyOf = (text: string) => bare(canonical(text));
      const seen = new Set([...store.log.read().values()].map(({ text }) => keyOf(text)));
      const pieces = items.flatMap(({ text, at }) =>
        piecesWithin(text, MAX_MEMORY_CHARACTERS, ({ length }) => length).map((piece) => ({ text: piece.trim(), at })),
      );
      const safe = pieces.filter(({ text }) => !holdsSecret(host, text));
      const added = safe
        .filter(({ text }) => text && !seen.has(keyOf(text)) && seen.add(keyOf(text)))
        .map(({ text, at }) =>
          newMemory({ text, kind: 'fact', origin: 'import', confidence: 'high' }, at || undefined),
        );
      store.apply({ added, removed: [] });
      return { added: added.length, known: safe.length - added.length, secret: pieces.length - safe.length };
    },

    async answer(turn) {
      const store = open(turn.chat.personaId);
      const { memory, reflexes } = host.settings.current;
      const order = orderIn(turn.text);
      if (order && (isUserSpeaking(turn) || /^(?:记住[\s:：]|remember:)/i.test(turn.text)))
        return runOrder(store, turn, order, memory.enabled);
      const isPlain = isUserSpeaking(turn) && turn.attachments.length === 0;
      if (!memory.enabled || !reflexes || turn.options.skipReflexes || !isPlain) return false;
      // `prepare` reports a memory file that cannot be read.
      const learned = await store.reflexFor(turn.text).catch(() => undefined);
      if (!learned) return false;
      turn.reply(
        turn.language === 'zh' ? `你告诉过我：「${learned.text}」` : `You told me: “${learned.text}”`,
        'reflex',
      );
      store.countUse([learned]);
      return true;
    },

    async prepare(turn) {
      const { enabled } = host.settings.current.memory;
      const store = open(turn.chat.personaId);
      try {
        // Remarks come first, so that a fact which this message changes is not recalled beside it.
        for (const remark of enabled && isUserSpeaking(turn) && !orderIn(turn.text) ? remarksIn(turn.text) : [])
          await takeRemark(store, turn, remark);
        await noteWithdrawn(store, turn);
        if (enabled) await noteMemories(store, turn);
      } catch (error) {
        turn.signal.throwIfAborted();
        const { zh, en } = problemOf(error).message;
        const text = { zh: `这条回复没有用到记忆。${zh}`, en: `This reply goes without memories. ${en}` };
        turn.chat.showCard(turn.id, 'notice', text, { tone: 'warning' });
      }
    },

    promptSections(personaId, language) {
      try {
        const pins = open(personaId)
          .pins.list()
          .pins.filter(({ inPrompt }) => inPrompt);
        if (pins.length === 0) return [];
        const heading =
          language === 'zh'
            ? '用户让你始终记住（“我”指用户）：'
            : 'The user wants you to keep in mind ("I" is the user):';
        const text = host.secrets.mask([heading, ...pins.map((pin) => asBullet(pin.text))].join('\n'));
        return [{ label: { zh: '置顶记忆', en: 'Pins' }, text }];
      } catch {
        // The settings page and the status say why the file cannot be read.
        return [];
      }
    },

    status(): ComponentStatus[] {
      const { personaId, memory } = host.settings.current;
      const store = open(personaId);
      const base = { id: 'memory', name: { zh: '记忆', en: 'Memory' } };
      try {
        const [count, { pins }] = [store.log.read().size, store.pins.list()];
        const problem = problemIn(store);
        const over = pins.filter(({ inPrompt }) => !inPrompt).length;
        if (problem) return [{ ...base, state: 'warning', detail: problem.message }];
        const detail = {
          zh: `${count} 条记忆，${pins.length} 条置顶${over ? `（${over} 条超出预算）` : ''}`,
          en: `${count} stored, ${pins.length} pinned${over ? ` (${over} past the budget)` : ''}`,
        };
        return [{ ...base, state: !memory.enabled ? 'off' : over ? 'warning' : 'ok', detail }];
      } catch (error) {
        return [{ ...base, state: 'error', detail: problemOf(error).message }];
      }
    },

    async close() {
      await Promise.all([...stores.values()].map(({ index }) => index.close()));
    },
  };
}
