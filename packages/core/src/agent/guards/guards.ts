import { existsSync } from 'node:fs';
import { KohanaError } from '../../errors.ts';
import type { ChatModel } from '../../model/contract.ts';
import { GENERATION_LIMITS, type Language, type ToolCall } from '../../protocol/index.ts';
import type { Opening } from '../ask-model.ts';
import type { RunningTurn } from '../running-turn.ts';
import type { Reply } from '../stream.ts';
import type { CallOutcome, PathGuard } from '../tool.ts';
import type { GuardedCall } from '../tool-call.ts';
import { announcesStep, asksUser, claimsIn, contentOf, givesUp } from './claims.ts';
import { fileNamesIn, folded, lastSegment, type NamedFile } from './file-names.ts';
import { keepText } from './lost-text.ts';
import { callFor, inWords, retryFor } from './openings.ts';
import { mendPaths } from './paths.ts';
import { Repeats } from './repeats.ts';
import { isChange, type Request, readRequest } from './request.ts';

export interface Verdict {
  marks?: { withdrawn?: true; unsent?: true };
  retry?: { reason: string; nudge?: string; opening: Opening };
  /** Runs after the reply is logged, and may fail the turn. */
  conclude?(): void;
}

/** A request is at the start or the end of a message; the middle of a long one is material. */
const READ_CHARACTERS = 1500;
const CREATIVE_TEMPERATURE = 0.7;
const MOST_REOPENINGS = 2;
const CHANGING_TOOLS = new Set(['write', 'edit', 'file']);

function lastFileOf(turn: RunningTurn): string | undefined {
  const earlier = turn.chat.turns.findLast(({ briefing }) => briefing);
  if (!earlier || earlier.undone) return undefined;
  const changed = earlier.changes
    .filter(({ kind, path }) => kind !== 'deleted' && !path.endsWith('/'))
    .map(({ path }) => path);
  const calls = earlier.steps.flatMap((step) => (step.type === 'assistant' ? step.calls : []));
  const read = calls.flatMap(({ name, arguments: given }) => (name === 'read' ? [String(given.path)] : []));
  const noted = earlier.briefing?.notes.flatMap(({ kind, label }) => (kind === 'file' ? [label.en] : [])) ?? [];
  const files = new Set(changed.length > 0 ? changed : [...read, ...noted]);
  return files.size === 1 ? [...files][0] : undefined;
}

/** The guards around a small model, for one turn. Each acts on a fault that code has detected. */
export class Guards {
  private readonly repeats = new Repeats();
  private readonly done: { call: ToolCall; outcome: CallOutcome }[] = [];
  private readonly saved = new Set<string>();
  private reopenings = 0;
  private hasNudged = false;
  private hasDroppedTools = false;
  /** The text that was meant for a file, in case no call ever saves it. */
  private unsavedText = '';

  private constructor(
    private readonly turn: RunningTurn,
    private readonly model: ChatModel,
    private readonly guard: PathGuard | undefined,
    private readonly request: Request,
  ) {}

  static async watching(turn: RunningTurn, model: ChatModel): Promise<Guards> {
    // With no workspace there is still a conversation; a tool call will say what is wrong.
    const guard = await turn.parts.safety.guardFor(turn.chat).catch(() => undefined);
    const text =
      turn.text.length > READ_CHARACTERS
        ? `${turn.text.slice(0, READ_CHARACTERS / 2)}\n${turn.text.slice(-READ_CHARACTERS / 2)}`
        : turn.text;
    const files = await fileNamesIn(text, (name) => isThere(guard, name));
    const lastFile = lastFileOf(turn);
    const request = readRequest(text, files, lastFile && (await isThere(guard, lastFile)) ? lastFile : undefined);
    const { sampling } = turn.plan;
    if (request.creative && !request.action && sampling.temperature === GENERATION_LIMITS.temperature.initial) {
      sampling.temperature = CREATIVE_TEMPERATURE;
    }
    return new Guards(turn, model, guard, request);
  }

  async prepare(): Promise<void> {}

  firstOpening(): Opening {
    return {};
  }

  async mend(call: ToolCall, earlierInReply: GuardedCall[]): Promise<GuardedCall> {
    if (call.refusal) return { call };
    const taken = new Set(
      earlierInReply.map(({ call: other }) =>
        folded(lastSegment(String(other.arguments.target ?? other.arguments.path))),
      ),
    );
    const said = folded(
      [
        ...this.turn.chat.turns.slice(-4).map(({ text }) => text.slice(0, 4000)),
        ...this.turn.notes.map(({ text }) => text),
      ].join('\n'),
    );
    const { refusal, ...mended } = await mendPaths(call, {
      request: this.request,
      unsaved: this.unsaved().filter(({ name }) => !taken.has(folded(lastSegment(name)))),
      isMentioned: (folder) => said.includes(folded(folder)) && !/^(workspace|工作区)$/i.test(folder),
      exists: (path) => isThere(this.guard, path),
      isInWorkspace: async (path) => Boolean(this.guard && path.startsWith(this.guard.workspace)),
    });
    if (refusal) return { call, outcome: { status: 'refused', text: refusal, errorCode: 'WRONG_NAME' } };
    const existing = mended.call.name === 'write' && (await this.subjectText(String(mended.call.arguments.path)));
    if (!existing) return mended;
    const kept = keepText(mended.call, this.request, existing);
    const both = (language: Language) =>
      [mended, kept].flatMap(({ correction }) => correction?.[language] ?? []).join(' ');
    return { ...mended, ...kept, correction: both('en') ? { zh: both('zh'), en: both('en') } : undefined };
  }

  /** The text of the file that the request is about, if `path` is that file. */
  private async subjectText(path: string): Promise<string | undefined> {
    const { guard, request } = this;
    if (!guard || !request.subject) return undefined;
    try {
      const real = await guard.resolve(path, 'read');
      return real === (await guard.resolve(request.subject, 'read'))
        ? (await this.turn.parts.readDocument(real)).text
        : undefined;
    } catch {
      // The tool itself will say why the file cannot be had.
      return undefined;
    }
  }

  repeated(call: ToolCall): CallOutcome | undefined {
    return this.repeats.earlier(call);
  }

  observe(call: ToolCall, outcome: CallOutcome): void {
    this.repeats.record(call, outcome);
    this.done.push({ call, outcome });
    for (const { path, kind } of outcome.changes ?? [])
      if (kind !== 'deleted') this.saved.add(folded(lastSegment(path)));
    if (call.name === 'write' && outcome.status === 'ok')
      this.saved.add(folded(lastSegment(String(call.arguments.path))));
    const { content } = call.arguments;
    if (call.name === 'write' && outcome.status !== 'ok' && typeof content === 'string') this.unsavedText = content;
  }

  nextOpening(): Opening {
    const last = this.done.at(-1);
    if (!last || last.outcome.status === 'ok') return {};
    const repeats = this.done.filter(({ outcome }) => outcome.errorCode === 'REPEATED').length;
    if (last.outcome.errorCode === 'REPEATED') return { answerOnly: repeats > 1 || !this.isUndone() };
    const call = this.isUndone() && retryFor(last.call, last.outcome.errorCode, this.request, this.unsaved());
    return call && this.reopenings++ < MOST_REOPENINGS ? { call } : {};
  }

  async judgeAnswer({ text, reason }: Reply): Promise<Verdict> {
    const { action } = this.request;
    const claims = claimsIn(text);
    const isFalseDone =
      claims.length > 0 && (this.isUndone() || (!this.hasChanged() && (await this.namesMissingFile(claims))));
    const wasRefused = this.done.some(({ outcome }) => outcome.status === 'declined' || outcome.status === 'denied');
    const isPending = this.isUndone() || (action !== undefined && !isChange(action) && this.done.length === 0);
    const stoppedShort =
      isPending &&
      !wasRefused &&
      !asksUser(text) &&
      (announcesStep(text) || this.done.length === 0 || givesUp(text) || this.unsaved().length > 0);
    if (!isFalseDone && !stoppedShort) return this.judgePlainAnswer(text);

    const content = contentOf(text);
    if (content.length > this.unsavedText.length) this.unsavedText = content;
    const isWorthless = givesUp(text) || isFalseDone || (announcesStep(text) && !content);
    if (!this.hasNudged && !wasRefused) {
      this.hasNudged = true;
      const call = callFor(this.request, this.unsaved());
      const fault =
        isChange(action) || isFalseDone
          ? 'Nothing has been saved or changed yet: no tool call did it.'
          : 'You have not looked yet.';
      const marks = isWorthless ? ({ withdrawn: true } as const) : undefined;
      return {
        marks,
        retry: {
          reason: isFalseDone ? 'false-done' : 'no-call',
          nudge: `${fault} ${inWords(call)}`,
          opening: { call },
        },
      };
    }
    if (!isFalseDone && (!isChange(action) || reason === 'length')) return {};
    return { marks: isFalseDone ? { withdrawn: true } : undefined, conclude: () => this.failUndone() };
  }

  /** A model with tools in view may refuse a question that needs none. */
  private judgePlainAnswer(text: string): Verdict {
    const needsNoTool = !this.request.action && this.request.files.length === 0;
    if (this.model.info.profile !== 'small' || this.hasDroppedTools || !needsNoTool || !givesUp(text)) return {};
    this.hasDroppedTools = true;
    return { marks: { withdrawn: true, unsent: true }, retry: { reason: 'refusal', opening: { answerOnly: true } } };
  }

  private failUndone(): never {
    const { action, subject } = this.request;
    if (this.unsavedText.trim() && (action === 'write' || action === 'append' || !action)) {
      const path = this.unsaved()[0]?.name ?? subject ?? (this.turn.language === 'zh' ? '未命名.md' : 'untitled.md');
      const offer = {
        zh: `这是没能保存的文字：\n\n${this.unsavedText}`,
        en: `This is the text that was not saved:\n\n${this.unsavedText}`,
      };
      this.turn.chat.showCard(this.turn.id, 'unsaved', offer, { content: this.unsavedText, path });
    }
    const missing = this.unsaved()
      .map(({ name }) => name)
      .join(', ');
    throw new KohanaError(
      'NOTHING_DONE',
      this.hasChanged()
        ? { zh: `${missing} 没有保存。请再试一次。`, en: `${missing} was not saved. Please try again.` }
        : {
            zh: '没有保存任何内容，也没有改动任何文件。请再试一次，或换个说法。',
            en: 'Nothing was saved, and no file was changed. Try again, or put it another way.',
          },
    );
  }

  private async namesMissingFile(claims: string[]): Promise<boolean> {
    const named = await fileNamesIn(claims.join('\n'), (name) => isThere(this.guard, name));
    const isHistory = (name: string) =>
      this.turn.chat.turns.slice(-20).some(({ changes }) => changes.some(({ path }) => path.endsWith(name)));
    return named.some(({ name, exists }) => !exists && !isHistory(name));
  }

  private unsaved(): NamedFile[] {
    const isSaved = ({ name, certain }: NamedFile) =>
      [...this.saved].some((saved) => (certain ? folded(lastSegment(name)) === saved : folded(name).endsWith(saved)));
    return this.request.targets.filter((target) => !isSaved(target));
  }

  private hasChanged(): boolean {
    return this.done.some(
      ({ call, outcome }) =>
        outcome.changes?.length ||
        (outcome.status === 'ok' && CHANGING_TOOLS.has(call.name) && call.arguments.action !== 'stat'),
    );
  }

  /** A change was asked for, and has not been made. */
  private isUndone(): boolean {
    return isChange(this.request.action) && (!this.hasChanged() || this.unsaved().length > 0);
  }
}

async function isThere(guard: PathGuard | undefined, path: string): Promise<boolean> {
  const real = await guard?.resolve(path, 'read').catch(() => undefined);
  return real !== undefined && existsSync(real);
}
