import { statSync } from 'node:fs';
import type { EntryOf } from '@kohana/core';
import type { LinkContext } from './context.ts';
import type { Outbox } from './outbox.ts';

export const REMINDER_DUE = 'reminder.due';

/** Passes on the reminders that fall due in the owner's chats, first those that did while the link was down. */
export function relayReminders({ host, engine, ledger, signal, report }: LinkContext, outbox: Outbox): void {
  const relay = (cards: EntryOf<'card'>[]) =>
    ledger.change((state) => {
      for (const card of cards.filter(({ id }) => !state.seen.includes(id))) {
        state.seen.push(card.id);
        outbox.addText(state, card.text);
      }
    });

  const { chatIds, remindedUpTo = Date.now() } = ledger.state;
  // File times are coarser than the clock.
  const hasChanged = (path: string) => statSync(path).mtimeMs > remindedUpTo - 5000;
  const missed = host.chats.files().flatMap(({ id, path }) => {
    try {
      if (!chatIds.includes(id) || !hasChanged(path)) return [];
      const steps = host.chats.get(id).turns.flatMap((turn) => turn.steps);
      return steps.flatMap((step) =>
        step.type === 'card' && step.kind === REMINDER_DUE && step.at >= remindedUpTo ? [step] : [],
      );
    } catch (error) {
      report(error);
      return [];
    }
  });
  if (missed.length > 0) relay(missed.sort((a, b) => a.at - b.at));
  ledger.change((state) => {
    state.remindedUpTo = Date.now();
  });

  const unsubscribe = engine.subscribe((event) => {
    if (event.type !== 'chat.entry' || event.entry.type !== 'card' || event.entry.kind !== REMINDER_DUE) return;
    try {
      if (ledger.state.chatIds.includes(event.chatId)) relay([event.entry]);
    } catch (error) {
      report(error);
    }
  });
  signal.addEventListener('abort', unsubscribe, { once: true });
}
