// A reminder, and the commands, events and cards about reminders.

import { z } from 'zod';
import { command, event, Id, Localized, Nothing } from './define.ts';

/** Repeats keep the local time of day, also when the clocks change. */
export const Repeat = z.object({
  unit: z.enum(['minute', 'day', 'week', 'month', 'year']),
  every: z.number().int().min(1),
  hour: z.number().int().min(0).max(23),
  minute: z.number().int().min(0).max(59),
  /** For `week`; 0 is Sunday. */
  weekdays: z.array(z.number().int().min(0).max(6)).min(1).optional(),
  /** For `month` and `year`. A month that is too short for it uses its last day. */
  day: z.number().int().min(1).max(31).optional(),
  /** For `month` and `year`, with one weekday in place of `day`: which of the month's. -1 is the last. */
  nth: z.number().int().min(-1).max(4).optional(),
  /** `day` is of the Chinese calendar: in this month each year, or with none, in every month. */
  lunar: z.object({ month: z.number().int().min(1).max(12).optional() }).optional(),
});
export type Repeat = z.infer<typeof Repeat>;

export const Reminder = z.object({
  id: Id,
  /** The message that asked for it. */
  chatId: Id,
  turnId: Id,
  text: z.string(),
  dueAt: z.number(),
  repeat: Repeat.optional(),
});
export type Reminder = z.infer<typeof Reminder>;

export const ReminderNotice = z.object({ chatId: Id, text: Localized });

export const reminderCommands = {
  'reminder.list': command(
    'The reminders to come, the next first, each with its time in words.',
    Nothing,
    z.object({ reminders: z.array(Reminder.extend({ when: Localized })) }),
  ),
  'reminder.cancel': command('Cancel a reminder, with all its repeats.', z.object({ id: Id }), Nothing),
  'reminder.takeUnseen': command(
    'The reminders that fell due since this was last asked. A window asks when it connects, and after each `reminder.due`.',
    Nothing,
    z.object({ notices: z.array(ReminderNotice) }),
  ),
};

const Due = z.object({ reminder: Reminder, missed: z.boolean() });

export const reminderEvents = {
  'reminder.due': event(
    'A reminder is due: show `text` as a notification. It is also logged in its chat, as a card of the same name.',
    Due.extend(ReminderNotice.shape),
  ),
  'reminder.changed': event('The list of reminders changed.', z.object({ count: z.number() })),
};

export const reminderCards = {
  /** Logged once for each time that a reminder is due. A bridge sends its text. */
  'reminder.due': Due,
};
