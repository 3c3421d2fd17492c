/**
 * The guards of one tool loop. Each acts on something that code has observed (a schema error, a folder that is not
 * there, a repeat, text that would be doubled, an empty reply) and none on what the user's message seems to mean.
 */

import type { CallOutcome, PathGuard } from '../../contracts/tool.ts';
import type { ToolCall } from '../../protocol/index.ts';
import type { ReplyStart } from '../ask-model.ts';
import type { RunningTurn } from '../running-turn.ts';
import type { Reply } from '../stream.ts';
import type { GuardedCall } from '../tool-call.ts';
import { refuseDoubling } from './doubled-text.ts';
import { isThere, withoutInventedFolder } from './invented-folders.ts';
import { Repeats } from './repeats.ts';
import { withoutStrays } from './stray-arguments.ts';

const MOST_RETRIES = 2;
const RECENT_TURNS = 4;
const ECHO_CHARACTERS = 30;

/** How a failed call is begun again for the model, where the error says what was wrong with it. */
function retryOf({ name, arguments: { path } }: ToolCall, errorCode: string | undefined): ReplyStart['call'] {
  if (errorCode === 'NO_MATCH' || errorCode === 'MANY_MATCHES') return { name: 'edit', arguments: { path } };
  const isMalformed = ['invalid_arguments', 'malformed_xml', 'malformed_json'].includes(errorCode ?? '');
  return isMalformed && name ? { name, arguments: {} } : undefined;
}

export class Guards {
  private readonly repeats = new Repeats();
  private readonly calls: { call: ToolCall; outcome: CallOutcome }[] = [];
  private retries = 0;

  constructor(private readonly turn: RunningTurn) {}

  /** The call as it is to run, or with the outcome that stands in for running it. */
  async check(call: ToolCall): Promise<GuardedCall> {
    const { parts, chat } = this.turn;
    // Where the workspace is gone, the tool says so.
    const guard = await parts.safety.guardFor(chat).catch(() => undefined);
    if (!guard) return { call };
    if (call.refusal) {
      const trimmed = withoutStrays(call);
      // In a file that is there, `offset` may mean a place.
      return trimmed && !(await isThere(guard, String(call.arguments.path))) ? trimmed : { call };
    }
    const said = chat.turns.slice(-RECENT_TURNS).map(({ text }) => text);
    const checked = await withoutInventedFolder(call, guard, said.join('\n'));
    const mayDouble = call.name === 'edit' || (call.name === 'write' && call.arguments.append === true);
    const existing = mayDouble && (await this.textOf(String(checked.call.arguments.path), guard));
    return existing ? { ...checked, outcome: refuseDoubling(checked.call, existing) } : checked;
  }

  repeated(call: ToolCall): CallOutcome | undefined {
    return this.repeats.earlier(call);
  }

  observe(call: ToolCall, outcome: CallOutcome): void {
    this.repeats.record(call, outcome);
    this.calls.push({ call, outcome });
  }

  /** After the calls of a reply have their results. */
  nextStart(): ReplyStart {
    const last = this.calls.at(-1);
    if (last?.outcome.errorCode === 'REPEATED') return { answerOnly: true };
    const call = last && retryOf(last.call, last.outcome.errorCode);
    return call && this.retries++ < MOST_RETRIES ? { call } : {};
  }

  /** After calls that changed nothing, the reply is empty; or it only says back what a failed call was told. */
  isNoAnswer({ text, reason }: Reply): boolean {
    const start = text.trim().slice(0, ECHO_CHARACTERS);
    const outcomes = this.calls.map(({ outcome }) => outcome);
    if (!start) return reason === 'stop' && outcomes.length > 0 && outcomes.every(({ changes }) => !changes?.length);
    return (
      start.length === ECHO_CHARACTERS && outcomes.some(({ status, text }) => status !== 'ok' && text.startsWith(start))
    );
  }

  /** Undefined for a file that cannot be had: the tool will say why. */
  private textOf(path: string, guard: PathGuard): Promise<string | undefined> {
    const reading = guard.resolve(path, 'read').then((real) => this.turn.parts.readDocument(real));
    return reading.then(
      ({ text }) => text,
      () => undefined,
    );
  }
}
