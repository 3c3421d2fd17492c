import type { ActiveTurn } from '../agent/feature.ts';
import { notesInHistory } from '../context/history.ts';
import type { Language, MemoryItem } from '../protocol/index.ts';
import { estimateTokens, headWithin } from '../text/tokens.ts';
import { receiptsIn } from './receipt.ts';
import type { MemoryStore } from './store.ts';

/** In estimated tokens: all of a turn's memories, and any one of them. */
const BUDGET = { turn: 600, memory: 250 };
const MOST_RULES = 20;

/** The quotation marks tell a small model that "I" is the user. */
function wording({ text, kind }: MemoryItem, language: Language): string {
  const start = headWithin(text, BUDGET.memory, estimateTokens);
  const said = start.length < text.length ? `${start}…` : text;
  if (language === 'zh') return kind === 'rule' ? `用户的长期要求：「${said}」` : `用户以前说过：「${said}」`;
  return kind === 'rule' ? `The user's standing request: "${said}"` : `The user said earlier: "${said}"`;
}

/** An order that code answered is hidden from the model, so what it stored goes with the next message. */
function storedUnseen(store: MemoryStore, turn: ActiveTurn): MemoryItem[] {
  const { turns } = turn.chat;
  const now = turns.findLastIndex(({ id }) => id === turn.id);
  const hidden = turns.slice(turns.findLastIndex(({ briefing }, index) => briefing && index < now) + 1, now);
  const added = hidden.flatMap(receiptsIn).flatMap((receipt) => receipt.added);
  return added.flatMap(({ id }) => store.log.read().get(id) ?? []).reverse();
}

/** Sends the memories that match the message, and once in each chat, the standing rules. */
export async function noteMemories(store: MemoryStore, turn: ActiveTurn): Promise<void> {
  const justStored = new Set(receiptsIn(turn.chat.turn(turn.id)).flatMap(({ added }) => added.map(({ id }) => id)));
  const isEarlier = ({ id }: MemoryItem) => !justStored.has(id);
  const matched = (await store.recall(turn.text)).filter(isEarlier);
  const rules = [...store.log.read().values()].filter((item) => item.kind === 'rule' && isEarlier(item));
  const unseen = storedUnseen(store, turn);
  if (matched.length + rules.length + unseen.length === 0) return;

  const sent = notesInHistory(turn.chat.turns).filter(({ kind }) => kind === 'memory');
  const isSent = (item: MemoryItem) =>
    sent.some(({ source, text }) => source === item.id && text.includes(item.text.slice(0, 200)));
  const standing = rules
    .sort((a, b) => b.at - a.at)
    .slice(0, MOST_RULES)
    .filter((item) => !isSent(item));
  const language = (await turn.model()).info.englishOnly ? 'en' : turn.language;
  let room = Math.min(BUDGET.turn, await turn.room());
  const used: MemoryItem[] = [];
  for (const item of new Set([...matched, ...unseen, ...standing])) {
    const text = wording(item, language);
    if (estimateTokens(text) > room) continue;
    room -= estimateTokens(text);
    turn.notes.push({ kind: 'memory', label: { zh: '记忆', en: 'Memory' }, text, source: item.id });
    if (matched.includes(item)) used.push(item);
  }
  store.countUse(used);
}
