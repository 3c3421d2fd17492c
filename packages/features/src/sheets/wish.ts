/** What a request wants of a table, read by itself. With a table in view the model copies the nearest example instead. */
import { clausesIn, SecondOpinion, type Step, shortened } from '@kohana/core';
import { OPERATIONS } from './operations.ts';
import prompt from './prompts/operation.json' with { type: 'json' };
import examples from './prompts/operation-examples.json' with { type: 'json' };

const MOST_CLAUSES = 8;
const SURE = 0.6;
const SURE_OF_CLAUSE = 0.85;
export const MAY_BE_QUESTION = 0.3;
const ADDITIONS = ['chart', 'add column', 'add total row', 'add average row'];
const opinion = SecondOpinion.trainedOn(examples);

/** The chance of an operation's name, or of `answer`. */
export async function wishOf(step: Step, request = step.request): Promise<(wish: string) => number> {
  const wishes = [...Object.keys(OPERATIONS), 'answer'];
  const own = await step.choose(prompt, shortened(request), wishes);
  const weights = (await opinion).weigh(shortened(request), wishes, own);
  return (wish) => weights[wishes.indexOf(wish)] ?? 0;
}

/** "How many came each month, put a chart beside it" starts as a question, and its last clause gives the order. */
export async function wishOfChange(step: Step, request: string): ReturnType<typeof wishOf> {
  const whole = await wishOf(step, request);
  const last = clausesIn(request).slice(1).at(-1);
  if (!last || whole('answer') < MAY_BE_QUESTION) return whole;
  const own = await wishOf(step, last);
  return ADDITIONS.some((name) => own(name) >= SURE_OF_CLAUSE) ? own : whole;
}

/** A later clause asks for a column of its own, which can only say where each row is from. */
export async function wantsColumn(step: Step): Promise<boolean> {
  for (const clause of clausesIn(step.request).slice(1, MOST_CLAUSES))
    if ((await wishOf(step, clause))('add column') >= SURE) return true;
  return false;
}
