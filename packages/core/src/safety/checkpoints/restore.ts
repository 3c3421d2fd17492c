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
import { copyFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { listNames, onDisk } from './file-names.ts';
import { flush, type ObjectStore } from './objects.ts';
import type { Step } from './plan.ts';
import { pacer, sight } from './survey.ts';
import type { PathState } from './tree.ts';

const OWNER_MAY_ALL = 0o700;

/** A folder that the user has since put files in stays. Finder's own note of its layout does not count. */
function removeFolder(path: string): void {
  const names = listNames(path);
  if (names.some((name) => name !== '.DS_Store')) return;
  for (const name of names) unlinkSync(onDisk(join(path, name)));
  rmdirSync(onDisk(path));
}

async function replace(path: string, target: PathState, objects: ObjectStore): Promise<void> {
  // Always the same name, so that the undo which finishes an interrupted one also clears up after it.
  const partial = join(dirname(path), '.kohana-000000000000.tmp');
  rmSync(onDisk(partial), { force: true });
  try {
    if (target.kind === 'link') symlinkSync(onDisk(target.target), onDisk(partial));
    if (target.kind === 'file') {
      await copyFile(objects.pathOf(target.hash), onDisk(partial), constants.COPYFILE_FICLONE);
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

/** Each file is replaced whole. If this is cut short, running the same undo again finishes it. */
export async function applySteps(steps: Step[], objects: ObjectStore): Promise<void> {
  const pace = pacer();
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
        removeFolder(path);
      } else unlinkSync(onDisk(path));
      await pace();
    }
    for (const { path, target } of outermostFirst) {
      if (!target) continue;
      unlock(dirname(path));
      if (target.kind === 'folder') {
        if (sight(path)?.kind !== 'folder') mkdirSync(onDisk(path));
        finalModes.set(path, target.mode);
      } else await replace(path, target, objects);
      await pace();
    }
  } finally {
    for (const [folder, mode] of [...finalModes].sort(([a], [b]) => b.length - a.length)) {
      if (sight(folder)?.kind === 'folder') chmodSync(onDisk(folder), mode);
    }
  }
}
