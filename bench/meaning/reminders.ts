// Whether a wording sets a reminder with the true first and second firing, on a clock held at the cases' own time.

import { mock } from 'node:test';
import { z } from 'zod';
import { nextRepeat } from '../../packages/features/src/reminders/calendar.ts';
import { casesOf, type Split, type Trial } from './trial.ts';

const CaseSet = z.object({
  now: z.string(),
  cases: z.array(
    z.object({ message: z.string(), first: z.string(), second: z.string().nullable(), textHolds: z.string() }),
  ),
});

export function reminderTrials(split: Split): Trial[] {
  const { sets } = casesOf('reminders', split, z.object({ sets: z.array(CaseSet) }));
  const all = sets.flatMap(({ now, cases }) => cases.map((one) => ({ ...one, now })));
  return all.map(({ now, message, first, second, textHolds }) => ({
    group: 'reminders',
    message,
    async run(session) {
      mock.timers.enable({ apis: ['Date'], now: new Date(now) });
      try {
        const { isLeftToModel } = await session.say(message);
        const { reminders } = await session.engine.handle('reminder.list', {});
        for (const { id } of reminders) await session.engine.handle('reminder.cancel', { id });
        if (reminders.length === 0) return isLeftToModel ? 'missed' : 'asked';
        const firings = reminders
          .flatMap(({ dueAt, repeat }) => (repeat ? [dueAt, nextRepeat(repeat, dueAt, dueAt)] : dueAt))
          .sort((a, b) => a - b);
        const isOnTime = [first, second].every((time, at) => firings[at] === (time ? +new Date(time) : undefined));
        if (!isOnTime) return 'wrong time';
        return reminders.every(({ text }) => text.toLowerCase().includes(textHolds.toLowerCase()))
          ? 'right'
          : 'wrong words';
      } finally {
        mock.timers.reset();
      }
    },
  }));
}
