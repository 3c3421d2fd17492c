import {
  type ActiveTurn,
  type Chat,
  type ComponentStatus,
  type Feature,
  type Host,
  KohanaError,
  problemOf,
  type SlashCommand,
} from '@kohana/core';
import { mentionsReminding, type ReminderRequest, readAnswer, readReminder } from './request.ts';
import { Schedule } from './schedule.ts';
import { describeWhen, listText, replyTo } from './wording.ts';

export { STAND_IN_CHAT } from './schedule.ts';

const NAME = { zh: '提醒', en: 'Reminders' };
const ASKS_FOR_LIST =
  /^(?:我?(?:现在)?(?:有|设了)(?:哪些|什么)提醒|(?:查看|列出|取消|删除)(?:一下)?(?:我的|这个|那个|刚才的|所有的?)?提醒|(?:list|show|cancel|delete|what are)(?: me)?(?: my| the| that| all)* reminders?)[\s。？?.!！]*$/i;
/** The model cannot cancel or move a reminder, and would say that it had. */
const ASKS_FOR_CHANGE =
  /^(?!.*(?:文[件档案]|通知|这段|温馨|\.[a-z]))(?:请|麻烦|帮我)*(?:(?:取消|删[除掉]|关[闭掉]|修改|推迟)[^，。]{0,24}提醒|把[^，。]{0,24}提醒给?(?:取消|删|关|改|推迟|提前)[^，。]{0,16}|[^，。]{0,12}(?:不[要用必]|别)再?提醒我[^，。]{0,12}了)吧?[。！!]*$|^(?:please |(?:can|could) you )?(?:(?:cancel|delete|remove|turn off|move|change|reschedule|postpone) (?:my|the|that|this|all|tomorrow's|today's)\b.{0,30}\breminders?(?: (?:to|for|about|at) .{1,40})?|stop reminding me\b.{0,40})[.!?]*$/i;
const NOT_CHANGED = {
  zh: '提醒还没有改动。请按序号取消；要改时间，取消后再设一条。',
  en: 'No reminder has been changed yet. Cancel one by its number; to move it, cancel it and set it again.',
};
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
  /** By chat, the task that the user was just asked a time for. */
  const awaitingTime = new WeakMap<Chat, string>();

  // Editing "at 8" to "at 9" and sending it again moves the reminder. Those of later turns are still wanted.
  host.subscribe((event) => {
    if (event.type !== 'chat.entry' || event.entry.type !== 'rewind') return;
    const { turnId } = event.entry;
    const own = schedule.list().find((reminder) => reminder.chatId === event.chatId && reminder.turnId === turnId);
    if (!own) return;
    schedule.cancel(({ id }) => id === own.id);
    // The message may have been only the time, in answer to "when?".
    awaitingTime.set(host.chats.get(event.chatId), own.text);
  });

  async function requestIn({ chat, text, attachments }: ActiveTurn): Promise<ReminderRequest | undefined> {
    const task = awaitingTime.get(chat);
    awaitingTime.delete(chat);
    if (attachments.length > 0) return undefined;
    const now = new Date();
    return (await readReminder(text, now)) ?? (task === undefined ? undefined : readAnswer(text, task, now));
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
      if (turn.options.skipReflexes) return false;
      if (ASKS_FOR_LIST.test(turn.text.trim())) {
        turn.reply(listText(schedule.list())[turn.language], 'code');
        return true;
      }
      const pending = !turn.plan.isFiction && ASKS_FOR_CHANGE.test(turn.text.trim()) ? schedule.list() : [];
      if (pending.length > 0) {
        turn.reply(`${NOT_CHANGED[turn.language]}\n\n${listText(pending)[turn.language]}`, 'code');
        return true;
      }
      const request = await requestIn(turn);
      if (!request) return false;
      if (request.kind === 'set') {
        const { text, dueAt, repeat } = request;
        schedule.add({ chatId: turn.chat.id, turnId: turn.id, text, dueAt, repeat });
      } else awaitingTime.set(turn.chat, request.text);
      turn.reply(replyTo(request)[turn.language], 'code');
      return true;
    },

    prepare(turn) {
      if (!mentionsReminding(turn.text) || !/提醒|remind(?! me of)/i.test(turn.text)) return;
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
