// A chat as passages for the index: one for each turn, and one for a title of its own.

import { answerOf, Chat, type ChatFile, type Turn } from '@kohana/core';
import type { Passage } from '../search/index.ts';

export interface ChatPlace {
  turnId: string | null;
  title: string;
  at: number;
}

/** All that was said in a turn. A draft or a transcript is said in a card. */
function wordsOf(turn: Turn): string {
  const cards = turn.steps.flatMap((step) => (step.type === 'card' ? [step.text.zh, step.text.en] : []));
  return [turn.text, answerOf(turn), ...turn.attachments.map(({ name }) => name), ...new Set(cards)].join('\n');
}

export function passagesOf({ id, personaId, path }: ChatFile): Passage<ChatPlace>[] {
  let chat: Chat;
  try {
    chat = new Chat(id, personaId, path, () => {});
  } catch {
    // The chat list reports a file that cannot be opened; the others stay searchable.
    return [];
  }
  const { title } = chat.meta;
  const turns = chat.turns.map((turn) => ({ text: wordsOf(turn), place: { turnId: turn.id, title, at: turn.at } }));
  // A title that code took from a message would only find that message twice.
  const text = title.replace(/…$/, '');
  const hasOwnTitle = !chat.turns.some((turn) => turn.text.startsWith(text));
  return hasOwnTitle ? [{ text, place: { turnId: null, title, at: chat.summary.updatedAt } }, ...turns] : turns;
}
