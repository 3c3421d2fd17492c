import { readFileSync } from 'node:fs';
import type { ChatModel } from '../../model/contract.ts';
import { verbatim } from '../../protocol/index.ts';
import { newId } from '../../storage/ids.ts';
import type { Opening } from '../ask-model.ts';
import type { Reply } from '../stream.ts';
import { executeCall } from '../tool-call.ts';
import { givesUp } from './claims.ts';
import { closingOf } from './closing.ts';
import type { Verdict } from './false-done.ts';
import { answerApart, composeApart } from './focus.ts';
import type { Job } from './job.ts';
import { callFor, runCallFor } from './openings.ts';
import { movesByKind } from './tidying.ts';

/** The kinds of note that hold what a message asks about. */
const MATERIAL = ['file', 'attachment', 'sums', 'excerpts', 'findings', 'transcript', 'skill'];
const MOST_READ_AHEAD = 3;
const MOST_RUNS = 3;
const ABOUT_TIME =
  /\b(?:today|tomorrow|yesterday|date[ds]?|days?|weeks?|months?|years?|when|old|now)\b|[今明昨]天|日期|星期|周|月|年|几[天号]/i;
const PROSE_NAME = /\.(?:md|markdown|txt)$/i;
const COMPOSES =
  /\b(?:write|draft|compose|summar\w+|make|report|outline|letter|note|list|translate)\b|写(?![到入进])|总结|摘要|整理|翻译|列/i;

/**
 * Leads a model that cannot choose its own steps, before it has made a mistake. All of this was tuned on SmolLM2, so
 * only the `small` profile gets it.
 */
export class Lead {
  /** For tidying: the moves that are still to be opened. */
  private moves: Opening['call'][] = [];
  private isMovingByKind = false;
  private hasComposed = false;
  private hasRetriedAnswer = false;

  constructor(
    private readonly job: Job,
    private readonly model: ChatModel,
  ) {}

  /** It copies whatever it is told into what it writes, so it is told the date only where time is spoken of. */
  dropUnaskedDate(): void {
    const { notes, text } = this.job.turn;
    const index = notes.findIndex(({ kind }) => kind === 'date');
    if (index >= 0 && !ABOUT_TIME.test(text)) notes.splice(index, 1);
  }

  /** Reads the files that the request is about, through the same pipeline as any call. */
  async readAhead(): Promise<void> {
    const { turn, request, guard } = this.job;
    const { action, subject, files, targets } = request;
    if (action === 'organise') this.moves = movesByKind(this.job);
    this.isMovingByKind = this.moves.length > 0;
    if (!this.job.uses('read-ahead') || (action && action !== 'write' && action !== 'edit')) return;
    const named = files.filter((file) => file.exists && !targets.includes(file)).map(({ name }) => name);
    const paths = named.length === 0 && action === 'edit' && subject ? [subject] : named;
    for (const path of paths.slice(0, MOST_READ_AHEAD)) {
      const source = await guard?.resolve(path, 'read');
      if (turn.notes.some((note) => note.source === source)) continue;
      const call = { id: `call_${newId()}`, name: 'read', arguments: { path } };
      const { status, text } = await executeCall(turn, { call }, this.model);
      if (status !== 'ok' || this.model.countTokens(text) > (await turn.room())) continue;
      turn.notes.push({ kind: 'file', label: verbatim(path), text: `The file ${path} says:\n${text}`, source });
    }
  }

  firstOpening(): Opening {
    const { request, unsaved, turn } = this.job;
    // A script's error says more about what to fix than its text does.
    const call =
      request.runs && request.action === 'edit'
        ? runCallFor(request)
        : (this.moves.shift() ?? callFor(request, unsaved));
    if (call) return { call };
    // All that the answer needs is in the message or its notes, and a call could only lead it astray.
    const hasMaterial = turn.notes.some(({ kind }) => MATERIAL.includes(kind));
    return { answerOnly: !request.mayChange && !this.job.goesOn && (hasMaterial || !request.isAboutFiles) };
  }

  async nextOpening(): Promise<Opening> {
    const { request, calls, isUndone, unsaved, wasRefused } = this.job;
    const last = calls.at(-1);
    if (!last || wasRefused) return { answerOnly: true };
    const runs = calls.filter(({ call }) => call.name === 'exec_command').length;
    const hasJustRun = last.call.name === 'exec_command';
    const move = this.moves.shift();
    if (move) return { call: move };
    if (last.outcome.status !== 'ok') {
      if (!hasJustRun) return {};
      return request.action === 'edit' && runs < MOST_RUNS
        ? { call: await this.editOfFailingLine(last.outcome.text) }
        : { answerOnly: true };
    }
    if (isUndone) return { call: callFor(request, unsaved) };
    if (request.runs && !hasJustRun && runs < MOST_RUNS) return { call: runCallFor(request) };
    const isOpenEnded =
      request.action === 'organise'
        ? !this.isMovingByKind
        : request.wantsMoreFiles || (!request.action && request.mayChange);
    return { answerOnly: !isOpenEnded };
  }

  /** The reply, where it is better got with no tools in view. */
  async replyApart({ call, answerOnly }: Opening): Promise<Reply | undefined> {
    const { job, model } = this;
    const { request, calls, turn } = job;
    const hasMaterial = turn.notes.some(({ kind }) => MATERIAL.includes(kind));
    if (answerOnly) {
      const hasLooked =
        calls.length > 0 && !request.runs && !job.hasChanged && calls.every(({ outcome }) => outcome.status === 'ok');
      return (calls.length === 0 ? hasMaterial : hasLooked) ? answerApart(job, model) : undefined;
    }
    const path = request.action === 'write' && calls.length === 0 && call?.arguments.path;
    if (typeof path !== 'string' || this.hasComposed || request.targets.length > 1 || !PROSE_NAME.test(path))
      return undefined;
    this.hasComposed = true;
    // With earlier turns, "it" may be something that was said there.
    const standsAlone =
      hasMaterial || request.creative || turn.chat.turns.filter(({ briefing }) => briefing).length === 1;
    return standsAlone && COMPOSES.test(turn.text) && !/["“「]/.test(turn.text)
      ? composeApart(job, model, path)
      : undefined;
  }

  /** The last word on a plain job that went well. The model's own is slow, and often names the wrong file. */
  closing(): string | undefined {
    const { isUndone, calls } = this.job;
    const mustBeOk = this.isMovingByKind ? calls : calls.slice(-1);
    return isUndone || mustBeOk.some(({ outcome }) => outcome.status !== 'ok') ? undefined : closingOf(this.job);
  }

  /** With tools in view, it may refuse a question that needs none. */
  judge(text: string): Verdict | undefined {
    if (this.hasRetriedAnswer || this.job.isUndone || !givesUp(text)) return undefined;
    this.hasRetriedAnswer = true;
    return { marks: { withdrawn: true, unsent: true }, retry: { reason: 'refusal', opening: { answerOnly: true } } };
  }

  /** An error message quotes the line that failed. */
  private async editOfFailingLine(output: string): Promise<Opening['call']> {
    const { request, guard, unsaved } = this.job;
    const real = request.subject && (await guard?.resolve(request.subject, 'read').catch(() => undefined));
    const quoted = new Set(output.split('\n').map((line) => line.trim()));
    const lines = real
      ? readFileSync(real, 'utf8')
          .split('\n')
          .map((line) => line.trim())
      : [];
    const failing = lines.findLast((line) => line.length > 3 && quoted.has(line));
    return failing
      ? { name: 'edit', arguments: { path: request.subject, old_text: failing } }
      : callFor(request, unsaved);
  }
}
