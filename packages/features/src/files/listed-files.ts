/** "Go by the record, and move the accepted ones" names a list, and means some of the files that it lists. */
import { parse } from 'node:path/posix';
import { type FileFact, foldName, type Step } from '@kohana/core';
import { entriesMarked, marksOf } from './marks.ts';
import { linesOf } from './support.ts';
import { MOST_CHECKED } from './wanted.ts';

/** Either may be meant, so the user is asked. */
export async function askIfListedAreMeant(step: Step, list: FileFact): Promise<void> {
  if (step.chosenFile) return;
  const byName = new Map(step.facts.files.map(({ path }) => [foldName(parse(path).name), path]));
  const fileIn = (line: string) =>
    line
      .split(/[\t ,，|:：]/)
      .map((cell) => byName.get(foldName(cell)))
      .find((path) => path && path !== list.path);
  const entries = linesOf(await step.peek(list.path)).filter(fileIn);
  if (entries.length > MOST_CHECKED) return;
  const [path, ...others] =
    (await entriesMarked(step, marksOf(entries)))?.flatMap((entry) => fileIn(entry) ?? []) ?? [];
  if (path)
    step.askWhich([
      { label: step.label, path, others },
      { label: step.label, path: list.path },
    ]);
}
