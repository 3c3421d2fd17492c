// The waits of a bridge's loops: a pause, a growing delay after failures, and a wake-up call. A stop ends each at once.

import { setTimeout } from 'node:timers/promises';

/** Ends early, and without an error, when the signal aborts. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await setTimeout(milliseconds, undefined, { signal }).catch(() => {});
}

export function backOff(failures: number, signal: AbortSignal): Promise<void> {
  return pause([500, 2000, 5000][failures - 1] ?? 30_000, signal);
}

/** Wakes one loop that waits for work. A ring while the loop is busy is kept for its next wait. */
export class Bell {
  private hasRung = false;
  private wake = () => {};

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener('abort', () => this.ring(), { once: true });
  }

  ring(): void {
    this.hasRung = true;
    this.wake();
  }

  async wait(): Promise<void> {
    if (!this.hasRung && !this.signal.aborted) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    this.hasRung = false;
  }
}
