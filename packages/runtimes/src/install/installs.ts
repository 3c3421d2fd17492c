// Runs installs in the background, one for each model, with their progress, cancelling and failures.

import { DEFAULT_MODEL_ID, type Host, type InstallFailure, type InstallProgress, problemOf } from '@kohana/core';
import { SEARCH_MODEL, STAND_IN } from '../catalog.ts';
import type { LocalChoice } from '../source.ts';
import { searchBytesLacking } from './installed.ts';
import { meterFor } from './meter.ts';

export type Outcome = 'ready' | 'cancelled' | 'failed';

interface Running {
  runtime: string;
  controller: AbortController;
  outcome: Promise<Outcome>;
  progress?: InstallProgress;
}

/** The installs under way, and why the last ones failed. */
export class Installs {
  private readonly running = new Map<string, Running>();
  private readonly failures = new Map<string, InstallFailure>();

  constructor(
    private readonly host: Host,
    private readonly onChange: (choice: LocalChoice) => void,
  ) {}

  statusOf(id: string): { isRunning: boolean; progress?: InstallProgress; failure?: InstallFailure } {
    const running = this.running.get(id);
    return { isRunning: Boolean(running), progress: running?.progress, failure: this.failures.get(id) };
  }

  /** Asking again for one that is under way joins it. */
  async start(choice: LocalChoice): Promise<Outcome> {
    for (let other = this.running.get(choice.id); other; other = this.running.get(choice.id)) {
      if (other.runtime === choice.runtime && !other.controller.signal.aborted) return other.outcome;
      await other.outcome;
    }
    const controller = new AbortController();
    this.failures.delete(choice.id);
    const outcome = this.run(choice, controller.signal).finally(() => {
      this.running.delete(choice.id);
      this.onChange(choice);
    });
    this.running.set(choice.id, { runtime: choice.runtime, controller, outcome });
    this.onChange(choice);
    return outcome;
  }

  /** All of them, without an id. */
  async cancel(id?: string): Promise<void> {
    const chosen = [...this.running].filter(([runningId]) => !id || runningId === id).map(([, running]) => running);
    for (const { controller } of chosen) controller.abort();
    await Promise.all(chosen.map(({ outcome }) => outcome));
    if (id) this.failures.delete(id);
  }

  private async run(choice: LocalChoice, signal: AbortSignal): Promise<Outcome> {
    const { id } = choice;
    const meter = meterFor((progress) => {
      const running = this.running.get(id);
      if (running) running.progress = progress;
      this.host.emit({ type: 'model.progress', id, progress });
    });
    try {
      const { install } = await import('./install.ts');
      await install(this.host, choice, signal, meter);
      // Words alone can search, so a chat model is ready without it. The models page offers it again.
      if (choice.origin === 'builtin')
        await install(this.host, SEARCH_MODEL, signal, meter).catch((error) => {
          signal.throwIfAborted();
          this.failures.set(SEARCH_MODEL.id, { problem: problemOf(error) });
        });
      return 'ready';
    } catch (error) {
      if (signal.aborted) return 'cancelled';
      const problem = problemOf(error);
      // The stand-in is a larger download from the same hubs, so it is no way out of a bad network or a full disk.
      const hasWayOut = id === DEFAULT_MODEL_ID && /^(DOWNLOAD_(REFUSED|NOT_FOUND)|MODEL_)/.test(problem.code);
      const offer = { ...STAND_IN, downloadBytes: STAND_IN.downloadBytes + searchBytesLacking(this.host.home) };
      this.failures.set(id, { problem, ...(hasWayOut && { offer }) });
      return 'failed';
    }
  }
}
