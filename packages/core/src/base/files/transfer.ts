// Copies and moves a file or a folder so that it arrives whole or not at all. The caller sees to it that `to` is free.
import { constants, cp, mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { errorCodeOf } from '../errors.ts';
import { partialBeside } from './atomic.ts';

type Filter = (source: string) => boolean;

/** Returns how many items `allows` left out. */
export async function copyWhole(from: string, to: string, allows: Filter = () => true): Promise<number> {
  const partial = partialBeside(to);
  let leftOut = 0;
  const filter = (source: string) => {
    const allowed = allows(source);
    if (!allowed) leftOut++;
    return allowed;
  };
  await mkdir(dirname(to), { recursive: true });
  try {
    const mode = constants.COPYFILE_FICLONE;
    await cp(from, partial, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true, mode, filter });
    await rename(partial, to);
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
  return leftOut;
}

export async function moveWhole(from: string, to: string, allows?: Filter): Promise<void> {
  await mkdir(dirname(to), { recursive: true });
  try {
    await rename(from, to);
  } catch (error) {
    // Between two disks, the original goes only once all of it has arrived.
    if (errorCodeOf(error) !== 'EXDEV' || (await copyWhole(from, to, allows)) > 0) throw error;
    await rm(from, { recursive: true });
  }
}
