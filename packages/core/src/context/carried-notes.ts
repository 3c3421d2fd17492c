// Picks the notes of summarised turns that must still reach the model, such as standing rules.

import { estimateTokens } from '../base/text/tokens.ts';
import type { Note, Turn } from '../protocol/index.ts';

/** The notes that are sent once and hold from then on, in the order in which they get room. */
const STANDING = ['date', 'rule', 'folder-note'];
const CARRIED_TOKENS = 1400;

/**
 * The latest standing notes of the turns that a summary replaced. They depend on those turns alone, so that the recap
 * is the same in every request. One that does not fit is no longer in history, and its feature sends it again.
 */
export function carriedNotes(dropped: Turn[]): Note[] {
  const latest = new Map<string, Note>();
  for (const note of dropped.flatMap(({ briefing }) => briefing?.notes ?? []).reverse()) {
    const subject = note.source ?? note.kind;
    if (!latest.has(subject) && (STANDING.includes(note.kind) || note.kind === 'withdrawn')) latest.set(subject, note);
  }
  const carried: Note[] = [];
  let room = CARRIED_TOKENS;
  for (const note of STANDING.flatMap((kind) => [...latest.values()].filter((one) => one.kind === kind))) {
    const tokens = estimateTokens(note.text);
    if (tokens > room) continue;
    room -= tokens;
    carried.push(note);
  }
  return carried;
}
