// Copies and moves files and folders without overwriting anything.

import { constants, cp, lstat, mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { errorCodeOf, KohanaError, partialBeside, type ToolContext } from '@kohana/core';

export interface Transfer {
  from: string;
  to: string;
}

/** A dangling link takes up its name too. */
export async function refuseTaken({ to }: Transfer, { guard }: ToolContext): Promise<void> {
  if (!(await lstat(to).catch(() => undefined))) return;
  throw new KohanaError('ALREADY_EXISTS', {
    zh: `${guard.display(to)} 已经存在，没有覆盖它。`,
    en: `${guard.display(to)} already exists and was not replaced. Use another name as target.`,
  });
}

/** The copy appears whole or not at all. Returns how many protected items were left out. */
export async function copy({ from, to }: Transfer, { guard, signal }: ToolContext): Promise<number> {
  const partial = partialBeside(to);
  let leftOut = 0;
  const filter = (source: string) => {
    signal.throwIfAborted();
    const allowed = guard.allows(source, 'read') && guard.allows(to + source.slice(from.length), 'write');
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

export async function move(transfer: Transfer, context: ToolContext): Promise<void> {
  await mkdir(dirname(transfer.to), { recursive: true });
  try {
    await rename(transfer.from, transfer.to);
  } catch (error) {
    // Between two disks, the original goes only once all of it has arrived.
    if (errorCodeOf(error) !== 'EXDEV' || (await copy(transfer, context)) > 0) throw error;
    await rm(transfer.from, { recursive: true });
  }
}
