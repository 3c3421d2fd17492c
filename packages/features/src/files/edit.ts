/** Changes lines of one file or many: settles which files, has the model work on each, and makes the calls together. */
import { clausesIn, type FileFact, overlap, type Step, type StepEnd } from '@kohana/core';
import { chanceOfFitting, secondLook } from './confirm.ts';
import { FileEdit, LEAST_CHANCE, MOST_OPERATIONS, type Operation } from './file-edit.ts';
import { finishJob, MOST_FILES_IN_JOB } from './job.ts';
import { bodyOf, broughtBy } from './material.ts';
import { editCall } from './passages.ts';
import { sayNotFound } from './talk.ts';

const SURE_OF_SECOND_FILE = 0.75;
const LEAST_CHANCE_OF_FITTING = 0.25;
const SURE_OF_RENAMING = 0.75;

/** Of a request with a change for each of two files, the clauses that are about this one; or all of it. */
async function partFor(step: Step, path: string, files: FileFact[]): Promise<string> {
  const texts = await Promise.all(files.map(async (file) => `${file.path}\n${await step.peek(file.path)}`));
  const clauses = clausesIn(step.request).map((clause) => {
    const [first = 0, second = 0] = texts.map((text) => overlap(clause, text));
    return { clause, owner: first === second ? undefined : files[Number(second > first)]?.path };
  });
  if (!files.every((file) => clauses.some(({ owner }) => owner === file.path))) return step.request;
  return clauses.flatMap(({ clause, owner }) => (!owner || owner === path ? clause : [])).join(', ');
}

/** The file of a clause that has nothing to do with the one picked. The model tends to stop at one. */
async function secondFile(step: Step, { path }: FileFact): Promise<FileFact | undefined> {
  const text = `${path}\n${await step.peek(path)}`;
  for (const request of clausesIn(step.request).filter((clause) => overlap(clause, text) === 0)) {
    const file = step.facts.files.find(
      (other) => other.named > 0 && other.path !== path && overlap(request, other.path) > 0,
    );
    const about = { path: file?.path, request };
    if (file && (await secondLook(step, 'Is this file to be changed?', ['yes', 'no'], about)) >= SURE_OF_SECOND_FILE)
      return file;
  }
  return undefined;
}

/** The request may share half of the file's name, and mean another of the same sort that is not there. */
async function askIfAnother(step: Step, { path, named }: FileFact): Promise<void> {
  const isPartlyNamed = named > 0 && named < 1 && /[\s_-]/.test(path) && !step.facts.last?.files.includes(path);
  if (isPartlyNamed && (await chanceOfFitting(step, { path })) < LEAST_CHANCE_OF_FITTING)
    step.askWhich([{ label: step.label, path }]);
}

async function isRenaming(step: Step, file: FileFact): Promise<boolean> {
  const [toRename, toEdit] = [step.probabilityOf('rename'), step.probabilityOf('edit')];
  // Where renaming was the likelier, that step has asked already.
  if (step.label !== 'edit' || toRename < LEAST_CHANCE || toRename > toEdit) return false;
  return (await secondLook(step, 'Rename the file, or change a part?', ['file', 'part'], file)) >= SURE_OF_RENAMING;
}

export async function edit(step: Step): Promise<StepEnd> {
  const { turn } = step;
  const question = 'Which files are to be changed?';
  const files = await step.pickFiles({
    question,
    most: MOST_FILES_IN_JOB,
    isForChange: true,
    isImplied: step.label === 'add',
  });
  if (files.length === 0) return broughtBy(step).length > 0 ? 'chat' : sayNotFound(step);
  const only = files.length === 1 ? files[0] : undefined;
  if (only) {
    if (await isRenaming(step, only)) return step.runAs('rename', step.request);
    const second = await secondFile(step, only);
    if (second) files.push(second);
    else await askIfAnother(step, only);
  }
  // "One more verse" dictates no line, so there is something to compose.
  const mayCompose = step.label === 'add' && files.length === 1 && step.probabilityOf('continue') >= LEAST_CHANCE;
  const calls = [];
  const unchanged: string[] = [];
  const partial: string[] = [];
  let known: Operation[] = [];
  for (const [index, { path }] of files.entries()) {
    if (files.length > 1) turn.progress({ zh: `正在修改 ${path}`, en: `Changing ${path}` }, index, files.length);
    const before = await bodyOf(step, path);
    // What was done to the last file is done to this one where it fits, with no need of the model.
    let after = known.reduce<string | undefined>((text, operation) => text && operation(text), before);
    if (!after || after === before) {
      const work = new FileEdit(
        step,
        path,
        before,
        files.length === 2 ? await partFor(step, path, files) : step.request,
      );
      await work.run(files.length > 1 && index > 0);
      after = work.text;
      if (work.mayHaveLeftSome) partial.push(path);
      // Two files may each have a change of their own; more are one job.
      if (work.operations.length > 0 && files.length > 2) known = work.operations;
    }
    if (mayCompose && overlap(after.slice(before.length), step.request) === 0)
      return step.runAs('continue', step.request);
    // To take out all of a file is most likely to delete it.
    if (!after.trim() && before.trim() && !step.isConfirmed) step.askWhich([{ label: 'delete' }, { label: 'remove' }]);
    if (after === before) unchanged.push(path);
    else calls.push(editCall(path, before, after));
  }
  if (partial.length > 0)
    turn.warn({
      zh: `${partial.join('、')}：只看了相关的段落，或者改到了一次的上限（${MOST_OPERATIONS} 处），别处可能还有没改的。`,
      en: `${partial.join(', ')}: only the matching passages were seen, or the limit of ${MOST_OPERATIONS} changes was reached, so other places may be left.`,
    });
  return finishJob(step, calls, unchanged);
}
