// The messages between the engine and the llama.cpp worker.

import type { ModelEvent } from '@kohana/core';
import type { Completion } from '../backend.ts';

export interface WorkerOptions {
  modelPath: string;
  /** Changes whenever the model's file does. */
  modelStamp: string;
  stateFolder: string;
  /** 0 follows the cores that are free. */
  threads: number;
}

export type ToWorker =
  { type: 'run'; id: number; completion: Completion; speculate: boolean } | { type: 'abort'; id: number };

/** Each of these is also a sign of life. */
export type FromWorker =
  | { type: 'alive' }
  | { type: 'ready' }
  | { type: 'cannot-load'; reason: string }
  | { type: 'event'; id: number; event: ModelEvent }
  | { type: 'too-long'; id: number; tokens: number; window: number }
  | { type: 'bad-constraint'; id: number; reason: string }
  | { type: 'failed'; id: number; reason: string };
