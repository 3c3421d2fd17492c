/**
 * Answers a message without the tool loop: gathers facts about the files, has the model label the message (the
 * "reading"), and runs the step that each label selects. If the model gives no usable label, the tool loop takes over.
 */
import { KohanaError } from '../base/errors.ts';
import type { ModelInfo } from '../contracts/model.ts';
import type { EngineParts } from '../contracts/parts.ts';
import type { Facts, Step, StepEnd, StepKind } from '../contracts/step.ts';
import type { ActiveTurn } from '../contracts/turn.ts';
import type { Settings, Way } from '../protocol/index.ts';
import { type Choice, Doubt, showChoices } from './doubt.ts';
import { Workspace } from './facts.ts';
import { kindsOf, ownerOf, takersOf } from './kinds.ts';
import { pickFiles } from './pick-files.ts';
import { choose, complete, Unreadable } from './questions.ts';
import { type Reading, readClause, readMessage } from './reading.ts';
import { receiptOf } from './receipt.ts';

const PATH_OUTSIDE = /(?<![\w:/.<])(?:\/[a-z][\w.-]*\/|~\/|[a-z]:[\\/]|\.\.[\\/])/i;
const USUAL_WAYS: Record<ModelInfo['profile'], Way> = { minicpm: 'reader', small: 'reader', cloud: 'loop' };

/** `chosen` is for one message. The settings hold what `kohana eval` found better for a model. */
export function wayOf({ name, profile, constraints }: ModelInfo, settings: Settings, chosen?: Way): Way {
  return constraints.includes('choices') ? (chosen ?? settings.ways[name] ?? USUAL_WAYS[profile]) : 'loop';
}

export interface Understood {
  end: Exclude<StepEnd, 'pass'> | 'asked';
  /** The last step that ran was to change files. */
  plansChange: boolean;
}

/** A file that is settled on is the one that kinds of step are offered for. */
function withFirst(facts: Facts, path: string | undefined): Facts {
  const file = facts.files.find((one) => one.path === path);
  return file ? { ...facts, likely: [file] } : facts;
}

class Understanding {
  private readonly kinds: StepKind[];
  private reading: Reading = { labels: [], probabilities: {} };
  /** The request of the step that is running, which a doubt is about. */
  private request: string;
  /** The labels of the steps after it. */
  private waiting: string[] = [];
  private plansChange = false;
  private readonly answers = new Map<string, Promise<number[]>>();

  constructor(
    private readonly turn: ActiveTurn,
    private readonly parts: EngineParts,
    private workspace: Workspace,
    private chosen: Choice | undefined,
  ) {
    this.kinds = kindsOf(parts);
    this.request = turn.text;
  }

  async run(): Promise<Understood> {
    const { turn } = this;
    try {
      const end = await this.runSteps();
      if (end === 'unneeded') return { end: 'done', plansChange: false };
      return { end: end === 'pass' ? 'loop' : end, plansChange: this.plansChange && end !== 'chat' };
    } catch (error) {
      if (error instanceof Unreadable) return { end: 'loop', plansChange: this.plansChange };
      if (!(error instanceof Doubt)) throw error;
      showChoices(
        turn,
        { request: this.request, later: this.waiting, settled: this.chosen?.settled },
        error,
        this.kinds,
      );
      return { end: 'asked', plansChange: false };
    } finally {
      const receipt = receiptOf(turn.chat.turn(turn.id), turn.language);
      if (receipt) turn.reply(receipt);
    }
  }

  private async runSteps(): Promise<StepEnd> {
    const { turn, chosen } = this;
    let facts: Facts | undefined = await this.workspace.factsFor(turn.text, turn);
    // A choice of a file leaves the reading's own label standing.
    const probabilities = chosen?.settled.paths.length ? { [chosen.label]: 1 } : {};
    this.reading = chosen ? { labels: [chosen.label, ...chosen.later], probabilities } : await this.read(facts);
    const { labels, doubts } = this.reading;
    if (doubts) throw new Doubt(doubts.map((label) => ({ label })));
    let end: StepEnd = 'loop';
    for (const [index, label] of labels.entries()) {
      this.waiting = labels.slice(index + 1);
      const from = this.results().length;
      end = await this.runStep(label, turn.text, facts);
      // A later step may count on an earlier one, as a rewrite does on its backup.
      const results = this.results().slice(from);
      const isMade = results.every(({ status }) => status === 'ok') && results.some(({ changes }) => changes?.length);
      // A change that turned out to be a new file has done what "and save it apart" asks for.
      const isSavedApart = results.some(({ changes }) => changes?.some(({ kind }) => kind === 'created'));
      // A correction is the whole of its message.
      if (
        end !== 'done' ||
        !isMade ||
        label === 'correct' ||
        (isSavedApart && ownerOf(label, this.kinds)?.effect === 'change-file')
      )
        break;
      [facts, this.chosen] = [undefined, undefined];
    }
    return end;
  }

  /** Several kinds may put one question, and its answer is the same each time. */
  private chosenOnce(...question: Parameters<Step['choose']>): Promise<number[]> {
    const key = JSON.stringify(question);
    const answer = this.answers.get(key) ?? choose(this.turn, ...question);
    this.answers.set(key, answer);
    return answer;
  }

  private results() {
    return this.turn.chat.turn(this.turn.id).steps.filter((step) => step.type === 'result');
  }

  private offered(facts: Facts): StepKind[] {
    return this.kinds.filter(({ isPossible }) => isPossible?.(facts, this.turn) ?? true);
  }

  /** If the model is at fault and not the reading, the tool loop fails too, and says why. */
  private read(facts: Facts): Promise<Reading> {
    return readMessage(this.turn, facts, this.parts, this.offered(facts)).catch((error) => {
      throw this.turn.signal.aborted ? error : new Unreadable();
    });
  }

  /** Without `known` facts, files may have changed since they were gathered. */
  private async runStep(
    label: string,
    request: string,
    known?: Facts,
    chosenFile = this.chosen?.settled.paths[0],
  ): Promise<StepEnd> {
    const { turn, chosen, parts } = this;
    if (!known) this.workspace = new Workspace(this.workspace.guard, parts);
    const { workspace } = this;
    const facts = withFirst(known ?? (await workspace.factsFor(request, turn)), chosenFile);
    this.request = request;
    this.plansChange = ownerOf(label, this.kinds)?.effect !== 'words';
    const chosenPaths = chosen?.settled.paths ?? [];
    const settled = chosenFile && chosenFile !== chosenPaths[0] ? [chosenFile] : chosenPaths;
    const step: Step = {
      turn,
      facts,
      label,
      request,
      isConfirmed: chosen?.settled.label === label,
      chosenFile,
      probabilityOf: (other) => this.reading.probabilities[other] ?? 0,
      readClause: (clause) => readClause(step.choose, clause, parts, this.offered(facts)),
      choose: (...question) => this.chosenOnce(...question),
      complete: (...question) => complete(turn, ...question),
      pickFiles: async (question) =>
        settled.length > 0
          ? settled.map((path) => ({ path, named: 1, words: 1, score: 1 }))
          : pickFiles(step, workspace, question),
      read: async (path) => {
        const [outcome] = await turn.call([{ name: 'read', arguments: { path } }]);
        if (outcome?.problem) throw new KohanaError(outcome.errorCode ?? 'NOT_FOUND', outcome.problem);
        return parts.readDocument(await workspace.guard.resolve(path, 'read'));
      },
      peek: (path) => workspace.textOf(path),
      askWhich: (options) => {
        throw new Doubt(options);
      },
      runAs: (other, asked, path = chosenFile) => this.runStep(other, asked, undefined, path),
    };
    for (const kind of takersOf(label, this.offered(facts))) {
      const end = await kind.run(step);
      if (end !== 'pass') return end;
    }
    return 'loop';
  }
}

/** Facts cover the workspace alone, where a file of the same name would be taken for the one meant. */
function namesPlaceOutside(message: string, workspace: string): boolean {
  return PATH_OUTSIDE.test(message.replaceAll(`${workspace}/`, ''));
}

/** `chosen` is the user's answer to a question about this same message. */
export async function understand(turn: ActiveTurn, parts: EngineParts, chosen?: Choice): Promise<Understood> {
  // Where the workspace is gone there is still a conversation, and a tool call will say what is wrong.
  const guard = await parts.safety.guardFor(turn.chat).catch(() => undefined);
  if (!guard || namesPlaceOutside(turn.text, guard.workspace)) return { end: 'loop', plansChange: false };
  return new Understanding(turn, parts, new Workspace(guard, parts), chosen).run();
}
