// Moves, copies, renames, deletes and restores on the desk. Nothing is ever overwritten, and each action can be undone.
// A batch is checked whole before it starts; where one item then fails, those before it are put back.
import { lstatSync, statSync } from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import { copyWhole, KohanaError, moveWhole, newId, oneAtATime, type PathGuard } from '@kohana/core';
import { freePath, renamed } from './changes.ts';
import type { FileTrash } from './trash.ts';

const MOST_UNDOABLE = 100;

/** What became of one item, and the step that takes it back. */
interface Done {
  path: string;
  back: Step;
}
type Step = () => Promise<Done>;

export class Arranger {
  private readonly undoable = new Map<string, { guard: PathGuard; steps: Step[] }>();
  private readonly inTurn = oneAtATime();

  /** `onChange` hears of each real path at which something came or went. */
  constructor(
    private readonly trash: FileTrash,
    private readonly onChange: (paths: string[]) => Promise<void>,
  ) {}

  async move(guard: PathGuard, typed: string[], folder: string) {
    const { sources, into } = await this.sourcesFor(guard, typed, 'delete', folder);
    const moving = sources.filter((from) => dirname(from) !== into);
    return this.act(
      guard,
      moving.map((from) => this.moving(guard, from, into, basename(from))),
    );
  }

  async copy(guard: PathGuard, typed: string[], folder: string) {
    const { sources, into } = await this.sourcesFor(guard, typed, 'read', folder);
    const copying = (from: string) => async () => {
      const to = await freePath(guard, into, basename(from), lstatSync(from).isDirectory());
      await copyWhole(
        from,
        to,
        (source) => guard.allows(source, 'read') && guard.allows(to + source.slice(from.length), 'write'),
      );
      await this.onChange([to]);
      return { path: to, back: this.deleting(guard, to) };
    };
    return this.act(guard, sources.map(copying));
  }

  async delete(guard: PathGuard, typed: string[]) {
    const { sources } = await this.sourcesFor(guard, typed, 'delete');
    return this.act(
      guard,
      sources.map((path) => this.deleting(guard, path)),
    );
  }

  restore(guard: PathGuard, ids: string[]) {
    return this.act(
      guard,
      ids.map((id) => this.restoring(guard, id)),
    );
  }

  async rename(guard: PathGuard, typed: string, name: string) {
    const { paths, undoId } = await this.act(guard, [this.renaming(guard, typed, name, true)]);
    return { path: paths[0] ?? typed, undoId };
  }

  /** An undo is an action too, whose own undo is a redo. */
  async undo(undoId: string) {
    const action = this.undoable.get(undoId);
    if (!action)
      throw new KohanaError('NOTHING_TO_UNDO', { zh: '这一步已经不能撤销了。', en: 'That can no longer be undone.' });
    this.undoable.delete(undoId);
    return this.act(action.guard, action.steps);
  }

  private act(guard: PathGuard, steps: Step[]) {
    return this.inTurn(async () => {
      const done: Done[] = [];
      try {
        for (const step of steps) done.push(await step());
      } catch (error) {
        for (const { back } of done.toReversed()) await back();
        throw error;
      }
      const undoId = newId();
      this.undoable.set(undoId, { guard, steps: done.map(({ back }) => back).toReversed() });
      for (const old of [...this.undoable.keys()].slice(0, -MOST_UNDOABLE)) this.undoable.delete(old);
      return { paths: done.map(({ path }) => guard.display(path)), undoId };
    });
  }

  /** What lies in a chosen folder goes with that folder. */
  private async sourcesFor(guard: PathGuard, typed: string[], access: 'read' | 'delete', folder?: string) {
    const all = [...new Set(await Promise.all(typed.map((path) => guard.resolve(path, access, { exact: true }))))];
    for (const path of all) lstatSync(path);
    const sources = all.filter((path) => !all.some((other) => path.startsWith(other + sep)));
    if (folder === undefined) return { sources, into: '' };
    const into = await guard.resolve(folder || '.', 'read', { exact: true });
    if (!statSync(into).isDirectory())
      throw new KohanaError('NOT_A_FOLDER', { zh: `${folder} 不是文件夹。`, en: `${folder} is not a folder.` });
    if (sources.some((from) => (into + sep).startsWith(from + sep)))
      throw new KohanaError('INVALID_INPUT', {
        zh: '文件夹不能放进它自己里面。',
        en: 'A folder cannot be put inside itself.',
      });
    return { sources, into };
  }

  private moving(guard: PathGuard, from: string, into: string, name: string): Step {
    return async () => {
      const to = await freePath(guard, into, name, lstatSync(from).isDirectory());
      await moveWhole(from, to);
      await this.onChange([from, to]);
      return { path: to, back: this.moving(guard, to, dirname(from), basename(from)) };
    };
  }

  private renaming(guard: PathGuard, typed: string, name: string, keepsExtension: boolean): Step {
    return async () => {
      const { from, to } = await renamed(guard, typed, name, keepsExtension);
      await this.onChange([from, to]);
      return { path: to, back: this.renaming(guard, to, basename(from), false) };
    };
  }

  private deleting(guard: PathGuard, path: string): Step {
    return async () => {
      const id = await this.trash.put(path);
      await this.onChange([path]);
      return { path, back: this.restoring(guard, id) };
    };
  }

  private restoring(guard: PathGuard, id: string): Step {
    return async () => {
      const { path, name, kind } = this.trash.find(id);
      const to = await freePath(guard, dirname(path), name, kind === 'folder');
      await this.trash.takeOut(id, to);
      await this.onChange([to]);
      return { path: to, back: this.deleting(guard, to) };
    };
  }
}
