/** Two things about a request that the model misses with a file in view, as a second opinion on its wording finds them. */
import { secondOpinionOn, shortened } from '@kohana/core';

/** Without the model's say, an opinion gives 0.85 at most. */
const SURE = 0.8;
const LIKELY = 0.35;

const weighPlaces = secondOpinionOn(
  ['all', 'one'],
  () => import('./prompts/everywhere-examples.json', { with: { type: 'json' } }),
);
const weighSources = secondOpinionOn(
  ['file', 'message'],
  () => import('./prompts/source-examples.json', { with: { type: 'json' } }),
);

/** With `isUsual`, as where nothing tells the places apart, it need not be sure. */
export async function readsAsEverywhere(request: string, isUsual: boolean): Promise<boolean> {
  const [all = 0] = await weighPlaces(shortened(request));
  return all >= (isUsual ? LIKELY : SURE);
}

export async function readsAsFromFile(request: string): Promise<boolean> {
  const [file = 0] = await weighSources(shortened(request));
  return file >= SURE;
}
