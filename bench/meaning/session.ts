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
import { LocalModel } from '../../packages/runtimes/src/local/model.ts';
import { appRoot } from '../model/served.ts';

/** Memory begins its questions a second after a reply, and asks one straight after another. */
const QUIET_MILLISECONDS = { first: 1200, next: 200 };

function decides({ constraint, replyStart = '' }: ModelRequest): boolean {
  return constraint ? 'choices' in constraint : /^\w+:$/.test(replyStart);
}

export class Session {
  readonly engine: Engine;
  private readonly folder = mkdtempSync(join(tmpdir(), 'kohana-bench-'));
  private readonly counts = { begun: 0, ended: 0, replies: 0 };
  /** The features carry on when a question fails, which would pass for a wrong answer. */
  private readonly faults: unknown[] = [];
  private readonly watch;
  private readonly models;

  constructor(private readonly model: ModelOverride) {
    this.engine = scratchEngine(new Host(homeAt(), appRoot), join(this.folder, 'home'));
    this.models = createModels(this.engine.host, { adapt });
    const { counts, faults } = this;
    const { stream } = LocalModel.prototype;
    this.watch = mock.method(
      LocalModel.prototype,
      'stream',
      async function* (this: LocalModel, request: ModelRequest, signal: AbortSignal) {
        counts.begun++;
        try {
          if (decides(request)) return yield* stream.call(this, request, signal);
          counts.replies++;
          yield { type: 'text', text: 'OK.' };
          yield { type: 'finish', reason: 'stop' };
        } catch (error) {
          if (!signal.aborted) faults.push(error);
          throw error;
        } finally {
          counts.ended++;
        }
      },
    );
  }

  async judge({ run }: { run(session: Session): Promise<string> }): Promise<string> {
    const outcome = await run(this);
    if (this.faults.length > 0) throw this.faults[0];
    return outcome;
  }

  /** `isLeftToModel`: the model was asked to write the reply. */
  async say(text: string): Promise<Turn & { chatId: string; isLeftToModel: boolean }> {
    const { engine, counts } = this;
    const workspace = mkdtempSync(join(this.folder, 'workspace-'));
    const { id: chatId } = await engine.handle('chat.create', { workspace, approvalMode: 'auto' });
    const { replies } = counts;
    const { turnId } = await engine.handle('chat.send', { chatId, text, options: { model: this.model } });
    await engine.idle();
    const turn = engine.host.chats.get(chatId).turn(turnId);
    if (turn.problem?.code.startsWith('MODEL')) throw new Error(turn.problem.message.en);
    return { ...turn, chatId, isLeftToModel: counts.replies > replies };
  }

  /** For a question that belongs to no turn. */
  chatModel(): Promise<ChatModel> {
    return this.models.get({ override: this.model });
  }

  /** Waits for the work that follows a reply. */
  async quiet(): Promise<void> {
    const { counts } = this;
    for (let wait = QUIET_MILLISECONDS.first, seen = -1; seen !== counts.ended; wait = QUIET_MILLISECONDS.next) {
      seen = counts.begun;
      await setTimeout(wait);
      if (counts.begun !== seen) seen = -1;
    }
  }

  async close(): Promise<void> {
    await this.engine.close();
    await this.models.close?.();
    this.watch.mock.restore();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
