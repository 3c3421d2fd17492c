import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { ChatModel } from '../../model/contract.ts';
import { verbatim } from '../../protocol/index.ts';
import { newId } from '../../storage/ids.ts';
import type { Opening } from '../ask-model.ts';
import { executeCall } from '../tool-call.ts';
import { givesUp } from './claims.ts';
import { closingOf } from './closing.ts';
import type { Verdict } from './false-done.ts';
import type { Job } from './job.ts';
import { callFor, runCallFor } from './openings.ts';

/** The kinds of note that hold what a message asks about. */
const MATERIAL = ['file', 'attachment', 'sums', 'excerpts', 'findings', 'transcript', 'skill'];
const MOST_READ_AHEAD = 3;
const MOST_RUNS = 3;
const MOST_KINDS_MOVED = 12;
const ABOUT_TIME =
  /\b(?:today|tomorrow|yesterday|date[ds]?|days?|weeks?|months?|years?|when|old|now)\b|[今明昨]天|日期|星期|周|月|年|几[天号]/i;
const EXCEPTION =
  /\b(?:leave|except|but|not|keep|only if|older|newer|larger|named)\b|n['’]t|不|除了|别|保留|以外|之前|名字/i;
const BY_KIND =
  /\b(?:type|kind|extension)s?\b|\b(?:tidy|organi[sz]e|clean)(?: up)? (?:this|the|my) (?:folder|workspace|files)(?: up)?\W*$|类型|种类|后缀|整理(?:一下)?(?:这个)?(?:文件夹|工作区)(?:吧)?\P{L}*$/iu;

/**
 * Leads a model that cannot choose its own steps, before it has made a mistake. All of this was tuned on SmolLM2, so
 * only the `small` profile gets it.
 */
export class Lead {
  /** For tidying: a pattern for each kind of file that is still to be moved. The model names the folders. */
  private kindsToMove: string[] = [];
  private isMovingByKind = false;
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
    if (action === 'organise') this.findKindsToMove();
    if (action && action !== 'write' && action !== 'edit') return;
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
      request.runs && request.action === 'edit' ? runCallFor(request) : (this.nextMove() ?? callFor(request, unsaved));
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
    const move = this.nextMove();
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

  private findKindsToMove(): void {
    const { turn, guard } = this.job;
    if (!guard || EXCEPTION.test(turn.text)) return;
    const entries = readdirSync(guard.workspace, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'));
    const files = entries.filter(
      (entry) => entry.isFile() && guard.allows(join(guard.workspace, entry.name), 'delete'),
    );
    const kinds = [...new Set(files.map(({ name }) => extname(name).slice(1)))].filter((kind) => /^\w+$/.test(kind));
    const named = kinds.filter((kind) => new RegExp(`(?<![a-z])${kind}s?(?![a-z])`, 'i').test(turn.text));
    const isAboutSubfolder = entries.some((entry) => entry.isDirectory() && turn.text.includes(entry.name));
    const chosen = named.length > 0 ? named : BY_KIND.test(turn.text) && !isAboutSubfolder ? kinds : [];
    this.kindsToMove = chosen.length <= MOST_KINDS_MOVED ? chosen.map((kind) => `*.${kind}`) : [];
    this.isMovingByKind = this.kindsToMove.length > 0;
  }

  private nextMove(): Opening['call'] {
    const path = this.kindsToMove.shift();
    return path === undefined ? undefined : { name: 'file', arguments: { action: 'move', path }, upTo: 'target' };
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
