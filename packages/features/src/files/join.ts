/** Joins files into a new one. The model picks them and their order; their text never passes through it. */
import { extname } from 'node:path/posix';
import {
  byName,
  daysIn,
  leadingNumberOf,
  mentionsOf,
  type Step,
  type StepEnd,
  titleOf,
  withoutNumbers,
} from '@kohana/core';
import { MOST_FILES_IN_JOB } from './job.ts';
import { bodyOf } from './material.ts';
import { pathForNew, takenPaths } from './names.ts';
import { sayNotFound } from './talk.ts';

/** Nobody spells out the order of more files than this: they are numbered. */
const MOST_ORDERED = 6;
const SHEET = /\.xlsx?$/i;

function dayOf(text: string): number | undefined {
  const start = text.slice(0, 40);
  const [day] = daysIn(start);
  return day ? Number((/20\d\d/.exec(start)?.[0] ?? '') + day.replace('-', '')) : undefined;
}

/**
 * Three or more parts that the request lists go in its order; of two it may say that one goes after the other. Parts of
 * which it says nothing go by the numbers or dates that they begin with. Failing both, the model's order stands.
 */
async function inOrder(step: Step, paths: string[]): Promise<string[]> {
  const texts = await Promise.all(paths.map((path) => step.peek(path)));
  const titles = paths.map((path, at) => titleOf(path, texts[at] ?? ''));
  const mentions = mentionsOf(titles, step.request);
  const isListed = mentions.filter((place) => place !== undefined).length > 1;
  const keys = isListed ? mentions : texts.map((text) => leadingNumberOf(text) ?? dayOf(text));
  if (keys.includes(undefined) || new Set(keys).size < paths.length || (isListed && paths.length < 3)) return paths;
  // The model knows whether the first or the last is to lead, and loses its way after that.
  const direction =
    !isListed && keys.every((key = 0) => key <= (keys[0] ?? 0)) && !leadingNumberOf(texts[0] ?? '') ? -1 : 1;
  return paths.toSorted((a, b) => direction * ((keys[paths.indexOf(a)] ?? 0) - (keys[paths.indexOf(b)] ?? 0)));
}

export async function join(step: Step): Promise<StepEnd> {
  const question = 'Which files are to be joined, in order?';
  const picked = (await step.pickFiles({ question, least: 2, most: MOST_FILES_IN_JOB })).map(({ path }) => path);
  const named = step.facts.files.filter(({ path, named }) => picked.includes(path) && named === 1);
  const isNumbered = new Set(picked.map(withoutNumbers)).size === 1 && named.length < 2;
  const paths = picked.length > MOST_ORDERED || isNumbered ? picked.sort(byName) : await inOrder(step, picked);
  const [first] = paths;
  // The text of a workbook and that of a letter make no file together.
  const isMixed = new Set(paths.map((path) => SHEET.test(path))).size > 1;
  // With one PDF among them, it is some of its pages that are to make one file.
  const [pdf, second] = paths.filter((path) => /\.pdf$/i.test(path));
  if (pdf && !second && step.facts.likely.every(({ path }) => path === pdf)) return step.runAs('pages', step.request);
  if (!first || paths.length < 2 || isMixed) return sayNotFound(step);
  let content = '';
  // Only a missing line end is added, so that one file's last line does not run into the next one's first.
  for (const path of paths)
    content += (content === '' || content.endsWith('\n') ? '' : '\n') + (await bodyOf(step, path));
  const path = await pathForNew(step, takenPaths(step), undefined, extname(first));
  await step.turn.call([{ name: 'write', arguments: { path, content } }]);
  return 'done';
}
