import type { Localized, ToolCall } from '../../protocol/index.ts';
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

function joined(...corrections: (Localized | undefined)[]): Localized | undefined {
  const given = corrections.flatMap((correction) => correction ?? []);
  if (given.length === 0) return undefined;
  return { zh: given.map(({ zh }) => zh).join(' '), en: given.map(({ en }) => en).join(' ') };
}

async function mendSound(job: Job, call: ToolCall, earlierInReply: GuardedCall[]): Promise<GuardedCall> {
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
  return { ...mended, ...kept, correction: joined(mended.correction, kept.correction) };
}

/** A refused `write` whose only fault is extra arguments that hold no text, such as `limit`, with those left out. */
function withoutStrays({ refusal, ...call }: ToolCall): GuardedCall | undefined {
  const { path, content, append: _append, ...strays } = call.arguments;
  const isWhole = call.name === 'write' && typeof path === 'string' && typeof content === 'string';
  const hasOnlyStrays = refusal?.code === 'invalid_arguments' && !refusal.message.includes('is given twice');
  const names = Object.keys(strays).join(', ');
  const holdsText = Object.values(strays).some((value) => !/^(?:-?[\d.]+|true|false)$/i.test(String(value)));
  if (!isWhole || !hasOnlyStrays || !names || holdsText) return undefined;
  return {
    call: { ...call, arguments: { path, content } },
    correction: {
      zh: `已略去多余的参数 ${names}。`,
      en: `Arguments that write does not take were left out: ${names}.`,
    },
  };
}

/** A call as it should run: with the name, the folder and the kind of write that the user meant. */
export async function mendCall(job: Job, call: ToolCall, earlierInReply: GuardedCall[]): Promise<GuardedCall> {
  if (!call.refusal) return mendSound(job, call, earlierInReply);
  const trimmed = job.uses('repair') && withoutStrays(call);
  if (!trimmed) return { call };
  const mended = await mendSound(job, trimmed.call, earlierInReply);
  // In a file that is there, `offset` may mean a place. A new one has none, and a retry would write the whole piece again.
  if (mended.outcome || (await job.exists(String(mended.call.arguments.path)))) return { call };
  return { ...mended, correction: joined(trimmed.correction, mended.correction) };
}
