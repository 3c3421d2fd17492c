// A command while it runs: collects its output within bounds, takes input, and ends it at a stop or its time limit.

import { isUtf8 } from 'node:buffer';
import type { ChildProcess } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { constants } from 'node:os';
import type { CommandEnd, CommandOrigin, CommandProgress, RunningCommand, ToolContext } from '@kohana/core';
import { decodeIfPossible } from '@kohana/core/encoding';
import { killTree } from './process-tree.ts';

/** Of the output between two looks, this much of the start and of the end is kept. */
const KEPT_BYTES = 64 * 1024;
const LIVE_BYTES = 8 * 1024;
const LIVE_MILLISECONDS = 100;
/** How long a process that escaped the kill may hold the output open. */
const DRAIN_MILLISECONDS = 2000;

export class ChildCommand implements RunningCommand {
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
    readonly origin: CommandOrigin,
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

  async look(
    { signal, onOutput }: Pick<ToolContext, 'signal' | 'onOutput'>,
    milliseconds: number,
    quietMilliseconds = milliseconds,
  ): Promise<CommandProgress> {
    let unshown = Buffer.alloc(0);
    const show = (length: number) => {
      const bytes = unshown.subarray(0, length);
      unshown = unshown.subarray(length);
      if (length > 0) onOutput(decodeIfPossible(bytes)?.raw ?? bytes.toString());
    };
    // Other bytes may end in half a character, so they wait for the end of their line.
    const showWhole = () => show(isUtf8(unshown) ? unshown.length : unshown.lastIndexOf('\n') + 1);
    const stop = () => void this.kill();
    const live = setInterval(showWhole, LIVE_MILLISECONDS);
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
    show(unshown.length);
    return this.take();
  }

  private keep(chunk: Buffer): void {
    const room = KEPT_BYTES - this.head.length;
    if (room > 0) this.head = Buffer.concat([this.head, chunk.subarray(0, room)]);
    this.tail = Buffer.concat([this.tail, chunk.subarray(room)]).subarray(-KEPT_BYTES);
    this.bytes += chunk.length;
    this.news.emit('output', chunk);
  }

  private take(): CommandProgress {
    const { head, tail, end } = this;
    const omittedBytes = this.bytes - head.length - tail.length;
    this.head = this.tail = Buffer.alloc(0);
    this.bytes = 0;
    if (omittedBytes > 0) return { head, omittedBytes, tail, end };
    return { head: Buffer.concat([head, tail]), omittedBytes, tail: this.tail, end };
  }
}
