/** Joins files into a new one. The model picks them and their order; their text never passes through it. */
import { extname } from 'node:path/posix';
import { byName, type Step, type StepEnd, withoutNumbers } from '@kohana/core';
import { MOST_FILES_IN_JOB } from './job.ts';
import { bodyOf } from './material.ts';
import { pathForNew, takenPaths } from './names.ts';
import { sayNotFound } from './talk.ts';

/** Nobody spells out the order of more files than this: they are numbered. */
const MOST_ORDERED = 6;
const SHEET = /\.xlsx?$/i;

export async function join(step: Step): Promise<StepEnd> {
  const question = 'Which files are to be joined, in order?';
  const picked = (await step.pickFiles({ question, least: 2, most: MOST_FILES_IN_JOB })).map(({ path }) => path);
  const named = step.facts.files.filter(({ path, named }) => picked.includes(path) && named === 1);
  const isNumbered = new Set(picked.map(withoutNumbers)).size === 1 && named.length < 2;
  const paths = picked.length > MOST_ORDERED || isNumbered ? picked.sort(byName) : picked;
  const [first] = paths;
  // The text of a workbook and that of a letter make no file together.
  const isMixed = new Set(paths.map((path) => SHEET.test(path))).size > 1;
  if (!first || paths.length < 2 || isMixed) return sayNotFound(step);
  let content = '';
  // Only a missing line end is added, so that one file's last line does not run into the next one's first.
  for (const path of paths)
    content += (content === '' || content.endsWith('\n') ? '' : '\n') + (await bodyOf(step, path));
  const path = await pathForNew(step, takenPaths(step), undefined, extname(first));
  await step.turn.call([{ name: 'write', arguments: { path, content } }]);
  return 'done';
}
