import { existsSync } from 'node:fs';
import type { ToolCall } from '../../protocol/index.ts';
import type { RunningTurn } from '../running-turn.ts';
import type { CallOutcome, PathGuard } from '../tool.ts';
import { fileNamesIn, folded, lastSegment, type NamedFile } from './file-names.ts';
import { isChange, type Request, readRequest } from './request.ts';

/** A request is at the start or the end of a message; the middle of a long one is material. */
const READ_CHARACTERS = 750;
const CHANGING_TOOLS = new Set(['write', 'edit', 'file']);

async function isThere(guard: PathGuard | undefined, path: string): Promise<boolean> {
  const real = await guard?.resolve(path, 'read').catch(() => undefined);
  return real !== undefined && existsSync(real);
}

/** The one file that the turn before was about: what "that file" means. */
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
  private readonly saved = new Set<string>();

  private constructor(
    readonly turn: RunningTurn,
    /** Absent where the workspace is gone. There is still a conversation then, and a tool call will say what is wrong. */
    readonly guard: PathGuard | undefined,
    readonly request: Request,
  ) {}

  static async of(turn: RunningTurn): Promise<Job> {
    const guard = await turn.parts.safety.guardFor(turn.chat).catch(() => undefined);
    const isLong = turn.text.length > 2 * READ_CHARACTERS;
    const text = isLong ? `${turn.text.slice(0, READ_CHARACTERS)}\n${turn.text.slice(-READ_CHARACTERS)}` : turn.text;
    const files = await fileNamesIn(text, (name) => isThere(guard, name));
    const lastFile = lastFileOf(turn);
    return new Job(
      turn,
      guard,
      readRequest(text, files, lastFile && (await isThere(guard, lastFile)) ? lastFile : undefined),
    );
  }

  exists(path: string): Promise<boolean> {
    return isThere(this.guard, path);
  }

  record(call: ToolCall, outcome: CallOutcome): void {
    this.calls.push({ call, outcome });
    for (const { path, kind } of outcome.changes ?? [])
      if (kind !== 'deleted') this.saved.add(folded(lastSegment(path)));
    const { path, content } = call.arguments;
    if (call.name !== 'write') return;
    if (outcome.status === 'ok') this.saved.add(folded(lastSegment(String(path))));
    else if (typeof content === 'string') this.unsavedText = content;
  }

  /** The names that something was to be saved under, and has not been. */
  get unsaved(): NamedFile[] {
    const isSaved = ({ name, certain }: NamedFile) =>
      [...this.saved].some((saved) => (certain ? folded(lastSegment(name)) === saved : folded(name).endsWith(saved)));
    return this.request.targets.filter((target) => !isSaved(target));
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
