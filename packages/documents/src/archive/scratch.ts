// Temporary folders in the home, in which archives are unpacked and new folders are put together.

import { mkdir, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { FileSource, Host } from '@kohana/core';
import { expandHome, isFolder, namesIn, newId } from '@kohana/core';
import { ARCHIVE_LIMITS, type ArchiveLimits } from './refusals.ts';
import { unpack } from './unpack.ts';

const ABANDONED_AFTER = 60 * 60 * 1000;

/** A path that nothing has. Whatever a crash leaves there is cleared away an hour later. */
export function newScratchPath(host: Host): string {
  return join(host.home.cache, 'scratch', `${Date.now()}-${newId()}`);
}

/** An empty folder on the data home's disk, so that what is built in it can be renamed into place. */
export async function withScratch<Result>(host: Host, work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = newScratchPath(host);
  const root = dirname(folder);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const name of namesIn(root).filter((name) => Date.now() - Number.parseInt(name, 10) > ABANDONED_AFTER))
    await rm(join(root, name), { recursive: true, force: true });
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** A zip's files in a folder that lasts while `work` runs. A folder is passed on as it is, and must not be changed. */
export async function withUnpacked<Result>(
  host: Host,
  path: string,
  work: (folder: string) => Result | Promise<Result>,
  limits: Partial<ArchiveLimits> = {},
): Promise<Result> {
  if (isFolder(path)) return work(path);
  await stat(path);
  return withScratch(host, async (folder) => {
    await unpack(path, folder, { ...ARCHIVE_LIMITS, ...limits });
    return work(folder);
  });
}

export function pathOfSource(host: Host, source: FileSource): string {
  if ('path' in source) return resolve(expandHome(source.path));
  return host.attachments.pathOf({ ...source.attachment, size: 0, kind: 'document' });
}
