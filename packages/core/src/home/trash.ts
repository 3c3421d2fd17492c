// Moves personas and skills to the home's trash, and replaces one folder by another without losing either.

import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isFolder, namesIn } from '../base/files/folders.ts';
import type { Home } from './paths.ts';

type Kind = 'personas' | 'personalities' | 'skills';

/** Moves a folder to `trash/KIND/TIME/`, and returns where it now is. */
export function moveToTrash(home: Home, kind: Kind, folder: string): string {
  for (let at = Date.now(); ; at++) {
    const kept = join(home.trash, kind, new Date(at).toISOString().replaceAll(':', '_'), basename(folder));
    if (existsSync(kept)) continue;
    mkdirSync(dirname(kept), { recursive: true });
    renameSync(folder, kept);
    return kept;
  }
}

/** The latest first. */
export function listTrash(home: Home, kind: Kind): { path: string; at: number }[] {
  const root = join(home.trash, kind);
  return namesIn(root)
    .flatMap((time) =>
      namesIn(join(root, time)).map((name) => ({
        path: join(root, time, name),
        at: Date.parse(time.replaceAll('_', ':')),
      })),
    )
    .filter(({ path, at }) => at && isFolder(path))
    .sort((a, b) => b.at - a.at);
}

const READY = /^\.(.+)\.ready$/;

/**
 * Puts a finished folder at `target`, and what was there in the trash, whose new path it returns. That takes two
 * renames, so the new folder first waits beside its place, where `finishSwaps` finds it after a crash.
 */
export function swapIn(home: Home, kind: Kind, finished: string, target: string): string | undefined {
  const ready = join(dirname(target), `.${basename(target)}.ready`);
  mkdirSync(dirname(target), { recursive: true });
  renameSync(finished, ready);
  let kept: string | undefined;
  try {
    if (existsSync(target)) kept = moveToTrash(home, kind, target);
    renameSync(ready, target);
    return kept;
  } catch (error) {
    renameSync(ready, finished);
    if (kept) renameSync(kept, target);
    throw error;
  }
}

export function finishSwaps(home: Home, kind: Kind, parent: string): void {
  for (const name of namesIn(parent).flatMap((entry) => READY.exec(entry)?.[1] ?? []))
    swapIn(home, kind, join(parent, `.${name}.ready`), join(parent, name));
}
