// Turns a shell command's raw output and state into the text that the model reads.

import { stripVTControlCharacters } from 'node:util';
import type { CommandProgress, RunningCommand } from '@kohana/core';
import { cutMiddle, type ToolContext, type ToolOutput } from '@kohana/core';
import { decodeIfPossible } from '@kohana/core/encoding';

const STATUS_TOKENS = 100;

const REFUSED_WRITE = /Read-only file system|Operation not permitted/;
const NO_NETWORK = /resolve host|name resolution|Network is unreachable|ENOTFOUND|EAI_AGAIN|nodename nor servname/i;

/** `cat` of a GBK file reads as Chinese, and a progress bar as its last state. */
function readable(bytes: Buffer): string {
  return stripVTControlCharacters(decodeIfPossible(bytes)?.raw ?? bytes.toString())
    .split('\n')
    .map((line) => line.split('\r').findLast(Boolean) ?? '')
    .join('\n')
    .replace(/[^\P{Cc}\n\t]/gu, ' ');
}

function statusOf({ id, limitMinutes }: RunningCommand, { end }: CommandProgress, output: string): string {
  if (!end)
    return `Still running as process ${id}. Use write_stdin with id ${id} to wait for it, type into it or stop it.`;
  if (end.killed === 'time-limit') return `Killed at the time limit of ${limitMinutes} minutes.`;
  if (end.killed) return 'Stopped before it finished.';
  if (end.exitCode === 0) return output ? '' : 'Done, with no output.';
  const exit = `Failed with exit code ${end.exitCode}.`;
  if (REFUSED_WRITE.test(output))
    return `${exit} Commands may write only in the workspace (not in read-only mode) and $TMPDIR.`;
  if (NO_NETWORK.test(output))
    return `${exit} Commands have no network unless the user turns it on in Settings > Safety.`;
  return exit;
}

/** A command's new output within the budget, and how it stands. */
export async function reportCommand(
  command: RunningCommand,
  progress: CommandProgress,
  context: ToolContext,
): Promise<ToolOutput> {
  const { head, omittedBytes, tail, end } = progress;
  const gap = omittedBytes > 0 ? `\n…\n${readable(tail)}` : '';
  const whole = `${readable(head)}${gap}`.trimEnd();
  const output = cutMiddle(whole, context.tokenBudget - STATUS_TOKENS, context.countTokens);
  const size =
    output === whole && !gap
      ? ''
      : `The output was ${head.length + omittedBytes + tail.length} bytes; its middle is left out.`;
  return {
    text: [output, size, statusOf(command, progress, output)].filter(Boolean).join('\n'),
    failed: end !== undefined && end.exitCode !== 0,
    display: { exitCode: end?.exitCode },
  };
}
