import type { Opening } from '../ask-model.ts';
import { givesUp } from '../guards/claims.ts';
import type { Job } from '../guards/job.ts';
import { callFor, type OpenCall, runCallFor } from '../guards/openings.ts';
import { emptyReply, type Reply } from '../stream.ts';
import { answerApart, replyOf } from './apart.ts';
import { closingOf } from './closing.ts';
import { hasMaterial, listAhead, readAhead, searchAhead } from './material.ts';
import { readWithWorkspace } from './reading.ts';
import { editApart } from './revising.ts';
import { addApart, saveApart } from './saving.ts';
import { plannedMoves } from './tidying.ts';

const MOST_RUNS = 3;
const ABOUT_NOW =
  /\b(?:today|tonight|tomorrow|yesterday|date[ds]?|now|ago|until|how old|(?:this|next|last) \w+day|(?:this|next|last|what) (?:day|week|month|year))\b|[今明昨][天年]|日期|星期几|[本这下上]个?[周月]|几[天号岁]/i;

/** Code knows all of it, so the model could only spoil it. */
function isWhole({ name, arguments: { cmd, action, path, target } }: OpenCall): boolean {
  if (name === 'exec_command') return cmd !== undefined;
  return name === 'file' && path !== undefined && (action === 'delete' || target !== undefined);
}

/**
 * Leads a model that cannot choose its own steps, before it has made a mistake. All of this was tuned on SmolLM2, so
 * only the `small` profile gets it.
 */
export class Lead {
  /** Those that are still to be made. */
  private moves: OpenCall[] = [];
  private hasPlannedMoves = false;
  /** A change is tried apart once, and once more after each run that fails. */
  private triesApart = 0;
  private found: string | undefined;

  constructor(private readonly job: Job) {}

  private get runs(): number {
    return this.job.calls.filter(({ call }) => call.name === 'exec_command').length;
  }

  async prepare(): Promise<void> {
    const { job } = this;
    const { notes, text, chat } = job.turn;
    // It copies whatever it is told into what it writes, so it is told the date only where that may matter.
    const date = notes.findIndex(({ kind }) => kind === 'date');
    if (date >= 0 && !ABOUT_NOW.test(text)) notes.splice(date, 1);

    const isTakenOver = chat.meta.novel?.mode || notes.some(({ kind }) => kind === 'long-document');
    const { request, folder } =
      job.uses('reading') && !isTakenOver ? await readWithWorkspace(job) : { request: job.request, folder: undefined };
    job.request = request;
    this.moves = plannedMoves(job, folder);
    this.hasPlannedMoves = this.moves.length > 0;
    if (!job.uses('read-ahead')) return;
    await readAhead(job);
    if (isTakenOver) return;
    await listAhead(job, folder);
    this.found = await searchAhead(job);
  }

  firstOpening(): Opening {
    const { job } = this;
    const { request, unsaved } = job;
    // A script's error says more about what to fix than its text does.
    const call =
      request.runs && request.action === 'edit'
        ? runCallFor(request)
        : (this.moves.shift() ?? callFor(request, unsaved));
    if (call) return { call };
    // All that the answer needs is in the message or its notes, and a call could only lead it astray.
    const hasAll = hasMaterial(job)
      ? !request.mayChange || request.asksToBeTold
      : !request.isAboutFiles && !request.mayChange;
    return { answerOnly: hasAll && !job.goesOn };
  }

  nextOpening(): Opening {
    const { request, calls, isUndone, unsaved, wasRefused } = this.job;
    const last = calls.at(-1);
    if (!last || wasRefused) return { answerOnly: true };
    const hasJustRun = last.call.name === 'exec_command';
    const move = this.moves.shift();
    if (move) return { call: move };
    if (last.outcome.status !== 'ok') {
      if (!hasJustRun) return {};
      return request.action === 'edit' && this.runs < MOST_RUNS
        ? { call: callFor(request, unsaved) }
        : { answerOnly: true };
    }
    if (isUndone) return { call: callFor(request, unsaved) };
    if (request.runs && !hasJustRun && this.runs < MOST_RUNS) return { call: runCallFor(request) };
    const isOpenEnded =
      request.action === 'organise' || request.wantsMoreFiles || (!request.action && request.mayChange);
    return { answerOnly: this.hasPlannedMoves || (request.runs && hasJustRun) || !isOpenEnded };
  }

  /** The reply, where it is better got with no tools in view, or with no model. */
  async replyApart({ call, answerOnly }: Opening): Promise<Reply | undefined> {
    const { job } = this;
    const { request, calls } = job;
    if (answerOnly && this.found) return { ...emptyReply(), source: 'code', text: this.found };
    if (answerOnly) {
      const hasLooked = calls.some(({ outcome }) => outcome.status === 'ok') && !request.runs && !job.hasChanged;
      if (calls.length > 0) return hasLooked ? answerApart(job, true) : undefined;
      return request.creative && !hasMaterial(job) ? undefined : answerApart(job, job.wasAskedAgain);
    }
    if (!call) return undefined;
    if (isWhole(call)) return replyOf({ name: call.name, arguments: call.arguments });
    const { path, append } = call.arguments;
    if (typeof path !== 'string' || !['edit', 'write'].includes(call.name)) return undefined;
    if (this.triesApart++ >= Math.max(1, this.runs)) return undefined;
    if (call.name === 'write') return append ? addApart(job, path) : saveApart(job, path);
    const last = calls.at(-1);
    return editApart(
      job,
      path,
      last?.call.name === 'exec_command' && last.outcome.status !== 'ok' ? last.outcome.text : '',
    );
  }

  /** The last word on a plain job that went well. The model's own is slow, and often names the wrong file. */
  closing(): string | undefined {
    const { isUndone, calls } = this.job;
    const mustBeOk = this.hasPlannedMoves ? calls : calls.slice(-1);
    return isUndone || mustBeOk.some(({ outcome }) => outcome.status !== 'ok') ? undefined : closingOf(this.job);
  }

  /** With tools in view, it may refuse a question that needs none, or answer it with a line of its prompt. */
  isNoAnswer(text: string): boolean {
    return givesUp(text) || /^\S*SKILL\.md$/i.test(text.trim());
  }
}
