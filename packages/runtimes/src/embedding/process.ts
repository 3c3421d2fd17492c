// The engine's side of the search model's process: starts it, asks for one vector at a time, and notices its end.

import { once } from 'node:events';
import { join } from 'node:path';
import { execa } from 'execa';
import type { EmbeddingOptions, EmbeddingReport } from './messages.ts';

/** Enough for loading on a slow disk, since the first text waits for that. */
const PATIENCE_MILLISECONDS = 120_000;
/** Well over what the model reads, so that a huge text is not tokenized for nothing. */
const MOST_CHARACTERS = 4000;

export interface EmbeddingProcess {
  /** It throws where the process has failed, ended or fallen silent. */
  vectorOf(text: string): Promise<Float32Array>;
  stop(): Promise<void>;
}

export function start(appRoot: string, options: EmbeddingOptions): EmbeddingProcess {
  const child = execa(process.execPath, [join(appRoot, 'dist/engine/embedding-worker.js'), JSON.stringify(options)], {
    ipc: true,
    buffer: false,
    reject: false,
    stdin: 'ignore',
    stdout: 'ignore',
    stderr: 'ignore',
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
  const gone = new AbortController();
  const ended = child.then(({ signal, exitCode }) => gone.abort(new Error(signal ?? `exit ${exitCode}`)));
  return {
    async vectorOf(text) {
      const silence = setTimeout(() => child.kill('SIGKILL'), PATIENCE_MILLISECONDS);
      try {
        if (child.connected) child.send(text.slice(0, MOST_CHARACTERS), () => {});
        const [report] = (await once(child, 'message', { signal: gone.signal })) as [EmbeddingReport];
        if ('failure' in report) throw new Error(report.failure);
        const length = Math.hypot(...report.vector) || 1;
        return Float32Array.from(report.vector, (value) => value / length);
      } catch (error) {
        throw gone.signal.reason ?? error;
      } finally {
        clearTimeout(silence);
      }
    },
    async stop() {
      child.kill('SIGKILL');
      await ended;
    },
  };
}
