// Turns a shell command's raw output and state into the text that the model reads.

import { isUtf8 } from 'node:buffer';
import { stripVTControlCharacters } from 'node:util';
import { cutMiddle, type ToolContext, type ToolOutput } from '@kohana/core';
import { decodeText } from '@kohana/core/encoding';
import type { Progress, RunningCommand } from '@kohana/core/safety';

const STATUS_TOKENS = 100;

const REFUSED_WRITE = /Read-only file system|Operation not permitted/;
const NO_NETWORK = /resolve host|name resolution|Network is unreachable|ENOTFOUND|EAI_AGAIN|nodename nor servname/i;

/** `cat` of a GBK file reads as Chinese, and a progress bar as its last state. */
async function readable(bytes: Buffer): Promise<string> {
  const asUtf8 = bytes.toString();
  // A character cut in two at either end does not make the rest another encoding.
  const isMostlyUtf8 = isUtf8(bytes) || (bytes.length > 1024 && !asUtf8.slice(3, -3).includes('\uFFFD'));
  const text = isMostlyUtf8 ? asUtf8 : ((await decodeText(bytes))?.text ?? asUtf8);
  return stripVTControlCharacters(text)
    .split('\n')
    .map((line) => line.split('\r').findLast(Boolean) ?? '')
    .join('\n')
    .replace(/[^\P{Cc}\n\t]/gu, ' ');
}

function statusOf({ id, limitMinutes }: RunningCommand, { end }: Progress, output: string): string {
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
  progress: Progress,
  context: ToolContext,
): Promise<ToolOutput> {
  const { head, omittedBytes, tail, end } = progress;
  const gap = omittedBytes > 0 ? `\n…\n${await readable(tail)}` : '';
  const whole = `${await readable(head)}${gap}`.trimEnd();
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
