// The reminders feature. It takes a message in an exact form by code, has the model fill in a form for any other that
// is about reminders, and carries out the wish.

import {
  type ActiveTurn,
  type Chat,
  type ComponentStatus,
  type Feature,
  type Host,
  handOver,
  KohanaError,
  problemOf,
  type Reminder,
  type SlashCommand,
  type Step,
  type StepEnd,
  sharedLabels,
  willBeRead,
} from '@kohana/core';
import { exactFollowUpIn, exactWishIn, type Wish } from './exact-forms.ts';
import labels from './prompts/labels.json' with { type: 'json' };
import { askForWish, type Known } from './request.ts';
import { Schedule } from './schedule.ts';
import { timesIn } from './time-phrase.ts';
import { grant, type Outcome, remindersMeant } from './wishes.ts';
import { describeWhen, listText } from './wording.ts';

export { STAND_IN_CHAT } from './schedule.ts';

const NAME = { zh: '提醒', en: 'Reminders' };
const STEP_NAME = { zh: '设置或更改提醒', en: 'Set or change a reminder' };
const LONGEST_REQUEST = 400;
const LONGEST_FOLLOW_UP = 24;
const NONE_SET = { zh: '好，没有设提醒。', en: 'All right, no reminder is set.' };
/** Without this a model asked for a reminder in passing says that it has set one. */
const CANNOT_SET =
  'Your reply cannot set a reminder, so never say that it has. If the user wants one, tell them to send it as a message of its own, like "remind me tomorrow at 8 to call home".';
/** Without one of these words, or a time of day, a message that no reading is made of costs no question. */
const NAMES_REMINDING = /提醒|闹[钟铃]|[叫喊]醒?我|remind|\balarm|\bwake me\b/i;
/** 「把开会的提醒改到九点」 reads much like an edit, so a reading that gives `remind` this much gets a second look. */
const WORTH_A_LOOK = 0.05;
const SURE_READING = 0.9;
/** For the reading: someone else's reminding is only talk. */
const TALK = { about: '', examples: ['房东提醒我交租，咋回他'] };
const LOOKALIKES = ['chat', 'ask', 'add', 'edit', 'remove', 'delete', 'write', 'send', 'list', 'remember', 'forget'];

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
  const asked = new WeakSet<ActiveTurn>();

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

  const mayBeWish = ({ options, attachments, text }: ActiveTurn) =>
    !options.skipReflexes && attachments.length === 0 && text.length <= LONGEST_REQUEST;

  function openAfter({ chat }: ActiveTurn) {
    const { awaiting, set = [] } = lastOutcomes.get(chat) ?? {};
    const justSet = set.length ? schedule.list().filter(({ id }) => set.some((one) => one.id === id)) : [];
    const after = awaiting !== undefined ? 'asked when' : justSet.length > 0 ? 'just set' : undefined;
    return { awaiting, justSet, after } as const;
  }

  /** Whether there was a wish, which is then answered. */
  const contextOf = (turn: ActiveTurn) => ({
    schedule,
    justSet: openAfter(turn).justSet,
    origin: { chatId: turn.chat.id, turnId: turn.id },
    now: new Date(),
  });

  function carryOut(turn: ActiveTurn, wish: Wish | undefined): boolean {
    if (!wish) return false;
    const { awaiting } = openAfter(turn);
    const isAnswer = awaiting !== undefined && !wish.what && wish.do !== 'list';
    const meant: Wish = isAnswer ? { ...wish, do: 'set', what: awaiting } : wish;
    const outcome = isAnswer && wish.do === 'cancel' ? { say: NONE_SET } : grant(contextOf(turn), meant);
    outcomes.set(turn, outcome);
    turn.reply(outcome.say[turn.language], 'code');
    return true;
  }

  /** The model is asked once in a turn, however many ways lead here. */
  async function askModel(turn: ActiveTurn, known: Known = {}): Promise<boolean> {
    if (!mayBeWish(turn) || turn.plan.isFiction || asked.has(turn)) return false;
    asked.add(turn);
    const findsOne = (wish: Wish) => remindersMeant(contextOf(turn), wish).length > 0;
    return carryOut(turn, await askForWish(turn, turn.text, known, findsOne));
  }

  /** The label may have promised a change to a file, which a reminder makes unneeded. */
  async function lookAgain({ turn, probabilityOf }: Step): Promise<StepEnd> {
    return probabilityOf('remind') >= WORTH_A_LOOK && (await askModel(turn)) ? 'unneeded' : 'pass';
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

    messages: () => import('./prompts/messages.json', { with: { type: 'json' } }),
    steps: [
      {
        labels,
        effect: 'words',
        name: STEP_NAME,
        async run(step) {
          const isExpected = step.isConfirmed || step.probabilityOf('remind') >= SURE_READING;
          return (await askModel(step.turn, { isExpected })) ? 'done' : handOver(step);
        },
      },
      {
        labels: { ...sharedLabels(...LOOKALIKES), chat: TALK },
        effect: 'words',
        name: STEP_NAME,
        isPossible: (_facts, turn) => mayBeWish(turn),
        run: lookAgain,
      },
    ],

    async answer(turn) {
      if (!mayBeWish(turn)) return false;
      const { after } = openAfter(turn);
      if (carryOut(turn, exactWishIn(turn.text) ?? (after && exactFollowUpIn(turn.text, after === 'asked when'))))
        return true;
      return Boolean(after) && turn.text.length <= LONGEST_FOLLOW_UP && askModel(turn, { after });
    },

    async respond(turn) {
      if (!mayBeWish(turn) || (await willBeRead(turn, host.settings.current))) return false;
      const hasClock = timesIn(turn.text).some(({ fields }) => fields.clocks || fields.inMinutes || fields.repeat);
      return (hasClock || NAMES_REMINDING.test(turn.text)) && askModel(turn);
    },

    afterTurn: (turn) => void lastOutcomes.set(turn.chat, outcomes.get(turn) ?? {}),

    prepare(turn) {
      if (!NAMES_REMINDING.test(turn.text) || turn.plan.isFiction) return;
      turn.notes.push({ kind: 'reminder', label: { zh: '关于提醒', en: 'About reminders' }, text: CANNOT_SET });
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
