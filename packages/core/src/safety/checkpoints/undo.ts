// Undo and redo of a turn: finds its record, plans the steps, stops at conflicts unless forced, and applies them.

import { dirname } from 'node:path';
import { KohanaError, problemOf } from '../../base/errors.ts';
import { realPathOf } from '../../base/files/real-path.ts';
import type { Sandbox } from '../../contracts/sandbox.ts';
import type { Partials } from '../../home/partials.ts';
import type { Localized, UndoResult } from '../../protocol/index.ts';
import { displayPath } from '../path-guard.ts';
import { checkWorkspace } from '../policy.ts';
import type { BackgroundChanges } from './background.ts';
import { isConflict, isNeeded, planRestore, type Step, withoutConflicts } from './plan.ts';
import { receiptOf } from './receipt.ts';
import type { Recorder } from './recorder.ts';
import { applySteps } from './restore.ts';
import type { Owner, TurnKey, TurnRecord } from './store.ts';
import { type Delta, isSameState } from './tree.ts';

export interface UndoOptions {
  redo: boolean;
  /** Put back the files in conflict too, and pass over what is damaged. */
  force: boolean;
  /** Leave the files in conflict as they are, and put back the rest. */
  keep?: boolean;
  dryRun?: boolean;
}

function noCheckpoint(): KohanaError {
  return new KohanaError('NO_CHECKPOINT', {
    zh: '这一轮没有检查点：它没有改动文件，或改动超出了检查点的上限，或检查点已被清理。',
    en: 'There is no checkpoint for that turn: it changed nothing, its change was past the limit, or the checkpoint has been cleared.',
  });
}

function inTheWay({ zh, en }: Localized): KohanaError {
  return new KohanaError('CHECKPOINT_DAMAGED', {
    zh: `${zh}什么都没有改动。要跳过这一轮、处理它之前的那一轮，请发送 /undo force（终端里用 --force）。`,
    en: `${en} Nothing was changed. To pass over that turn and take the one before it, send /undo force (in a terminal, --force).`,
  });
}

const deltasOf = (steps: Step[]): Delta[] =>
  steps.map(({ path, current, target }) => ({ path, before: current, after: target }));

/** What is about to be replaced becomes the record's other side, so that going back again loses nothing. */
function deltasAfter(steps: Step[], redo: boolean): Delta[] {
  return steps
    .map((step) => {
      const replaced = isNeeded(step) ? step.current : step.expected;
      return { path: step.path, before: redo ? replaced : step.target, after: redo ? step.target : replaced };
    })
    .filter(({ before, after }) => !isSameState(before, after));
}

export class Undo {
  constructor(
    private readonly recorder: Recorder,
    private readonly background: BackgroundChanges,
    private readonly sandbox: Sandbox,
    private readonly partials: Partials,
  ) {}

  /** The turn that last changed something, or with `redo` the one last undone, in a chat or in a workspace. */
  async latest(where: { chatId?: string; workspace?: string }, { redo, force, dryRun }: UndoOptions): Promise<Owner> {
    await this.recorder.ready();
    await this.background.updateAll();
    const record = this.recorder.store.findRecord(
      ({ workspace, undoneAt }) => (where.workspace ?? workspace) === workspace && Boolean(undoneAt) === redo,
      where.chatId,
      (key, error) => {
        const itsWorkspace = this.recorder.findTurn(key)?.chat.meta.workspace;
        const isElsewhere = where.workspace && itsWorkspace && realPathOf(itsWorkspace) !== where.workspace;
        if (!force && !isElsewhere) throw inTheWay(problemOf(error).message);
      },
    );
    if (record && !redo && !force) this.refuseSkipping(record);
    if (record?.deltas.length === 0) {
      if (!dryRun) this.recorder.store.saveRecord({ ...record, uncovered: 'told' });
      throw new KohanaError('PAST_THE_LIMIT', {
        zh: '最近一轮的改动超出了检查点的上限，无法撤销，所以什么都没有改动。再撤销一次，会撤销它之前的那一轮。',
        en: 'The latest turn was past what a checkpoint holds and cannot be undone, so nothing was changed. Undo again for the turn before it.',
      });
    }
    if (record) return { chatId: record.chatId, turnId: record.turnId, workspace: record.workspace };
    const [zh, en] = where.workspace
      ? [`${where.workspace} 里`, ` in ${where.workspace}`]
      : ['这个对话里', ' in this chat'];
    throw new KohanaError('NOTHING_TO_UNDO', {
      zh: `${zh}没有可以${redo ? '重做' : '撤销'}的改动。`,
      en: `There is nothing to ${redo ? 'redo' : 'undo'}${en}.`,
    });
  }

  async run(key: TurnKey, options: UndoOptions): Promise<UndoResult> {
    const { recorder, background } = this;
    await recorder.ready();
    const found = recorder.findTurn(key);
    if (found && !found.turn.outcome) {
      throw new KohanaError('BUSY', {
        zh: '这一轮还在进行。请先停止它，或等它结束。',
        en: 'That turn is still running. Stop it first, or wait for it to end.',
      });
    }
    if (!options.dryRun)
      await this.sandbox.kill(({ chatId, turnId }) => chatId === key.chatId && turnId === key.turnId);
    await background.settled();
    const workspace = recorder.store.readRecord(key)?.workspace;
    if (!workspace) throw noCheckpoint();
    const result = await recorder.exclusively([workspace], async () => {
      await background.catchUp(workspace);
      const record = recorder.store.readRecord(key);
      if (!record || (record.uncovered && record.deltas.length === 0)) throw noCheckpoint();
      if (Boolean(record.undoneAt) !== options.redo) return { done: true, changes: [], conflicts: [] };
      return this.restore(record, options);
    });
    const latest = recorder.findTurn(key);
    if (result.done && !options.dryRun && latest?.turn.undone === options.redo) {
      latest.chat.append({ type: 'undo', turnId: key.turnId, undone: !options.redo });
    }
    return result;
  }

  /** A later turn whose record is gone is the one that the user means. */
  private refuseSkipping(record: TurnRecord): void {
    const found = this.recorder.findTurn(record);
    const later = found?.chat.turns.slice(found.chat.turns.indexOf(found.turn) + 1) ?? [];
    const { store } = this.recorder;
    const lost = later.findLast(
      ({ id, changes, undone }) => changes.length > 0 && !undone && !store.hasRecord({ ...record, turnId: id }),
    );
    if (!lost) return;
    const names = lost.changes
      .slice(0, 5)
      .map(({ path }) => path)
      .join(', ');
    throw inTheWay({
      zh: `最近一轮（改动了 ${names}）的检查点不见了。`,
      en: `The checkpoint of the latest turn, which changed ${names}, is missing.`,
    });
  }

  private async restore(record: TurnRecord, { redo, force, keep, dryRun }: UndoOptions): Promise<UndoResult> {
    const { store } = this.recorder;
    const { workspace } = record;
    if (!record.deltas.some(({ path, after }) => path === workspace && !after)) checkWorkspace(workspace);
    const planned = await planRestore(record, redo, store.objects);
    const conflicts = planned.filter(isConflict).map(({ path }) => displayPath(workspace, path));
    const chosen = keep ? withoutConflicts(planned) : planned;
    if (dryRun || (conflicts.length > 0 && !force && !keep)) {
      const wouldChange = receiptOf(deltasOf(chosen.filter(isNeeded)), workspace);
      return { done: false, changes: [], conflicts: conflicts.sort(), planned: wouldChange };
    }
    const steps = await this.withoutDamaged(chosen, workspace, { redo, force });
    const deltas = deltasAfter(steps, redo);
    store.saveRecord({ ...record, deltas });
    const needed = steps.filter(isNeeded);
    const folders = needed.map(({ path }) => dirname(path));
    const taken = await this.partials.during(folders, () => applySteps(needed, store.objects));
    store.saveRecord({
      ...record,
      deltas,
      ...(redo ? { at: Date.now(), undoneAt: undefined } : { undoneAt: Date.now() }),
    });
    const made = deltasOf(taken);
    this.background.exclude(workspace, made);
    return { done: true, changes: receiptOf(made, workspace), conflicts: [] };
  }

  private async withoutDamaged(steps: Step[], workspace: string, { redo, force }: UndoOptions): Promise<Step[]> {
    const { store } = this.recorder;
    const damaged = new Set<Step>();
    for (const step of steps.filter(isNeeded)) {
      if (step.target?.kind === 'file' && !(await store.objects.isIntact(step.target.hash))) damaged.add(step);
    }
    if (damaged.size === 0) return steps;
    store.forgetTrees();
    const sound = steps.filter((step) => !damaged.has(step));
    if (force) return sound;
    const forced = redo ? '/redo force' : '/undo force';
    const names = [...damaged]
      .slice(0, 5)
      .map(({ path }) => displayPath(workspace, path))
      .join(', ');
    throw new KohanaError('CHECKPOINT_DAMAGED', {
      zh: `${names} 的备份已损坏或丢失，所以什么都没有改动。要跳过它、恢复其余的文件，请发送 ${forced}。`,
      en: `The saved copy of ${names} is damaged or missing, so nothing was changed. To pass over it and restore any others, send ${forced}.`,
    });
  }
}
