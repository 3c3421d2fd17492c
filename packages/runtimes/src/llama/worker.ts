// The llama.cpp process: loads one model, then serves the requests of the engine, one at a time.

import { setTimeout as sleep } from 'node:timers/promises';
import { BadConstraint } from './constrained.ts';
import type { FromWorker, ToWorker, WorkerOptions } from './messages.ts';
import { endWithEngine, openLlama } from './process.ts';
import { SavedPrefixes } from './saved-prefixes.ts';
import { Session, TooLong } from './session.ts';

endWithEngine();

const send = (report: FromWorker) => process.send?.(report, undefined, undefined, () => {});

let firstLoggedError = '';

/** llama.cpp throws only that it failed. Why is in its log, which comes from another thread, and may come later. */
async function reasonOf(error: unknown): Promise<string> {
  for (let waits = 0; !firstLoggedError && waits < 20; waits++) await sleep(50);
  return firstLoggedError || (error instanceof Error ? error.message : String(error));
}

async function load(options: WorkerOptions): Promise<Session> {
  const llama = await openLlama((_level, message) => {
    firstLoggedError ||= message.trim().slice(0, 300);
  });
  firstLoggedError = '';
  const model = await llama.loadModel({ modelPath: options.modelPath, onLoadProgress: () => send({ type: 'alive' }) });
  const identity = JSON.stringify([options.modelStamp, llama.llamaCppRelease, llama.gpu, model.gpuLayers]);
  return new Session(model, options.threads, new SavedPrefixes(options.stateFolder, identity));
}

function serve(session: Session): void {
  const running = new Map<number, AbortController>();
  let queue = Promise.resolve();
  process.on('message', (message: ToWorker) => {
    const { id } = message;
    if (message.type === 'abort') return running.get(id)?.abort();
    const controller = new AbortController();
    running.set(id, controller);
    queue = queue.then(async () => {
      firstLoggedError = '';
      try {
        if (controller.signal.aborted) return;
        await session.run(message.completion, message.speculate, controller.signal, (event) =>
          send(event.type === 'text' && !event.text ? { type: 'alive' } : { type: 'event', id, event }),
        );
      } catch (error) {
        if (error instanceof TooLong) send({ type: 'too-long', id, tokens: error.tokens, window: error.window });
        else if (error instanceof BadConstraint) send({ type: 'bad-constraint', id, reason: error.message });
        else send({ type: 'failed', id, reason: await reasonOf(error) });
      } finally {
        running.delete(id);
      }
    });
  });
  send({ type: 'ready' });
}

load(JSON.parse(process.argv[2] ?? '{}')).then(serve, async (error) =>
  send({ type: 'cannot-load', reason: await reasonOf(error) }),
);
