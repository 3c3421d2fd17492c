// The search model as an Embedder: started on demand, shared fairly between callers, unloaded when idle.

import { type Embedder, type Host, untilAborted } from '@kohana/core';
import { SEARCH_MODEL } from '../catalog.ts';
import { installedPath } from '../install/installed.ts';
import type { EmbeddingProcess } from './process.ts';

/** A model that failed twice running is left alone for this long, so that no reply waits for it again and again. */
const REST_MILLISECONDS = 10 * 60_000;

export class LocalEmbedder implements Embedder {
  /** Why the model is being left alone. */
  failure: { reason: string; until: number } | undefined;
  private running: { process: EmbeddingProcess; threads: number } | undefined;
  private line: Promise<unknown> = Promise.resolve();
  private idleTimer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(private readonly host: Host) {}

  get path(): string | undefined {
    return installedPath(this.host.home, SEARCH_MODEL);
  }

  async embed(texts: string[], signal = new AbortController().signal): Promise<Float32Array[] | undefined> {
    const { path } = this;
    if (!path || this.isResting) return undefined;
    const vectors: Float32Array[] = [];
    // Each text joins the line anew, so a question waits for one passage of a long run at most.
    for (const text of texts) {
      signal.throwIfAborted();
      const next = this.line.then(() => (signal.aborted ? undefined : this.vectorOf(text, path)));
      this.line = next;
      const vector = await untilAborted(next, signal);
      if (!vector) return undefined;
      vectors.push(vector);
    }
    return vectors;
  }

  async unload(): Promise<void> {
    this.line = this.line.then(() => this.stop());
    await this.line;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.stop();
  }

  private get isResting(): boolean {
    return this.isClosed || (this.failure !== undefined && Date.now() < this.failure.until);
  }

  private async vectorOf(text: string, modelPath: string): Promise<Float32Array | undefined> {
    const { threads, idleMinutes } = this.host.settings.current.model;
    clearTimeout(this.idleTimer);
    for (let mayRetry = true; ; mayRetry = false) {
      try {
        if (this.running?.threads !== threads) await this.stop();
        const { start } = await import('./process.ts');
        if (this.isResting) return undefined;
        this.running ??= { process: start(this.host.appRoot, { modelPath, threads }), threads };
        const vector = await this.running.process.vectorOf(text);
        this.failure = undefined;
        if (idleMinutes > 0) this.idleTimer = setTimeout(() => this.unload(), idleMinutes * 60_000).unref();
        return vector;
      } catch (error) {
        await this.stop();
        const reason = error instanceof Error ? error.message : String(error);
        if (!mayRetry) this.failure = { reason, until: Date.now() + REST_MILLISECONDS };
      }
    }
  }

  private async stop(): Promise<void> {
    clearTimeout(this.idleTimer);
    const { running } = this;
    this.running = undefined;
    await running?.process.stop();
  }
}
