/** The closing message of a turn, which lists the files that it changed. Code writes it from the log, so it cannot be a false "done". */
import type { Language, Localized, Turn } from '../protocol/index.ts';

const MOST_NAMED = 10;

const WORDS = {
  created: { zh: '已保存', en: 'Saved' },
  modified: { zh: '已修改', en: 'Changed' },
  deleted: { zh: '已删除', en: 'Deleted' },
  moved: { zh: '已移到', en: 'Moved to' },
} satisfies Record<string, Localized>;

export function listOfPaths(paths: string[], language: Language): string {
  const named = paths.slice(0, MOST_NAMED).map((path) => `\`${path}\``);
  const rest = paths.length - named.length;
  return language === 'zh'
    ? `${named.join('、')}${rest ? ` 等 ${paths.length} 个文件` : ''}`
    : `${named.join(', ')}${rest ? ` and ${rest} more` : ''}`;
}

/** Empty where no file changed. */
export function receiptOf({ changes, steps }: Turn, language: Language): string {
  const calls = steps.flatMap((step) => (step.type === 'assistant' ? step.calls : []));
  const moves = new Set(calls.filter(({ arguments: { action } }) => action === 'move').map(({ id }) => id));
  const ofMoves = steps.flatMap((step) => (step.type === 'result' && moves.has(step.callId) && step.changes) || []);
  const moved = new Set(ofMoves.map(({ path }) => path));
  const files = changes
    .filter(({ path, kind }) => (kind === 'deleted' ? !moved.has(path) : !path.endsWith('/')))
    .map(({ path, kind }) => ({ path, kind: moved.has(path) ? 'moved' : kind }));
  return Object.entries(WORDS)
    .flatMap(([kind, verb]) => {
      const paths = files.filter((file) => file.kind === kind).map(({ path }) => path);
      return paths.length > 0
        ? `${verb[language]} ${listOfPaths(paths, language)}${language === 'zh' ? '。' : '.'}`
        : [];
    })
    .join('\n');
}

export const nothingChangedFor = (clause: string) => ({
  zh: `没有按「${clause}」做改动。如果那也是要改的，请单独再说一次。`,
  en: `Nothing was changed for “${clause}”. If that was a change too, ask for it by itself.`,
});
