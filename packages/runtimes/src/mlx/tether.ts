// Runs a program so that it cannot outlive the engine.

import { execa } from 'execa';

/**
 * A watcher waits for the engine's end of a pipe to close, and then kills the program, hung or not. Ctrl-C is ignored:
 * in a terminal it reaches the whole process group, and means "stop this reply".
 */
const TETHER = 'trap "" INT; exec 3<&0; (read -r _ <&3; kill -9 $$) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-';

/** Runs a program that ends when the engine does, `kill -9` included. The result never rejects. */
export function runTethered(command: string[], options: { env?: Record<string, string>; signal?: AbortSignal } = {}) {
  return execa('/bin/sh', ['-c', TETHER, 'sh', ...command], {
    // Python puts the current folder on its import path, and that may be a workspace.
    cwd: '/',
    env: { PYTHONPATH: undefined, PYTHONHOME: undefined, ...options.env },
    cancelSignal: options.signal,
    stdout: 'ignore',
    buffer: false,
    reject: false,
  });
}
