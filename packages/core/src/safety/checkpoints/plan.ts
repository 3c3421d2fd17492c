// Works out what an undo or a redo would do to each path, and which of those steps would overwrite a later change.

import { basename, dirname } from 'node:path';
import { listNames } from '../../base/files/raw-names.ts';
import { ancestorsOf } from '../../base/files/real-path.ts';
import type { ObjectStore } from './objects.ts';
import { repositoryOf } from './receipt.ts';
import type { TurnRecord } from './store.ts';
import { isUnreachable, MOST_BYTES, type Sighting, sight, surveyAll } from './survey.ts';
import { captureTree, isSameState, type PathState } from './tree.ts';

/** One path's part in an undo or a redo. */
export interface Step {
  path: string;
  /** As the turn, or its undo, left it. */
  expected?: PathState;
  current?: PathState;
  target?: PathState;
  unsure?: boolean;
}

function memoized<Value>(compute: (path: string) => Value): (path: string) => Value {
  const values = new Map<string, Value>();
  return (path) => {
    if (!values.has(path)) values.set(path, compute(path));
    return values.get(path) as Value;
  };
}

/** Unlike `lstat`, it finds nothing by way of a link that took a folder's place, or under another letter case. */
function exactSight(): (path: string) => Sighting | undefined {
  const namesIn = memoized((folder) => {
    try {
      return new Set(listNames(folder).map((name) => name.normalize()));
    } catch (error) {
      if (isUnreachable(error)) return undefined;
      throw error;
    }
  });
  const look = memoized((path): Sighting | undefined => {
    const folder = dirname(path);
    if (folder === path) return sight(path);
    const isThere = look(folder)?.kind === 'folder' && namesIn(folder)?.has(basename(path).normalize()) !== false;
    return isThere ? sight(path) : undefined;
  });
  return look;
}

/** Putting back some files of a repository that has moved on since would corrupt it, so it is left alone. */
async function repositoriesInUse({ deltas, at, undoneAt }: TurnRecord): Promise<Set<string | undefined>> {
  const used = new Set<string | undefined>();
  for (const git of new Set(deltas.flatMap(({ path }) => repositoryOf(path) ?? []))) {
    const { found } = await surveyAll({ roots: [git], skip: [] });
    if ([...found.values()].some(({ kind, mtime }) => kind === 'file' && mtime > (undoneAt ?? at) + 1)) used.add(git);
  }
  return used;
}

/** Looks at the folder as it is now, and stores whatever the steps would replace. It changes nothing else. */
export async function planRestore(record: TurnRecord, redo: boolean, objects: ObjectStore): Promise<Step[]> {
  const at = Date.now();
  const look = exactSight();
  const inUse = await repositoriesInUse(record);
  const steps = new Map<string, Step>();
  for (const { path, before, after, unsure } of record.deltas) {
    const [expected, target] = redo ? [before, after] : [after, before];
    if (target?.kind !== 'other' && !inUse.has(repositoryOf(path))) steps.set(path, { path, expected, target, unsure });
  }
  for (const { path, target } of [...steps.values()].filter((step) => step.target)) {
    for (const folder of ancestorsOf(path)) {
      const planned = steps.get(folder);
      if ((planned ? planned.target : look(folder))?.kind === 'folder') continue;
      steps.set(folder, { ...planned, path: folder, target: { kind: 'folder', mode: 0o755 } });
    }
    if (target?.kind === 'folder' || look(path)?.kind !== 'folder') continue;
    // A file is to take this folder's place, so all that was put in it since has to go as well.
    for (const inside of (await surveyAll({ roots: [path], skip: [] })).found.keys()) {
      if (!steps.has(inside)) steps.set(inside, { path: inside });
    }
  }
  const found = new Map<string, Sighting>();
  for (const path of steps.keys()) {
    const seen = look(path);
    if (seen) found.set(path, seen);
  }
  const tree = await captureTree({ at, found, partials: [] }, objects);
  return [...steps.values()].map((step) => ({ ...step, current: tree.get(step.path) }));
}

export function isNeeded({ current, target }: Step): boolean {
  return !isSameState(current, target);
}

/** Whether the step would replace something that the turn did not, or may not have, put there. */
export function isConflict(step: Step): boolean {
  const { current, expected, unsure } = step;
  const isTooLargeToKeep = current?.kind === 'other' && current.size > MOST_BYTES;
  return isNeeded(step) && (Boolean(unsure) || isTooLargeToKeep || !isSameState(current, expected));
}

/** The steps that leave every conflict as it is, with the folders above it and whatever was to go inside it. */
export function withoutConflicts(steps: Step[]): Step[] {
  const kept = new Set(steps.filter(isConflict).map(({ path }) => path));
  const above = new Set([...kept].flatMap(ancestorsOf));
  return steps.filter(({ path, target }) => {
    const isInTheWay = above.has(path) && target?.kind !== 'folder';
    return !isInTheWay && ![path, ...ancestorsOf(path)].some((one) => kept.has(one));
  });
}
