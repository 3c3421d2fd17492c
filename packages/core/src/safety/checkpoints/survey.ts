// Walks the paths that a checkpoint covers and notes each one's kind, size and times, without reading any contents.

import { lstatSync } from 'node:fs';
import { sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { errorCodeOf } from '../../base/errors.ts';
import { PARTIAL_FILE } from '../../base/files/atomic.ts';
import { listNames, onDisk } from '../../base/files/raw-names.ts';
import { CHECKPOINT_LIMITS } from '../../protocol/index.ts';

export const MOST_BYTES = CHECKPOINT_LIMITS.gigabytes * 1024 ** 3;

/** What a checkpoint covers: these paths and all under them, less the protected ones. */
export interface Scope {
  roots: string[];
  skip: string[];
}

/** One path as `lstat` saw it. A `sealed` folder could not be listed. */
export interface Sighting {
  kind: 'file' | 'folder' | 'sealed' | 'link' | 'other';
  mode: number;
  size: number;
  mtime: number;
  ctime: number;
  inode: number;
  /** A file that has more than one name. */
  isLinked: boolean;
}

export interface Survey {
  /** When it began. */
  at: number;
  found: Map<string, Sighting>;
  /** Left by a write that was killed. */
  partials: string[];
}

export function isUnreachable(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ENAMETOOLONG'].includes(errorCodeOf(error) ?? '');
}

export function sight(path: string): Sighting | undefined {
  try {
    const stats = lstatSync(onDisk(path));
    const kind = stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : stats.isSymbolicLink() ? 'link' : 'other';
    const { size, mtimeMs: mtime, ctimeMs: ctime, ino: inode } = stats;
    return { kind, mode: stats.mode & 0o7777, size, mtime, ctime, inode, isLinked: kind === 'file' && stats.nlink > 1 };
  } catch (error) {
    if (isUnreachable(error)) return undefined;
    throw error;
  }
}

export function stampOf({ size, mtime, ctime, inode }: Sighting): string {
  return `${size}:${mtime}:${ctime}:${inode}`;
}

/** Synchronous calls are several times faster than promised ones, so long work breathes between them instead. */
export function pacer(signal?: AbortSignal): () => Promise<void> | undefined {
  let since = performance.now();
  return () => {
    if (performance.now() - since < 15) return undefined;
    return setImmediate().then(() => {
      signal?.throwIfAborted();
      since = performance.now();
    });
  };
}

async function walk({ roots, skip }: Scope, isLimited: boolean, signal?: AbortSignal) {
  const survey: Survey = { at: Date.now(), found: new Map(), partials: [] };
  const skipped = new Set(skip);
  const waiting = [...roots];
  const pace = pacer(signal);
  let bytes = 0;
  for (let path = waiting.pop(); path !== undefined; path = waiting.pop()) {
    const seen = skipped.has(path) || survey.found.has(path) ? undefined : sight(path);
    if (!seen) continue;
    survey.found.set(path, seen);
    if (seen.kind === 'file') bytes += seen.size;
    if (isLimited && (bytes > MOST_BYTES || survey.found.size + waiting.length > CHECKPOINT_LIMITS.files)) {
      return { survey, isWhole: false };
    }
    try {
      const prefix = path.endsWith(sep) ? path : path + sep;
      for (const name of seen.kind === 'folder' ? listNames(path) : []) {
        (PARTIAL_FILE.test(name) ? survey.partials : waiting).push(prefix + name);
      }
    } catch (error) {
      if (!isUnreachable(error)) throw error;
      seen.kind = 'sealed';
    }
    const pause = pace();
    if (pause) await pause;
  }
  return { survey, isWhole: true };
}

export async function surveyAll(scope: Scope): Promise<Survey> {
  return (await walk(scope, false)).survey;
}

/** Gives up, with nothing, as soon as the scope is past what a checkpoint holds. */
export async function surveyWithinLimits(scope: Scope, signal?: AbortSignal): Promise<Survey | undefined> {
  const { survey, isWhole } = await walk(scope, true, signal);
  return isWhole ? survey : undefined;
}

/** A change to a file with hard links shows under its other names too, so those in the workspace join the scope. */
export async function withOtherNames(scope: Scope, workspace: string, signal?: AbortSignal): Promise<Scope> {
  const inodes = new Set(scope.roots.map(sight).flatMap((seen) => (seen?.isLinked ? [seen.inode] : [])));
  if (inodes.size === 0) return scope;
  const { survey } = await walk({ ...scope, roots: [workspace] }, true, signal);
  const others = [...survey.found].flatMap(([path, { isLinked, inode }]) =>
    isLinked && inodes.has(inode) ? [path] : [],
  );
  return { ...scope, roots: [...new Set([...scope.roots, ...others])] };
}
