import type { EventOf } from '@kohana/core/protocol';
import { AlarmClock } from 'lucide-react';
import { lazy } from 'react';
import { useConnection } from '../../engine/connection.ts';
import { pick, run, t, toast } from '../../kit/index.ts';
import { openAction } from '../../state/attention.ts';
import { notify } from '../../state/notify.ts';
import type { PageFeature } from '../feature.ts';

/** Where this fails they stay unseen, and the Reminders page names the cause. */
const takeUnseen = () => run('reminder.takeUnseen', {}).catch(() => ({ notices: [] }));

function announce({ chatId, text }: Pick<EventOf<'reminder.due'>, 'chatId' | 'text'>): void {
  notify({ title: t('提醒', 'Reminder'), body: pick(text), chatId });
  toast(pick(text), { sticky: true, action: openAction(chatId) });
}

// The engine is up before the window is, so what it found overdue at its start was announced to nobody.
useConnection.subscribe(async ({ epoch }, earlier) => {
  if (epoch === earlier.epoch) return;
  // The settings come first, since they choose the language.
  await run('settings.get', {}).catch(() => {});
  (await takeUnseen()).notices.forEach(announce);
});

export default {
  settings: [
    {
      id: 'reminders',
      order: 55,
      title: { zh: '提醒', en: 'Reminders' },
      icon: AlarmClock,
      page: lazy(() => import('./RemindersPage.tsx')),
    },
  ],
  cards: { 'reminder.due': lazy(() => import('./DueCard.tsx')) },
  onEvent(event) {
    if (event.type !== 'reminder.due') return;
    announce(event);
    void takeUnseen();
  },
} satisfies PageFeature;
