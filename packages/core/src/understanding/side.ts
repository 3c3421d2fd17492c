/** Where a request puts a new line or row: after the one that it speaks of, before it, or at the end. */
import type { Step } from '../contracts/step.ts';
import { likeliest } from './questions.ts';
import { shortened } from './reading.ts';
import { secondOpinionOn } from './second-opinion.ts';
import prompt from './side.json' with { type: 'json' };

const SIDES = ['after', 'before', 'end'] as const;
const SURE = 0.6;

const weigh = secondOpinionOn([...SIDES], () => import('./side-examples.json', { with: { type: 'json' } }));

/** `neighbour` is the request's word for the old line. The choices are in its language, since the model mixes up the sides as it translates. */
export async function sideOf(step: Step, neighbour: string) {
  const request = shortened(step.request);
  const choices = {
    zh: [`在${neighbour}后面`, `在${neighbour}前面`, '末尾'],
    en: [`after ${neighbour}`, `before ${neighbour}`, 'at the end'],
  };
  const own = await step.choose(prompt, request, choices[step.turn.language]);
  const { item, probability } = likeliest(SIDES, await weigh(request, own));
  return probability >= SURE ? item : 'end';
}
