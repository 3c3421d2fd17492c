/** Joins files into a new one. The model picks them and their order; their text never passes through it. */
import { extname } from 'node:path/posix';
import { type FileFact, inOrderOfJoining, keyTerms, overlap, type Step, type StepEnd, titleOf } from '@kohana/core';
import { isTableName } from '@kohana/documents/tables';
import { chanceOfFitting } from './confirm.ts';
import { MOST_FILES_IN_JOB } from './job.ts';
import { withoutSpared } from './job-files.ts';
import { bodyOf } from './material.ts';
import { pathForNew, takenPaths } from './names.ts';
import { holdsWordOf } from './passages.ts';
import { sayNotFound } from './talk.ts';

const MAY_BE_MOVE = 0.15;

/** The marks that a reading puts between a PDF's pages are not its words. */
async function wordsOf(step: Step, path: string): Promise<string> {
  const text = await bodyOf(step, path);
  return /\.pdf$/i.test(path) ? text.replace(/^\[Page \d+\]\n/gm, '') : text;
}

/** The model goes on past the last of a series. A file that lacks the word which all before it have in their names is asked about. */
async function withoutOvershoot(step: Step, files: FileFact[]): Promise<FileFact[]> {
  const [series, last] = [files.slice(0, -1), files.at(-1)];
  if (!last || series.length < 2 || last.named === 1) return files;
  const shared = keyTerms(step.request).filter((term) => series.every(({ path }) => holdsWordOf([term], path)));
  const isApart = shared.length > 0 && overlap(step.request, last.path) === 0;
  return isApart && (await chanceOfFitting(step, last)) < 0.5 ? series : files;
}

/** Where a request calls every part by its title, one may be called only to say that it stays out. */
async function withoutHeldBack(step: Step, files: FileFact[]): Promise<FileFact[]> {
  const titles = await Promise.all(files.map(async ({ path }) => titleOf(path, await step.peek(path))));
  const isCalled = (title: string) =>
    keyTerms(step.request).some((term) => titles.every((one) => holdsWordOf([term], one) === (one === title)));
  const kept = files.length > 2 && titles.every(isCalled) ? await withoutSpared(step, files, titles) : files;
  // A clause that would leave nothing to join only lists the parts.
  return kept.length > 1 ? kept : files;
}

export async function join(step: Step): Promise<StepEnd> {
  // Files that go into one folder sound like files that go into one.
  if (!step.isConfirmed && step.probabilityOf('move') >= MAY_BE_MOVE)
    step.askWhich([{ label: 'move' }, { label: 'join' }]);
  const question = 'Which files are to be joined, in order?';
  const picked = await step.pickFiles({ question, least: 2, most: MOST_FILES_IN_JOB });
  const paths = await inOrderOfJoining(step, await withoutOvershoot(step, await withoutHeldBack(step, picked)));
  const [first] = paths;
  // The text of a workbook and that of a letter make no file together.
  const isMixed = new Set(paths.map((path) => isTableName(path))).size > 1;
  // With one PDF among them, it is some of its pages that are to make one file.
  const [pdf, second] = paths.filter((path) => /\.pdf$/i.test(path));
  const [best, ...others] = step.facts.likely;
  if (pdf && !second && best?.path === pdf && others.length === 0) return step.runAs('pages', step.request);
  // One table is not joined with anything: its rows or columns are to be moved.
  if (isMixed && best && isTableName(best.path) && others.length === 0 && !step.isConfirmed)
    step.askWhich([{ label: 'edit' }, { label: 'join' }]);
  // Nor is one text: its entries are to be gathered in a new file.
  if (isMixed && best && !isTableName(best.path) && others.length === 0) return step.runAs('write', step.request);
  if (!first || paths.length < 2 || isMixed) return sayNotFound(step);
  let content = '';
  // Only a missing line end is added, so that one file's last line does not run into the next one's first.
  for (const path of paths)
    content += (content === '' || content.endsWith('\n') ? '' : '\n') + (await wordsOf(step, path));
  const path = await pathForNew(step, takenPaths(step), undefined, extname(first));
  await step.turn.call([{ name: 'write', arguments: { path, content } }]);
  return 'done';
}
