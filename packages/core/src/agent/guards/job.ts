import { existsSync } from 'node:fs';
import { answerOf, type ToolCall } from '../../protocol/index.ts';
import { asTextName } from '../../text/binary-names.ts';
import { foldName } from '../../text/fold.ts';
import type { RunningTurn } from '../running-turn.ts';
import type { CallOutcome, PathGuard } from '../tool.ts';
import { withoutStory } from '../tool-work.ts';
import { fileNamesIn, isNamedBy, type NamedFile } from './file-names.ts';
import type { GuardName } from './names.ts';
import { withoutBroughtText } from './orders.ts';
import { isChange, type Request, readRequest } from './request.ts';

/** A request is at the start or the end of a message; the middle of a long one is material. */
const READ_CHARACTERS = 750;
const RECENT_TURNS = 10;
const ECHO_CHARACTERS = 30;
const GO_ON =
  /^\W*(?:yes|yeah|yep|ok(?:ay)?|sure|go (?:on|ahead)|continue|do it|try again|please(?: do)?|好的?|是的?|可以|行|嗯|要|继续|再试一[次下]|重试)(?:\W+please|吧)?[\s\p{P}]*$/iu;
const OFFER_TO_SAVE = /\bsave\b[^.!?]*\?\s*$|保存[^。！？]*[？?]\s*$/i;
const CHANGING_TOOLS = new Set(['write', 'edit', 'file']);

async function isThere(guard: PathGuard | undefined, path: string): Promise<boolean> {
  const real = await guard?.resolve(path, 'read').catch(() => undefined);
  return real !== undefined && existsSync(real);
}

/** "Yes" and "go on" mean what is still open from the turn before: a job that failed, or an offer to save. */
function meaningOf({ text, chat }: RunningTurn): string {
  const earlier = chat.turns.findLast(({ briefing }) => briefing);
  if (!earlier?.briefing || !GO_ON.test(text)) return text;
  if (OFFER_TO_SAVE.test(answerOf(earlier))) return 'Save it';
  return earlier.outcome === 'failed' && earlier.changes.length === 0 ? earlier.briefing.text : text;
}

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

/** What a turn was asked to do, and how much of it the calls so far have really done. */
export class Job {
  readonly calls: { call: ToolCall; outcome: CallOutcome }[] = [];
  /** The text that was meant for a file, in case no call ever saves it. */
  unsavedText = '';
  /** Its first reply in words was no answer. */
  wasAskedAgain = false;
  /** A change was made from one passage of a longer file. */
  sawOnlyPart = false;
  private readonly saved = new Set<string>();

  private constructor(
    readonly turn: RunningTurn,
    /** Absent where the workspace is gone. There is still a conversation then, and a tool call will say what is wrong. */
    readonly guard: PathGuard | undefined,
    /** The part of the message that can hold an order. */
    readonly said: string,
    /** The one file that the turn before was about: what "that file" means. */
    readonly lastFile: string | undefined,
    /** The lead reads more into it before the first reply. */
    public request: Request,
  ) {}

  static async of(turn: RunningTurn): Promise<Job> {
    const guard = await turn.parts.safety.guardFor(turn.chat).catch(() => undefined);
    const meant = withoutBroughtText(meaningOf(turn));
    const said = turn.chat.meta.novel?.mode ? withoutStory(meant) : meant;
    const isLong = said.length > 2 * READ_CHARACTERS;
    const text = isLong ? `${said.slice(0, READ_CHARACTERS)}\n${said.slice(-READ_CHARACTERS)}` : said;
    const attached = turn.chat.turns
      .slice(-RECENT_TURNS)
      .flatMap(({ attachments }) => attachments.map(({ name }) => foldName(name)));
    const named = await fileNamesIn(text, (name) => isThere(guard, name));
    // An attachment is not in the workspace, and is no file to be made there.
    const files = named.filter(
      ({ exists, phrase }) => exists || !attached.some((name) => foldName(phrase).endsWith(name)),
    );
    const last = lastFileOf(turn);
    const lastFile = last && (await isThere(guard, last)) ? last : undefined;
    return new Job(turn, guard, text, lastFile, readRequest(text, files, lastFile));
  }

  /** The message only tells it to go on, so what that takes is the model's to see. */
  get goesOn(): boolean {
    return GO_ON.test(this.turn.text);
  }

  uses(guard: GuardName): boolean {
    return this.turn.parts.guards.has(guard);
  }

  exists(path: string): Promise<boolean> {
    return isThere(this.guard, path);
  }

  /** Undefined for a document that is not plain text, and for a file that cannot be had: a tool will say why. */
  async plainTextOf(path: string): Promise<string | undefined> {
    try {
      const real = await this.guard?.resolve(path, 'read');
      const { format, text } = real ? await this.turn.parts.readDocument(real) : {};
      return format === 'text' || format === 'csv' ? text : undefined;
    } catch {
      return undefined;
    }
  }

  /** The reply only says back what a call that failed was told. */
  isEcho(reply: string): boolean {
    const start = reply.trim().slice(0, ECHO_CHARACTERS);
    return (
      start.length === ECHO_CHARACTERS &&
      this.calls.some(({ outcome }) => outcome.status !== 'ok' && outcome.text.startsWith(start))
    );
  }

  record(call: ToolCall, outcome: CallOutcome): void {
    this.calls.push({ call, outcome });
    for (const { path, kind } of outcome.changes ?? []) if (kind !== 'deleted') this.saved.add(path);
    const { path, content } = call.arguments;
    if (call.name !== 'write') return;
    if (outcome.status === 'ok') this.saved.add(String(path));
    else if (typeof content === 'string') this.unsavedText = content;
  }

  /** The names that something was to be saved under, and has not been. */
  get unsaved(): NamedFile[] {
    return this.request.targets.filter(
      (target) => ![...this.saved].some((path) => isNamedBy(path, target) || isNamedBy(asTextName(path), target)),
    );
  }

  get hasChanged(): boolean {
    const changes = ({ name, arguments: given }: ToolCall) =>
      CHANGING_TOOLS.has(name) && given.action !== 'stat' && given.action !== 'mkdir';
    return this.calls.some(
      ({ call, outcome }) =>
        outcome.changes?.some(({ path, kind }) => kind !== 'created' || !path.endsWith('/') || !this.request.action) ||
        (outcome.status === 'ok' && changes(call)),
    );
  }

  /** A change was asked for, and has not been made. */
  get isUndone(): boolean {
    return isChange(this.request.action) && (!this.hasChanged || this.unsaved.length > 0);
  }

  /** The user or the policy said no, so no guard may push for the call again. */
  get wasRefused(): boolean {
    return this.calls.some(
      ({ outcome }) =>
        outcome.status === 'declined' || (outcome.status === 'denied' && outcome.errorCode !== 'PATH_DENIED'),
    );
  }
}
