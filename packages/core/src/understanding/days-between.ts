/** Whether a question is of the days between two that a file gives. Neither a query nor the model's head counts those well. */
import { shortened } from './reading.ts';
import { secondOpinionOn } from './second-opinion.ts';

const weigh = secondOpinionOn(
  ['between', 'today', 'other'],
  () => import('./between-examples.json', { with: { type: 'json' } }),
);

/** `mayBeOther` is how likely another question may be. The opinion gives each answer at least 0.1. */
export async function asksForDaysBetween(request: string, mayBeOther: number): Promise<boolean> {
  const [between = 0, fromToday = 0, other = 0] = await weigh(shortened(request));
  return between >= fromToday && other < mayBeOther;
}
