// Stores the reminders, and delivers each once when it falls due.

import { join } from 'node:path';
import {
  type Chat,
  errorCodeOf,
  type Host,
  JsonFile,
  KohanaError,
  type Localized,
  newId,
  type Problem,
  problemOf,
  Reminder,
  ReminderNotice,
} from '@kohana/core';
import { z } from 'zod';
import { MINUTE, nextRepeat } from './calendar.ts';
import { dueText } from './wording.ts';

/** How the id starts of a chat that holds a reminder in place of its own. */
export const STAND_IN_CHAT = 'reminder-';
const MOST_REMINDERS = 500;
const MOST_UNSEEN = 20;
const MISSED_AFTER = 2 * MINUTE;
/** A timer stands still while the computer sleeps, so with a reminder pending the clock is read this often. */
const LONGEST_WAIT = MINUTE / 2;

const RemindersFile = z.looseObject({
  reminders: z.array(Reminder.loose()).default([]),
  unseen: z.array(ReminderNotice).default([]),
});

/** The reminders on disk, and the one timer that delivers them. */
export class Schedule {
  /** Why the last delivery failed. It is tried again. */
  problem: Problem | undefined;
  private readonly file: JsonFile<typeof RemindersFile>;
  private isRunning = false;
  private timer: NodeJS.Timeout | undefined;
  /** The cards already announced whose delivery is not on disk yet, as on a full one. */
  private readonly announced = new Set<string>();

  constructor(private readonly host: Host) {
    this.file = new JsonFile(join(host.home.root, 'reminders.json'), RemindersFile);
  }

  list(): Reminder[] {
    return this.file.read().reminders.sort((a, b) => a.dueAt - b.dueAt);
  }

  /** In one write, so that a reminder that is moved is never lost or doubled. */
  add(wanted: Omit<Reminder, 'id'>[], replaced: Reminder[]): Reminder[] {
    const sameness = ({ text, dueAt, repeat }: Omit<Reminder, 'id'>) => JSON.stringify([text, dueAt, repeat]);
    const gone = [...wanted, ...replaced].map(sameness);
    const others = this.list().filter((other) => !gone.includes(sameness(other)));
    if (others.length + wanted.length > MOST_REMINDERS) {
      throw new KohanaError('TOO_MANY_REMINDERS', {
        zh: `已经有 ${MOST_REMINDERS} 条提醒了，请先取消一些。`,
        en: `There are ${MOST_REMINDERS} reminders already. Cancel some first.`,
      });
    }
    const added = wanted.map((fields) => ({ ...fields, id: newId() }));
    this.save([...others, ...added]);
    return added;
  }

  /** Whether there was any to cancel. */
  cancel(which: (reminder: Reminder) => boolean): boolean {
    const reminders = this.list();
    if (!reminders.some(which)) return false;
    this.save(reminders.filter((reminder) => !which(reminder)));
    return true;
  }

  takeUnseen(): z.infer<typeof ReminderNotice>[] {
    const { unseen } = this.file.read();
    if (unseen.length > 0) this.file.update((stored) => ({ ...stored, unseen: [] }));
    return unseen;
  }

  start(): void {
    this.isRunning = true;
    this.deliverDue();
  }

  stop(): void {
    this.isRunning = false;
    clearTimeout(this.timer);
  }

  private save(reminders: Reminder[]): void {
    this.file.update((stored) => ({ ...stored, reminders }));
    this.host.emit({ type: 'reminder.changed', count: reminders.length });
    this.wakeIn(0);
  }

  private wakeIn(milliseconds: number): void {
    clearTimeout(this.timer);
    if (this.isRunning) this.timer = setTimeout(() => this.deliverDue(), Math.min(milliseconds, LONGEST_WAIT)).unref();
  }

  private deliverDue(): void {
    this.problem = undefined;
    const attempt = (work: () => void) => {
      try {
        work();
      } catch (error) {
        this.problem = problemOf(error);
      }
    };
    attempt(() => {
      for (const reminder of this.list().filter(({ dueAt }) => dueAt <= Date.now()))
        attempt(() => this.deliver(reminder));
      const [next] = this.list();
      if (next) this.wakeIn(next.dueAt - Date.now());
    });
    if (this.problem) this.wakeIn(LONGEST_WAIT);
  }

  /** The card is logged first, under an id that names this firing: after a crash it is neither lost nor logged twice. */
  private deliver(reminder: Reminder): void {
    const { id, dueAt, repeat } = reminder;
    const cardId = `${id}-${dueAt}`;
    const missed = Date.now() - dueAt > MISSED_AFTER;
    const text = dueText(reminder, missed);
    let { chatId } = reminder;
    let isNew = true;
    try {
      const chat = this.chatFor(reminder, text);
      chatId = chat.id;
      isNew = !chat.turns.some(({ steps }) => steps.some((step) => step.type === 'card' && step.id === cardId));
      const turn = chat.turns.findLast(({ outcome }) => outcome) ?? chat.turns[0];
      if (isNew && turn) chat.showCard(turn.id, 'reminder.due', text, { reminder, missed }, cardId);
      const next = repeat ? [{ ...reminder, chatId, dueAt: nextRepeat(repeat, dueAt, Date.now()) }] : [];
      const { reminders } = this.file.update((stored) => ({
        ...stored,
        reminders: [...stored.reminders.filter((other) => other.id !== id), ...next],
        unseen: [...stored.unseen, { chatId, text }].slice(-MOST_UNSEEN),
      }));
      this.host.emit({ type: 'reminder.changed', count: reminders.length });
    } finally {
      if (isNew && !this.announced.has(cardId))
        this.host.emit({ type: 'reminder.due', chatId, text, reminder, missed });
      this.announced.add(cardId);
    }
    this.announced.delete(cardId);
  }

  /** A reminder outlives its chat: where that is deleted, damaged or emptied, a new one holds the card. */
  private chatFor({ chatId, turnId, text: task }: Reminder, text: Localized): Chat {
    const { host } = this;
    try {
      const chat = host.chats.get(chatId);
      if (chat.turns.length > 0) return chat;
    } catch (error) {
      if (!['NOT_FOUND', 'DAMAGED_FILE', 'NEWER_FORMAT'].includes(errorCodeOf(error) ?? '')) throw error;
    }
    const id = `${STAND_IN_CHAT}${turnId}`.slice(0, 80);
    if (host.chats.files().some((file) => file.id === id)) return host.chats.get(id);
    if (host.chats.exists(id)) return host.chats.restore(id);
    const at = Date.now();
    return host.chats.create({
      id,
      personaId: host.settings.current.personaId,
      meta: { workspace: host.defaultWorkspace(), title: text[host.language] },
      entries: [
        { type: 'user', turnId, at, text: task, attachments: [] },
        { type: 'end', turnId, at, outcome: 'completed' },
      ],
    });
  }
}
