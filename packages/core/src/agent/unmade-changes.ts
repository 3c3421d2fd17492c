/**
 * Tells the user, from the turn's log, which changes were tried and did not happen. It stands beside whatever the
 * model said, so nobody has to search the model's prose for claims.
 */

import { basename, isAbsolute } from 'node:path';
import { KohanaError } from '../base/errors.ts';
import { DOCUMENT_EXTENSIONS } from '../base/text/binary-names.ts';
import { clip } from '../base/text/clip.ts';
import type { ActiveTurn } from '../contracts/turn.ts';
import type { EntryOf, Localized, ToolCall, Turn } from '../protocol/index.ts';

interface Attempt {
  call: ToolCall;
  result: EntryOf<'result'>;
  /** The place in the turn of the reply that made the call. */
  reply: number;
}

/** Such a call was turned away as the double of one that has its own result. */
const DOUBLES = ['REPEATED', 'duplicate_tool_call'];
const FILE_NAME = new RegExp(String.raw`[\p{L}\p{N}][.．](?:${DOCUMENT_EXTENSIONS})(?![a-z\d])`, 'iu');

function isChange({ call: { name, arguments: given }, result }: Attempt): boolean {
  if (DOUBLES.includes(result.errorCode ?? '')) return false;
  // A command that ran and failed may have been only a look.
  if (name === 'exec_command') return result.status === 'declined' || Boolean(result.changes?.length);
  return (
    name === 'write' || name === 'edit' || (name === 'file' && given.action !== 'stat' && given.action !== 'compare')
  );
}

function attemptsOf({ steps }: Turn): Attempt[] {
  const results = new Map(steps.flatMap((step) => (step.type === 'result' ? [[step.callId, step] as const] : [])));
  return steps
    .flatMap((step, reply) => (step.type === 'assistant' ? step.calls.map((call) => ({ call, reply })) : []))
    .flatMap(({ call, reply }) => {
      const result = results.get(call.id);
      return result ? [{ call, result, reply }] : [];
    })
    .filter(isChange);
}

function nameOf({ arguments: { path, cmd } }: ToolCall): string {
  return clip(String(path ?? cmd ?? ''), 80);
}

/** Whether a later call is another go at an earlier one: the same file, or the same work under another name. */
function isRetry(later: Attempt, earlier: Attempt): boolean {
  if (later.reply <= earlier.reply) return false;
  const name = basename(nameOf(earlier.call));
  const paths = [nameOf(later.call), ...(later.result.changes ?? []).map(({ path }) => path)];
  if (!name || paths.some((path) => basename(path) === name)) return true;
  if (later.call.name !== earlier.call.name) return false;
  const [before, after] = [earlier.call.arguments, later.call.arguments];
  const isSame = (key: string) => before[key] !== undefined && before[key] === after[key];
  if (earlier.result.errorCode === 'NOT_FOUND') return isSame('new_text') || isSame('action');
  return isSame('content') || ['NOT_TEXT', 'DECLINED_WITH_REASON'].includes(earlier.result.errorCode ?? '');
}

function lineOf({ call, result }: Attempt): Localized {
  const name = nameOf(call) || call.name;
  if (result.status === 'declined')
    return { zh: `${name}：没有得到同意，所以没有做。`, en: `${name}: declined, so it was not done.` };
  // The first sentence has the cause; the rest is advice to the model.
  const cause = result.problem && { zh: result.problem.zh, en: result.problem.en.split(/(?<=\.) /)[0] };
  return { zh: `${name}：没有做成。${cause?.zh ?? ''}`, en: `${name}: not done. ${cause?.en ?? ''}`.trim() };
}

export function offerUnsaved({ chat, id }: ActiveTurn, content: string, path: string): void {
  const offer = { zh: `这是没能保存的文字：\n\n${content}`, en: `This is the text that was not saved:\n\n${content}` };
  chat.showCard(id, 'unsaved', offer, { content, path });
}

/** Throws NOTHING_DONE where a change failed. One that the user declined is no error, and gets a card. */
export function stateUnmadeChanges(turn: ActiveTurn): void {
  const attempts = attemptsOf(turn.chat.turn(turn.id));
  const unmade = attempts.filter(
    (one) =>
      one.result.status !== 'ok' && !one.result.changes?.length && !attempts.some((later) => isRetry(later, one)),
  );
  if (unmade.length === 0) return;
  const lines = unmade.map(lineOf);
  const text = { zh: lines.map(({ zh }) => zh).join('\n'), en: lines.map(({ en }) => en).join('\n') };
  const failed = unmade.filter(({ result }) => result.status !== 'declined');
  if (failed.length === 0) return void turn.chat.showCard(turn.id, 'declined', text, {});
  for (const { call } of failed) {
    const { content, path } = call.arguments;
    if (typeof content === 'string' && content.trim()) offerUnsaved(turn, content, basename(String(path ?? 'text.md')));
  }
  throw new KohanaError('NOTHING_DONE', text);
}

/** The reading planned a change. If the log holds none, and the user did not decline it, the turn has failed. */
export function holdToPlan(turn: ActiveTurn): void {
  const { changes, steps } = turn.chat.turn(turn.id);
  if (changes.length > 0 || steps.some((step) => step.type === 'result' && step.status === 'declined')) return;
  throw new KohanaError('NOTHING_DONE', {
    zh: '没有保存任何内容，也没有改动任何文件。',
    en: 'Nothing was saved, and no file was changed.',
  });
}

/** Where the talk is of a file and no tool ran, the reply can only be words: the user is told so, whatever it says. */
export function stateIdleTurn(turn: ActiveTurn): void {
  const { steps } = turn.chat.turn(turn.id);
  const wasRead = turn.attachments.length > 0 || turn.notes.some(({ source }) => isAbsolute(source ?? ''));
  if (wasRead || steps.some(({ type }) => type === 'result')) return;
  const said = [turn.text, ...steps.map((step) => (step.type === 'assistant' ? step.text : ''))];
  if (!said.some((text) => FILE_NAME.test(text))) return;
  const text = { zh: '这一轮没有保存或改动任何文件。', en: 'No file was saved or changed in this turn.' };
  turn.chat.showCard(turn.id, 'notice', text, { tone: 'info' });
}
