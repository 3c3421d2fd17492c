// Runs jobs that need the model only while nobody waits for it. A new message stops the job, which is begun again later.

import type { EngineEvent, Host, ModelInfo } from '@kohana/core';

const QUIET_MILLISECONDS = 1000;
/** Such a server may have one cache, which a question would take from the chat, so the chat must look over first. */
const QUIET_FOR_ONE_CACHE = 120_000;
const MOST_WAITING = 20;

interface Job {
  quiet: number;
  run(signal: AbortSignal): Promise<void>;
}

export class IdleWork {
  private jobs: Job[] = [];
  private readonly turns = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private running: { stop: AbortController; done: Promise<void> } | undefined;
  private unsubscribe: (() => void) | undefined;

  constructor(private readonly host: Host) {}

  /** A single run ends with its reply, so only an engine that stays up does such work. */
  get isStarted(): boolean {
    return Boolean(this.unsubscribe);
  }

  start(): void {
    this.unsubscribe ??= this.host.subscribe((event) => this.hear(event));
  }

  /** A job must be safe to stop at any question and run again. */
  add({ profile, constraints }: ModelInfo, run: Job['run']): void {
    const quiet = profile === 'cloud' || constraints.includes('choices') ? QUIET_MILLISECONDS : QUIET_FOR_ONE_CACHE;
    this.jobs = [...this.jobs, { quiet, run }].slice(-MOST_WAITING);
    this.wait();
  }

  async close(): Promise<void> {
    this.unsubscribe?.();
    this.unsubscribe = undefined;
    clearTimeout(this.timer);
    this.running?.stop.abort();
    await this.running?.done;
  }

  private hear(event: EngineEvent): void {
    if (event.type !== 'chat.entry') return;
    const { entry } = event;
    if (entry.type === 'user') {
      this.turns.add(entry.turnId);
      this.running?.stop.abort();
    } else if (entry.type === 'end') this.turns.delete(entry.turnId);
    else return;
    this.wait();
  }

  private wait(quiet = this.jobs[0]?.quiet): void {
    clearTimeout(this.timer);
    const [job] = this.jobs;
    if (!job || !this.isStarted || this.running || this.turns.size > 0) return;
    this.timer = setTimeout(() => this.begin(job), quiet).unref();
  }

  private begin(job: Job): void {
    const stop = new AbortController();
    const done = job
      .run(stop.signal)
      // The chat may be gone, or the file unreadable; the next turn reports the latter.
      .catch(() => {})
      .then(() => {
        this.running = undefined;
        if (stop.signal.aborted) return this.wait();
        this.jobs = this.jobs.filter((other) => other !== job);
        this.wait(this.jobs[0]?.quiet === job.quiet ? 0 : undefined);
      });
    this.running = { stop, done };
  }
}
