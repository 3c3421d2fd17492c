/**
 * A second look, where the reading gave another kind of step a chance. One question with two answers, and often the
 * file in view, is easier for a small model than a choice among all labels.
 */
import { parse } from 'node:path/posix';
import { clip, type FileFact, foldText, keyTerms, type Prompt, type Step, shortened } from '@kohana/core';
import { holdsWordOf } from './passages.ts';
import prompt from './prompts/confirm.json' with { type: 'json' };
import fits from './prompts/fits.json' with { type: 'json' };
import particulars from './prompts/particulars.json' with { type: 'json' };

const SURE = 0.6;
const LEAST_CHANCE_OF_FITTING = 0.3;

/** The start of a file's text. A picture or an archive has none, and is known by its name. */
export async function startOf(step: Step, path: string, characters: number): Promise<string> {
  return clip((await step.peek(path)).replace(/\s+/g, ' ').trim(), characters);
}

/** The chance of the first answer. */
export async function secondLook(
  step: Step,
  question: string,
  answers: [string, string],
  { path, request = step.request }: { path?: string; request?: string } = {},
): Promise<number> {
  const file = path ? [`${path}: ${await startOf(step, path, 120)}`] : [];
  const [first = 0] = await step.choose(
    prompt,
    [...file, `Request: ${shortened(request)}`, question].join('\n'),
    answers,
  );
  return first;
}

/** The chance of each answer to a question about the request alone. */
export function chancesOfAnswers(step: Step, question: string, answers: string[], examples: Prompt = particulars) {
  return step.choose(examples, `Request: ${shortened(step.request)}\n${question}`, answers);
}

/** The answer to such a question, where the model is sure of it. */
export async function sureAnswer<Answer extends string>(
  step: Step,
  question: string,
  answers: Answer[],
  least = SURE,
  examples?: Prompt,
) {
  const weights = await chancesOfAnswers(step, question, answers, examples);
  return answers.find((_, at) => (weights[at] ?? 0) >= least);
}

/** The chance that the request means one line or file. Asked for a list, a small model goes on past its end. */
export async function chanceOfFitting(step: Step, one: { line: string } | { path: string }): Promise<number> {
  const shown =
    'line' in one
      ? `Line: ${clip(one.line, 200)}\nIs this a line that the request means?`
      : `File ${one.path}: ${await startOf(step, one.path, 120)}\nIs this a file that the request means?`;
  const [yes = 0] = await step.choose(fits, `Request: ${shortened(step.request)}\n${shown}`, ['yes', 'no']);
  return yes;
}

/** "The school report" and "my chemistry notes" have a word of their own beside the one that they share with a name. "My opening" has none. */
function isInOtherName(path: string, request: string): boolean {
  const name = foldText(parse(path).name);
  const words = foldText(request).match(/[a-z']+|\S/g) ?? [];
  const isShared = (word = '') => holdsWordOf(keyTerms(word), name);
  const isOwn = (word = '') => keyTerms(word).length > 0 && !isShared(word);
  const isLast = (word: string) => holdsWordOf(keyTerms(word), name.split(/[\s_-]/).at(-1) ?? '');
  const shared = words.flatMap((word, at) => (isShared(word) ? { word, at } : []));
  return (
    shared.length === 0 ||
    shared.some(({ word, at }) => isOwn(words[at - 1]) || (isOwn(words[at + 1]) && !isLast(word)))
  );
}

/** The request may share half of the file's name, or no word at all, and mean another file that is not there. */
export async function askIfAnother(step: Step, { path, named, words }: FileFact): Promise<void> {
  if (step.facts.last?.files.includes(path)) return;
  const own = keyTerms(step.request).filter((term) => !foldText(path).includes(term));
  const isPartlyNamed =
    named > 0 &&
    named < 1 &&
    /[\s_-]/.test(path) &&
    (step.label === 'edit' || (isInOtherName(path, step.request) && !holdsWordOf(own, await step.peek(path))));
  const isUnrelated = named === 0 && words < 1 && step.label === 'edit';
  if ((isPartlyNamed || isUnrelated) && (await chanceOfFitting(step, { path })) < LEAST_CHANCE_OF_FITTING)
    step.askWhich([{ label: step.label, path }]);
}
