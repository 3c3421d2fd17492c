// A command while it runs: collects its output within bounds, takes input, and ends it at a stop or its time limit.

import type { ChildProcess } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { constants } from 'node:os';
import { StringDecoder } from 'node:string_decoder';
import type { ToolContext } from '../../contracts/tool.ts';
import { killTree } from './process-tree.ts';

/** Of the output between two looks, this much of the start and of the end is kept. */
const KEPT_BYTES = 64 * 1024;
const LIVE_BYTES = 8 * 1024;
const LIVE_MILLISECONDS = 100;
/** How long a process that escaped the kill may hold the output open. */
const DRAIN_MILLISECONDS = 2000;

interface CommandEnd {
  exitCode: number;
  killed?: 'stopped' | 'time-limit';
}

export interface Progress {
  /** The output since the last look: all of it in `head`, unless `omittedBytes` lie between that and `tail`. */
  head: Buffer;
  omittedBytes: number;
  tail: Buffer;
  /** Absent while it runs. */
  end?: CommandEnd;
}

export interface Origin {
  chatId: string;
  turnId: string;
  workspace: string;
}

/** A command and all that it started. */
export class RunningCommand {
  end: CommandEnd | undefined;
  readonly ended: Promise<void>;
  private killed: CommandEnd['killed'];
  private head = Buffer.alloc(0);
  private tail = Buffer.alloc(0);
  private bytes = 0;
  private readonly news = new EventEmitter<{ output: [Buffer]; end: [] }>();

  constructor(
    readonly id: number,
    readonly command: string,
    readonly origin: Origin,
    readonly limitMinutes: number,
    private readonly child: ChildProcess,
  ) {
    const limit = setTimeout(() => void this.kill('time-limit'), limitMinutes * 60_000);
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk: Buffer) => this.keep(chunk));
    // A command need not read its input.
    child.stdin?.on('error', () => {});
    child.on('error', (error) => this.keep(Buffer.from(error.message)));
    child.on('exit', () => {
      for (const lifeline of [child.stdin, child.stdio[3]]) lifeline?.destroy();
      setTimeout(() => child.stdout?.destroy(), DRAIN_MILLISECONDS).unref();
    });
    this.ended = new Promise((resolve) => {
      child.on('close', (code, signal) => {
        clearTimeout(limit);
        this.end = { exitCode: code ?? 128 + (signal ? constants.signals[signal] : 0), killed: this.killed };
        resolve();
        this.news.emit('end');
      });
    });
  }

  write(text: string): void {
    this.child.stdin?.write(text);
  }

  closeInput(): void {
    this.child.stdin?.end();
  }

  kill(reason: CommandEnd['killed'] = 'stopped'): Promise<void> {
    this.killed ??= reason;
    killTree(this.child);
    return this.ended;
  }

  /** Waits for the end, for `milliseconds` at most, or with `quietMilliseconds`, for that long a pause after some output. */
  async look(
    { signal, onOutput }: Pick<ToolContext, 'signal' | 'onOutput'>,
    milliseconds: number,
    quietMilliseconds = milliseconds,
  ): Promise<Progress> {
    const decoder = new StringDecoder();
    let unshown = Buffer.alloc(0);
    const show = () => {
      if (unshown.length > 0) onOutput(decoder.write(unshown));
      unshown = Buffer.alloc(0);
    };
    const stop = () => void this.kill();
    const live = setInterval(show, LIVE_MILLISECONDS);
    let deadline: NodeJS.Timeout | undefined;
    let pause: NodeJS.Timeout | undefined;
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    await new Promise<void>((resolve) => {
      if (this.end) resolve();
      deadline = setTimeout(resolve, milliseconds);
      this.news.on('end', resolve).on('output', (chunk) => {
        unshown = Buffer.concat([unshown, chunk]).subarray(-LIVE_BYTES);
        clearTimeout(pause);
        pause = setTimeout(resolve, quietMilliseconds);
      });
    });
    this.news.removeAllListeners();
    signal.removeEventListener('abort', stop);
    for (const timer of [live, deadline, pause]) clearTimeout(timer);
    if (this.killed) await this.ended;
    show();
    return this.take();
  }

  private keep(chunk: Buffer): void {
    const room = KEPT_BYTES - this.head.length;
    if (room > 0) this.head = Buffer.concat([this.head, chunk.subarray(0, room)]);
    this.tail = Buffer.concat([this.tail, chunk.subarray(room)]).subarray(-KEPT_BYTES);
    this.bytes += chunk.length;
    this.news.emit('output', chunk);
  }

  private take(): Progress {
    const { head, tail, end } = this;
    const omittedBytes = this.bytes - head.length - tail.length;
    this.head = this.tail = Buffer.alloc(0);
    this.bytes = 0;
    if (omittedBytes > 0) return { head, omittedBytes, tail, end };
    return { head: Buffer.concat([head, tail]), omittedBytes, tail: this.tail, end };
  }
}
