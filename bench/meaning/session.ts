/**
 * The real engine on a real model, one message to a chat. Every question that decides what a message means goes to the
 * model. The prose of a reply is not judged and would take most of the time, so it is not generated.
 */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mock } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import {
  type ChatModel,
  type Engine,
  Host,
  homeAt,
  type ModelOverride,
  type ModelRequest,
  type Turn,
} from '@kohana/core';
import { adapt } from '@kohana/minicpm-adapter';
import { createModels } from '@kohana/runtimes';
import { scratchEngine } from '../../apps/server/src/cli/eval.ts';
import { IdleWork } from '../../packages/features/src/memory/idle-work.ts';
import { LocalModel } from '../../packages/runtimes/src/local/model.ts';
import { appRoot } from '../model/served.ts';

function decides({ constraint, replyStart = '' }: ModelRequest): boolean {
  return constraint ? 'choices' in constraint : /^\w+:$/.test(replyStart);
}

export class Session {
  readonly engine: Engine;
  private readonly folder = mkdtempSync(join(tmpdir(), 'kohana-bench-'));
  private readonly counts = { replies: 0, idleJobs: 0 };
  /** The features carry on when a question fails, which would pass for a wrong answer. */
  private readonly faults: unknown[] = [];
  private readonly models;

  constructor(private readonly model: ModelOverride) {
    this.engine = scratchEngine(new Host(homeAt(), appRoot), join(this.folder, 'home'));
    this.models = createModels(this.engine.host, { adapt });
    const { counts, faults } = this;
    const { stream } = LocalModel.prototype;
    const { add } = IdleWork.prototype;
    mock.method(IdleWork.prototype, 'add', function (this: IdleWork, ...[info, run]: Parameters<typeof add>) {
      counts.idleJobs++;
      add.call(this, info, (signal) => run(signal).finally(() => counts.idleJobs--));
    });
    mock.method(
      LocalModel.prototype,
      'stream',
      async function* (this: LocalModel, request: ModelRequest, signal: AbortSignal) {
        try {
          if (decides(request)) return yield* stream.call(this, request, signal);
          counts.replies++;
          yield { type: 'text', text: 'OK.' };
          yield { type: 'finish', reason: 'stop' };
        } catch (error) {
          if (!signal.aborted) faults.push(error);
          throw error;
        }
      },
    );
  }

  async judge({ run }: { run(session: Session): Promise<string> }): Promise<string> {
    const outcome = await run(this);
    if (this.faults.length > 0) throw this.faults[0];
    return outcome;
  }

  /** Waits also for what memory does after the reply. `isLeftToModel`: the model was asked to write the reply. */
  async say(text: string): Promise<Turn & { chatId: string; isLeftToModel: boolean }> {
    const { engine, counts } = this;
    const workspace = mkdtempSync(join(this.folder, 'workspace-'));
    const { id: chatId } = await engine.handle('chat.create', { workspace, approvalMode: 'auto' });
    const { replies } = counts;
    const { turnId } = await engine.handle('chat.send', { chatId, text, options: { model: this.model } });
    await engine.idle();
    while (counts.idleJobs > 0) await setTimeout(20);
    const turn = engine.host.chats.get(chatId).turn(turnId);
    if (turn.problem?.code.startsWith('MODEL')) throw new Error(turn.problem.message.en);
    return { ...turn, chatId, isLeftToModel: counts.replies > replies };
  }

  /** For a question that belongs to no turn. */
  chatModel(): Promise<ChatModel> {
    return this.models.get({ override: this.model });
  }

  async close(): Promise<void> {
    await this.engine.close();
    await this.models.close?.();
    mock.restoreAll();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
