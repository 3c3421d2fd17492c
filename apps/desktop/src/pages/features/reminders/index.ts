import { AlarmClock } from 'lucide-react';
import { lazy } from 'react';
import { useConnection } from '../../engine/connection.ts';
import { notify, openChat, pick, run, t, toast } from '../../kit/index.ts';
import type { PageFeature } from '../feature.ts';

/** Where this fails they stay unseen, and the Reminders page names the cause. */
const takeUnseen = () => run('reminder.takeUnseen', {}).catch(() => ({ notices: [] }));

// The engine is up before the window is, so what it found overdue at its start was announced to nobody.
useConnection.subscribe(async ({ epoch }, earlier) => {
  if (epoch === earlier.epoch) return;
  // The settings come first, since they choose the language.
  await run('settings.get', {}).catch(() => {});
  for (const { chatId, text } of (await takeUnseen()).notices) {
    notify({ title: t('提醒', 'Reminder'), body: pick(text), chatId });
    toast(pick(text), { sticky: true, action: { label: t('查看', 'Open'), run: () => openChat(chatId) } });
  }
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
    if (event.type === 'reminder.due') void takeUnseen();
  },
} satisfies PageFeature;
