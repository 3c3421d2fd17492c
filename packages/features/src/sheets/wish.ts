/** What a request wants of a table, read by itself. With a table in view the model copies the nearest example instead. */
import { SecondOpinion, type Step, shortened } from '@kohana/core';
import { OPERATIONS } from './operations.ts';
import prompt from './prompts/operation.json' with { type: 'json' };
import examples from './prompts/operation-examples.json' with { type: 'json' };

const opinion = SecondOpinion.trainedOn(examples);

/** The chance of an operation's name, or of `answer`. */
export async function wishOf(step: Step, request = step.request): Promise<(wish: string) => number> {
  const wishes = [...Object.keys(OPERATIONS), 'answer'];
  const own = await step.choose(prompt, shortened(request), wishes);
  const weights = (await opinion).weigh(shortened(request), wishes, own);
  return (wish) => weights[wishes.indexOf(wish)] ?? 0;
}
