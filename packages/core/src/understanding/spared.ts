/** "Leave the pending ones" and "all but the final draft" name rows and files too, to say that they stay. */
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
