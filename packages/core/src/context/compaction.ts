// Shrinks a chat's history when it outgrows the window, by clearing old tool output and summarising old turns.

import type { ChatModel } from '../contracts/model.ts';
import type { ActiveTurn } from '../contracts/turn.ts';
import { type Budget, tokensOf } from './budget.ts';
import { CLEARED_OUTPUT, type History, historyOf, messagesOf, type Piece } from './history.ts';
import { summarise } from './summary.ts';

/** Each compaction costs the KV cache, so one must free enough that the next is many turns away. */
const SHARE_AFTER_CLEARING = 0.6;
const SHARE_KEPT = 0.3;

function outputsOf(pieces: Piece[]) {
  return pieces.flatMap(({ messages }) => messages.filter((message) => message.role === 'tool'));
}

/** The index of the first piece to keep. The last one is always kept. */
function firstKept(model: ChatModel, pieces: Piece[], room: number): number {
  let first = pieces.length - 1;
  let used = tokensOf(model, pieces[first]?.messages ?? []);
  for (let index = first - 1; index >= 0; index--) {
    used += tokensOf(model, pieces[index]?.messages ?? []);
    if (used > room) break;
    first = index;
  }
  // A cut between turns reads better than one inside a turn, where the current turn allows it.
  const turnStart = pieces.findIndex(({ step }, index) => index >= first && step < 0);
  return turnStart < 0 ? first : turnStart;
}

/**
 * Makes the model's copy of history shorter, by one more entry in the log: old tool output goes first, and if that
 * is not enough, older turns become the summary. `room` is what history may take; with `always`, all but the last
 * turn is summarised. Returns whether anything was cut.
 */
export async function compact(
  turn: ActiveTurn,
  model: ChatModel,
  budget: Budget,
  room: number,
  { always = false } = {},
): Promise<boolean> {
  const history: History = historyOf(turn.chat.turns);
  const { pieces, compaction } = history;
  const [oldest] = pieces;
  if (!oldest) return false;
  const summary = compaction?.summary ?? '';
  const oldOutputs = outputsOf(pieces.slice(0, -1)).filter(({ text }) => text.length > 2 * CLEARED_OUTPUT.length);
  const cleared = new Set([...(compaction?.clearedCalls ?? []), ...oldOutputs.map(({ callId }) => callId)]);
  const log = (next: string, from: Piece, fromStep: number, kept: Piece[]) => {
    const clearedCalls = outputsOf(kept).flatMap(({ callId }) => (cleared.has(callId) ? [callId] : []));
    turn.chat.append({
      type: 'compaction',
      turnId: turn.id,
      summary: next,
      fromTurnId: from.turn.id,
      fromStep,
      clearedCalls,
    });
    return true;
  };
  const onlyClear = () => log(summary, oldest, compaction?.fromStep ?? 0, pieces);

  const freed =
    tokensOf(model, oldOutputs) -
    tokensOf(
      model,
      oldOutputs.map((output) => ({ ...output, text: CLEARED_OUTPUT })),
    );
  if (!always && tokensOf(model, messagesOf(history)) - freed <= room * SHARE_AFTER_CLEARING) return onlyClear();

  const first = always ? pieces.findLastIndex(({ step }) => step < 0) : firstKept(model, pieces, room * SHARE_KEPT);
  const from = pieces[first] ?? oldest;
  const dropped = pieces.slice(0, first).filter((piece) => piece.turn !== from.turn || piece.step >= 0);
  if (dropped.length === 0) return oldOutputs.length > 0 && onlyClear();
  // What is kept was chosen at its full size, so its output can stay.
  if (!always) for (const { callId } of oldOutputs) cleared.delete(callId);
  const next = await summarise(turn, model, budget, summary, dropped);
  return log(next, from, Math.max(0, from.step), pieces.slice(first));
}
