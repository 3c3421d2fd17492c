/**
 * Which files meet a request's condition. The model copies the words that describe them, and is then asked about each file
 * with only those in view. Its yes and no lean one way for a whole request, so each counts by its distance from the best.
 */
import { dirname } from 'node:path/posix';
import {
  excerptRules,
  type FileFact,
  keyTerms,
  overlap,
  type Step,
  serialFit,
  shortened,
  termsHeld,
} from '@kohana/core';
import { startOf } from './confirm.ts';
import { askWhichFiles } from './job.ts';
import { entriesMarked, marksOf } from './marks.ts';
import { holdsWordOf } from './passages.ts';
import describing from './prompts/describe.json' with { type: 'json' };
import prompt from './prompts/wanted.json' with { type: 'json' };

/** How far below the best, in log odds, a file may be: one that the model listed, and one that it did not. */
const WITHIN = { listed: 2.5, unlisted: 0.9 };
export const MOST_CHECKED = 8;
const LEAST_CHANCE = 1e-6;
/** One sure yes is no better than another. */
const MOST_ODDS = 6;
const CLEAR_YES = 2;

/** The request's own words for the files, and for the folder that they go to. */
export async function described(step: Step): Promise<{ files: string; folder: string }> {
  const request = shortened(step.request);
  const grammar = `root ::= "Files: " excerpt "\\nFolder: " ("-" | excerpt)\n${excerptRules(request)}`;
  const { text } = await step.complete(describing, request, { constraint: { grammar }, maxOutput: 80 });
  const [, files = request, folder = ''] = /^Files: (.+)\nFolder: (.*)/.exec(text.trim()) ?? [];
  return { files, folder };
}

/**
 * `isContested`: the file that fits best is none of those listed, so that the two ways of asking disagree.
 * `doubtful`: those that do not fit, and that the model yet says yes to.
 */
async function filesWanted(step: Step, words: string, listed: FileFact[], others: FileFact[]) {
  const odds = new Map<FileFact, number>();
  for (const file of [...listed, ...others]) {
    const question = `Wanted: ${words}\nFile ${file.path}: ${await startOf(step, file.path, 120)}`;
    const [yes = 0, no = 0] = await step.choose(prompt, question, ['yes', 'no']);
    odds.set(file, Math.min(MOST_ODDS, Math.log((yes + LEAST_CHANCE) / (no + LEAST_CHANCE))));
  }
  const [ofListed, ofAll] = [Math.max(...listed.map((file) => odds.get(file) ?? 0)), Math.max(...odds.values())];
  const isContested = ofAll - ofListed > WITHIN.listed;
  const fitting = [...odds].flatMap(([file, own]) => {
    // The year or month that is asked for counts as much as the model's list.
    const isListed = isContested || listed.includes(file) || serialFit(file.path, words) === 'same';
    const gap = (isContested ? ofAll : ofListed) - own;
    return gap <= WITHIN[isListed ? 'listed' : 'unlisted'] && (isListed || own > 0) ? file : [];
  });
  const doubtful = [...odds.keys()].filter((file) => {
    const own = odds.get(file) ?? 0;
    return !fitting.includes(file) && own > 0 && (own >= CLEAR_YES || ofListed - own <= WITHIN.listed);
  });
  return { fitting, doubtful, isContested };
}

/** A move may be of those that meet a condition, which is in their text. Files beside the picked ones may meet it too. */
export async function checkedForMove(step: Step, picked: FileFact[], among: (file: FileFact) => boolean) {
  const holdersOf = (term: string) => step.facts.files.filter(({ path }) => holdsWordOf([term], path));
  // A word of the request that is in one file's name alone picks that file.
  const isSpelled = (file: FileFact) =>
    file.named === 1 ||
    keyTerms(step.request).some(
      (term) => holdersOf(term).every((one) => one === file) && holdersOf(term).includes(file),
    );
  // A word of the request that all picked files have in their names is needed in any other's name or first words.
  const inNames = keyTerms(step.request).filter((term) => picked.every((file) => holdersOf(term).includes(file)));
  if (step.chosenFile || picked.length > MOST_CHECKED || picked.every(({ named }) => named === 1)) return picked;
  const titled = await Promise.all(
    step.facts.files
      .slice(0, 2 * MOST_CHECKED)
      .map(async (file) => ({ file, title: await startOf(step, file.path, 30) })),
  );
  const hasWord = (file: FileFact, term: string) =>
    holdersOf(term).includes(file) || titled.some((one) => one.file === file && holdsWordOf([term], one.title));
  const others = step.facts.files
    .filter((file) => among(file) && !picked.includes(file) && serialFit(file.path, step.request) !== 'other')
    .filter((file) => inNames.every((term) => hasWord(file, term)))
    .filter((file) => file.score > 0 && picked.some(({ path }) => dirname(path) === dirname(file.path)))
    .slice(0, MOST_CHECKED - picked.length);
  if (picked.length + others.length < 2) return picked;
  const all = [...picked, ...others];
  const starts = await Promise.all(all.map(({ path }) => startOf(step, path, 200)));
  const { files: copied, folder } = await described(step);
  // The model may copy what the files are, and leave out the word that tells them apart.
  const isLeftOut = (mark: string) => overlap(mark, step.request.replace(folder, ' ')) > overlap(mark, copied);
  // Or it copies the words about the folder, and leaves out one that a picked file has.
  const isOfFolder =
    folder.length > 1 && copied.includes(folder) && overlap(step.request.replace(copied, ' '), starts[0] ?? '') > 0;
  const words = isOfFolder || [...marksOf(starts).keys()].some(isLeftOut) ? shortened(step.request) : copied;
  // The whole request may also give the year of those that stay.
  const isOfOtherYear = ({ path }: FileFact) => serialFit(path, words) === 'other';
  if (all.some(isOfOtherYear) && serialFit(picked[0]?.path ?? '', words) === 'same')
    return checkedForMove(
      step,
      picked.filter((file) => !isOfOtherYear(file)),
      (file) => among(file) && !isOfOtherYear(file),
    );
  // Where each picked file's text has the words with their year or month, or gives another, there is nothing to ask.
  const shares = all.map(({ path }, at) => overlap(words, `${path} ${starts[at]}`));
  const hasAll = (at: number) => serialFit(starts[at] ?? '', words) === 'same' && shares[at] === Math.max(...shares);
  const dated = all.filter((_, at) => hasAll(at));
  const isSettled = (file: FileFact, at: number) =>
    picked.includes(file) ? hasAll(at) || serialFit(starts[at] ?? '', words) === 'other' : !hasAll(at);
  if (dated.length > 0 && all.every(isSettled)) return dated;
  // The word that tells the files of a series apart, such as a status, is surer than a yes or a no for each.
  const marked = await entriesMarked({ ...step, request: words }, marksOf(starts));
  const { fitting, doubtful, isContested } = await filesWanted(step, words, picked, others);
  const wanted = fitting.filter((file) => !marked || marked.includes(starts[all.indexOf(file)] ?? ''));
  // "Those that are paid, and not the others" may have been read the wrong way round.
  const isAtOdds = marked && !picked.some((file) => wanted.includes(file));
  if (wanted.length === 0 || isContested || isAtOdds) return askWhichFiles(step, all, wanted);
  const terms = keyTerms(words);
  const isCalledSo = (file: FileFact) =>
    !marked && terms.length > 0 && terms.every((term) => holdersOf(term).includes(file));
  const meant = [...new Set([...picked.filter(isSpelled), ...all.filter(isCalledSo), ...wanted])];
  // No word of the request tells such a file from those that go.
  const heldBy = (file: FileFact) => termsHeld(terms, `${file.path} ${starts[all.indexOf(file)]}`).join();
  const twins = doubtful.filter(
    (file) => !meant.includes(file) && heldBy(file) && meant.every((one) => heldBy(one) === heldBy(file)),
  );
  return twins.length > 0 && !marked ? askWhichFiles(step, all, [...meant, ...twins]) : meant;
}

/** Where it is in doubt which one file is meant, the request may be for several. Those are then a choice too. */
export async function askAmong(step: Step, files: FileFact[]): Promise<never> {
  const { files: words } = await described(step);
  const starts = await Promise.all(files.map(({ path }) => startOf(step, path, 200)));
  const marked = await entriesMarked({ ...step, request: words }, marksOf(starts));
  const likeliest = marked
    ? files.filter((_, at) => marked.includes(starts[at] ?? ''))
    : (await filesWanted(step, words, files, [])).fitting;
  return askWhichFiles(step, files, likeliest);
}
