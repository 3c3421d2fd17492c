// Orders the requests to one model: chats, then side requests, then warming, which gives way to both.

const URGENCY = { chat: 0, side: 1, warm: 2 };
/** A turn's requests come in a run, and each would wait for a batch of the warming that slipped in between. */
const QUIET_MILLISECONDS = 1000;

export type Purpose = keyof typeof URGENCY;

export interface Slot {
  /** The caller's signal; for warming, it also fires when a real request arrives. */
  signal: AbortSignal;
  end(): void;
}

interface Waiter {
  purpose: Purpose;
  controller: AbortController;
  begin(): void;
}

/** One request at a time reaches a local model, the user's first. */
export class RequestQueue {
  private readonly waiting: Waiter[] = [];
  private current: Waiter | undefined;
  private quietFrom = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly onIdle: () => void) {}

  get isIdle(): boolean {
    return !this.current;
  }

  take(purpose: Purpose, signal: AbortSignal): Promise<Slot> {
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const controller = new AbortController();
      const waiter = { purpose, controller, begin: () => resolve({ signal: controller.signal, end }) };
      const follow = () => controller.abort(signal.reason);
      const end = () => {
        signal.removeEventListener('abort', follow);
        if (this.waiting.includes(waiter)) this.waiting.splice(this.waiting.indexOf(waiter), 1);
        if (this.current === waiter) this.next();
      };
      signal.addEventListener('abort', follow);
      // A caller that was stopped may never come back to end its slot.
      controller.signal.addEventListener('abort', () => {
        reject(controller.signal.reason);
        end();
      });
      this.waiting.push(waiter);
      this.waiting.sort((a, b) => URGENCY[a.purpose] - URGENCY[b.purpose]);
      if (!this.current) this.next();
      else if (this.current.purpose === 'warm' && purpose !== 'warm') this.current.controller.abort(GAVE_WAY);
    });
  }

  private next(): void {
    clearTimeout(this.timer);
    if (this.current && this.current.purpose !== 'warm') this.quietFrom = performance.now() + QUIET_MILLISECONDS;
    const wait = this.waiting[0]?.purpose === 'warm' ? this.quietFrom - performance.now() : 0;
    if (wait > 0) this.timer = setTimeout(() => this.next(), wait);
    this.current = wait > 0 ? undefined : this.waiting.shift();
    if (this.current) this.current.begin();
    else this.onIdle();
  }
}

export const GAVE_WAY = new Error('Warming gave way to a request.');
