/** "Leave the pending ones" and "all but the final draft" name rows and files too, to say that they stay. */
import { clausesIn } from '../base/text/passages.ts';
import type { Step } from '../contracts/step.ts';
import { shortened } from './reading.ts';
import { secondOpinionOn } from './second-opinion.ts';
import prompt from './spared.json' with { type: 'json' };

const WISHES = ['leave', 'change'];

const weigh = secondOpinionOn(WISHES, () => import('./spared-examples.json', { with: { type: 'json' } }), 0.25);

/** Whether a clause of the request says that what it names is to stay. The model is asked only where the second opinion gives that a chance. */
export async function saysToLeave(step: Step, clause: string): Promise<boolean> {
  const chanceFor = async (own?: number[]) => (await weigh(clause, own))[0] ?? 0;
  if ((await chanceFor()) < 0.3) return false;
  const own = await step.choose(prompt, `Request: ${shortened(step.request)}\nPart: ${clause}`, WISHES);
  return (await chanceFor(own)) >= 0.5;
}

/** Whether just one clause speaks of a thing, a later one, and says that it is to stay. */
export async function isSparedLater(
  step: Step,
  speaksOfIt: (clause: string) => boolean,
  [first = '', ...later] = clausesIn(step.request),
): Promise<boolean> {
  const [clause, second] = later.filter(speaksOfIt);
  return clause !== undefined && !second && !speaksOfIt(first) && saysToLeave(step, clause);
}
