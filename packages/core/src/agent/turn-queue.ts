// The messages that wait for their turn, and stopping them.

import type { SlashCommand } from '../contracts/feature.ts';
import type { EngineParts } from '../contracts/parts.ts';
import type { Chat } from '../home/chats/chat.ts';
import type { SendOptions } from '../protocol/index.ts';
import { runTurn } from './run-turn.ts';
import { RunningTurn } from './running-turn.ts';

interface QueuedTurn {
  chat: Chat;
  turnId: string;
  stop: AbortController;
  done: Promise<void>;
}

/** Runs each chat's accepted messages one after another. Different chats go side by side. */
export class TurnQueue {
  private queued: QueuedTurn[] = [];

  constructor(
    private readonly parts: EngineParts,
    private readonly slashCommands: SlashCommand[],
  ) {}

  add(chat: Chat, turnId: string, options: SendOptions): void {
    const stop = new AbortController();
    const stopped = new Promise((resolve) => stop.signal.addEventListener('abort', resolve, { once: true }));
    const earlier = Promise.all(this.of(chat.id).map(({ done }) => done));
    const done = Promise.race([earlier, stopped])
      .then(() => runTurn(new RunningTurn(this.parts, chat, turnId, options, stop.signal), this.slashCommands))
      .finally(() => {
        this.queued = this.queued.filter((one) => one.stop !== stop);
      });
    this.queued.push({ chat, turnId, stop, done });
  }

  isBusy(chatId?: string): boolean {
    return this.of(chatId).length > 0;
  }

  /** Resolves when the turns have logged their ends. With no chat, it stops every turn. */
  async stop(chatId?: string, turnId?: string): Promise<void> {
    const queued = this.of(chatId).filter((one) => !turnId || one.turnId === turnId);
    for (const one of queued) one.stop.abort();
    await Promise.all(queued.map(({ done }) => done));
  }

  async idle(): Promise<void> {
    while (this.queued.length > 0) await Promise.all(this.queued.map(({ done }) => done));
  }

  private of(chatId: string | undefined): QueuedTurn[] {
    return this.queued.filter((one) => !chatId || one.chat.id === chatId);
  }
}
