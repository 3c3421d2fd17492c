// Sends a reminder that falls due to the phone from which it was set.

import { statSync } from 'node:fs';
import { cards, type EntryOf } from '@kohana/core';
import { STAND_IN_CHAT } from '@kohana/features/reminders';
import type { LinkContext } from './context.ts';
import type { Outbox } from './outbox.ts';

export const REMINDER_DUE = 'reminder.due';

interface Due {
  chatId: string;
  card: EntryOf<'card'>;
}

/** Passes on the reminders that fall due in the owner's chats, first those that did while the link was down. */
export function relayReminders({ host, engine, ledger, signal, report }: LinkContext, outbox: Outbox): void {
  /** Where its own chat was deleted, the card is in another, and names the one that it was asked in. */
  const isOwners = ({ chatId, card }: Due) =>
    [chatId, cards[REMINDER_DUE].safeParse(card.data).data?.reminder.chatId].some(
      (id) => id && ledger.state.chatIds.includes(id),
    );
  const relay = (due: Due[]) => {
    const fresh = due.filter((one) => isOwners(one) && !ledger.state.seen.includes(one.card.id));
    if (fresh.length === 0) return;
    ledger.change((state) => {
      for (const { chatId, card } of fresh) {
        state.seen.push(card.id);
        // A repeat goes on in that chat.
        if (!state.chatIds.includes(chatId)) state.chatIds.push(chatId);
        outbox.addText(state, card.text);
      }
    });
  };

  const { chatIds, remindedUpTo = Date.now() } = ledger.state;
  // File times are coarser than the clock.
  const hasChanged = (path: string) => statSync(path).mtimeMs > remindedUpTo - 5000;
  const missed = host.chats.files().flatMap(({ id, path }) => {
    try {
      if (!(chatIds.includes(id) || id.startsWith(STAND_IN_CHAT)) || !hasChanged(path)) return [];
      const steps = host.chats.get(id).turns.flatMap((turn) => turn.steps);
      return steps.flatMap((step) =>
        step.type === 'card' && step.kind === REMINDER_DUE && step.at >= remindedUpTo
          ? [{ chatId: id, card: step }]
          : [],
      );
    } catch (error) {
      report(error);
      return [];
    }
  });
  relay(missed.sort((a, b) => a.card.at - b.card.at));
  ledger.change((state) => {
    state.remindedUpTo = Date.now();
  });

  const unsubscribe = engine.subscribe((event) => {
    if (event.type !== 'chat.entry' || event.entry.type !== 'card' || event.entry.kind !== REMINDER_DUE) return;
    try {
      relay([{ chatId: event.chatId, card: event.entry }]);
    } catch (error) {
      report(error);
    }
  });
  signal.addEventListener('abort', unsubscribe, { once: true });
}
