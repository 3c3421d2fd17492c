// The reminders feature. It takes a message in an exact form by code, asks the model about any other that speaks of
// reminders, and carries out the wish.

import {
  type ActiveTurn,
  type Chat,
  type ComponentStatus,
  type Feature,
  type Host,
  KohanaError,
  problemOf,
  type Reminder,
  type SlashCommand,
} from '@kohana/core';
import { exactFollowUpIn, exactWishIn, type Wish } from './exact-forms.ts';
import { askForWish, speaksOfReminders } from './request.ts';
import { Schedule } from './schedule.ts';
import { holdsTime } from './time-phrase.ts';
import { grant, type Outcome } from './wishes.ts';
import { describeWhen, listText } from './wording.ts';

export { STAND_IN_CHAT } from './schedule.ts';

const NAME = { zh: '提醒', en: 'Reminders' };
const LONGEST_REQUEST = 400;
const LONGEST_FOLLOW_UP = 24;
const NONE_SET = { zh: '好，没有设提醒。', en: 'All right, no reminder is set.' };
/** Without this a model asked for a reminder in passing says that it has set one. */
const CANNOT_SET =
  'You cannot set reminders, and none was set. If the user wants one, tell them to send it as a message of its own, like "remind me tomorrow at 8 to call home".';

function noSuchReminder(): KohanaError {
  return new KohanaError('NOT_FOUND', {
    zh: '没有这条提醒，它可能已经到期或被取消。发送 /reminders 可以查看现有的提醒。',
    en: 'No such reminder; it may have fired or been cancelled. Send /reminders for the list.',
  });
}

function remindersCommand(schedule: Schedule): SlashCommand {
  return {
    names: ['reminders', '提醒'],
    usage: { zh: '/reminders [cancel 序号]', en: '/reminders [cancel N]' },
    about: { zh: '查看或取消提醒', en: 'List or cancel reminders' },
    run(turn, argument) {
      const cancelling = /^(?:cancel|取消)\s*(.*)$/i.exec(argument.trim());
      const chosen = cancelling && schedule.list()[Number(cancelling[1]) - 1];
      if (cancelling && !chosen) throw noSuchReminder();
      if (chosen) schedule.cancel(({ id }) => id === chosen.id);
      const done = chosen && { zh: `已取消：${chosen.text}\n\n`, en: `Cancelled: ${chosen.text}\n\n` }[turn.language];
      turn.reply((done ?? '') + listText(schedule.list())[turn.language], 'code');
      return undefined;
    },
  };
}

export function createReminders(host: Host): Feature {
  const schedule = new Schedule(host);
  /** By chat, what its last turn did with reminders, if anything. */
  const lastOutcomes = new WeakMap<Chat, Omit<Outcome, 'say'>>();
  const outcomes = new WeakMap<ActiveTurn, Outcome>();

  // Editing "at 8" to "at 9" and sending it again moves the reminder. Those of later turns are still wanted.
  host.subscribe((event) => {
    if (event.type !== 'chat.entry' || event.entry.type !== 'rewind') return;
    const { turnId } = event.entry;
    const isOwn = (reminder: Reminder) => reminder.chatId === event.chatId && reminder.turnId === turnId;
    const own = schedule.list().find(isOwn);
    if (!own) return;
    schedule.cancel(isOwn);
    // The message may have been only the time, in answer to "when?".
    lastOutcomes.set(host.chats.get(event.chatId), { awaiting: own.text });
  });

  async function outcomeOf(turn: ActiveTurn): Promise<Outcome | undefined> {
    const { chat, text } = turn;
    if (turn.options.skipReflexes || turn.attachments.length > 0 || text.length > LONGEST_REQUEST) return undefined;
    const { awaiting, set = [] } = lastOutcomes.get(chat) ?? {};
    const justSet = set.length ? schedule.list().filter(({ id }) => set.some((one) => one.id === id)) : [];
    const isAnswer = awaiting !== undefined;
    const isFollowUp = isAnswer || justSet.length > 0;
    let wish: Wish | undefined = exactWishIn(text) ?? (isFollowUp ? exactFollowUpIn(text, isAnswer) : undefined);
    const mayCorrect = isFollowUp && text.length <= LONGEST_FOLLOW_UP && holdsTime(text);
    if (!wish && !turn.plan.isFiction && (speaksOfReminders(text) || mayCorrect)) wish = await askForWish(turn);
    if (!wish) return undefined;
    if (isAnswer && !wish.what && wish.do === 'cancel') return { say: NONE_SET };
    if (isAnswer && !wish.what && wish.do !== 'list') wish = { ...wish, do: 'set', what: awaiting };
    return grant({ schedule, justSet, origin: { chatId: chat.id, turnId: turn.id }, now: new Date() }, wish);
  }

  return {
    commands: {
      'reminder.list': () => ({
        reminders: schedule.list().map((reminder) => ({ ...reminder, when: describeWhen(reminder) })),
      }),
      'reminder.cancel': ({ id }) => {
        if (!schedule.cancel((reminder) => reminder.id === id)) throw noSuchReminder();
        return {};
      },
      'reminder.takeUnseen': () => ({ notices: schedule.takeUnseen() }),
    },
    slashCommands: [remindersCommand(schedule)],

    async answer(turn) {
      const outcome = await outcomeOf(turn);
      if (!outcome) return false;
      outcomes.set(turn, outcome);
      turn.reply(outcome.say[turn.language], 'code');
      return true;
    },

    afterTurn: (turn) => void lastOutcomes.set(turn.chat, outcomes.get(turn) ?? {}),

    prepare(turn) {
      if (!/提醒我|闹钟|remind me(?! of)/i.test(turn.text) || turn.plan.isFiction) return;
      turn.notes.push({ kind: 'reminder', label: { zh: '没有设提醒', en: 'No reminder was set' }, text: CANNOT_SET });
    },

    status(): ComponentStatus[] {
      const failing = (detail: ComponentStatus['detail']): ComponentStatus[] => [
        { id: 'reminders', name: NAME, state: 'error', detail },
      ];
      try {
        const { length } = schedule.list();
        if (schedule.problem) return failing(schedule.problem.message);
        return [{ id: 'reminders', name: NAME, state: 'ok', detail: { zh: `${length} 条`, en: `${length} set` } }];
      } catch (error) {
        return failing(problemOf(error).message);
      }
    },

    start: () => schedule.start(),
    close: () => schedule.stop(),
  };
}
