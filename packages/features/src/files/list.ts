/** Says what files there are. The answer is code's. */
import { dirname } from 'node:path/posix';
import { byName, foldText, type Step, type StepEnd } from '@kohana/core';

const MOST_LISTED = 100;

/** Every folder that holds a file, at any depth. */
export function foldersOf({ facts }: Step): string[] {
  const folders = new Set<string>();
  for (const { path } of facts.files) for (let at = dirname(path); at !== '.'; at = dirname(at)) folders.add(at);
  return [...folders].sort(byName);
}

export async function list(step: Step): Promise<StepEnd> {
  const { turn, facts, request } = step;
  const folder = foldersOf(step).findLast((name) => foldText(request).includes(foldText(name)));
  const paths = facts.files.map(({ path }) => path).filter((path) => !folder || path.startsWith(`${folder}/`));
  const heading = {
    zh: `${folder ?? '文件夹'}里有 ${paths.length} 个文件。`,
    en: `Files in ${folder ?? 'the folder'}: ${paths.length}.`,
  };
  const lines = paths.sort(byName).map((path) => `- \`${path}\``);
  turn.reply(
    [heading[turn.language], ...lines.slice(0, MOST_LISTED), ...(lines[MOST_LISTED] ? ['- …'] : [])].join('\n'),
  );
  return 'done';
}
