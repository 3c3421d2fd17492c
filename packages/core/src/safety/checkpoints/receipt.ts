// Turns the raw differences of a checkpoint into the list of changed files that the user is shown.

import { dirname } from 'node:path';
import { ancestorsOf } from '../../base/files/real-path.ts';
import type { FileChange } from '../../protocol/index.ts';
import { displayPath } from '../path-guard.ts';
import type { Delta } from './tree.ts';

/** Past this, a folder that came or went whole stands for all that is in it. */
const MOST_LISTED = 300;

/** The `.git` folder that a path is or lies in. */
export function repositoryOf(path: string): string | undefined {
  return /^.*?[\\/]\.git(?=$|[\\/])/.exec(path)?.[0];
}

export function changeOf(
  { path, before, after }: { path: string; before?: { kind: string }; after?: { kind: string } },
  workspace: string,
): FileChange {
  return {
    path: displayPath(workspace, path) + ((after ?? before)?.kind === 'folder' ? '/' : ''),
    kind: before && after ? 'modified' : after ? 'created' : 'deleted',
  };
}

/** Deltas as a person wants to read them: files, folders only where they are empty, and a repository as one line. */
export function receiptOf(deltas: Delta[], workspace: string): FileChange[] {
  const lines = new Map<string, Delta>();
  for (const delta of deltas) {
    const git = repositoryOf(delta.path) ?? delta.path;
    const folder = { kind: 'folder', mode: 0 } as const;
    if (git === delta.path) lines.set(git, delta);
    else if (!lines.has(git)) lines.set(git, { path: git, before: folder, after: folder });
  }
  const all = [...lines.values()];
  const parents = new Set(all.map(({ path }) => dirname(path)));
  const whole = new Set(all.filter(({ before, after }) => !before || !after).map(({ path }) => path));
  const shown =
    all.length > MOST_LISTED
      ? all.filter(({ path }) => !ancestorsOf(path).some((folder) => whole.has(folder)))
      : all.filter(({ path }) => !(parents.has(path) && whole.has(path)));
  return shown.map((delta) => changeOf(delta, workspace)).sort((a, b) => (a.path < b.path ? -1 : 1));
}
