// Works out from a chat's log how much of a file the model has read, and whether the file has changed since.

import { KohanaError, type ToolContext } from '@kohana/core';
import type { Existing } from './existing.ts';
import { spanOf } from './page.ts';

/** File times can run a little ahead of the clock, or be rounded up. */
const CLOCK_SLACK_MILLISECONDS = 50;
const CHANGED_REMARK = '; the file was also changed since you read it';

/** Lines that the model had before it, and when. */
type Sighting = ReturnType<typeof spanOf> & { at: number };

function isWhole(sightings: Sighting[]): boolean {
  const inOrder = sightings.toSorted((a, b) => a.from - b.from);
  return inOrder.reduce((reached, { from, to }) => (from <= reached ? Math.max(reached, to) : reached), 1) === Infinity;
}

/** Listing, searching or handing over a file shows none of it, and an append or an edit shows nothing new. */
function sightingsOf(path: string, { chat }: ToolContext): Sighting[] {
  let sightings: Sighting[] = [];
  // What a compaction took from the model's copy of history is no longer before it.
  const compaction = chat.turns.findLast((turn) => turn.compaction)?.compaction;
  const first = chat.turns.findLastIndex(({ id }) => id === compaction?.fromTurnId);
  for (const { id: turnId, steps: all, briefing } of chat.turns.slice(Math.max(0, first))) {
    const steps = turnId === compaction?.fromTurnId ? all.slice(compaction.fromStep) : all;
    const note = briefing?.notes.find(({ kind, source }) => kind === 'file' && source === path);
    if (briefing && note) sightings.push({ ...spanOf(note.text), at: briefing.at });
    const calls = steps.flatMap((step) => (step.type === 'assistant' ? step.calls : []));
    for (const step of steps) {
      if (step.type !== 'result' || step.status !== 'ok' || !step.touched?.includes(path)) continue;
      const { text, at, callId } = step;
      const { name, arguments: given } = calls.findLast(({ id }) => id === callId) ?? {};
      if (compaction?.clearedCalls.includes(callId) && name === 'read') continue;
      if (name === 'read') sightings.push({ ...spanOf(text, Number(given?.offset)), at });
      else if (name === 'write' || name === 'edit') {
        const wroteAll = name === 'write' && /^(Created|Replaced all) /.test(text);
        const isKnown = wroteAll || (isWhole(sightings) && !text.includes(CHANGED_REMARK));
        sightings = isKnown ? [{ from: 1, to: Infinity, at }] : [];
      } else if (name === 'file' && (given?.action === 'move' || given?.action === 'delete')) sightings = [];
    }
  }
  return sightings;
}

/** How much of a file's present text this chat has had before it. */
function knowledgeOf({ path, stats }: Existing, context: ToolContext): 'none' | 'part' | 'outdated' | 'all' {
  const sightings = sightingsOf(path, context);
  if (!isWhole(sightings)) return sightings.length > 0 ? 'part' : 'none';
  // An undo, or another file put in its place, brings an old modification time along; only the change time shows it.
  const times = [stats.mtimeMs, stats.ctimeMs].map((time) => time - CLOCK_SLACK_MILLISECONDS);
  const changedAt = Math.max(...times.filter((time) => time <= Date.now()));
  return isWhole(sightings.filter(({ at }) => at >= changedAt)) ? 'all' : 'outdated';
}

/** For the report of an append or an edit, whose new file time would otherwise hide what someone else changed. */
export function remarkOnChange(existing: Existing, context: ToolContext): string {
  return knowledgeOf(existing, context) === 'outdated' ? CHANGED_REMARK : '';
}

export function refuseUnseen(existing: Existing, context: ToolContext): void {
  const { shown } = existing;
  const refusals = {
    none: {
      zh: `${shown} 已经存在，还没有读过，所以没有覆盖它。`,
      en: `${shown} already exists and you have not read it. Nothing was written. To add to it, call write with append true. To change it, call read, then edit.`,
    },
    part: {
      zh: `${shown} 只读了一部分，所以没有覆盖它。`,
      en: `You have read only a part of ${shown}, and this would replace all of it. Nothing was written. To add to it, call write with append true. To change a passage, call edit.`,
    },
    outdated: {
      zh: `${shown} 在上次读取之后被改过，所以没有覆盖它。`,
      en: `${shown} was changed since you last saw it. Nothing was written. Call read on it first.`,
    },
  };
  const knowledge = knowledgeOf(existing, context);
  if (knowledge !== 'all') throw new KohanaError('UNREAD_FILE', refusals[knowledge]);
}
