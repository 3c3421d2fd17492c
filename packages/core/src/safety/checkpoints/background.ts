// Records the changes of a command that goes on after its tool call has returned, so that undo covers them too.

import { isPresent, isWithin } from '../../base/files/real-path.ts';
import type { Sandbox } from '../../contracts/sandbox.ts';
import { doubtsAbout } from './authorship.ts';
import { receiptOf } from './receipt.ts';
import type { Recorder } from './recorder.ts';
import type { Snapshot } from './store.ts';
import type { Delta, Tree } from './tree.ts';

/**
 * A command may go on after its call has returned. For as long as one does, a snapshot of its workspace stays open,
 * and what changes there is added to the turn that started it.
 */
export class BackgroundChanges {
  private readonly watches = new Map<string, Snapshot>();
  /** By workspace, the text of the commands that are watched there. */
  private readonly watchedCommands = new Map<string, string>();
  /** Snapshots that could not be finished, as on a full disk. */
  private readonly unfinished = new Set<Snapshot>();
  private readonly pending = new Set<Promise<void>>();

  constructor(
    private readonly recorder: Recorder,
    private readonly sandbox: Sandbox,
  ) {}

  /** Records all that has changed so far. Call it, holding the workspace's lock, before any other change there. */
  async catchUp(workspace: string): Promise<void> {
    if (!isPresent(workspace)) return;
    for (const snapshot of [...this.unfinished].filter(({ owner }) => owner.workspace === workspace)) {
      await this.record(snapshot, () => true);
      this.unfinished.delete(snapshot);
    }
    const watch = this.watches.get(workspace);
    if (!watch) return;
    // Asked before the look, so that a command which ends during it is looked after once more.
    const isRunning = this.runningIn(workspace).length > 0;
    // Once the turn is over the user is at work in the folder again, and nothing tells their changes from the command's.
    const isOver = this.recorder.findTurn(watch.owner)?.turn.outcome !== undefined;
    const commands = this.watchedCommands.get(workspace) ?? '';
    const tree = await this.record(watch, isOver ? () => true : doubtsAbout(commands, workspace, Infinity));
    this.watches.delete(workspace);
    if (isRunning) this.watches.set(workspace, this.recorder.store.open(watch.owner, watch.scope, tree));
  }

  /** Changes that were recorded elsewhere are not the background's. */
  exclude(workspace: string, deltas: Delta[]): void {
    const watch = this.watches.get(workspace);
    if (!watch) return;
    for (const { path, after } of deltas.filter((delta) => isWithin(workspace, delta.path))) {
      if (after) watch.tree.set(path, after);
      else watch.tree.delete(path);
    }
    this.recorder.store.open(watch.owner, watch.scope, watch.tree, watch.id);
  }

  /** Ends a call's snapshot, and goes on watching where the call left a command running. */
  async finishCall(snapshot: Snapshot, isUnsure: (delta: Delta) => boolean): Promise<Delta[]> {
    const { owner, scope } = snapshot;
    const { workspace } = owner;
    const left = scope.roots.includes(workspace)
      ? this.runningIn(workspace).filter(({ origin }) => origin.turnId === owner.turnId)
      : [];
    const { deltas, tree } = await this.recorder.finish(snapshot, isUnsure).catch((error) => {
      this.unfinished.add(snapshot);
      throw error;
    });
    this.exclude(workspace, deltas);
    if (left.length === 0) return deltas;
    this.watchedCommands.set(workspace, left.map(({ command }) => command).join('\n'));
    const earlier = this.watches.get(workspace);
    this.watches.set(workspace, this.recorder.store.open(owner, scope, earlier?.tree ?? tree, earlier?.id));
    for (const { ended } of left) void ended.then(() => this.update(workspace));
    return deltas;
  }

  /** Catches up under the lock. It never fails: the next change tries again. */
  private update(workspace: string): Promise<void> {
    const update = this.recorder
      .exclusively([workspace], () => this.catchUp(workspace))
      .catch((error) => console.error('Changes made by a command could not be recorded:', String(error)))
      .finally(() => this.pending.delete(update));
    this.pending.add(update);
    return update;
  }

  /** Brings the records up to date: all of them, or those of one chat. */
  async updateAll(chatId?: string): Promise<void> {
    const owners = [...this.watches.values(), ...this.unfinished].map(({ owner }) => owner);
    await Promise.all(
      owners.filter((owner) => !chatId || owner.chatId === chatId).map(({ workspace }) => this.update(workspace)),
    );
  }

  /** Waits until what the ended commands changed is on record. */
  async settled(): Promise<void> {
    await Promise.all(this.pending);
  }

  forget(): void {
    this.watches.clear();
    this.unfinished.clear();
  }

  private runningIn(workspace: string) {
    return this.sandbox.running((origin) => origin.workspace === workspace);
  }

  private async record(snapshot: Snapshot, isUnsure: (delta: Delta) => boolean): Promise<Tree> {
    const { deltas, tree } = await this.recorder.finish(snapshot, isUnsure);
    this.recorder.log(snapshot.owner, receiptOf(deltas, snapshot.owner.workspace));
    return tree;
  }
}
