import type { ToolCall } from '../../protocol/index.ts';
import { Passages } from '../../text/passages.ts';
import type { Job } from '../guards/job.ts';
import type { Reply } from '../stream.ts';
import { materialOf, replyOf } from './apart.ts';
import { askedPartOf, carriedThrough, editBetween } from './difference.ts';

const EDITOR = 'You edit files. Make only the change that is asked for, and keep everything else exactly as it is.';
const WRITER = 'You write files. Give the whole text of the file, and nothing else.';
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

/** Has the model write a file's text in a code block, from `start` on, with no tools in view. */
async function inBlock(job: Job, path: string, shown: string[], start = '') {
  const { turn } = job;
  const source = await job.guard?.resolve(path, 'read').catch(() => undefined);
  const material = materialOf(turn.notes.filter((note) => !source || note.source !== source));
  const isNew = shown.length === 0;
  turn.progress({ zh: `正在写 ${path}`, en: `Writing ${path}` });
  const { text, usage } = await turn.generate({
    system: isNew ? WRITER : EDITOR,
    messages: [{ role: 'user', text: [...material, ...shown, job.goesOn ? job.said : turn.text].join('\n\n') }],
    replyStart: `Here is ${path}${isNew ? '' : ' with that change'}:\n${FENCE}\n${start}`,
    stopWhen: (reply) => reply.split(FENCE).length > 2,
    cutLoops: true,
    thinking: false,
  });
  const [, body, closed] = text.split(FENCE);
  // With no closing fence, it was cut short.
  return { usage, written: closed === undefined ? undefined : body?.slice(1 + start.length).trimEnd() };
}

function fenced(path: string, text: string): string {
  return `${path}:\n${FENCE}\n${text}\n${FENCE}`;
}

function withCall(call: Omit<ToolCall, 'id'>, usage: Reply['usage']): Reply {
  return { ...replyOf(call), source: 'model', usage };
}

/** It cannot fill in `old_text`, but it can copy a passage with one change. Code makes the call from the difference. */
export async function editApart(job: Job, path: string, error: string): Promise<Reply | undefined> {
  const text = await job.plainTextOf(path);
  const before = text && passageOf(text, `${job.said}\n${error}`);
  if (!before || before.includes(FENCE)) return undefined;
  const failure = error ? [`Running it fails:\n${error}`] : [];
  const { written, usage } = await inBlock(job, path, [fenced(path, before), ...failure]);
  const changed = written && (await askedPartOf(before, written, job.turn.text, error));
  if (!changed || changed === before) return undefined;
  const whole = await carriedThrough(text, before, changed, job.said);
  if (!whole && before !== text.trimEnd()) job.sawOnlyPart = true;
  const edit = whole ? editBetween(text, text, whole) : editBetween(text, before, changed);
  return withCall({ name: 'edit', arguments: { path, ...edit } }, usage);
}

/** Going on from the file's own last lines, it keeps to their form: a bullet, a number, a row. */
export async function appendApart(job: Job, path: string): Promise<Reply | undefined> {
  const text = (await job.plainTextOf(path))?.trimEnd();
  const ending = text && text.length > ENDING_CHARACTERS ? text.slice(-ENDING_CHARACTERS).replace(/^.*\n/, '') : text;
  if (!ending || ending.includes(FENCE)) return undefined;
  const { written, usage } = await inBlock(job, path, [fenced(path, ending)], `${ending}\n`);
  if (!written?.trim() || written.includes(ending)) return undefined;
  return withCall({ name: 'write', arguments: { path, append: true, content: `${written}\n` } }, usage);
}

/** A new file that is a list, a table or code. Between JSON's escaped line ends, it misspells what it copies. */
export async function createApart(job: Job, path: string): Promise<Reply | undefined> {
  const { written, usage } = await inBlock(job, path, []);
  return written ? withCall({ name: 'write', arguments: { path, content: `${written}\n` } }, usage) : undefined;
}
