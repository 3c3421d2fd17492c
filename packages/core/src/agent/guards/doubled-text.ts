/** Sends back a call that would leave text of a file in it twice. The evidence is the call and the file. */

import type { CallOutcome } from '../../contracts/tool.ts';
import type { ToolCall } from '../../protocol/index.ts';

/** Shorter text recurs in a file for good reasons. */
const DOUBLED_CHARACTERS = 40;

function refused(text: string): CallOutcome {
  return { status: 'refused', errorCode: 'DOUBLED_TEXT', text };
}

/** `existing` is the text of the file that the call is about. */
export function refuseDoubling({ arguments: given }: ToolCall, existing: string): CallOutcome | undefined {
  const { path, content, append, old_text: oldText, new_text: newText } = given;
  const whole = existing.trim();
  if (append && whole.length > DOUBLED_CHARACTERS && String(content).trimStart().startsWith(whole))
    return refused(`Nothing was written: ${path} has that text already. Append only the new text.`);
  if (typeof oldText !== 'string' || typeof newText !== 'string' || !existing.includes(oldText)) return undefined;
  const next = existing
    .slice(existing.indexOf(oldText) + oldText.length)
    .trim()
    .slice(0, DOUBLED_CHARACTERS);
  if (next.length < DOUBLED_CHARACTERS || !newText.includes(next) || oldText.includes(next)) return undefined;
  return refused(
    `Nothing was changed: that would repeat the next lines of ${path}. Call edit with only the words that change.`,
  );
}
