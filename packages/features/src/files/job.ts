/** The end of a step that changes files: its calls go to safety together, and what it had to leave is named. */
import {
  type FileFact,
  KohanaError,
  type Language,
  listOfPaths,
  type Step,
  type StepEnd,
  type ToolCall,
} from '@kohana/core';

export const MOST_FILES_IN_JOB = 200;

export async function finishJob(
  { turn }: Step,
  calls: Pick<ToolCall, 'name' | 'arguments'>[],
  skipped: string[] = [],
): Promise<StepEnd> {
  if (calls.length > 0) await turn.call(calls);
  if (skipped.length === 0) return 'done';
  // A problem is shown as plain text.
  const listed = (language: Language) => listOfPaths(skipped, language).replaceAll('`', '');
  throw new KohanaError('NOTHING_DONE', {
    zh: `${listed('zh')} 没有做成：模型没有给出可用的改动。请说得具体些再试一次。`,
    en: `Not done for ${listed('en')}: the model gave nothing that could be used. Try again, and be more exact.`,
  });
}

/** Asks which of these files the job is for: the `likeliest` together, one of them, or all. */
export function askWhichFiles({ label, askWhich }: Step, files: FileFact[], likeliest: FileFact[] = []): never {
  const together = ([first, ...others]: FileFact[]) =>
    others.length > 0 ? [{ label, path: first?.path, others: others.map(({ path }) => path) }] : [];
  const some = likeliest.length < files.length ? together(likeliest) : [];
  return askWhich([...some, ...files.map(({ path }) => ({ label, path })), ...together(files)]);
}
