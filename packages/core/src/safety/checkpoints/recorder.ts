// Makes a change undoable: takes a snapshot of the paths at stake, lets the change run, compares, and adds the
// difference to the turn's record and receipt.

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { errorCodeOf, KohanaError, problemOf } from '../../base/errors.ts';
import { namesIn } from '../../base/files/folders.ts';
import { onDisk } from '../../base/files/raw-names.ts';
import { isPresent, isWithin } from '../../base/files/real-path.ts';
import type { Chat } from '../../home/chats/chat.ts';
import type { Host } from '../../home/host.ts';
import { removePartialsIn } from '../../home/partials.ts';
import type { FileChange, Turn } from '../../protocol/index.ts';
import type { Policy } from '../policy.ts';
import { UserChanges } from './authorship.ts';
import { FolderLocks } from './folder-locks.ts';
import { receiptOf } from './receipt.ts';
import { CheckpointStore, type Owner, type Snapshot, type TurnKey } from './store.ts';
import { type Scope, type Survey, surveyAll } from './survey.ts';
import { captureTree, compareTrees, type Delta, mergeDeltas, type Tree } from './tree.ts';

/** A write makes its missing parent folders, and undo must take those away too. */
function withMissingParents(path: string): string {
  return isPresent(dirname(path)) || dirname(path) === path ? path : withMissingParents(dirname(path));
}

export function scopeOf(policy: Policy, paths: string[]): Scope {
  const skip = policy.rules.filter(({ tier }) => tier === 'blocked' || tier === 'read-only').map(({ path }) => path);
  return { roots: paths.map(withMissingParents), skip };
}

export function checkpointFailed(error: unknown): KohanaError {
  const { message } = problemOf(error);
  return new KohanaError('CHECKPOINT_FAILED', {
    zh: `没能保存检查点，所以什么都没有改动。${message.zh}`,
    en: `The checkpoint could not be saved, so nothing was changed. ${message.en}`,
  });
}

/** Takes a snapshot before a change, and afterwards adds the difference to the turn's record. */
export class Recorder {
  readonly store: CheckpointStore;
  readonly locks = new FolderLocks();
  readonly userChanges = new UserChanges();
  /** Holds an empty file for each turn whose record may be ahead of its chat's log. */
  private readonly unlogged: string;
  private recovered: Promise<void> | undefined;

  constructor(private readonly host: Host) {
    const folder = join(host.home.root, 'checkpoints');
    this.store = new CheckpointStore(folder);
    this.unlogged = join(folder, 'unlogged');
  }

  /** Done once, before the first use, since an engine that runs one command is never started. */
  ready(): Promise<void> {
    this.recovered ??= this.recover();
    return this.recovered;
  }

  /** Everything that touches the store or a workspace runs in here. */
  async exclusively<Result>(folders: string[] | 'all', work: () => Promise<Result>, signal?: AbortSignal) {
    await this.ready();
    return this.locks.hold(folders, work, signal);
  }

  async begin(owner: Owner, scope: Scope, survey: Survey, signal?: AbortSignal): Promise<Snapshot> {
    const { workspace } = owner;
    this.userChanges.forget(scope);
    try {
      const isWhole = scope.roots.includes(workspace);
      const tree = await captureTree(
        survey,
        this.store.objects,
        isWhole ? this.store.known(workspace) : undefined,
        signal,
      );
      if (isWhole) this.store.remember(workspace, tree);
      // A record that cannot be read could not be added to afterwards.
      this.store.readRecord(owner);
      return this.store.open(owner, scope, tree);
    } catch (error) {
      throw signal?.aborted ? error : checkpointFailed(error);
    }
  }

  /** Where this fails, as on a full disk, the snapshot stays open. `isUnsure` picks what may be the user's own. */
  async finish(snapshot: Snapshot, isUnsure: (delta: Delta) => boolean): Promise<{ deltas: Delta[]; tree: Tree }> {
    const { owner, scope } = snapshot;
    const survey = await surveyAll(scope);
    const tree = await captureTree(survey, this.store.objects, snapshot.tree);
    const deltas = compareTrees(snapshot.tree, tree)
      .filter((delta) => !this.userChanges.made(delta))
      .map((delta) => (isUnsure(delta) ? { ...delta, unsure: true } : delta));
    if (deltas.length > 0) {
      const earlier = this.store.readRecord(owner);
      mkdirSync(this.unlogged, { recursive: true });
      writeFileSync(this.markOf(owner), '');
      const merged = mergeDeltas(earlier && !earlier.undoneAt ? earlier.deltas : [], deltas);
      this.store.saveRecord({ ...owner, at: Date.now(), uncovered: earlier?.uncovered, deltas: merged });
    }
    this.store.close(snapshot, tree);
    this.userChanges.forget(scope);
    return { deltas, tree };
  }

  /** Call before a step that no checkpoint covers, so that an undo does not pass over its turn in silence. */
  markUncovered(owner: Owner): void {
    try {
      this.store.saveRecord({
        deltas: [],
        ...this.store.readRecord(owner),
        ...owner,
        at: Date.now(),
        uncovered: 'untold',
      });
    } catch (error) {
      throw checkpointFailed(error);
    }
  }

  /** Call once the chat's log has all that the turn changed. */
  markLogged(turn: TurnKey): void {
    rmSync(this.markOf(turn), { force: true });
  }

  /** Adds changes made outside a tool call to a turn's receipt. */
  log(owner: Owner, changes: FileChange[]): void {
    const found = this.findTurn(owner);
    if (changes.length === 0 || !found) return;
    if (found.turn.undone) found.chat.append({ type: 'undo', turnId: owner.turnId, undone: false });
    found.chat.append({ type: 'changes', turnId: owner.turnId, changes });
  }

  /** A record outlives its turn where the chat is deleted or the message is taken back. */
  findTurn({ chatId, turnId }: TurnKey): { chat: Chat; turn: Turn } | undefined {
    try {
      const chat = this.host.chats.get(chatId);
      return { chat, turn: chat.turn(turnId) };
    } catch (error) {
      if (errorCodeOf(error) === 'NOT_FOUND') return undefined;
      throw error;
    }
  }

  repositoriesIn(workspace: string): string[] {
    const known = [...(this.store.known(workspace)?.keys() ?? [])].filter((path) => path.endsWith(`${sep}.git`));
    return [...new Set([join(workspace, '.git'), ...known])].filter((path) => isWithin(workspace, path));
  }

  /** Finishes a snapshot that nobody was watching over, so that the user's own changes may be among what it finds. */
  private async finishLate(snapshot: Snapshot): Promise<void> {
    // An unplugged drive has not been emptied by the turn.
    if (!isPresent(snapshot.owner.workspace)) return;
    const { deltas } = await this.finish(snapshot, () => true);
    this.log(snapshot.owner, receiptOf(deltas, snapshot.owner.workspace));
  }

  /** After a crash, what the cut-off call changed goes on its turn's receipt and can be undone. */
  private async recover(): Promise<void> {
    const report = (error: unknown) => console.error('A checkpoint could not be recovered:', String(error));
    this.host.partials.clearAbandoned();
    for (const snapshot of this.store.openSnapshots()) {
      await this.removePartials(snapshot).catch(report);
      await this.finishLate(snapshot).catch(report);
    }
    for (const [chatId = '', turnId = ''] of namesIn(this.unlogged).map((name) => name.split('.'))) {
      await this.completeReceipt({ chatId, turnId }).catch(report);
    }
  }

  private async removePartials({ scope, owner }: Snapshot): Promise<void> {
    for (const root of scope.roots) if (root !== owner.workspace) removePartialsIn(dirname(root));
    for (const path of (await surveyAll(scope)).partials) rmSync(onDisk(path), { recursive: true, force: true });
  }

  private async completeReceipt(turn: TurnKey): Promise<void> {
    const record = this.store.readRecord(turn);
    this.markLogged(turn);
    if (!record || record.undoneAt) return;
    const logged = new Set(this.findTurn(turn)?.turn.changes.map(({ path }) => path));
    this.log(
      record,
      receiptOf(record.deltas, record.workspace).filter(({ path }) => !logged.has(path)),
    );
  }

  private markOf({ chatId, turnId }: TurnKey): string {
    return join(this.unlogged, `${chatId}.${turnId}`);
  }
}
