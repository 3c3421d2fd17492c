// Gathers the user's rules, memories, folder notes and skill, for a request that has no history.

import type { ActiveTurn } from '../contracts/turn.ts';
import type { Note } from '../protocol/index.ts';
import { notesInHistory } from './history.ts';

/** Of several notes with one source the last holds, so a `withdrawn` one ends a memory. */
const STANDING_KINDS = ['folder-note', 'rule', 'memory', 'withdrawn'];

export function skillOf({ notes }: ActiveTurn): Note | undefined {
  return notes.find(({ kind }) => kind === 'skill');
}

/**
 * How the user wants work done: rules, memories, folder notes and the skill in use. A rule or a folder note is sent
 * once in a chat, and `turn.generate` has no history, so those of earlier turns are here too.
 */
export function guidanceOf(turn: ActiveTurn): string {
  const all = [...notesInHistory(turn.chat.turns), ...turn.notes].filter(({ kind }) => STANDING_KINDS.includes(kind));
  const latest = new Map(all.map((note) => [note.source, note]));
  const standing = [...latest.values()].filter(
    (note) => note.kind !== 'withdrawn' && (note.kind !== 'memory' || turn.notes.includes(note)),
  );
  return [...standing, skillOf(turn)].flatMap((note) => note?.text ?? []).join('\n\n');
}

/** The system prompt of a request that does the user's work in place of the agent loop. */
export function withGuidance(system: string, turn: ActiveTurn): string {
  return [system, guidanceOf(turn)].filter(Boolean).join('\n\n');
}
