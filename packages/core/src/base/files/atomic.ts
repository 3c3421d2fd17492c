// Writes a file so that a crash leaves either the old content or the new.

import { randomBytes } from 'node:crypto';
import {
  closeSync,
  fchmodSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  type PathLike,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { attributesOf, setAttributes } from './attributes.ts';

/** Names of the files that a write leaves behind if the process is killed in the middle. */
export const PARTIAL_FILE = /^\.kohana-[0-9a-f]{12}\.tmp$/;

/** Where to build what is then renamed to `path`. */
export function partialBeside(path: string): string {
  return join(dirname(path), `.kohana-${randomBytes(6).toString('hex')}.tmp`);
}

/** Gives a file new content and keeps the file itself, so that each of its hard links shows the change. */
export function overwriteInPlace(path: PathLike, bytes: Uint8Array): void {
  const file = openSync(path, 'r+');
  try {
    writeFileSync(file, bytes);
    ftruncateSync(file, bytes.length);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/**
 * After a crash at any moment the file is wholly old or wholly new. It keeps its mode and attributes, and parent folders are made.
 * A long text can come in pieces, so that it is never in memory whole. A file with several hard links, unless it is given a
 * `mode`, is overwritten in place once its new content is known to fit on the disk: a rename would split them.
 */
export function writeAtomically(path: string, data: string | Uint8Array | Generator<string>, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  const existing = mode === undefined ? statSync(path, { throwIfNoEntry: false }) : undefined;
  const finalMode = mode ?? existing?.mode;
  const partial = partialBeside(path);
  try {
    const file = openSync(partial, 'wx', finalMode);
    try {
      if (existing) setAttributes(partial, attributesOf(path));
      // The mode given to open is cut by the umask.
      if (finalMode !== undefined) fchmodSync(file, finalMode & 0o7777);
      for (const piece of typeof data === 'string' || data instanceof Uint8Array ? [data] : data)
        writeFileSync(file, piece);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    if (existing?.isFile() && existing.nlink > 1) {
      const bytes = readFileSync(partial);
      rmSync(partial);
      overwriteInPlace(path, bytes);
    } else renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}
