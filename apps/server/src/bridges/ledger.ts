// The stored state of one bridge: its owner, how far it has read, and the messages that wait in each direction.

import { Attachment, Id, JsonFile, Language } from '@kohana/core';
import { z } from 'zod';
import { Media, type Transport } from './transport.ts';

/** Both services give up redelivering within hours; nobody types this many messages in that time. */
const REMEMBERED_KEYS = 2000;

const Waiting = z.object({ key: Id, at: z.number(), text: z.string(), media: z.array(Media) });
export type Waiting = z.infer<typeof Waiting>;

const Running = Waiting.extend({
  /** Set once the media are fetched, just before the engine gets the message. */
  sent: z.object({ chatId: Id, attachments: z.array(Attachment) }).optional(),
  stopped: z.boolean().optional(),
  /** The service's id of the message in which the reply is growing. */
  previewId: z.string().optional(),
});
export type Running = z.infer<typeof Running>;

const Outgoing = z.object({
  id: Id,
  /** The text, or the name of the file at `path`. */
  text: z.string(),
  path: z.string().optional(),
  /** The service's id of a preview that this takes the place of. */
  replaces: z.string().optional(),
  /** The approval that this asks for; it is not sent once that has passed. */
  asks: Id.optional(),
  refusals: z.number().optional(),
});
export type Outgoing = z.infer<typeof Outgoing>;

export const LedgerState = z.looseObject({
  account: z.string().default(''),
  owner: z.object({ id: z.string(), replyTo: z.string() }).optional(),
  language: Language.optional(),
  cursor: z.string().default(''),
  /** The messages taken in and the reminders passed on. */
  seen: z.array(z.string()).default([]),
  inbox: z.array(Waiting).default([]),
  running: Running.optional(),
  outbox: z.array(Outgoing).default([]),
  /** Replies since the owner's last message, and whether the rest must wait for the next one. */
  replies: z.number().default(0),
  waitsForOwner: z.boolean().default(false),
  /** The chat that the next message goes to, and all that this owner has had. */
  chatId: Id.optional(),
  chatIds: z.array(Id).default([]),
  /** Reminders that fell due before this time have been dealt with. */
  remindedUpTo: z.number().optional(),
});
export type LedgerState = z.infer<typeof LedgerState>;

/**
 * All that one link must remember, in one file: a message moves from the wire to the inbox, to the engine and to the
 * outbox in single writes, so that a crash finds it in exactly one place.
 */
export class Ledger {
  state: LedgerState;
  private readonly file: JsonFile<typeof LedgerState>;

  constructor(
    path: string,
    private readonly onChange: () => void = () => {},
  ) {
    this.file = new JsonFile(path, LedgerState);
    this.state = this.file.read();
  }

  /** Where the write fails it throws, and nothing has changed. */
  change(edit: (state: LedgerState) => void): void {
    const next = structuredClone(this.state);
    edit(next);
    next.seen = next.seen.slice(-REMEMBERED_KEYS);
    this.state = this.file.update(() => next);
    this.onChange();
  }

  /** After a new login the same owner carries on; nothing of one owner's ever reaches another. */
  useAccount({ account, ownerId }: Pick<Transport, 'account' | 'ownerId'>): void {
    if (this.state.account === account) return;
    const owner = ownerId ? { id: ownerId, replyTo: '' } : undefined;
    const kept = owner && owner.id === this.state.owner?.id ? this.state : LedgerState.parse({ owner });
    this.state = this.file.update(() => ({ ...kept, account, cursor: '' }));
  }

  /** The cursor and the seen messages stay, so that nothing old comes in again. */
  forgetOwner(): void {
    const { account, cursor, seen } = this.state;
    this.state = this.file.update(() => LedgerState.parse({ account, cursor, seen }));
  }
}
