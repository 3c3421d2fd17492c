// Carries out the steps of an undo or a redo on the disk.

import {
  chmodSync,
  constants,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  utimesSync,
} from 'node:fs';
import { copyFile, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { overwriteInPlace, partialBeside } from '../../base/files/atomic.ts';
import { attributesOf, setAttributes } from '../../base/files/attributes.ts';
import { listNames, onDisk } from '../../base/files/raw-names.ts';
import { flush, type ObjectStore } from './objects.ts';
import type { Step } from './plan.ts';
import { pacer, sight } from './survey.ts';
import type { PathState } from './tree.ts';

const OWNER_MAY_ALL = 0o700;

/** A folder that the user has since put files in stays. Finder's own note of its layout does not count. */
function removeFolder(path: string): boolean {
  const names = listNames(path);
  if (names.some((name) => name !== '.DS_Store')) return false;
  for (const name of names) unlinkSync(onDisk(join(path, name)));
  rmdirSync(onDisk(path));
  return true;
}

async function replace(path: string, target: PathState, objects: ObjectStore): Promise<void> {
  // Only while it is still the file that the other names share: a turn may have linked this name to another one.
  if (target.kind === 'file' && target.inode !== undefined && target.inode === sight(path)?.inode) {
    const bytes = await readFile(objects.pathOf(target.hash));
    chmodSync(onDisk(path), target.mode | 0o200);
    overwriteInPlace(onDisk(path), bytes);
    chmodSync(onDisk(path), target.mode);
    utimesSync(onDisk(path), new Date(), target.mtime / 1000);
    return;
  }
  const partial = partialBeside(path);
  try {
    if (target.kind === 'link') symlinkSync(onDisk(target.target), onDisk(partial));
    if (target.kind === 'file') {
      await copyFile(objects.pathOf(target.hash), onDisk(partial), constants.COPYFILE_FICLONE);
      // The file's tags may have changed since, and those of today count.
      setAttributes(partial, { ...target.attributes, ...(sight(path)?.kind === 'file' && attributesOf(path)) });
      await flush(partial);
      chmodSync(onDisk(partial), target.mode);
      utimesSync(onDisk(partial), new Date(), target.mtime / 1000);
    }
    renameSync(onDisk(partial), onDisk(path));
  } catch (error) {
    rmSync(onDisk(partial), { force: true });
    throw error;
  }
}

/** Gives the steps that were taken. Each file is replaced whole; if this is cut short, the same undo finishes it. */
export async function applySteps(steps: Step[], objects: ObjectStore): Promise<Step[]> {
  const pace = pacer();
  const keptFolders = new Set<string>();
  const outermostFirst = steps.toSorted((a, b) => a.path.length - b.path.length);
  const finalModes = new Map<string, number>();
  const unlock = (folder: string) => {
    const seen = sight(folder);
    if (seen?.kind !== 'folder' || (seen.mode & OWNER_MAY_ALL) === OWNER_MAY_ALL) return;
    if (!finalModes.has(folder)) finalModes.set(folder, seen.mode);
    chmodSync(onDisk(folder), seen.mode | OWNER_MAY_ALL);
  };
  try {
    // Removals come first: where case is ignored, `A.txt` has to go before `a.txt` can come back.
    for (const { path, current, target } of outermostFirst.toReversed()) {
      if (!current || (target && (target.kind === 'folder') === (current.kind === 'folder'))) continue;
      unlock(dirname(path));
      if (current.kind === 'folder') {
        unlock(path);
        if (!removeFolder(path)) keptFolders.add(path);
      } else unlinkSync(onDisk(path));
      await pace();
    }
    for (const { path, target } of outermostFirst) {
      if (!target) continue;
      unlock(dirname(path));
      if (target.kind === 'folder') {
        if (sight(path)?.kind !== 'folder') {
          mkdirSync(onDisk(path));
          setAttributes(path, target.attributes);
        }
        finalModes.set(path, target.mode);
      } else await replace(path, target, objects);
      await pace();
    }
    return steps.filter(({ path }) => !keptFolders.has(path));
  } finally {
    for (const [folder, mode] of [...finalModes].sort(([a], [b]) => b.length - a.length)) {
      if (sight(folder)?.kind === 'folder') chmodSync(onDisk(folder), mode);
    }
  }
}
