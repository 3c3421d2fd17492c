/** Changes lines of one file or many: settles which files, has the model work on each, and makes the calls together. */
import { basename, parse } from 'node:path/posix';
import { clausesIn, type FileFact, keyTerms, listOfPaths, overlap, type Step, type StepEnd } from '@kohana/core';
import { isTableName } from '@kohana/documents/tables';
import { withOtherBlanks } from './blanks.ts';
import { checkedEdit } from './checked-edit.ts';
import { lacksQuotation, withClausesLeft } from './clauses-left.ts';
import { type Edited, meetingCondition } from './condition.ts';
import { askIfAnother, secondLook, sureAnswer } from './confirm.ts';
import { correctsPlace, withRestoredLine } from './correct.ts';
import { LEAST_CHANCE, type Operation } from './edit-reply.ts';
import { FileEdit, MOST_OPERATIONS } from './file-edit.ts';
import { finishJob, MOST_FILES_IN_JOB } from './job.ts';
import { termsBeside } from './line-fit.ts';
import { withLineMovedIfMeant } from './line-move.ts';
import { withItemMoved } from './list-items.ts';
import { bodyOf, broughtBy } from './material.ts';
import { foldersNamed } from './names.ts';
import { editCall, holdsWordOf } from './passages.ts';
import { withLine } from './place.ts';
import { sortedIfMeant } from './sort.ts';
import { hasFigureFromNowhere, linesOf } from './support.ts';
import { sayNotFound } from './talk.ts';
import { withTitleIfMeant } from './title.ts';
import { withoutRepeatsIfMeant, withTradeIfMeant } from './whole-list.ts';

const SURE_OF_SECOND_FILE = 0.75;
const LIKELY_SECOND_FILE = 0.6;
const MAY_BE_SECOND_FILE = 0.3;
const MOST_RIVALS = 8;
const LEAST_SHARE_OF_NAME = 0.3;
const SURE_OF_NEWS = 0.7;
const MAY_BE_RENAMING = 0.15;
const MAY_BE_DELETING = 0.02;
const MAY_BE_MOVE = 0.01;
const SURE_OF_RENAMING = 0.75;

/** Of a request with a change for each of two files, the clauses that are about this one; or all of it. */
async function partFor(step: Step, path: string, files: FileFact[]): Promise<string> {
  const texts = await Promise.all(files.map(async (file) => `${file.path}\n${await step.peek(file.path)}`));
  const clauses = clausesIn(step.request).map((clause) => {
    const [first = 0, second = 0] = texts.map((text) => overlap(clause, text));
    return { clause, owner: first === second ? undefined : files[Number(second > first)]?.path };
  });
  if (!files.every((file) => clauses.some(({ owner }) => owner === file.path))) return step.request;
  // A clause that is about neither, such as a reason, goes with the one before it.
  const ownerAt = (at: number) => clauses.slice(0, at + 1).findLast(({ owner }) => owner)?.owner ?? path;
  return clauses.flatMap(({ clause }, at) => (ownerAt(at) === path ? clause : [])).join(', ');
}

/** One word or a figure is in many a file by chance. */
function isSpokenOf(text: string, clause: string): boolean {
  return keyTerms(clause).filter((term) => !/\d/.test(term) && holdsWordOf([term], text)).length > 1;
}

/** The file of a clause that has nothing to do with the one picked. The model tends to stop at one. */
async function secondFile(step: Step, { path }: FileFact): Promise<FileFact | undefined> {
  const text = `${path}\n${await step.peek(path)}`;
  const others = step.facts.files
    .filter((other) => other.path !== path && other.words > 0 && !/\.pdf$/i.test(other.path))
    .slice(0, MOST_RIVALS);
  const texts = await Promise.all(others.map((other) => step.peek(other.path)));
  // A clause that comes before any word of the picked file is as a rule the reason, and one word of a name is then chance.
  const firstOwn = clausesIn(step.request).findIndex((clause) => overlap(clause, text) > 0);
  const isCalledIn = (clause: string, other: FileFact) =>
    overlap(clause, other.path) > 0 &&
    (clausesIn(step.request).indexOf(clause) > firstOwn ||
      overlap(parse(other.path).name, clause) >= LEAST_SHARE_OF_NAME);
  for (const request of clausesIn(step.request).filter((clause) => overlap(clause, text) === 0)) {
    const file =
      others.find((other) => other.named > 0 && isCalledIn(request, other)) ??
      others.find((_, at) => isSpokenOf(texts[at] ?? '', request) && !step.request.includes('\n'));
    // The words of a new entry may well be those of another file, which is then not named by them.
    const isEntry = async () => (await step.readClause(request))('edit') < SURE_OF_SECOND_FILE;
    if (!file || (step.label === 'add' && file.named < 0.5 && (await isEntry()))) continue;
    const about = { path: file.path, request };
    const least = file.named === 1 ? MAY_BE_SECOND_FILE : file.named >= 0.5 ? LIKELY_SECOND_FILE : SURE_OF_SECOND_FILE;
    if ((await secondLook(step, 'Is this file to be changed?', ['yes', 'no'], about)) >= least) return file;
  }
  return undefined;
}

/** The file is not named, and has one word of what the request says before it comes to the other: that is only its reason. */
async function isOnlyOfReason(step: Step, file: FileFact, other: FileFact): Promise<boolean> {
  if (file.named > 0 || step.chosenFile || step.facts.last?.files.includes(file.path)) return false;
  const part = await partFor(step, file.path, [file, other]);
  return part === clausesIn(step.request)[0] && !/\d/.test(part) && !isSpokenOf(await step.peek(file.path), part);
}

async function isRenaming(step: Step, file: FileFact): Promise<boolean> {
  const [toRename, toEdit] = [step.probabilityOf('rename'), step.probabilityOf('edit')];
  // Where renaming was the likelier, that step has asked already.
  if (step.label !== 'edit' || toRename < LEAST_CHANCE || toRename > toEdit) return false;
  if ((await secondLook(step, 'Rename the file, or change a part?', ['file', 'part'], file)) >= SURE_OF_RENAMING)
    return true;
  // With no word of the text, a request to give it another name would end in a title of the model's own.
  const isOfText = holdsWordOf(termsBeside(file.path, step.request), await step.peek(file.path));
  if (toRename >= MAY_BE_RENAMING && !isOfText && !step.isConfirmed)
    step.askWhich([{ label: 'rename' }, { label: 'edit' }]);
  return false;
}

/** Words by which a request tells its file from the others are then taken for a line that is to go. */
async function mayBeDeleting(step: Step, file: FileFact): Promise<boolean> {
  if (step.label !== 'remove' || step.isConfirmed || step.chosenFile) return false;
  if (step.probabilityOf('delete') < MAY_BE_DELETING) return false;
  return (await secondLook(step, 'Delete the file, or change a part?', ['file', 'part'], file)) >= 0.5;
}

/** A folder that the file is not in, and of which its text says nothing, is most likely where it is to go. */
async function namesOtherFolder(step: Step, { path }: FileFact): Promise<boolean> {
  if (
    step.isConfirmed ||
    step.probabilityOf('move') < MAY_BE_MOVE ||
    step.turn.chat.turn(step.turn.id).changes.length > 0
  )
    return false;
  const text = `${path}\n${await step.peek(path)}`;
  return foldersNamed(step).some((folder) => overlap(basename(folder), text) === 0);
}

/** "I have a new number" implies a change only where some file has the old one. */
async function isOnlyNews(step: Step): Promise<boolean> {
  // In the conversation the model would read out a file that it has never seen.
  if (step.isConfirmed || step.label === 'add' || step.probabilityOf('find') >= LEAST_CHANCE) return false;
  return (await secondLook(step, 'Only news, or about a file?', ['news', 'file'])) >= SURE_OF_NEWS;
}

/** With only "and put it over there" in view, the model makes an entry of those words. */
async function isTakenMeant(step: Step, path: string, [entry, more]: string[], [added]: string[]): Promise<boolean> {
  if (!entry || more || !added || overlap(entry, added) > 0) return false;
  return (await sureAnswer(step, `Which goes into ${path}: ${added}, or ${entry}?`, [added, entry])) === entry;
}

function textGained(before: string, after: string): string {
  const old = new Set(linesOf(before));
  return linesOf(after)
    .filter((line) => !old.has(line))
    .join('\n');
}

const notThere = (path: string) => ({
  zh: `在 ${listOfPaths([path], 'zh')} 里没有找到你说的内容。`,
  en: `I could not find what you mean in ${listOfPaths([path], 'en')}.`,
});

/** Undefined where one of the operations does not fit the text. */
function replayed(operations: Operation[], before: string): string | undefined {
  return operations.reduce<string | undefined>((text, operation) => text && operation(text), before);
}

export async function edit(step: Step): Promise<StepEnd> {
  const { turn } = step;
  const question = 'Which files are to be changed?';
  const files = await step.pickFiles({
    question,
    most: MOST_FILES_IN_JOB,
    isForChange: true,
    isForText: true,
    isImplied: step.label === 'add',
  });
  if (files.length === 0) return broughtBy(step).length > 0 || (await isOnlyNews(step)) ? 'chat' : sayNotFound(step);
  const sole = files.length === 1 ? files[0] : undefined;
  // A table has steps of its own, which were not on offer while the request seemed to be about another file.
  if (sole && isTableName(sole.path) && !step.chosenFile) return step.runAs(step.label, step.request, sole.path);
  // "Change these two to the customers' names" may be said of their names.
  if (!sole && step.probabilityOf('rename') >= MAY_BE_RENAMING && !step.isConfirmed)
    step.askWhich([{ label: 'rename' }, { label: step.label }]);
  if (sole) {
    if (await correctsPlace(step, sole.path)) return step.runAs('correct', step.request);
    if (await isRenaming(step, sole)) return step.runAs('rename', step.request);
    if (await mayBeDeleting(step, sole)) step.askWhich([{ label: 'delete' }, { label: 'remove' }]);
    // A folder's name leads to the files in it, where the last file was to go there.
    if (sole.named === 0 && step.probabilityOf('move') >= MAY_BE_RENAMING && !step.isConfirmed && step.facts.last)
      step.askWhich([{ label: 'move' }, { label: step.label }]);
    if (await namesOtherFolder(step, sole)) step.askWhich([{ label: 'move' }, { label: step.label }]);
    const second = await secondFile(step, sole);
    if (second && (await isOnlyOfReason(step, sole, second))) return step.runAs(step.label, step.request, second.path);
    // An entry that is refiled has just been taken out of the last file.
    if (second && !(step.chosenFile && step.facts.last?.files.includes(second.path))) files.push(second);
    else await askIfAnother(step, sole);
  }
  // "One more verse" dictates no line, so there is something to compose.
  const mayCompose = step.label === 'add' && files.length === 1 && step.probabilityOf('continue') >= LEAST_CHANCE;
  const edits: Edited[] = [];
  /** Each one's text, by its path. */
  const unchanged = new Map<string, string>();
  const partial: string[] = [];
  let known: Operation[] = [];
  let taken: string[] = [];
  let sort: 'old' | undefined;
  for (const [index, { path, named }] of files.entries()) {
    if (files.length > 1) turn.progress({ zh: `正在修改 ${path}`, en: `Changing ${path}` }, index, files.length);
    const before = await bodyOf(step, path);
    // What was done to the last file is done to this one where it fits, with no need of the model.
    let after = replayed(known, before);
    if (files.length === 1)
      after =
        (await withoutRepeatsIfMeant(step, before)) ??
        (await withLineMovedIfMeant(step, path, before)) ??
        (await sortedIfMeant(step, path, before));
    if (!after || after === before) {
      const request = files.length === 2 ? await partFor(step, path, files) : step.request;
      // "Take it off one list and put it on the other": what is moved is not in the second file yet.
      const isMentioned = holdsWordOf(keyTerms(request), before);
      const isMovedHere = index > 0 && request !== step.request && step.label === 'remove' && !isMentioned;
      // One request for several files does the same sort of thing to each.
      const only = isMovedHere ? 'new' : request === step.request && named === 0 ? sort : undefined;
      const work = new FileEdit(step, path, before, request);
      await work.run({ mayLeave: index > 0 && !isMovedHere, only });
      // A complaint about a file reads like a change to it, until the model has to say which.
      if (files.length === 1 && work.wasAtLoss && !isMentioned && !step.isConfirmed && !step.chosenFile)
        step.askWhich([{ label: step.label }, { label: 'chat' }]);
      if (work.operations.length > 0 && work.added.length === 0) sort = 'old';
      // Told only where it goes, the model copies a line of that file, or its name.
      const isCopy =
        isMovedHere &&
        (work.added.every((line) => `${path}\n${before}`.includes(line)) ||
          (await isTakenMeant(step, path, taken, work.added)));
      after = isCopy ? taken.reduce((text, line) => withLine(text, line) ?? text, before) : work.text;
      const filled = files.length === 1 ? await withOtherBlanks(step, path, before, after) : undefined;
      if (filled) {
        edits.push({ path, before, after: filled });
        continue;
      }
      const isOwnJob = files.length === 1 || (request !== step.request && isMentioned);
      if (isOwnJob && !work.isCodesOwn && !mayCompose)
        after = await checkedEdit({ ...step, request }, path, before, after);
      if (
        files.length === 1 &&
        (work.mayBeUnfinished || after !== work.text || lacksQuotation(before + after, request))
      )
        after = await withClausesLeft(step, path, before, after);
      if (files.length === 1) after = await withTradeIfMeant(step, before, withRestoredLine(step, before, after));
      if (files.length === 1) after = await withTitleIfMeant(step, before, after);
      after = withItemMoved(before, after, request);
      if (work.mayHaveLeftSome) partial.push(path);
      // Two files may each have a line of their own to gain; more are one job.
      const isOneJob = files.length > 2 || (files.length === 2 && request === step.request && work.added.length === 0);
      if (work.operations.length > 0 && isOneJob) known = work.operations;
    }
    // Asked how many days, and misread, the model writes a day of its own into the file.
    if (
      sole &&
      !mayCompose &&
      !step.isConfirmed &&
      !step.chosenFile &&
      hasFigureFromNowhere(before, after, step.request)
    )
      step.askWhich([{ label: 'ask' }, { label: step.label }]);
    if (mayCompose && overlap(textGained(before, after), step.request) === 0)
      return step.runAs('continue', step.request);
    // To take out all of a file is most likely to delete it.
    if (!after.trim() && before.trim() && !step.isConfirmed) step.askWhich([{ label: 'delete' }, { label: 'remove' }]);
    if (index === 0 && files.length === 2)
      taken = before.split('\n').filter((line) => line.trim() && !after?.includes(line));
    if (after === before) unchanged.set(path, before);
    else edits.push({ path, before, after });
  }
  // The change that was found in a later file may fit an earlier one.
  for (const [path, before] of unchanged) {
    const after = replayed(known, before);
    if (!after || after === before) continue;
    edits.push({ path, before, after });
    unchanged.delete(path);
  }
  const calls = (await meetingCondition(step, edits)).map(({ path, before, after }) => editCall(path, before, after));
  const [left, another] = calls.length === 0 ? unchanged : [];
  if (left && !another && step.label !== 'add' && !holdsWordOf(keyTerms(step.request), left[1]))
    turn.reply(notThere(left[0])[turn.language]);
  if (partial.length > 0)
    turn.warn({
      zh: `${partial.join('、')}：只看了相关的段落，或者改到了一次的上限（${MOST_OPERATIONS} 处），别处可能还有没改的。`,
      en: `${partial.join(', ')}: only the matching passages were seen, or the limit of ${MOST_OPERATIONS} changes was reached, so other places may be left.`,
    });
  return finishJob(step, calls, [...unchanged.keys()]);
}
