/**
 * One message by way of the reader: gathers the facts, has the model read the message, and runs each step by the kind
 * that offers it. A reading is a guess, so where none can be had the message is left to the tool loop as it is.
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
import { type Reading, readingPrompt, readMessage } from './reading.ts';
import { receiptOf } from './receipt.ts';

const USUAL_WAYS: Record<ModelInfo['profile'], Way> = { minicpm: 'reader', small: 'reader', cloud: 'loop' };

/** `chosen` is for one message. The settings hold what `kohana eval` found better for a model. */
export function wayOf({ name, profile, constraints }: ModelInfo, settings: Settings, chosen?: Way): Way {
  return constraints.includes('choices') ? (chosen ?? settings.ways[name] ?? USUAL_WAYS[profile]) : 'loop';
}

export interface Understood {
  end: Exclude<StepEnd, 'pass'> | 'asked';
  /** The reading holds a step that was to change files. */
  plansChange: boolean;
}

class Understanding {
  private readonly kinds: StepKind[];
  private reading: Reading = { labels: [], probabilities: {} };
  /** The request of the step that is running, which a doubt is about. */
  private request: string;

  constructor(
    private readonly turn: ActiveTurn,
    private readonly parts: EngineParts,
    private workspace: Workspace,
    private readonly chosen: Choice | undefined,
  ) {
    this.kinds = kindsOf(parts);
    this.request = turn.text;
  }

  async run(): Promise<Understood> {
    const { turn, chosen } = this;
    let plansChange = false;
    try {
      const facts = await this.workspace.factsFor(turn.text, turn.chat.turns);
      this.reading = chosen ? { labels: [chosen.label], probabilities: {} } : await this.read(facts);
      const { labels, doubts } = this.reading;
      if (doubts) throw new Doubt(doubts.map((label) => ({ label })));
      plansChange = labels.some((label) => ownerOf(label, this.kinds)?.effect !== 'words');
      let end: StepEnd = 'loop';
      for (const [index, label] of labels.entries()) {
        end = await this.runStep(label, turn.text, index === 0 ? facts : undefined);
        // A later step may count on an earlier one, as a rewrite does on its backup.
        if (end !== 'done' || this.hasSetback()) break;
      }
      if (end === 'unneeded') return { end: 'done', plansChange: false };
      return { end: end === 'pass' ? 'loop' : end, plansChange };
    } catch (error) {
      if (error instanceof Unreadable) return { end: 'loop', plansChange };
      if (!(error instanceof Doubt)) throw error;
      showChoices(turn, this.request, error, this.kinds);
      return { end: 'asked', plansChange };
    } finally {
      const receipt = receiptOf(turn.chat.turn(turn.id), turn.language);
      if (receipt) turn.reply(receipt);
    }
  }

  private hasSetback(): boolean {
    return this.turn.chat.turn(this.turn.id).steps.some((step) => step.type === 'result' && step.status !== 'ok');
  }

  private offered(facts: Facts): StepKind[] {
    return this.kinds.filter(({ isPossible }) => isPossible?.(facts, this.turn) ?? true);
  }

  /** If the model is at fault and not the reading, the tool loop fails too, and says why. */
  private read(facts: Facts): Promise<Reading> {
    return readMessage(this.turn, facts, readingPrompt(this.kinds), this.offered(facts)).catch((error) => {
      throw this.turn.signal.aborted ? error : new Unreadable();
    });
  }

  /** Without `known` facts, files may have changed since they were gathered. */
  private async runStep(label: string, request: string, known?: Facts): Promise<StepEnd> {
    const { turn, chosen, parts } = this;
    if (!known) this.workspace = new Workspace(this.workspace.guard, parts.readDocument);
    const { workspace } = this;
    const facts = known ?? (await workspace.factsFor(request, turn.chat.turns));
    this.request = request;
    const step: Step = {
      turn,
      facts,
      label,
      request,
      isConfirmed: chosen?.label === label,
      probabilityOf: (other) => this.reading.probabilities[other] ?? 0,
      choose: (...question) => choose(turn, ...question),
      complete: (...question) => complete(turn, ...question),
      pickFiles: async (question) =>
        chosen?.path ? facts.files.filter(({ path }) => path === chosen.path) : pickFiles(step, workspace, question),
      read: async (path) => {
        const [outcome] = await turn.call([{ name: 'read', arguments: { path } }]);
        if (outcome?.problem) throw new KohanaError(outcome.errorCode ?? 'NOT_FOUND', outcome.problem);
        return parts.readDocument(await workspace.guard.resolve(path, 'read'));
      },
      peek: (path) => workspace.textOf(path),
      askWhich: (labels) => {
        throw new Doubt(labels.map((label) => ({ label })));
      },
      runAs: (other, asked) => this.runStep(other, asked),
    };
    for (const kind of takersOf(label, this.offered(facts))) {
      const end = await kind.run(step);
      if (end !== 'pass') return end;
    }
    return 'loop';
  }
}

/** `chosen` is the user's answer to a question about this same message. */
export async function understand(turn: ActiveTurn, parts: EngineParts, chosen?: Choice): Promise<Understood> {
  // Where the workspace is gone there is still a conversation, and a tool call will say what is wrong.
  const guard = await parts.safety.guardFor(turn.chat).catch(() => undefined);
  if (!guard) return { end: 'loop', plansChange: false };
  return new Understanding(turn, parts, new Workspace(guard, parts.readDocument), chosen).run();
}
