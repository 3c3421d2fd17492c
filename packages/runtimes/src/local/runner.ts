// Starts, replaces and stops the one local model's process, and queues the requests to it.

import { errorCodeOf, type Host, KohanaError, type ModelEvent, untilAborted } from '@kohana/core';
import type { Backend, Completion } from '../backend.ts';
import { stampOf } from '../formats/facts.ts';
import { isPythonComplete } from '../mlx/python.ts';
import { type Purpose, RequestQueue } from '../request-queue.ts';
import type { LocalChoice } from '../source.ts';

/** A model that is on this machine, in the form that its runtime loads. */
export interface Runnable {
  choice: LocalChoice;
  path: string;
}

interface Loaded {
  choice: LocalChoice;
  /** What the process was started with; a request that needs anything else gets a new one. */
  key: string;
  backend: Backend;
  isReady: boolean;
}

/** Keeps at most one local model in memory: started on demand, replaced after a crash or hang, unloaded when idle. */
export class Runner {
  private readonly queue = new RequestQueue(() => this.waitIdle());
  private loaded: Loaded | undefined;
  private leaving: Promise<unknown> = Promise.resolve();
  private idleTimer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(
    private readonly host: Host,
    private readonly onChange: (choice: LocalChoice) => void,
  ) {}

  stateOf(id: string): 'loading' | 'loaded' | undefined {
    if (this.loaded?.choice.id !== id) return undefined;
    return this.loaded.isReady ? 'loaded' : 'loading';
  }

  canConstrain({ choice }: Runnable): boolean {
    return choice.runtime === 'llama' || isPythonComplete(this.host.home);
  }

  async *run(
    model: Runnable,
    completion: Completion,
    purpose: Purpose,
    outer: AbortSignal,
  ): AsyncGenerator<ModelEvent> {
    const { signal, end } = await this.queue.take(purpose, outer);
    clearTimeout(this.idleTimer);
    try {
      for (let mayRetry = true; ; mayRetry = false) {
        const loaded = await this.load(model, signal);
        try {
          if (!loaded.isReady) yield { type: 'loading' };
          await untilAborted(loaded.backend.ready, signal);
          for await (const event of loaded.backend.run(completion, signal)) {
            if (event.type !== 'prefill') mayRetry = false;
            yield event;
          }
          return;
        } catch (error) {
          signal.throwIfAborted();
          if (this.loaded === loaded && !loaded.backend.isAlive) await this.unload();
          // Until the model has said something, a crash costs the user only time.
          if (!mayRetry || errorCodeOf(error) !== 'MODEL_CRASHED') throw error;
        }
      }
    } finally {
      end();
    }
  }

  /** Waits for the running request, if any. With `id`, another model stays loaded. */
  async release(id?: string): Promise<void> {
    if (id && this.loaded?.choice.id !== id) return;
    const { end } = await this.queue.take('chat', new AbortController().signal);
    if (!id || this.loaded?.choice.id === id) await this.unload();
    end();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.unload();
  }

  private async unload(): Promise<void> {
    clearTimeout(this.idleTimer);
    const { loaded } = this;
    this.loaded = undefined;
    if (loaded) {
      this.leaving = loaded.backend.stop();
      this.onChange(loaded.choice);
    }
    await this.leaving;
  }

  private async load({ choice, path }: Runnable, signal: AbortSignal): Promise<Loaded> {
    const { runtime } = choice;
    const { model, generation } = this.host.settings.current;
    const key = [runtime, stampOf(path), ...(runtime === 'llama' ? [model.threads, generation.context] : [])].join();
    if (this.loaded?.key === key && this.loaded.backend.isAlive) return this.loaded;
    // The old process gives its memory back before the new one asks for any.
    await this.unload();
    const { start } = await (runtime === 'mlx' ? import('../mlx/backend.ts') : import('../llama/backend.ts'));
    signal.throwIfAborted();
    if (this.isClosed) throw new KohanaError('CLOSING', { zh: 'Kohana 正在退出。', en: 'Kohana is closing.' });
    const loaded: Loaded = { choice, key, backend: start(this.host, path), isReady: false };
    this.loaded = loaded;
    const forget = () => (this.loaded === loaded ? this.unload() : undefined);
    loaded.backend.ended.then(forget);
    loaded.backend.ready.then(() => {
      loaded.isReady = true;
      this.onChange(choice);
    }, forget);
    this.onChange(choice);
    return loaded;
  }

  private waitIdle(): void {
    clearTimeout(this.idleTimer);
    const minutes = this.host.settings.current.model.idleMinutes;
    if (!this.loaded || minutes === 0) return;
    this.idleTimer = setTimeout(() => this.queue.isIdle && this.unload(), minutes * 60_000).unref();
  }
}
