/**
 * The model's work on the lines of one file. It names one operation at a time and picks its line from the file's own,
 * so it writes only the new words, and cannot lose a line that it did not point at. Code applies them.
 */
import { likeliest, type Step } from '@kohana/core';
import { addition } from './edit-addition.ts';
import { change } from './edit-change.ts';
import { EditReply, LEAST_CHANCE, type Operation } from './edit-reply.ts';
import type { EditWork, OperationName } from './edit-work.ts';
import { replacement } from './everywhere.ts';
import { termsBeside } from './line-fit.ts';
import { removal } from './removal.ts';
import { clausesLeft, linesOf } from './support.ts';

export const MOST_OPERATIONS = 12;
const SURE_OF_END = 0.6;
const SURE_OF_REMOVAL = 0.9;
const SURE_OF_CLAUSE = 0.7;
const PLAIN_REMOVAL = 10;
const LEAST_LEAD = 0.4;
/** After one change a small model is apt to find another, and a removal is the one that costs. */
const LATER_PRIORS: Record<string, number> = { Remove: 0.4, Add: 0.3 };
const TICKED_LIST = 0.15;
const OPERATIONS: OperationName[] = ['Change', 'Add', 'Remove', 'Replace', 'Done'];

/** The reading's labels that speak for each operation. */
const LABELS = {
  Change: ['edit', 'correct'],
  Replace: ['edit'],
  Add: ['add'],
  Remove: ['remove', 'delete'],
  Done: ['ask'],
};

const MAKERS = {
  Change: change,
  Add: addition,
  Remove: ({ step, reply }: EditWork) => removal(step, reply),
  Replace: replacement,
};

export class FileEdit implements EditWork {
  readonly operations: Operation[] = [];
  readonly added: string[] = [];
  /** At the start, no operation stood out. */
  wasAtLoss = false;
  readonly reply: EditReply;
  readonly ownTerms: string[];
  respelt?: string;
  shift = 0;
  chances: EditWork['chances'] = {};
  private thoughtOfRemoving = false;

  constructor(
    readonly step: Step,
    readonly path: string,
    readonly original: string,
    readonly request: string,
  ) {
    this.reply = new EditReply(step, path, original, request);
    this.ownTerms = termsBeside(path, request);
  }

  get text(): string {
    return this.reply.text;
  }

  /** With `mayLeave` the file may need no change. `only` limits it to new lines, or to its old ones. */
  async run({ mayLeave, only }: { mayLeave: boolean; only?: 'new' | 'old' }): Promise<void> {
    while (this.operations.length < MOST_OPERATIONS && !this.reply.isFinished) {
      const isFirst = this.operations.length === 0;
      const isPlainRemoval = isFirst && !mayLeave && this.step.probabilityOf('remove') >= SURE_OF_REMOVAL;
      const offered = OPERATIONS.filter((name) => {
        if (name === 'Done') return !isFirst || mayLeave;
        if (name === 'Add' && isPlainRemoval && only !== 'new') return false;
        // Both messages are in view, and the first has been done.
        if (name === 'Add' && isFirst && this.reply.corrected().length > 0) return false;
        return name === 'Add' ? only !== 'old' : only !== 'new' && this.reply.candidates().length > 0;
      });
      if (offered.length === 0) return;
      const weights = await this.reply.weigh(offered);
      this.chances = Object.fromEntries(offered.map((name, at) => [name, weights[at] ?? 0]));
      if (isFirst) this.wasAtLoss = Math.max(...weights) < LEAST_LEAD;
      if (isFirst && this.step.label === 'add') this.thoughtOfRemoving = (this.chances.Remove ?? 0) >= LEAST_CHANCE;
      // The reading saw the same request, and has a say in how the work begins.
      const priors = offered.map((name) =>
        isFirst
          ? LABELS[name].reduce((sum, label) => sum + this.step.probabilityOf(label), 0.7)
          : (LATER_PRIORS[name] ?? 1),
      );
      // In a list whose items are ticked off, one that is done is more likely ticked than removed.
      const isTicked = (name: string) => name === 'Remove' && /\[x\]/i.test(this.text) && this.text.includes('[ ]');
      const { item: first } = likeliest(
        offered,
        weights,
        offered.map(
          (one, at) =>
            (priors[at] ?? 1) * (isTicked(one) ? TICKED_LIST : one === 'Remove' && isPlainRemoval ? PLAIN_REMOVAL : 1),
        ),
      );
      const name = isFirst || first === 'Done' ? first : await this.ofClauseLeft(first, offered);
      let made = name === 'Done' ? undefined : await this.attempt(name);
      const other = name === 'Remove' || (name === 'Replace' && this.step.label !== 'add') ? 'Change' : 'Add';
      const isWorthTrying =
        (this.chances[other] ?? 0) >= LEAST_CHANCE && (other === 'Change' || this.step.label === 'add');
      if (!made && isFirst && name !== 'Done' && name !== other && isWorthTrying) made = await this.attempt(other);
      // The model's own wish to add a line was outweighed, and the change that won came to nothing.
      if (!made && !isFirst && name === 'Change' && (this.chances.Add ?? 0) >= SURE_OF_END)
        made = await this.attempt('Add');
      if (!made) return;
      const { operation, changed } = made;
      this.operations.push(operation);
      this.reply.text = changed;
    }
  }

  /** The model tends to do again what it did first, so a later clause that nothing was done for is read by itself. */
  private async ofClauseLeft(own: OperationName, offered: OperationName[]): Promise<OperationName> {
    const [clause] = clausesLeft(this.request, this.original, this.text);
    if (!clause) return own;
    const chanceOf = await this.step.readClause(clause);
    const isSure = (name: OperationName) =>
      LABELS[name].reduce((sum, label) => sum + chanceOf(label), 0) >= SURE_OF_CLAUSE;
    const isPossible = (name: OperationName) => offered.includes(name) && (this.chances[name] ?? 0) >= LEAST_CHANCE / 2;
    return (['Add', 'Remove'] as const).find((name) => isPossible(name) && isSure(name)) ?? own;
  }

  /** Nothing where the model's answers change nothing. They are then taken back. */
  private async attempt(name: keyof typeof MAKERS): Promise<{ operation: Operation; changed: string } | undefined> {
    const { said } = this.reply;
    const operation = await MAKERS[name](this);
    const changed = operation?.(this.text);
    if (operation && changed !== undefined && changed !== this.text) return { operation, changed };
    this.reply.said = said;
    return undefined;
  }

  /** The model stopped, but was in two minds about it. */
  get mayBeUnfinished(): boolean {
    return (
      !this.isSettled &&
      this.operations.length > 0 &&
      (this.thoughtOfRemoving || (this.chances.Done ?? 1) < SURE_OF_END)
    );
  }

  /** Code found the lines, and not the model alone. */
  private get isSettled(): boolean {
    return this.reply.isSettled || this.reply.isFinished;
  }

  /** Lines that code found for removal need no check, nor does a name that it mended. Any new words beside those do. */
  get isCodesOwn(): boolean {
    const isRemoval = this.isSettled && linesOf(this.text).every((line) => this.original.includes(line));
    return isRemoval || (this.operations.length === 1 && this.text === this.respelt);
  }

  get mayHaveLeftSome(): boolean {
    return this.operations.length === MOST_OPERATIONS || this.reply.hasSeenOnlyPart;
  }
}
