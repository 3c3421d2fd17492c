/** "Leave the pending ones" and "all but the final draft" name rows and files too, to say that they stay. */
import type { Step } from '../contracts/step.ts';
import { shortened } from './reading.ts';
import { SecondOpinion } from './second-opinion.ts';
import prompt from './spared.json' with { type: 'json' };

const WISHES = ['leave', 'change'];

let opinion: Promise<SecondOpinion> | undefined;

/** Whether a clause of the request says that what it names is to stay. The model is asked only where the second opinion gives that a chance. */
export async function saysToLeave(step: Step, clause: string): Promise<boolean> {
  opinion ??= import('./spared-examples.json', { with: { type: 'json' } }).then((examples) =>
    SecondOpinion.trainedOn(examples.default),
  );
  const chanceFor = async (own: number[]) => (await opinion)?.weigh(clause, WISHES, own)[0] ?? 0;
  if ((await chanceFor([0.5, 0.5])) < 0.3) return false;
  const own = await step.choose(prompt, `Request: ${shortened(step.request)}\nPart: ${clause}`, WISHES);
  return (await chanceFor(own.map((weight) => (weight + 0.25) / 1.5))) >= 0.5;
}
