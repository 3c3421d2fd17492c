// Where checkpoints are kept: each turn's record of changes, the snapshots that are still open, and the sweep that
// drops the oldest when they take too much room.

import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { errorCodeOf, KohanaError } from '../../base/errors.ts';
import { PARTIAL_FILE, writeAtomically } from '../../base/files/atomic.ts';
import { namesIn } from '../../base/files/folders.ts';
import { newerFormat } from '../../base/files/json-file.ts';
import { newId, sha256 } from '../../base/ids.ts';
import { Id } from '../../protocol/index.ts';
import { ObjectStore } from './objects.ts';
import type { Scope } from './survey.ts';
import { Delta, PathState, type Tree } from './tree.ts';

const VERSION = 1;
const MOST_TURNS = 1000;
/** A sweep goes well under the limit, so that the next turn does not need another. */
const SWEEP_TO = 0.8;
/** A piece stays under the size at which V8 gives a string pages of its own. */
const ENTRIES_PER_PIECE = 128;

const Owner = z.object({ chatId: Id, turnId: Id, workspace: z.string() });
export type Owner = z.infer<typeof Owner>;
export type TurnKey = Omit<Owner, 'workspace'>;

const TurnRecord = Owner.extend({
  /** When it last changed something. */
  at: z.number(),
  undoneAt: z.number().optional(),
  /** A step of it ran with no checkpoint; `told` once an undo has stopped at the turn to say so. */
  uncovered: z.enum(['untold', 'told']).optional(),
  deltas: z.array(Delta),
});
export type TurnRecord = z.infer<typeof TurnRecord>;

const SnapshotFile = z.object({
  owner: Owner,
  scope: z.object({ roots: z.array(z.string()), skip: z.array(z.string()) }),
  tree: z.array(z.tuple([z.string(), PathState])),
});

/** How things stood before a change. It is on disk before the change begins, and open until that is recorded. */
export interface Snapshot {
  id: string;
  owner: Owner;
  scope: Scope;
  tree: Tree;
}

function readVersioned<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema> {
  const text = readFileSync(path, 'utf8');
  try {
    const stored = JSON.parse(text);
    if (stored.version > VERSION) throw newerFormat(path);
    return schema.parse(stored);
  } catch (error) {
    if (error instanceof KohanaError) throw error;
    throw new KohanaError('DAMAGED_FILE', {
      zh: `检查点 ${path} 已损坏，无法使用；没有改动它。`,
      en: `The checkpoint ${path} is damaged and cannot be used. It was left untouched.`,
    });
  }
}

/** For going through many files, where one that is damaged or gone must not hide the rest. */
function tryReading<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function save(path: string, content: object): void {
  writeAtomically(path, JSON.stringify({ version: VERSION, ...content }), 0o600);
}

/** As one string, a large workspace's listing is tens of megabytes, and costs more per file the longer it gets. */
function* snapshotJson({ owner, scope, tree }: Omit<Snapshot, 'id'>): Generator<string> {
  yield `${JSON.stringify({ version: VERSION, owner, scope }).slice(0, -1)},"tree":[`;
  let piece: [string, PathState][] = [];
  for (const entry of tree) {
    if (piece.length === ENTRIES_PER_PIECE) {
      yield `${JSON.stringify(piece).slice(1, -1)},`;
      piece = [];
    }
    piece.push(entry);
  }
  yield `${JSON.stringify(piece).slice(1)}}`;
}

function hashesOf(states: Iterable<PathState | undefined>): string[] {
  return [...states].flatMap((state) => (state?.kind === 'file' ? [state.hash] : []));
}

/** The `checkpoints/` folder. */
export class CheckpointStore {
  readonly objects: ObjectStore;
  /** The last whole tree of the workspace last used, which spares reading its unchanged files again. */
  private latest: { workspace: string; tree: Tree } | undefined;

  constructor(private readonly folder: string) {
    this.objects = new ObjectStore(join(folder, 'objects'));
  }

  hasRecord(key: TurnKey): boolean {
    return existsSync(this.recordPath(key));
  }

  readRecord(key: TurnKey): TurnRecord | undefined {
    return this.hasRecord(key) ? readVersioned(this.recordPath(key), TurnRecord) : undefined;
  }

  saveRecord(record: TurnRecord): void {
    const path = this.recordPath(record);
    save(path, record);
    // Records are ordered by this time, and the file system's own clock is too coarse for that.
    utimesSync(path, new Date(), new Date());
    this.tally();
  }

  /** The record last changed, undone or redone that `matches`. `onUnreadable` hears of each later one that might have. */
  findRecord(
    matches: (record: TurnRecord) => boolean,
    chatId: string | undefined,
    onUnreadable: (key: TurnKey, error: unknown) => void,
  ): TurnRecord | undefined {
    for (const path of this.filesIn('turns')) {
      const [ofChat = '', turnId = '', extension] = basename(path).split('.');
      if (extension !== 'json' || (chatId && ofChat !== chatId)) continue;
      let record: TurnRecord | undefined;
      try {
        record = readVersioned(path, TurnRecord);
      } catch (error) {
        onUnreadable({ chatId: ofChat, turnId }, error);
      }
      if (record && (record.deltas.length > 0 || record.uncovered === 'untold') && matches(record)) return record;
    }
    return undefined;
  }

  open(owner: Owner, scope: Scope, tree: Tree, id = newId()): Snapshot {
    writeAtomically(this.snapshotPath(id), snapshotJson({ owner, scope, tree }), 0o600);
    this.tally();
    return { id, owner, scope, tree };
  }

  /** A snapshot of a whole workspace stays as the starting point for the next engine. */
  close({ id, owner: { workspace }, scope }: Snapshot, after: Tree): void {
    if (!scope.roots.includes(workspace)) {
      rmSync(this.snapshotPath(id), { force: true });
      return;
    }
    mkdirSync(join(this.folder, 'known'), { recursive: true });
    renameSync(this.snapshotPath(id), this.knownPath(workspace));
    this.remember(workspace, after);
  }

  openSnapshots(): Snapshot[] {
    return namesIn(join(this.folder, 'open')).flatMap((name) => {
      const id = name.replace(/\.json$/, '');
      const stored = tryReading(() => readVersioned(this.snapshotPath(id), SnapshotFile));
      return stored ? [{ ...stored, id, tree: new Map(stored.tree) }] : [];
    });
  }

  known(workspace: string): Tree | undefined {
    // A tree vouches for objects; if those were deleted by hand, it must go too.
    if (!existsSync(this.objects.folder)) this.forgetTrees();
    if (this.latest?.workspace === workspace) return this.latest.tree;
    return tryReading(() => new Map(readVersioned(this.knownPath(workspace), SnapshotFile).tree));
  }

  remember(workspace: string, tree: Tree): void {
    this.latest = { workspace, tree };
  }

  forgetTrees(): void {
    this.latest = undefined;
    rmSync(join(this.folder, 'known'), { recursive: true, force: true });
  }

  usage(): { turns: number; bytes: number } {
    const stored = tryReading(() => readVersioned(this.usagePath, z.object({ bytes: z.number() })));
    return { turns: namesIn(join(this.folder, 'turns')).length, bytes: (stored?.bytes ?? 0) + this.objects.addedBytes };
  }

  isOver(mostBytes: number): boolean {
    const { turns, bytes } = this.usage();
    return bytes > mostBytes || turns > MOST_TURNS;
  }

  /** Drops the oldest turns, and the objects that nothing needs then. The latest turn stays, whatever its size. */
  async sweep(mostBytes: number, mostTurns = MOST_TURNS): Promise<void> {
    const kept = new Set<string>();
    let bytes = 0;
    const keep = (hashes: string[], room = Number.POSITIVE_INFINITY) => {
      const added = [...new Set(hashes)].filter((hash) => !kept.has(hash));
      const total = added.reduce((sum, hash) => sum + (this.objects.sizeOf(hash) ?? 0), bytes);
      if (total > room) return false;
      for (const hash of added) kept.add(hash);
      bytes = total;
      return true;
    };
    for (const { tree } of this.openSnapshots()) keep(hashesOf(tree.values()));
    // The workspace as it is now comes before old turns, or the next command would store all of it again.
    const keepsTree = keep(hashesOf(this.latest?.tree.values() ?? []), mostBytes * SWEEP_TO);
    const dropped: string[] = [];
    for (const [age, path] of this.filesIn('turns').entries()) {
      const isKept = dropped.length === 0 && age < mostTurns * SWEEP_TO;
      const states = isKept ? this.deltasIn(path).flatMap(({ before, after }) => [before, after]) : [];
      if (!isKept || !keep(hashesOf(states), age === 0 ? undefined : mostBytes * SWEEP_TO)) dropped.push(path);
    }
    const { latest } = this;
    this.forgetTrees();
    if (keepsTree) this.latest = latest;
    for (const path of dropped) rmSync(path);
    await this.objects.keepOnly(kept);
    this.objects.addedBytes = 0;
    save(this.usagePath, { bytes });
  }

  /** Drops these chats' turns, and the copies of files that no other turn needs. */
  async erase(chatIds: string[]): Promise<void> {
    const isTheirs = (path: string) => chatIds.some((id) => basename(path).startsWith(`${id}.`));
    const open = this.openSnapshots().filter(({ owner }) => chatIds.includes(owner.chatId));
    const marks = ['turns', 'unlogged'].flatMap((name) => this.filesIn(name)).filter(isTheirs);
    for (const path of [...marks, ...open.map(({ id }) => this.snapshotPath(id))]) rmSync(path);
    // A remembered tree may hold the only other mention of a file that they deleted.
    this.forgetTrees();
    if (existsSync(this.folder)) await this.sweep(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY);
  }

  clear(): void {
    this.forgetTrees();
    this.objects.addedBytes = 0;
    for (const name of ['turns', 'open', '']) rmSync(join(this.folder, name), { recursive: true, force: true });
  }

  /** A newer Kohana's record ends the sweep, since there is no telling which objects it needs. */
  private deltasIn(path: string): Delta[] {
    try {
      return readVersioned(path, TurnRecord).deltas;
    } catch (error) {
      if (errorCodeOf(error) === 'DAMAGED_FILE') return [];
      throw error;
    }
  }

  private tally(): void {
    if (this.objects.addedBytes === 0) return;
    save(this.usagePath, { bytes: this.usage().bytes });
    this.objects.addedBytes = 0;
  }

  /** The last written first. */
  private filesIn(name: string): string[] {
    return namesIn(join(this.folder, name))
      .filter((file) => !PARTIAL_FILE.test(file))
      .map((file) => join(this.folder, name, file))
      .map((path) => ({ path, at: statSync(path).mtimeMs }))
      .sort((a, b) => b.at - a.at)
      .map(({ path }) => path);
  }

  private get usagePath(): string {
    return join(this.folder, 'usage.json');
  }

  private recordPath({ chatId, turnId }: TurnKey): string {
    return join(this.folder, 'turns', `${chatId}.${turnId}.json`);
  }

  private snapshotPath(id: string): string {
    return join(this.folder, 'open', `${id}.json`);
  }

  private knownPath(workspace: string): string {
    return join(this.folder, 'known', `${sha256(workspace).slice(0, 32)}.json`);
  }
}
