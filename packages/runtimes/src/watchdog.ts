// Gives up on a model or a server that has gone silent.

import { KohanaError } from '@kohana/core';

function modelSilent(seconds: number): KohanaError {
  return new KohanaError('MODEL_SILENT', {
    zh: `模型 ${Math.ceil(seconds)} 秒没有任何回应，已停止等待。请再试一次。`,
    en: `The model sent nothing for ${Math.ceil(seconds)} seconds, so Kohana stopped waiting. Please try again.`,
  });
}

/** A signal that follows the caller's, and also fires when an expected sign of life does not come. */
export class Watchdog {
  private readonly controller = new AbortController();
  private readonly follow = () => this.controller.abort(this.outer.reason);
  private timer: NodeJS.Timeout | undefined;
  readonly signal = this.controller.signal;

  constructor(
    private readonly outer: AbortSignal,
    private readonly silence: (seconds: number) => Error = modelSilent,
  ) {
    if (outer.aborted) this.follow();
    outer.addEventListener('abort', this.follow, { once: true });
  }

  expectWithin(seconds: number): void {
    clearTimeout(this.timer);
    const due = Date.now() + seconds * 1000;
    this.timer = setTimeout(() => {
      // A timer that is very late means that the laptop slept, and so did the other side.
      if (Date.now() - due > 10_000) this.expectWithin(seconds);
      else this.controller.abort(this.silence(seconds));
    }, seconds * 1000);
  }

  /** Also ends whatever still listens to the signal, such as a response that was left half read. */
  dispose(): void {
    clearTimeout(this.timer);
    this.outer.removeEventListener('abort', this.follow);
    this.controller.abort();
  }
}
