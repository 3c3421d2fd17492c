// The memory feature. It carries out orders to remember or forget, gives the model the memories that bear on a message,
// and after the reply stores what the user said of themselves.

import {
  type ActiveTurn,
  type ComponentStatus,
  type Feature,
  type Host,
  handOver,
  MAX_MEMORY_CHARACTERS,
  type ModelSource,
  piecesWithin,
  problemOf,
  requirePersona,
  type Step,
  type StepEnd,
  willBeRead,
} from '@kohana/core';
import type { Indexer } from '../search/index.ts';
import { memoryCommands, problemIn } from './commands.ts';
import { exactOrderIn } from './exact-forms.ts';
import { forgetChosen, forgetExactly, forgetLast } from './forget.ts';
import { isUserSpeaking, Listener } from './listener.ts';
import { MemoryLog } from './log.ts';
import { noteMemories, noteWithdrawn } from './notes.ts';
import { type Outcome, refusalOf, tell } from './outcome.ts';
import { asBullet, PinFile } from './pins.ts';
import labels from './prompts/labels.json' with { type: 'json' };
import { revertRemovedTurn } from './receipt.ts';
import { remember } from './remember.ts';
import { keepIndexes } from './search-index.ts';
import { holdsSecret } from './secret.ts';
import { MemoryStore, newMemory } from './store.ts';
import { bare, canonical } from './wording.ts';

export { parsePins } from './pins.ts';

/** Where no reading is made, a message with one of these words is put to the model before the reply, not after it. */
const WORTH_ASKING_FIRST = /记[住着下得忆一]|[别用要]再?记|忘|[以今]后|remember|forget|memor|from now on/i;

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

async function runExactOrder(store: MemoryStore, turn: ActiveTurn): Promise<Outcome | undefined> {
  const { verb, text = '' } = exactOrderIn(turn.text) ?? {};
  if (verb === 'remember') return remember(store, { text, kind: 'fact' });
  if (verb === 'forget') return forgetExactly(store, turn, text);
  return verb && isUserSpeaking(turn) ? forgetLast(store, turn) : forgetChosen(store, turn);
}

export function createMemory(host: Host, { models, indexer }: { models: ModelSource; indexer: Indexer }): Memory {
  const listener = new Listener(host);
  const stores = new Map<string, MemoryStore>();
  const open = (personaId: string) => {
    const store = stores.get(personaId) ?? new MemoryStore(host, personaId, indexer);
    stores.set(personaId, store);
    return store;
  };
  const storeOf = (personaId: string) => {
    requirePersona(host, personaId);
    return open(personaId);
  };
  const settleLater = (store: MemoryStore) => {
    if (!listener.idleWork.isStarted) return;
    // With no model, it waits for a turn that has one.
    models
      .get({})
      .then((model) => listener.settleLater(store, model))
      .catch(() => {});
  };
  const run = async (step: Step): Promise<StepEnd> => {
    const { turn, isConfirmed, label } = step;
    const store = open(turn.chat.personaId);
    if (isConfirmed)
      return (await listener.takeChosen(store, turn, label === 'forget' ? 'delete' : 'keep')) ? 'done' : 'chat';
    const end = await listener.takeOrder(store, turn);
    if (end === 'answered') return 'done';
    if (end === 'remark' && step.facts.likely.every(({ words }) => words === 0)) return 'chat';
    return end === 'done' && step.facts.likely.some(({ named }) => named === 1) ? 'loop' : handOver(step);
  };

  // Only the message that is sent again is taken back. What later turns stored, the user still means.
  host.subscribe((event) => {
    if (event.type === 'chat.entry' && event.entry.type === 'rewind')
      revertRemovedTurn(host.chats.get(event.chatId), event.entry.turnId, storeOf);
  });

  keepIndexes(host, indexer, (personaId) => open(personaId).index);

  return {
    countMemories: (folder) => new MemoryLog(folder).read().size,
    countPins: (folder) => new PinFile(folder).list().pins.length,

    commands: memoryCommands(host, storeOf, settleLater),

    messages: () => import('./prompts/messages.json', { with: { type: 'json' } }),
    steps: [
      { labels: { remember: labels.remember }, effect: 'words', name: { zh: '记在心里', en: 'Remember it' }, run },
      { labels: { forget: labels.forget }, effect: 'words', name: { zh: '忘掉一条记忆', en: 'Forget a memory' }, run },
    ],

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
      const outcome = await runExactOrder(store, turn).catch(refusalOf);
      if (outcome) {
        // With memory off, a rule still holds for this chat if the model hears it.
        const isUnheard = !memory.enabled && exactOrderIn(turn.text)?.verb === 'remember';
        const isReply = !isUnheard && turn.attachments.length === 0 && !turn.options.skipReflexes;
        tell(turn, outcome, isReply);
        return isReply;
      }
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
        await noteWithdrawn(store, turn);
        if (enabled) await noteMemories(store, turn);
      } catch (error) {
        turn.signal.throwIfAborted();
        const { zh, en } = problemOf(error).message;
        const text = { zh: `这条回复没有用到记忆。${zh}`, en: `This reply goes without memories. ${en}` };
        turn.chat.showCard(turn.id, 'notice', text, { tone: 'warning' });
      }
    },

    async respond(turn) {
      if (!WORTH_ASKING_FIRST.test(turn.text) || (await willBeRead(turn, host.settings.current))) return false;
      return (await listener.takeOrder(open(turn.chat.personaId), turn)) === 'answered';
    },

    // A missing model or an unreadable file has been reported, if the turn needed it.
    afterTurn: (turn) => listener.afterTurn(open(turn.chat.personaId), turn).catch(() => {}),

    start: () => listener.idleWork.start(),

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

    close: () => listener.idleWork.close(),
  };
}
