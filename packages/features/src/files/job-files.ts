/** Which whole files a move, a copy or a deletion is for, and whether it is for a whole file at all. */
import { parse } from 'node:path/posix';
import {
  clausesIn,
  type FileFact,
  type FileQuestion,
  foldText,
  isSparedLater,
  keyTerms,
  namesakesPassedOver,
  type Step,
  saysToLeave,
  shortened,
  termsHeld,
} from '@kohana/core';
import { allButNamed } from './all-but.ts';
import { chanceOfFitting, secondLook, startOf } from './confirm.ts';
import { askWhichFiles, MOST_FILES_IN_JOB } from './job.ts';
import { foldersOf } from './list.ts';
import { askIfListedAreMeant } from './listed-files.ts';
import { marksOf } from './marks.ts';
import { foldersNamed } from './names.ts';
import { holdsWordOf } from './passages.ts';
import countPrompt from './prompts/file-count.json' with { type: 'json' };
import { MOST_CHECKED } from './wanted.ts';

const SURE = 0.75;
const LEAST_CHANCE_OF_FITTING = 0.35;
const MAY_BE_PART = 0.15;
const LIKELY_PART = 0.3;
const CLEAR_YES = 0.6;

/** The model lists files past the last that is meant, so each is asked about by itself. */
async function checked(step: Step, picked: FileFact[]): Promise<FileFact[]> {
  if (step.label === 'rename' || picked.length < 2 || picked.length > MOST_CHECKED) return picked;
  const kept: FileFact[] = [];
  let best = 0;
  for (const file of picked) {
    const chance = file.named === 1 ? 1 : await chanceOfFitting(step, file);
    best = Math.max(best, chance);
    if (chance >= LEAST_CHANCE_OF_FITTING) kept.push(file);
  }
  // Of two files that the request has the same words of, the model may accept either.
  const [one, other] = picked;
  if (picked.length === 2 && kept.length === 1 && one?.words === other?.words && step.label === 'delete')
    return askWhichFiles(step, picked);
  // With no clear yes, the answers tell nothing of which are meant.
  if (best < CLEAR_YES && step.label !== 'delete') return picked;
  return kept.length > 0 ? kept : askWhichFiles(step, picked);
}

/** A file that only a later clause names, to say that it stays, would be the best match of all. */
async function namedToStay(step: Step): Promise<FileFact[]> {
  const staying = [];
  for (const file of step.chosenFile ? [] : step.facts.likely.filter(({ named }) => named === 1)) {
    const terms = keyTerms(parse(file.path).name);
    if (await isSparedLater(step, (clause) => holdsWordOf(terms, clause))) staying.push(file);
  }
  return staying;
}

/** Of several files, the request may give a word of one's name only to say that it stays. */
export async function withoutSpared(
  step: Step,
  files: FileFact[],
  names = files.map(({ path }) => path),
): Promise<FileFact[]> {
  const kept = [];
  for (const [at, file] of files.entries()) {
    const own = keyTerms(names[at] ?? '').filter((term) =>
      names.every((one, place) => place === at || !holdsWordOf([term], one)),
    );
    const [clause, second] = clausesIn(step.request).filter((one) => holdsWordOf(own, one));
    const isApart = files.length > 1 && clause && !second && clause !== step.request;
    if (!isApart || !(await saysToLeave(step, clause))) kept.push(file);
  }
  return kept;
}

/**
 * "Those with 副本 in their names": the files whose names have the one word by which the request knows the picked ones,
 * and are otherwise unlike. Asked about each, the model says no, since none of them is all that is meant.
 */
async function markedAlike(step: Step, picked: FileFact[]): Promise<FileFact[] | undefined> {
  const terms = keyTerms(step.request).filter((term) => term.length > 1);
  const heldBy = ({ path }: FileFact) => termsHeld(terms, path).join();
  const [mark, rival] = new Set(picked.map(heldBy));
  if (!mark || rival !== undefined || step.chosenFile || step.label !== 'delete') return undefined;
  const marked = step.facts.files.filter((file) => heldBy(file) === mark);
  const rests = marked.map(({ path }) =>
    keyTerms(parse(path).name).filter((term) => !terms.includes(term) && /\D/.test(term)),
  );
  const isUnlike = rests.every(
    (rest, at) => rest.length > 0 && rests.slice(0, at).every((one) => !one.some((term) => rest.includes(term))),
  );
  if (marked.length < 2 || marked.length > MOST_CHECKED || !isUnlike) return undefined;
  const texts = await Promise.all(marked.map(({ path }) => step.peek(path)));
  if (texts.some((text) => holdsWordOf(terms, text))) return undefined;
  return picked.length === marked.length ? marked : askWhichFiles(step, marked);
}

/** Where it cannot tell like files apart, the model lists them all, though the request is for one. */
async function askIfOnlyOne(step: Step, files: FileFact[], picked: FileFact[]): Promise<void> {
  if (step.label !== 'delete' || step.chosenFile || files.length < 2 || files.length > MOST_CHECKED) return;
  // Of 大二上 and 大二下, the request has a word of only one.
  const lesser = files.flatMap((file) => namesakesPassedOver(file, files, step.request));
  if (lesser.some(({ path }) => !foldText(step.request).includes(foldText(parse(path).name))))
    askWhichFiles(step, files);
  if (files.every(({ named }) => named === 1)) return;
  const [one = 0] = await step.choose(countPrompt, shortened(step.request), ['one', 'more']);
  if (one >= SURE) askWhichFiles(step, picked.length > files.length ? picked.slice(0, MOST_CHECKED) : files);
}

/** The model stops after the first of those marked "expired". Where others have that word too, the user says which are to go. */
async function askIfOthersMarked(step: Step, picked: FileFact[]): Promise<void> {
  if (step.label !== 'delete' || step.chosenFile) return;
  const files = [...new Set([...picked, ...step.facts.files])].slice(0, MOST_CHECKED);
  const texts = await Promise.all(files.map(({ path }) => startOf(step, path, 200)));
  for (const [word, holders] of marksOf(texts)) {
    const marked = files.filter((_, at) => holders.includes(texts[at] ?? ''));
    const isAlike = marked.every(({ named }) => named > 0 === (picked[0]?.named ?? 0) > 0);
    const hasMore = marked.length > picked.length && picked.every((file) => marked.includes(file));
    // A word that is in their names too says what they are, and is no mark.
    const isMark = foldText(step.request).includes(word) && !marked.some(({ path }) => foldText(path).includes(word));
    if (hasMore && isAlike && isMark) askWhichFiles(step, marked, picked);
  }
}

/** "The old timetable" has all the words of timetable.txt too, and the model goes on to that. Both are meant only where they stand twice. */
function withoutShorterNames(files: FileFact[], request: string): FileFact[] {
  const [first, second, third] = files.map(({ path }) => keyTerms(parse(path).name));
  const said = foldText(request);
  const isInside = first && second && !third && second.length > 0 && second.length < first.length;
  const isOnce = (term: string) => said.split(term).length === 2;
  // "The schedule from 2019" has the one word that tells the two apart, and none of the shorter name.
  const isMeant = isInside && (first.every(isOnce) || (first.some(isOnce) && files[1]?.named === 0));
  return isMeant && second.every((term) => first.includes(term)) ? files.slice(0, 1) : files;
}

/** The model lists all of a folder, though the request has words of only some of its files' titles. */
async function askIfOnlySome(step: Step, files: FileFact[]): Promise<void> {
  if (step.chosenFile || files.length > MOST_CHECKED) return;
  const terms = keyTerms(step.request).filter((term) => term.length > 1);
  const held = await Promise.all(files.map(async ({ path }) => termsHeld(terms, await startOf(step, path, 30)).length));
  if (held.includes(0) && held.some((count) => count > 1))
    askWhichFiles(
      step,
      files,
      files.filter((_, at) => held[at] !== 0),
    );
}

/** A folder that the request names stands for all of its files, so that it moves or goes whole. */
export async function pickForJob(
  step: Step,
  done: string,
  how: Partial<FileQuestion> = {},
  check = (picked: FileFact[], _among: (file: FileFact) => boolean) => checked(step, picked),
): Promise<FileFact[]> {
  const question = `Which files are to be ${done}?`;
  const rest = await allButNamed(step, how.among);
  if (rest) return rest;
  const staying = await namedToStay(step);
  const among = (file: FileFact) => !staying.includes(file) && (how.among?.(file) ?? true);
  const picked = await step.pickFiles({ question, most: MOST_FILES_IN_JOB, isForChange: true, ...how, among });
  const files =
    (await markedAlike(step, picked)) ??
    (await withoutSpared(step, (await check(withoutShorterNames(picked, step.request), among)).filter(among)));
  await askIfOnlyOne(step, files, picked);
  await askIfOthersMarked(step, files);
  const [first, second] = files;
  if (first && !second && step.label !== 'rename') await askIfListedAreMeant(step, first);
  const holds = (folder: string, { path }: FileFact) => path.startsWith(`${folder}/`);
  const folder = foldersNamed(step).findLast((one) => files.every((file) => holds(one, file)));
  if (!first || !folder || files.some(({ named }) => named > 0)) return files;
  if (step.facts.files.filter((file) => holds(folder, file)).length === files.length) {
    await askIfOnlySome(step, files);
    return [{ ...first, path: folder }];
  }
  return second ? files : step.askWhich([folder, first.path].map((path) => ({ label: step.label, path })));
}

/**
 * "Delete X" and "change X to Y" are said of files and of their lines alike, so the model is asked again with the file
 * in view. Where it stays unsure, the user is asked.
 */
export async function isAboutPart(
  step: Step,
  { path }: FileFact,
  verb: 'Delete' | 'Rename' | 'Move' | 'Copy',
): Promise<boolean> {
  if (step.isConfirmed || foldersOf(step).includes(path)) return false;
  // What is renamed inside a text would be among its words.
  const isSureOfFile = verb === 'Rename' && step.chosenFile;
  if (isSureOfFile && !holdsWordOf(keyTerms(step.request), await step.peek(path))) return false;
  const whole = 1 - (await secondLook(step, `${verb} the file, or change a part?`, ['part', 'file'], { path }));
  // A sure reading and a second look that disagree are a doubt too.
  const mayBePart = step.probabilityOf('edit') + step.probabilityOf('remove') >= MAY_BE_PART;
  const isContested = verb === 'Rename' || step.probabilityOf(step.label) >= SURE || (verb !== 'Delete' && !mayBePart);
  const isOpen = verb === 'Delete' ? mayBePart : verb === 'Rename' && step.probabilityOf('edit') >= LIKELY_PART;
  if (whole < SURE ? whole > 1 - SURE || isContested : isOpen)
    step.askWhich([{ label: 'edit' }, { label: step.label }]);
  return whole < SURE;
}
