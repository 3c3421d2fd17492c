// Shell commands, as safety and the command tools see them. `packages/sandbox` runs them.

import type { SandboxState } from '../protocol/index.ts';
import type { ToolContext } from './tool.ts';

export interface CommandEnd {
  exitCode: number;
  killed?: 'stopped' | 'time-limit';
}

export interface CommandProgress {
  /** The output since the last look: all of it in `head`, unless `omittedBytes` lie between that and `tail`. */
  head: Buffer;
  omittedBytes: number;
  tail: Buffer;
  /** Absent while it runs. */
  end?: CommandEnd;
}

export interface CommandOrigin {
  chatId: string;
  turnId: string;
  workspace: string;
}

/** A command and all that it started. */
export interface RunningCommand {
  readonly id: number;
  readonly command: string;
  readonly origin: CommandOrigin;
  readonly limitMinutes: number;
  readonly end: CommandEnd | undefined;
  readonly ended: Promise<void>;
  write(text: string): void;
  closeInput(): void;
  kill(): Promise<void>;
  /** Waits for the end, for `milliseconds` at most, or with `quietMilliseconds`, for that long a pause after some output. */
  look(context: ToolContext, milliseconds: number, quietMilliseconds?: number): Promise<CommandProgress>;
}

/** Whether a command may run at all is decided before, by the pipeline. */
export interface Sandbox {
  start(command: string, context: ToolContext): Promise<RunningCommand>;
  /** One of this chat's commands, running or lately ended. */
  find(id: number, context: ToolContext): RunningCommand;
  running(which: (origin: CommandOrigin) => boolean): RunningCommand[];
  kill(which: (origin: CommandOrigin) => boolean): Promise<void>;
  state(): Promise<SandboxState>;
  /** After the user has installed what was missing. A sandbox that worked is never given up. */
  probeAgain(): Promise<SandboxState>;
  close(): Promise<void>;
}
