// Turns a chat's log into the messages that the model is sent, starting from its last summary.

import { clip } from '../base/text/clip.ts';
import type { ModelMessage } from '../contracts/model.ts';
import type { EntryOf, Note, Turn } from '../protocol/index.ts';
import { carriedNotes } from './carried-notes.ts';

/** What stays together or goes together: a user's message, a nudge, or a reply with the results of its calls. */
export interface Piece {
  turn: Turn;
  /** Its index in the turn's steps; -1 for the user's message. */
  step: number;
  messages: ModelMessage[];
}

export interface History {
  /** Stands for all that comes before the pieces; empty where nothing was compacted. */
  recap: string;
  /** The notes of compacted turns that still hold. They are part of the recap. */
  carried: Note[];
  pieces: Piece[];
  compaction: EntryOf<'compaction'> | undefined;
}

export const CLEARED_OUTPUT = '[Old output removed to save room. Call the tool again if it is needed.]';
const FIRST_MESSAGE_CHARACTERS = 200;

export function withNotes(text: string, notes: Note[]): string {
  if (notes.length === 0) return text;
  return `<context>\n${notes.map((note) => note.text).join('\n\n')}\n</context>\n\n${text}`;
}

function piecesOf(turn: Turn, fromStep: number, cleared: Set<string>): Piece[] {
  if (!turn.briefing) return [];
  const pieces: Piece[] = [
    { turn, step: -1, messages: [{ role: 'user', text: withNotes(turn.briefing.text, turn.briefing.notes) }] },
  ];
  turn.steps.forEach((entry, step) => {
    if (step < fromStep) return;
    if (entry.type === 'nudge') pieces.push({ turn, step, messages: [{ role: 'user', text: entry.text }] });
    if (entry.type !== 'assistant' || entry.unsent || (!entry.text && entry.calls.length === 0)) return;
    const { text, reasoning, calls, raw } = entry;
    const results = calls.map(({ id, name }): ModelMessage => {
      const result = turn.steps.find((other, at) => at > step && other.type === 'result' && other.callId === id);
      const output = result?.type === 'result' ? result.text : 'No result.';
      return { role: 'tool', callId: id, name, text: cleared.has(id) ? CLEARED_OUTPUT : output };
    });
    pieces.push({ turn, step, messages: [{ role: 'assistant', text, reasoning, calls, raw }, ...results] });
  });
  return pieces;
}

/** How a chat began often says what it is for, and a summary of summaries would wear it away, so code keeps it. */
function recapOf(turns: Turn[], summary: string, carried: Note[]): string {
  if (!summary) return '';
  const first = clip(turns.find((turn) => turn.briefing)?.briefing?.text ?? '', FIRST_MESSAGE_CHARACTERS);
  const earlier = `<earlier>\nThe user's first message: ${first}\n${summary}\n</earlier>`;
  return `${earlier}\n\n${withNotes('', carried)}`.trimEnd();
}

/** History is made several times for each message, and the turns that a compaction replaced never change. */
const carriedPast = new WeakMap<EntryOf<'compaction'>, Note[]>();

function carriedBy(compaction: EntryOf<'compaction'>, turns: Turn[], first: number): Note[] {
  const carried = carriedPast.get(compaction) ?? carriedNotes(turns.slice(0, Math.max(0, first)));
  carriedPast.set(compaction, carried);
  return carried;
}

/** The model's copy of a chat. Of the turns before the last compaction, only the notes are looked at. */
export function historyOf(turns: Turn[]): History {
  const compaction = turns.findLast((turn) => turn.compaction)?.compaction;
  const first = compaction ? turns.findLastIndex(({ id }) => id === compaction.fromTurnId) : -1;
  const cleared = new Set(compaction?.clearedCalls);
  const pieces = turns
    .slice(Math.max(0, first))
    .flatMap((turn) => piecesOf(turn, turn.id === compaction?.fromTurnId ? compaction.fromStep : 0, cleared));
  const carried = compaction?.summary ? carriedBy(compaction, turns, first) : [];
  return { recap: recapOf(turns, compaction?.summary ?? '', carried), carried, pieces, compaction };
}

export function messagesOf({ recap, pieces }: History): ModelMessage[] {
  const messages = pieces.flatMap((piece) => piece.messages);
  const [first, ...rest] = messages;
  return recap && first ? [{ role: 'user', text: `${recap}\n\n${first.text}` }, ...rest] : messages;
}

/** The notes that the model still has before it, the oldest first. */
export function notesInHistory(turns: Turn[]): Note[] {
  const { carried, pieces } = historyOf(turns);
  return [...carried, ...pieces.flatMap(({ turn, step }) => (step < 0 ? (turn.briefing?.notes ?? []) : []))];
}
