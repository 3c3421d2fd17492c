import type { ToolCall } from '../../protocol/index.ts';
import { Passages } from '../../text/passages.ts';
import type { Job } from '../guards/job.ts';
import type { Reply } from '../stream.ts';
import { materialOf, replyOf } from './apart.ts';

const EDITOR = 'You edit files. Make only the change that is asked for, and keep everything else exactly as it is.';
const FENCE = '```';
/** Of a longer file, only one passage is shown: a weak model makes slips of its own in what it copies. */
const LONGEST_WHOLE = 1200;
const ENDING_CHARACTERS = 600;

/** The whole lines of a text that a request is most likely about. */
function passageOf(text: string, request: string): string | undefined {
  if (text.length <= LONGEST_WHOLE) return text.trimEnd();
  const [hit] = new Passages(text).search([[request, 1]], 1);
  if (!hit) return undefined;
  const end = text.indexOf('\n', hit.end - 1);
  const lines = text.slice(text.lastIndexOf('\n', hit.start) + 1, end < 0 ? undefined : end);
  return (lines.length <= 2 * LONGEST_WHOLE ? lines : text.slice(hit.start, hit.end)).trimEnd();
}

/** The fewest whole lines that turn `before`, a passage of `text`, into `after`, and that stand in it only once. */
export function editBetween(text: string, before: string, after: string) {
  const [old, fresh] = [before.split('\n'), after.split('\n')];
  const shared = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shared && old[head] === fresh[head]) head++;
  while (head + tail < shared && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  for (; ; [head, tail] = [Math.max(0, head - 1), Math.max(0, tail - 1)]) {
    const [oldText = '', newText = ''] = [old, fresh].map((lines) => lines.slice(head, lines.length - tail).join('\n'));
    const isClear = oldText.trim() && newText.trim() && text.split(oldText).length === 2;
    if (isClear || head + tail === 0) return { old_text: oldText, new_text: newText };
  }
}

/** Shows the model a text with no tools in view, and has it write on from `start` to the end of the changed text. */
async function rewrite(job: Job, path: string, text: string, { start = '', error = '' }) {
  const { turn } = job;
  const source = await job.guard?.resolve(path, 'read');
  const shown = [
    ...materialOf(turn.notes.filter((note) => note.source !== source)),
    `${path}:\n${FENCE}\n${text}\n${FENCE}`,
  ];
  const failure = error ? [`Running it fails:\n${error}`] : [];
  turn.progress({ zh: `正在修改 ${path}`, en: `Changing ${path}` });
  const { text: written, usage } = await turn.generate({
    system: EDITOR,
    messages: [{ role: 'user', text: [...shown, ...failure, job.said].join('\n\n') }],
    replyStart: `Here is ${path} with that change:\n${FENCE}\n${start}`,
    stopWhen: (reply) => reply.split(FENCE).length > 2,
    cutLoops: true,
    thinking: false,
  });
  const [, body, closed] = written.split(FENCE);
  // With no closing fence, it was cut short.
  return { usage, changed: closed === undefined ? undefined : body?.slice(1 + start.length).trimEnd() };
}

function withCall(call: Omit<ToolCall, 'id'>, usage: Reply['usage']): Reply {
  return { ...replyOf(call), source: 'model', usage };
}

/** It cannot fill in `old_text`, but it can copy a passage with one change. Code makes the call from the difference. */
export async function editApart(job: Job, path: string, error: string): Promise<Reply | undefined> {
  const text = await job.plainTextOf(path);
  const before = text && passageOf(text, `${job.said}\n${error}`);
  if (!before || before.includes(FENCE)) return undefined;
  const { changed, usage } = await rewrite(job, path, before, { error });
  if (!changed || changed === before) return undefined;
  const longestLine = Math.max(...before.split('\n').map(({ length }) => length));
  const mayLose = before.includes('\n') ? Math.max(before.length / 2, longestLine + 1) : before.length / 2;
  if (!job.request.mayShorten && before.length - changed.length > mayLose) return undefined;
  return withCall({ name: 'edit', arguments: { path, ...editBetween(text, before, changed) } }, usage);
}

/** Going on from the file's own last lines, it keeps to their form: a bullet, a number, a row. */
export async function appendApart(job: Job, path: string): Promise<Reply | undefined> {
  const text = (await job.plainTextOf(path))?.trimEnd();
  const ending = text && text.length > ENDING_CHARACTERS ? text.slice(-ENDING_CHARACTERS).replace(/^.*\n/, '') : text;
  if (!ending || ending.includes(FENCE)) return undefined;
  const { changed, usage } = await rewrite(job, path, ending, { start: `${ending}\n` });
  if (!changed?.trim() || changed.includes(ending)) return undefined;
  return withCall({ name: 'write', arguments: { path, append: true, content: `${changed}\n` } }, usage);
}
