import type { ToolCall } from '../../protocol/index.ts';
import type { GuardedCall } from '../tool-call.ts';
import type { Request } from './request.ts';

/** A small change that leaves less than this share of a file is the new passage alone, written over the whole. */
const LEAST_KEPT = 0.5;
const DOUBLED_CHARACTERS = 40;

function squeezed(text: string): string {
  return text.replace(/\s+/g, '');
}

/**
 * Keeps a `write` from losing or doubling the text of the file that the user asked to add to or to change.
 * `existing` is that file's text.
 */
export function keepText(
  call: ToolCall,
  request: Request,
  existing: string,
): Omit<GuardedCall, 'call'> & { call?: ToolCall } {
  const { content, append, path } = call.arguments;
  const old = existing.trim();
  if (typeof content !== 'string' || !old) return {};
  const appending = (text: string) => ({ ...call, arguments: { ...call.arguments, content: text, append: true } });

  if (request.action === 'append' && content.trimStart().startsWith(old) && content.trim() !== old) {
    const addition = content.trimStart().slice(old.length);
    return { call: appending(existing.endsWith('\n') ? addition.replace(/^\n/, '') : addition) };
  }
  if (request.action === 'append' && content.trim() === old && old.length > DOUBLED_CHARACTERS) {
    const text = `Nothing was written: ${path} has that text already. Call write with append true and only new text.`;
    return { outcome: { status: 'refused', errorCode: 'WRONG_TOOL', text } };
  }
  const lines = old.split('\n').filter((line) => line.trim());
  const keptLines = lines.filter((line) => squeezed(content).includes(squeezed(line)));
  const keepsOld = keptLines.join('').length >= lines.join('').length * LEAST_KEPT;
  if (request.action === 'append' && !append && keepsOld && keptLines.length < lines.length) {
    const text = `Nothing was written: that would lose some of ${path}. Call write with append true and only the new text.`;
    return { outcome: { status: 'refused', errorCode: 'WRONG_TOOL', text } };
  }
  if (request.action === 'append' && !append && !keepsOld) {
    const correction = {
      zh: '已改为添加到末尾，原有内容保留。',
      en: 'This was added at the end, and the old text kept.',
    };
    return { call: appending(content), correction };
  }
  if (
    request.action === 'edit' &&
    !request.mayShorten &&
    (append ? keepsOld : content.length < old.length * LEAST_KEPT)
  ) {
    const text = `Nothing was written: that would ${append ? 'repeat' : 'lose'} the rest of ${path}. Call edit with old_text and new_text.`;
    return { outcome: { status: 'refused', errorCode: 'WRONG_TOOL', text } };
  }
  return {};
}

/** An `edit` whose new text runs on into the lines after the old text would leave those in the file twice. */
export function refuseDoubling(call: ToolCall, existing: string): GuardedCall['outcome'] {
  const { path, old_text: oldText, new_text: newText } = call.arguments;
  if (typeof oldText !== 'string' || typeof newText !== 'string' || !existing.includes(oldText)) return undefined;
  const next = existing
    .slice(existing.indexOf(oldText) + oldText.length)
    .trim()
    .slice(0, DOUBLED_CHARACTERS);
  if (next.length < DOUBLED_CHARACTERS || !newText.includes(next) || oldText.includes(next)) return undefined;
  const text = `Nothing was changed: that would repeat the next lines of ${path}. Call edit with only the words that change.`;
  return { status: 'refused', errorCode: 'WRONG_TOOL', text };
}
