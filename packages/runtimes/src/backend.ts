// What llama.cpp and MLX have in common: the request that each takes, and the errors of a model process.

import { type Constraint, KohanaError, type ModelEvent, type Sampling } from '@kohana/core';

/** One raw completion. */
export interface Completion {
  prompt: string;
  /** The start of `prompt` that other requests share, whose state is worth keeping. */
  fixedPrefix: string;
  sampling: Sampling;
  /** Takes the place of `sampling` once the reply holds `opener`. */
  inCall?: { opener: string; sampling: Sampling };
  /** A call's opener that the reply may not hold where it is one token, and else, on llama.cpp, start a line with. */
  barred?: string;
  constraint?: Constraint;
  /** With 0, the prompt is only read. */
  maxOutput: number;
  context: number;
  side: boolean;
}

/** One model in one child process. Once that has ended, a new backend is made. */
export interface Backend {
  /** Settles when the model can answer, or cannot be loaded. */
  readonly ready: Promise<void>;
  readonly ended: Promise<unknown>;
  /** False from the moment that it is known to have crashed or hung. */
  readonly isAlive: boolean;
  run(completion: Completion, signal: AbortSignal): AsyncIterable<ModelEvent>;
  stop(): Promise<void>;
}

/** Keeps the end of a child's error output, which names the cause if it dies. */
export function lastWordsOf(stream: NodeJS.ReadableStream | null): () => string {
  let tail = '';
  stream?.setEncoding('utf8').on('data', (text) => {
    tail = (tail + text).slice(-8000);
  });
  return () => {
    const lines = tail.split('\n').map((line) => line.trim());
    return (lines.findLast((line) => /error|assert|fail/i.test(line)) ?? '').slice(0, 300);
  };
}

export function cannotLoad(runtime: string, reason: string): KohanaError {
  return new KohanaError('MODEL_LOAD_FAILED', {
    zh: `${runtime} 无法加载这个模型（${reason}）。如果是内存不足，请关掉其他应用或调小上下文；否则请删除模型后重新下载，或在设置里换一个运行方式。`,
    en: `${runtime} could not load the model (${reason}). If memory is short, close other apps or lower the context; otherwise remove the model and download it again, or pick the other runtime in the settings.`,
  });
}

export function crashed(reason: string): KohanaError {
  return new KohanaError('MODEL_CRASHED', {
    zh: `模型进程意外退出（${reason}）。再试一次就会重新启动它；如果反复出现，多半是内存不足，请关掉其他应用或调小上下文。`,
    en: `The model's process ended unexpectedly (${reason}). Trying again restarts it; if it keeps happening, memory is probably short, so close other apps or lower the context.`,
  });
}

export function badConstraint(reason: string): KohanaError {
  return new KohanaError('INVALID_CONSTRAINT', {
    zh: `模型无法按要求的格式回答（${reason}）。`,
    en: `The model cannot be held to the form that was asked for (${reason}).`,
  });
}

export function tooLong(tokens: number, window: number): KohanaError {
  return new KohanaError('CONTEXT_OVERFLOW', {
    zh: `这次请求有 ${tokens} 个词元，超出了模型的窗口（${window}）。请用 /compact 压缩对话，或新开一个对话。`,
    en: `The request has ${tokens} tokens, more than the model's window of ${window}. Use /compact, or start a new chat.`,
  });
}
