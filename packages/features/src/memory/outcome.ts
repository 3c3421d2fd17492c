// What an order to remember or forget came to, and how the user is told.

import { type ActiveTurn, KohanaError, type Localized } from '@kohana/core';
import { showReceipt } from './receipt.ts';
import type { Change } from './store.ts';

export interface Outcome {
  say: Localized;
  change?: Change;
  /** It was not done as asked, so the user must be told even where the model makes the reply. */
  failed?: boolean;
}

export const failure = (zh: string, en: string): Outcome => ({ say: { zh, en }, failed: true });

export function stillPinned(pin: string): Outcome {
  return failure(
    `置顶里还有「${pin}」，我仍然会看到它。请在设置的“记忆”里修改或取消置顶。`,
    `“${pin}” is still pinned, so I will go on seeing it. Change or unpin it under Memory in the settings.`,
  );
}

export function refusalOf(error: unknown): Outcome {
  if (error instanceof KohanaError) return { say: error.localized, failed: true };
  throw error;
}

/** With `isReply` its words are the turn's whole reply; otherwise the model makes that, or has made it. */
export function tell(turn: ActiveTurn, { say, change, failed }: Outcome, isReply: boolean): void {
  if (isReply) turn.reply(say[turn.language]);
  else if (failed) turn.warn(say);
  if (change) showReceipt(turn, change);
}
