/** Two things about a request that the model misses with a file in view, as a second opinion on its wording finds them. */
import { secondOpinionOn, shortened } from '@kohana/core';

/** Without the model's say, an opinion gives 0.85 at most. */
const SURE = 0.8;

function isFirstOf(...opinion: Parameters<typeof secondOpinionOn>): (request: string) => Promise<boolean> {
  const weigh = secondOpinionOn(...opinion);
  return async (request) => ((await weigh(shortened(request)))[0] ?? 0) >= SURE;
}

export const readsAsEverywhere = isFirstOf(
  ['all', 'one'],
  () => import('./prompts/everywhere-examples.json', { with: { type: 'json' } }),
);
export const readsAsFromFile = isFirstOf(
  ['file', 'message'],
  () => import('./prompts/source-examples.json', { with: { type: 'json' } }),
);
