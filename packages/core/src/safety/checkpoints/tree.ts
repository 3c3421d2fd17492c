// The state of a set of paths at one moment, with the contents stored, and the differences between two such states.

import { accessSync, constants, mkdirSync } from 'node:fs';
import { z } from 'zod';
import { attributesOf } from '../../base/files/attributes.ts';
import { linkTarget, onDisk } from '../../base/files/raw-names.ts';
import { isWithin } from '../../base/files/real-path.ts';
import { flush, type ObjectStore } from './objects.ts';
import { isUnreachable, MOST_BYTES, pacer, type Sighting, type Survey, sight, stampOf } from './survey.ts';

/** A file can change again within one tick of its clock, which on FAT is two seconds; a younger stamp proves nothing. */
const CLOCK_TICK_MILLISECONDS = 2100;
/** A tool's few files are made safe from a power cut too. For a whole workspace that would take minutes. */
const MOST_FLUSHED = 16;

/** Extended attributes, in base64. */
const attributes = z.record(z.string(), z.string()).optional();

export const PathState = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('file'),
    hash: z.string().regex(/^[0-9a-f]{64}$/),
    mode: z.number(),
    mtime: z.number(),
    /** While `lstat` gives the same, the content need not be read again. */
    stamp: z.string().optional(),
    /** Only for a file that has more than one name. */
    inode: z.number().optional(),
    attributes,
  }),
  z.object({ kind: z.literal('folder'), mode: z.number(), sealed: z.boolean().optional(), attributes }),
  z.object({ kind: z.literal('link'), target: z.string() }),
  /** Seen but not stored: a pipe, a socket, an unreadable file, or one larger than a whole checkpoint. */
  z.object({ kind: z.literal('other'), size: z.number(), mtime: z.number() }),
]);
export type PathState = z.infer<typeof PathState>;

/** By real path. A path that is not in it did not exist. */
export type Tree = Map<string, PathState>;

export const Delta = z.object({
  path: z.string(),
  before: PathState.optional(),
  after: PathState.optional(),
  /** The user may have had a hand in it, so undo asks first. */
  unsure: z.boolean().optional(),
});
export type Delta = z.infer<typeof Delta>;

/** Times do not count: `touch` is no change. */
export function isSameState(a: PathState | undefined, b: PathState | undefined): boolean {
  if (a?.kind === 'file' && b?.kind === 'file') return a.hash === b.hash && a.mode === b.mode;
  if (a?.kind === 'folder' && b?.kind === 'folder') return a.mode === b.mode;
  if (a?.kind === 'link' && b?.kind === 'link') return a.target === b.target;
  if (a?.kind === 'other' && b?.kind === 'other') return a.size === b.size && a.mtime === b.mtime;
  return a === b;
}

function isReadable(path: string): boolean {
  try {
    accessSync(onDisk(path), constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

async function readState(
  path: string,
  seen: Sighting,
  at: number,
  objects: ObjectStore,
): Promise<PathState | undefined> {
  const { kind, mode, size, mtime } = seen;
  if (kind === 'folder') return { kind, mode, attributes: attributesOf(path) };
  if (kind === 'sealed') return { kind: 'folder', mode, sealed: true };
  if (kind === 'other' || size > MOST_BYTES) return { kind: 'other', size, mtime };
  try {
    if (kind === 'link') return { kind, target: linkTarget(path) };
    const stamp = seen.ctime < at - CLOCK_TICK_MILLISECONDS ? stampOf(seen) : undefined;
    return {
      kind,
      hash: await objects.add(path, size),
      mode,
      mtime,
      stamp,
      inode: seen.isLinked ? seen.inode : undefined,
      attributes: attributesOf(path),
    };
  } catch (error) {
    // Where the file itself is fine, the fault is the store's, and the checkpoint has failed.
    if (!isUnreachable(error) || isReadable(path)) throw error;
    return sight(path) && { kind: 'other', size, mtime };
  }
}

/** Stores what a survey found. `known` is an earlier tree, whose unchanged files are not read again. */
export async function captureTree(
  survey: Survey,
  objects: ObjectStore,
  known?: Tree,
  signal?: AbortSignal,
): Promise<Tree> {
  mkdirSync(objects.folder, { recursive: true, mode: 0o700 });
  const tree: Tree = new Map();
  const fresh: string[] = [];
  const pace = pacer(signal);
  for (const [path, seen] of survey.found) {
    const earlier = known?.get(path);
    if (earlier?.kind === 'file' && seen.kind === 'file' && earlier.stamp === stampOf(seen)) {
      tree.set(path, earlier);
      continue;
    }
    const state = await readState(path, seen, survey.at, objects);
    if (state) tree.set(path, state);
    if (state?.kind === 'file') fresh.push(objects.pathOf(state.hash));
    await pace();
  }
  if (fresh.length <= MOST_FLUSHED) await Promise.all(fresh.map(flush));
  return tree;
}

export function compareTrees(before: Tree, after: Tree): Delta[] {
  const deltas: Delta[] = [];
  const sealed: string[] = [];
  for (const [path, state] of before) {
    if (state.kind === 'folder' && state.sealed) sealed.push(path);
    if (!isSameState(state, after.get(path))) deltas.push({ path, before: state, after: after.get(path) });
  }
  for (const [path, state] of after) {
    // What comes to light in a folder that could not be listed before is not new.
    if (!before.has(path) && !sealed.some((folder) => isWithin(folder, path))) deltas.push({ path, after: state });
  }
  return deltas;
}

/** The net change of each path. One that somebody else changed between two steps becomes unsure. */
export function mergeDeltas(earlier: Delta[], later: Delta[]): Delta[] {
  const merged = new Map(earlier.map((delta) => [delta.path, delta]));
  for (const delta of later) {
    const first = merged.get(delta.path);
    const unsure = delta.unsure || (first && (first.unsure || !isSameState(first.after, delta.before))) || undefined;
    merged.set(delta.path, { ...delta, before: first ? first.before : delta.before, unsure });
  }
  return [...merged.values()].filter(({ before, after }) => !isSameState(before, after));
}
