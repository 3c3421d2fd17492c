import type { Language, ToolCall } from '../../protocol/index.ts';
import { foldName } from '../../text/fold.ts';
import type { GuardedCall } from '../tool-call.ts';
import { isNamedBy, lastSegment } from './file-names.ts';
import type { Job } from './job.ts';
import { keepText, refuseDoubling } from './lost-text.ts';
import { type MendedCall, mendPaths, type PathFacts } from './paths.ts';

const RECENT_TURNS = 4;

/** The text of the file that the request is about, if `path` is that file. */
async function subjectText(job: Job, path: string): Promise<string | undefined> {
  const real = (name = '') => job.guard?.resolve(name, 'read').catch(() => undefined);
  return (await real(path)) === (await real(job.request.subject)) ? job.plainTextOf(path) : undefined;
}

/** A call as it should run: with the name, the folder and the kind of write that the user meant. */
export async function mendCall(job: Job, call: ToolCall, earlierInReply: GuardedCall[]): Promise<GuardedCall> {
  if (call.refusal) return { call };
  const { turn, request, guard } = job;
  const taken = earlierInReply.map(({ call: { arguments: given } }) =>
    foldName(lastSegment(String(given.target ?? given.path))),
  );
  const messages = turn.chat.turns.slice(-RECENT_TURNS).map(({ text }) => text.slice(0, 4000));
  const names = request.files.map(({ name }) => name);
  const said = foldName([...messages, ...names, ...turn.notes.map(({ text }) => text)].join('\n'));
  const facts: PathFacts = {
    request,
    unsaved: job.unsaved.filter(({ name }) => !taken.includes(foldName(lastSegment(name)))),
    isMentioned: (folder) => said.includes(foldName(folder)) && !/^(workspace|工作区)$/i.test(folder),
    exists: (path) => job.exists(path),
    isInWorkspace: (path) => Boolean(guard && path.startsWith(guard.workspace)),
  };
  const { refusal, ...mended }: MendedCall = job.uses('paths') ? await mendPaths(call, facts) : { call };
  if (refusal) return { call, outcome: { status: 'refused', text: refusal, errorCode: 'WRONG_NAME' } };

  const isCopy = mended.call.name === 'write' && request.action === 'move' && job.uses('paths');
  if (isCopy && request.targets.some((target) => isNamedBy(String(mended.call.arguments.path), target))) {
    const text = 'Nothing was written: that would leave the old file where it is. Call file with action move.';
    return { call, outcome: { status: 'refused', text, errorCode: 'WRONG_TOOL' } };
  }

  const existing =
    ['write', 'edit'].includes(mended.call.name) && (await subjectText(job, String(mended.call.arguments.path)));
  if (!existing || !job.uses('lost-text')) return mended;
  if (mended.call.name === 'edit') return { ...mended, outcome: refuseDoubling(mended.call, existing) };
  const kept = keepText(mended.call, request, existing);
  const both = (language: Language) =>
    [mended, kept].flatMap(({ correction }) => correction?.[language] ?? []).join(' ');
  return { ...mended, ...kept, correction: both('en') ? { zh: both('zh'), en: both('en') } : undefined };
}
