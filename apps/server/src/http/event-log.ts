// Keeps the engine's latest events for clients that poll.

import { type EngineClient, newId } from '@kohana/core';

const KEPT_EVENTS = 5000;
const KEPT_CHARACTERS = 4_000_000;

/** Numbers the engine's events and keeps the latest, as JSON, for clients that poll. */
export class EventLog {
  readonly run = newId();
  cursor = 0;
  private readonly frames: string[] = [];
  private characters = 0;
  private readonly listeners = new Set<(frame: string) => void>();
  readonly close: () => void;

  constructor(engine: EngineClient) {
    this.close = engine.subscribe((event) => {
      const frame = JSON.stringify({ type: 'event', cursor: ++this.cursor, event });
      this.frames.push(frame);
      this.characters += frame.length;
      while (this.frames.length > KEPT_EVENTS || (this.characters > KEPT_CHARACTERS && this.frames.length > 1)) {
        this.characters -= this.frames.shift()?.length ?? 0;
      }
      for (const listener of this.listeners) listener(frame);
    });
  }

  listen(listener: (frame: string) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** An EventBatch as JSON. It waits for an event where there is none after the cursor yet. */
  async poll(after: number | undefined, run: string | undefined, patience: AbortSignal): Promise<string> {
    const isOtherRun = run !== undefined && run !== this.run;
    if (after === this.cursor && !isOtherRun && !patience.aborted) {
      await new Promise<void>((resolve) => {
        const wake = () => {
          stopListening();
          resolve();
        };
        const stopListening = this.listen(wake);
        patience.addEventListener('abort', wake, { once: true });
      });
    }
    const behind = this.cursor - (after ?? this.cursor);
    const missed = isOtherRun || behind < 0 || behind > this.frames.length;
    const events = missed ? [] : this.frames.slice(this.frames.length - behind);
    return `{"run":"${this.run}","cursor":${this.cursor},"missed":${missed},"events":[${events.join(',')}]}`;
  }
}
