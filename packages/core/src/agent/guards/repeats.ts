import type { ToolCall } from '../../protocol/index.ts';
import type { CallOutcome } from '../tool.ts';

/** A command may be run twice in a row, as when a test is run again. Polling a process is never a repeat. */
const RUNS_ALLOWED: Record<string, number> = { exec_command: 2, write_stdin: Number.POSITIVE_INFINITY };
const QUOTED_CHARACTERS = 1500;

function signatureOf({ name, arguments: given }: ToolCall): string {
  return JSON.stringify([name, Object.entries(given).sort(([a], [b]) => a.localeCompare(b))]);
}

/** The calls of a turn since something last changed. */
export class Repeats {
  private readonly calls = new Map<string, { runs: number; outcome: CallOutcome }>();

  /** The earlier result, where running the call again could give nothing new. */
  earlier(call: ToolCall): CallOutcome | undefined {
    const known = this.calls.get(signatureOf(call));
    // A call that could not be read has no arguments to compare, and a double in one reply has its own refusal.
    if (!known || (call.refusal && !['invalid_arguments', 'unknown_tool'].includes(call.refusal.code)))
      return undefined;
    const { status, text, changes } = known.outcome;
    const mayRunAgain = !changes?.length && status !== 'declined' && known.runs < (RUNS_ALLOWED[call.name] ?? 1);
    if (mayRunAgain) return undefined;
    const result = text.length > QUOTED_CHARACTERS ? 'Its result is above.' : `Its result was:\n${text}\n`;
    return {
      status: 'refused',
      errorCode: 'REPEATED',
      text: `You already made this call, so it was not run again. ${result} Now answer the user.`,
    };
  }

  record(call: ToolCall, outcome: CallOutcome): void {
    if (outcome.errorCode === 'REPEATED') return;
    const runs = (this.calls.get(signatureOf(call))?.runs ?? 0) + 1;
    if (outcome.changes?.length) this.calls.clear();
    // Reading a file makes a write to it possible that was refused before.
    for (const [signature, earlier] of this.calls) {
      if (call.name === 'read' && earlier.outcome.errorCode === 'UNREAD_FILE') this.calls.delete(signature);
    }
    this.calls.set(signatureOf(call), { runs, outcome });
  }
}
