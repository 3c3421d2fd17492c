// Carries out a wish to set, move, cancel or list reminders, and words the reply. Where the time is missing or not
// understood, or it is not clear which reminder is meant, it changes nothing and asks.

import { type Localized, overlap, type Reminder } from '@kohana/core';
import { type Due, duesAfterMove, duesOf } from './due-time.ts';
import type { Wish } from './exact-forms.ts';
import type { Schedule } from './schedule.ts';
import type { TimeFields } from './time-fields.ts';
import { parseTime } from './time-phrase.ts';
import { cancelledText, listText, pastText, QUESTIONS, setText } from './wording.ts';

export interface Outcome {
  say: Localized;
  /** The user has been asked for this task's time. */
  awaiting?: string;
  set?: Reminder[];
}

interface Context {
  schedule: Schedule;
  origin: Pick<Reminder, 'chatId' | 'turnId'>;
  /** Those that the turn before set or moved. */
  justSet: Reminder[];
  now: Date;
}

/** "At 6" is in the afternoon, unless it is to wake up. */
function forTask(fields: TimeFields, task: string): TimeFields {
  const isEarly = /起床|\b(?:wake|get) up\b/i.test(task) && fields.clocks?.every(({ hour }) => hour > 3);
  return isEarly && !fields.periods ? { ...fields, periods: ['morning'] } : fields;
}

function save({ schedule, origin, now }: Context, text: string, dues: Due[], replaced: Reminder[] = []): Outcome {
  const awaiting = replaced.length ? undefined : text;
  if (dues.length === 0) return { say: QUESTIONS.unclear, awaiting };
  const past = dues.find(({ dueAt }) => dueAt <= now.getTime());
  if (past) return { say: pastText(past.dueAt), awaiting };
  // A moved reminder stays with the message that first asked for it.
  const { chatId, turnId } = replaced[0] ?? origin;
  const added = dues.map((due) => ({ chatId, turnId, text, ...due }));
  return { say: setText(text, dues), set: schedule.add(added, replaced) };
}

/** Those that the wish names by their task or their time; with neither, those just set or the only one. */
export function remindersMeant({ schedule, justSet, now }: Context, wish: Wish): Reminder[] {
  const all = schedule.list();
  const task = wish.what.replace(/提醒|闹钟|\b(?:reminder|alarm)s?\b/gi, '').trim();
  const time = wish.do === 'cancel' ? wish.when : wish.from;
  if (!task && !time) return justSet.length ? justSet : all.length === 1 ? all : [];
  const fields = time ? parseTime(time) : undefined;
  const named = fields ? duesOf(fields, now) : [];
  const stampOf = (at: number) => new Date(at).toLocaleString('sv').slice(0, fields?.clocks ? 16 : 10);
  const matches = all.filter(
    ({ text, dueAt, repeat }) =>
      (!task || overlap(task, text) > 0.5) &&
      // "Not tomorrow" must not end a reminder for every day.
      (!time || named.some((due) => stampOf(due.dueAt) === stampOf(dueAt) && Boolean(due.repeat) === Boolean(repeat))),
  );
  return matches.length === 1 ? matches : [];
}

export function grant(context: Context, wish: Wish): Outcome {
  const { schedule, now } = context;
  const fields = parseTime(wish.when);
  if (wish.do === 'set') {
    if (!wish.when) return { say: QUESTIONS.when, awaiting: wish.what };
    return save(context, wish.what, fields ? duesOf(forTask(fields, wish.what), now) : []);
  }
  const all = schedule.list();
  if (wish.do === 'list' || all.length === 0) return { say: listText(all) };
  const meant = remindersMeant(context, wish);
  const [first, second] = meant;
  if (!first || (second && wish.do === 'move')) return { say: listText(all, QUESTIONS.which) };
  if (wish.do === 'move') return save(context, first.text, fields ? duesAfterMove(first, fields, now) : [], meant);
  schedule.cancel(({ id }) => meant.some((one) => one.id === id));
  return { say: cancelledText(meant) };
}
