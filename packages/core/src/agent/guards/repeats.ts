// Notices a call that the model has made already, and answers it with the earlier result.

import type { CallOutcome } from '../../contracts/tool.ts';
import type { ToolCall } from '../../protocol/index.ts';

/** A command may be run twice in a row, as when a test is run again. Polling a process is never a repeat. */
const RUNS_ALLOWED: Record<string, number> = { exec_command: 2, write_stdin: Number.POSITIVE_INFINITY };
const QUOTED_CHARACTERS = 1500;

function signatureOf({ name, arguments: given }: ToolCall): string {
  return JSON.stringify([name, Object.entries(given).sort(([a], [b]) => a.localeCompare(b))]);
}

function repeated(reason: string): CallOutcome {
  return { status: 'refused', errorCode: 'REPEATED', text: `${reason} Now answer the user.` };
}

/** An edit of the very text that the edit before it put there. */
function editsOwnEdit({ name, arguments: given }: ToolCall, before: ToolCall | undefined): boolean {
  if (name !== 'edit' || before?.name !== 'edit') return false;
  return given.path === before.arguments.path && given.old_text === before.arguments.new_text;
}

/** The calls of a turn since something last changed. */
export class Repeats {
  private readonly calls = new Map<string, { runs: number; outcome: CallOutcome }>();
  /** The latest call, if it went well, and whether it was a second thought about the one before. */
  private last: { call: ToolCall; isSecondThought: boolean } | undefined;

  /** The earlier result, where running the call again could give nothing new. */
  earlier(call: ToolCall): CallOutcome | undefined {
    // One second thought is a correction. After that it counts on, or swaps two words back and forth, with a change each time.
    if (this.last?.isSecondThought && editsOwnEdit(call, this.last.call))
      return repeated('You have already edited this text twice, so it was not edited again.');
    const known = this.calls.get(signatureOf(call));
    // A call that could not be read has no arguments to compare, and a double in one reply has its own refusal.
    if (!known || (call.refusal && !['invalid_arguments', 'unknown_tool'].includes(call.refusal.code)))
      return undefined;
    const { status, text, changes } = known.outcome;
    const mayRunAgain = !changes?.length && status !== 'declined' && known.runs < (RUNS_ALLOWED[call.name] ?? 1);
    if (mayRunAgain) return undefined;
    const result = text.length > QUOTED_CHARACTERS ? 'Its result is above.' : `Its result was:\n${text}\n`;
    return repeated(`You already made this call, so it was not run again. ${result}`);
  }

  record(call: ToolCall, outcome: CallOutcome): void {
    if (outcome.errorCode === 'REPEATED') return;
    this.last = outcome.status === 'ok' ? { call, isSecondThought: editsOwnEdit(call, this.last?.call) } : undefined;
    const runs = (this.calls.get(signatureOf(call))?.runs ?? 0) + 1;
    if (outcome.changes?.length) this.calls.clear();
    // Reading a file makes a write to it possible that was refused before.
    for (const [signature, earlier] of this.calls) {
      if (call.name === 'read' && earlier.outcome.errorCode === 'UNREAD_FILE') this.calls.delete(signature);
    }
    this.calls.set(signatureOf(call), { runs, outcome });
  }
}
