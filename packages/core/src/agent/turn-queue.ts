import type { Chat } from '../chat/chat.ts';
import type { SendOptions } from '../protocol/index.ts';
import type { SlashCommand } from './feature.ts';
import type { EngineParts } from './parts.ts';
import { runTurn } from './run-turn.ts';
import { RunningTurn } from './running-turn.ts';

interface Job {
  chat: Chat;
  turnId: string;
  stop: AbortController;
  done: Promise<void>;
}

/** Runs each chat's accepted messages one after another. Different chats go side by side. */
export class TurnQueue {
  private jobs: Job[] = [];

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
        this.jobs = this.jobs.filter((job) => job.stop !== stop);
      });
    this.jobs.push({ chat, turnId, stop, done });
  }

  isBusy(chatId?: string): boolean {
    return this.of(chatId).length > 0;
  }

  /** Resolves when the turns have logged their ends. With no chat, it stops every turn. */
  async stop(chatId?: string, turnId?: string): Promise<void> {
    const jobs = this.of(chatId).filter((job) => !turnId || job.turnId === turnId);
    for (const job of jobs) job.stop.abort();
    await Promise.all(jobs.map(({ done }) => done));
  }

  async idle(): Promise<void> {
    while (this.jobs.length > 0) await Promise.all(this.jobs.map(({ done }) => done));
  }

  private of(chatId: string | undefined): Job[] {
    return this.jobs.filter((job) => !chatId || job.chat.id === chatId);
  }
}
