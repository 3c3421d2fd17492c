import { foldName } from '../../text/fold.ts';
import { lastSegment } from '../guards/file-names.ts';
import type { Job } from '../guards/job.ts';
import { isChange } from '../guards/request.ts';

const MOST_NAMED = 8;
const LONGEST_QUOTED_OUTPUT = 600;

const WORDS = {
  created: { zh: '已保存', en: 'Saved' },
  modified: { zh: '已更新', en: 'Updated' },
  deleted: { zh: '已删除', en: 'Deleted' },
  moved: { zh: '已移到', en: 'Moved to' },
  untouched: { zh: '没有改动：', en: 'Not changed:' },
  onePlace: { zh: '只改了一处。', en: 'That was in one place only.' },
  oneStep: {
    zh: '只做了这一步，其余的请再说一次。',
    en: 'That is the only step taken; please ask for the rest again.',
  },
  output: { zh: '运行结果：', en: 'It printed:' },
};

function changesInWords({ turn, request }: Job): string {
  const { language } = turn;
  const isMove = request.action === 'move' || request.action === 'organise';
  const changes = turn.chat.turn(turn.id).changes.filter(({ path, kind }) => kind !== 'created' || !path.endsWith('/'));
  const hasMoved = isMove && changes.some(({ kind }) => kind === 'created');
  const [comma, stop] = language === 'zh' ? ['、', '。'] : [', ', '.'];
  return (hasMoved ? (['created'] as const) : (['created', 'modified', 'deleted'] as const))
    .flatMap((kind) => {
      const names = changes.filter((change) => change.kind === kind).map(({ path }) => `\`${path}\``);
      const list = names.slice(0, MOST_NAMED).join(comma) + (names.length > MOST_NAMED ? '…' : stop);
      return names.length > 0 ? [`${WORDS[hasMoved ? 'moved' : kind][language]} ${list}`] : [];
    })
    .join(' ');
}

/** What the user may take for done, and is not. */
function leftOver({ turn, request, sawOnlyPart }: Job): string[] {
  const { changes } = turn.chat.turn(turn.id);
  const named =
    request.action === 'edit' || request.action === 'move' ? request.files.filter(({ exists }) => exists) : [];
  const untouched = named.filter(
    ({ name }) => !changes.some(({ path }) => foldName(path).endsWith(foldName(lastSegment(name)))),
  );
  return [
    untouched.length > 0 && `${WORDS.untouched[turn.language]} ${untouched.map(({ name }) => `\`${name}\``).join(' ')}`,
    sawOnlyPart && WORDS.onePlace[turn.language],
    request.hasMoreSteps && WORDS.oneStep[turn.language],
  ].filter((line) => line !== false);
}

/** What a finished job did, from the log. Undefined where the user wants more than that, which is the model's to say. */
export function closingOf(job: Job): string | undefined {
  const { request, calls, turn } = job;
  if (!request.runs) {
    const done = isChange(request.action) && !request.asksToBeTold && changesInWords(job);
    return done ? [done, ...leftOver(job)].join(' ') : undefined;
  }
  const last = calls.at(-1);
  const output =
    last?.call.name === 'exec_command' && last.outcome.display?.exitCode === 0 ? last.outcome.text.trim() : '';
  if (!output || output.length > LONGEST_QUOTED_OUTPUT) return undefined;
  return `${changesInWords(job)} ${WORDS.output[turn.language]}\n\n${output.replace(/^/gm, '    ')}`.trim();
}
