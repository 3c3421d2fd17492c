// The engine's side of llama.cpp: starts the worker process, sends it requests, and notices a crash or a hang.

import { EventEmitter, on } from 'node:events';
import { join } from 'node:path';
import type { Host, ModelEvent } from '@kohana/core';
import { execa } from 'execa';
import { type Backend, badConstraint, type Completion, cannotLoad, crashed, lastWordsOf, tooLong } from '../backend.ts';
import { stampOf } from '../formats/facts.ts';
import { Watchdog } from '../watchdog.ts';
import type { FromWorker, ToWorker, WorkerOptions } from './messages.ts';

/** Starting Node, probing the GPU and compiling its kernels give no sign of life. */
const LEAST_LOAD_PATIENCE = 120;

type Report = FromWorker | { type: 'ended'; reason: string };

export function start(host: Host, modelPath: string): Backend {
  const settings = () => host.settings.current.model;
  const options: WorkerOptions = {
    modelPath,
    modelStamp: stampOf(modelPath),
    stateFolder: join(host.home.cache, 'prefixes'),
    threads: settings().threads,
  };
  const child = execa(process.execPath, [join(host.appRoot, 'dist/engine/llama-worker.js'), JSON.stringify(options)], {
    ipc: true,
    buffer: false,
    reject: false,
    stdin: 'ignore',
    stdout: 'ignore',
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
  const lastWords = lastWordsOf(child.stderr);
  const reports = new EventEmitter();
  let isAlive = true;
  let lastId = 0;
  child.on('message', (report) => reports.emit('report', report));
  const ended = child.then(({ signal, exitCode }) => {
    isAlive = false;
    reports.emit('report', { type: 'ended', reason: signal ?? (lastWords() || `exit ${exitCode}`) });
  });
  // A message that cannot be sent means that the child has gone, which `ended` reports.
  const send = (message: ToWorker) => child.connected && child.send(message, () => {});

  async function stop(): Promise<void> {
    isAlive = false;
    child.kill('SIGKILL');
    await ended;
  }

  /** The child's reports from the first `next` on. Silence for longer than `patience` kills it. */
  async function* listen(signal: AbortSignal, patience: number): AsyncGenerator<Report> {
    const watchdog = new Watchdog(signal);
    const rearm = () => watchdog.expectWithin(patience);
    rearm();
    reports.on('report', rearm);
    try {
      for await (const [report] of on(reports, 'report', { signal: watchdog.signal })) {
        signal.throwIfAborted();
        yield report;
      }
    } catch (error) {
      if (watchdog.signal.aborted && !signal.aborted) await stop();
      throw watchdog.signal.reason ?? error;
    } finally {
      reports.off('report', rearm);
      watchdog.dispose();
    }
  }

  async function load(): Promise<void> {
    const patience = Math.max(settings().patienceSeconds, LEAST_LOAD_PATIENCE);
    for await (const report of listen(new AbortController().signal, patience)) {
      if (report.type === 'ready') return;
      if (report.type === 'cannot-load' || report.type === 'ended') throw cannotLoad('llama.cpp', report.reason);
    }
  }

  async function* run(completion: Completion, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    if (!isAlive) throw crashed(lastWords() || 'exit');
    const id = ++lastId;
    send({ type: 'run', id, completion, speculate: settings().speculation });
    const abort = () => send({ type: 'abort', id });
    signal.addEventListener('abort', abort);
    try {
      for await (const report of listen(signal, settings().patienceSeconds)) {
        if (report.type === 'ended') throw crashed(report.reason);
        if (!('id' in report) || report.id !== id) continue;
        if (report.type === 'too-long') throw tooLong(report.tokens, report.window);
        if (report.type === 'bad-constraint') throw badConstraint(report.reason);
        if (report.type === 'failed') {
          await stop();
          throw crashed(report.reason);
        }
        yield report.event;
        if (report.event.type === 'finish') return;
      }
    } finally {
      signal.removeEventListener('abort', abort);
      abort();
    }
  }

  return {
    ready: load(),
    ended,
    get isAlive() {
      return isAlive;
    },
    run,
    stop,
  };
}
