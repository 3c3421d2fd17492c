import { randomBytes } from 'node:crypto';
import {
  closeSync,
  fchmodSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

/** Names of the files that a write leaves behind if the process is killed in the middle. */
export const PARTIAL_FILE = /^\.kohana-[0-9a-f]{12}\.tmp$/;

/** Where to build what is then renamed to `path`. */
export function partialBeside(path: string): string {
  return join(dirname(path), `.kohana-${randomBytes(6).toString('hex')}.tmp`);
}

/**
 * After a crash at any moment the file is wholly old or wholly new. It keeps its mode, and parent folders are made.
 * A long text can come in pieces, so that it is never in memory whole.
 */
export function writeAtomically(path: string, data: string | Uint8Array | Generator<string>, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  const finalMode = mode ?? statSync(path, { throwIfNoEntry: false })?.mode;
  const partial = partialBeside(path);
  try {
    const file = openSync(partial, 'wx', finalMode);
    try {
      // The mode given to open is cut by the umask.
      if (finalMode !== undefined) fchmodSync(file, finalMode & 0o7777);
      for (const piece of typeof data === 'string' || data instanceof Uint8Array ? [data] : data)
        writeFileSync(file, piece);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}
