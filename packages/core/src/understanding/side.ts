/** Where a request puts a new line or row: after the one that it speaks of, before it, or at the end. */
import type { Step } from '../contracts/step.ts';
import { likeliest } from './questions.ts';
import { shortened } from './reading.ts';
import { SecondOpinion } from './second-opinion.ts';
import prompt from './side.json' with { type: 'json' };

const SIDES = ['after', 'before', 'end'] as const;
/** The model is sure of "the end" where it is wrong, so this much is added to each side's chance. */
const FLOOR = 1;
const SURE = 0.6;

let opinion: Promise<SecondOpinion> | undefined;

/** `neighbour` is the request's word for the old line. The choices are in its language, since the model mixes up the sides as it translates. */
export async function sideOf(step: Step, neighbour: string) {
  const request = shortened(step.request);
  const choices = {
    zh: [`在${neighbour}后面`, `在${neighbour}前面`, '末尾'],
    en: [`after ${neighbour}`, `before ${neighbour}`, 'at the end'],
  };
  const own = await step.choose(prompt, request, choices[step.turn.language]);
  opinion ??= import('./side-examples.json', { with: { type: 'json' } }).then((examples) =>
    SecondOpinion.trainedOn(examples.default),
  );
  const softened = own.map((weight) => (weight + FLOOR) / (1 + FLOOR * SIDES.length));
  const { item, probability } = likeliest(SIDES, (await opinion).weigh(request, [...SIDES], softened));
  return probability >= SURE ? item : 'end';
}
