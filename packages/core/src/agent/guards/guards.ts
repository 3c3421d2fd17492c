import type { ChatModel } from '../../model/contract.ts';
import { GENERATION_LIMITS, type ToolCall } from '../../protocol/index.ts';
import type { Opening } from '../ask-model.ts';
import { Lead } from '../lead/lead.ts';
import type { RunningTurn } from '../running-turn.ts';
import type { Reply } from '../stream.ts';
import type { CallOutcome } from '../tool.ts';
import type { GuardedCall } from '../tool-call.ts';
import { mendCall } from './calls.ts';
import { FalseDone, type Verdict } from './false-done.ts';
import { Job } from './job.ts';
import { retryFor } from './openings.ts';
import { Repeats } from './repeats.ts';

const CREATIVE_TEMPERATURE = 0.7;
const MOST_REOPENINGS = 2;

/** The guards around a small model, for one turn. Apart from the lead, each acts on a fault that code has detected. */
export class Guards {
  private readonly repeats = new Repeats();
  private readonly falseDone: FalseDone;
  private readonly lead: Lead | undefined;
  private reopenings = 0;

  private constructor(
    private readonly job: Job,
    model: ChatModel,
  ) {
    this.falseDone = new FalseDone(job);
    const isLed = job.uses('lead') && model.info.profile === 'small' && model.info.canPrefill;
    this.lead = isLed ? new Lead(job) : undefined;
  }

  static async watching(turn: RunningTurn, model: ChatModel): Promise<Guards> {
    const job = await Job.of(turn);
    const { sampling } = turn.plan;
    // A temperature that the user chose stands.
    if (job.request.creative && !job.request.action && sampling.temperature === GENERATION_LIMITS.temperature.initial) {
      sampling.temperature = CREATIVE_TEMPERATURE;
    }
    return new Guards(job, model);
  }

  async prepare(): Promise<void> {
    await this.lead?.prepare();
  }

  firstOpening(): Opening {
    return this.lead?.firstOpening() ?? {};
  }

  async replyApart(opening: Opening): Promise<Reply | undefined> {
    return this.job.uses('apart') ? this.lead?.replyApart(opening) : undefined;
  }

  mend(call: ToolCall, earlierInReply: GuardedCall[]): Promise<GuardedCall> {
    return mendCall(this.job, call, earlierInReply);
  }

  repeated(call: ToolCall): CallOutcome | undefined {
    return this.job.uses('repeats') ? this.repeats.earlier(call) : undefined;
  }

  observe(call: ToolCall, outcome: CallOutcome): void {
    this.repeats.record(call, outcome);
    this.job.record(call, outcome);
  }

  /** After the calls of a reply have their results. */
  nextOpening(): Opening {
    const { calls, isUndone, request, unsaved } = this.job;
    const last = calls.at(-1);
    if (last?.outcome.errorCode === 'REPEATED') {
      const repeats = calls.filter(({ outcome }) => outcome.errorCode === 'REPEATED').length;
      return { answerOnly: repeats > 1 || !isUndone };
    }
    const call = last && isUndone && retryFor(last.call, last.outcome.errorCode, request, unsaved);
    if (call && this.job.uses('repair') && this.reopenings++ < MOST_REOPENINGS) return { call };
    return this.lead?.nextOpening() ?? {};
  }

  /** What code can say in the model's place, now that only an answer is left. */
  closing(): string | undefined {
    return this.lead?.closing();
  }

  async judgeAnswer(reply: Reply): Promise<Verdict | undefined> {
    const verdict = this.job.uses('false-done') ? await this.falseDone.judge(reply) : undefined;
    return verdict ?? this.askAgain(reply);
  }

  /** A reply that is empty, or only says an error back, leaves the user with nothing: calls are barred, and it is asked once more. */
  private askAgain({ text, reason }: Reply): Verdict | undefined {
    const { job } = this;
    const isEmpty = !text.trim() && reason === 'stop' && job.calls.length > 0 && !job.hasChanged;
    const isNoAnswer = isEmpty || job.isEcho(text) || this.lead?.isNoAnswer(text);
    if (!isNoAnswer || job.isUndone || !job.uses('no-answer')) return undefined;
    if (job.wasAskedAgain) return job.isEcho(text) ? { marks: { withdrawn: true } } : undefined;
    job.wasAskedAgain = true;
    return { marks: { withdrawn: true, unsent: true }, retry: { reason: 'no-answer', opening: { answerOnly: true } } };
  }
}
