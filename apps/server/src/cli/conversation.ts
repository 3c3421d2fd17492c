// Carries on one chat in the terminal, for `kohana run` and `kohana chat`.

import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  type Attachment,
  type ChatSummary,
  type EngineEvent,
  type EntryOf,
  type ModelOverride,
  newId,
  problemOf,
} from '@kohana/core';
import { engineGone } from '../http/remote-engine.ts';
import { decide } from './approvals.ts';
import type { Connection } from './connect.ts';
import { overrideOf, type TurnFlags } from './flags.ts';
import { setUpModel } from './model-setup.ts';
import { terminal } from './terminal.ts';
import { turnPrinter } from './turn-printer.ts';

/** The terminal's side of one chat: it sends, prints, answers approvals, and fetches a missing model. */
export class Conversation {
  isRunning = false;
  /** A change was declined and not made in another way, or waits for the user to say what they meant. */
  isUnfinished = false;
  private override: ModelOverride | undefined;

  private constructor(
    private readonly connection: Connection,
    private readonly flags: TurnFlags,
    readonly chat: ChatSummary,
    private readonly ownWorkspace: string,
    private attachments: Attachment[],
  ) {
    this.override = overrideOf(flags);
  }

  static async open(connection: Connection, flags: TurnFlags): Promise<Conversation> {
    const { engine } = connection;
    const workspace = flags.workspace && resolve(flags.workspace);
    const attachments = await Promise.all(
      (flags.attach ?? []).map((path) => engine.handle('attachment.add', { path: resolve(path) })),
    );
    const chats = flags.continue ? (await engine.handle('chat.list', {})).chats.filter((chat) => !chat.platform) : [];
    const latest = chats[0];
    if (flags.continue && !latest)
      terminal.tell({ zh: '还没有对话，已新建一个。', en: 'There is no chat yet, so this starts one.' });
    let chat = latest ?? (await engine.handle('chat.create', { workspace }));
    const ownWorkspace = chat.workspace;
    if (workspace && realpathSync(workspace) !== ownWorkspace) {
      chat = await engine.handle('chat.update', { chatId: chat.id, patch: { workspace } });
    }
    if (!workspace) terminal.tell({ zh: `工作区：${chat.workspace}`, en: `Workspace: ${chat.workspace}` });
    return new Conversation(connection, flags, chat, ownWorkspace, attachments);
  }

  /** Resolves with the turn's last entry. The files of `--attach` go with the first message. */
  async say(text: string): Promise<EntryOf<'end'>> {
    const { engine } = this.connection;
    const { attachments } = this;
    const chatId = this.chat.id;
    this.attachments = [];
    const end = await this.follow((turnId) =>
      engine.handle('chat.send', { chatId, turnId, text, attachments, options: { model: this.override } }),
    );
    if (end.problem?.code !== 'MODEL_MISSING') return end;

    const ready = await setUpModel(engine, { id: this.chat.modelId ?? undefined, override: this.override });
    if (!ready) return end;
    this.override = ready.override;
    const options = { model: this.override };
    const second = await this.follow((newTurnId) =>
      engine.handle('chat.resend', { chatId, turnId: end.turnId, newTurnId, options }),
    );
    if (second.problem?.code === 'MODEL_MISSING') terminal.tell(second.problem.message);
    return second;
  }

  async stop(): Promise<void> {
    await this.connection.engine.handle('chat.stop', { chatId: this.chat.id });
  }

  /** Flags hold for one run, so a continued chat gets its own workspace back. */
  async close(): Promise<void> {
    if (this.chat.workspace === this.ownWorkspace) return;
    const restoring = this.connection.engine.handle('chat.update', {
      chatId: this.chat.id,
      patch: { workspace: this.ownWorkspace },
    });
    await restoring.catch((error) => terminal.tell(problemOf(error).message));
  }

  private async follow(start: (turnId: string) => Promise<unknown>): Promise<EntryOf<'end'>> {
    const { engine, gone } = this.connection;
    const turnId = newId();
    const print = this.flags.json
      ? (event: EngineEvent) => process.stdout.write(`${JSON.stringify(event)}\n`)
      : turnPrinter();
    const asking = new Map<string, AbortController>();
    let unsubscribe = () => {};
    const ended = new Promise<EntryOf<'end'>>((resolveEnd, reject) => {
      void gone?.then(() => reject(engineGone()));
      unsubscribe = engine.subscribe((event) => {
        if (!('chatId' in event) || event.chatId !== this.chat.id) return;
        print(event);
        if (
          event.type === 'chat.entry' &&
          event.entry.type === 'card' &&
          ['declined', 'choice'].includes(event.entry.kind)
        )
          this.isUnfinished = true;
        if (event.type === 'approval.settled') asking.get(event.id)?.abort();
        if (event.type === 'approval.requested' && event.request.turnId === turnId) {
          const { id } = event.request;
          const settled = new AbortController();
          asking.set(id, settled);
          decide(event.request, Boolean(this.flags.yes), settled.signal)
            .then((answer) =>
              settled.signal.aborted ? undefined : engine.handle('approval.answer', { id, ...answer }),
            )
            .catch((error) => terminal.tell(problemOf(error).message));
        }
        if (event.type === 'chat.entry' && event.entry.type === 'end' && event.entry.turnId === turnId)
          resolveEnd(event.entry);
      });
    });
    this.isRunning = true;
    try {
      return (await Promise.all([ended, start(turnId)]))[0];
    } finally {
      this.isRunning = false;
      unsubscribe();
    }
  }
}
