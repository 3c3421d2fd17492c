/** What sort of result a question wants. With the columns in view the model often writes a query for another sort. */
import { likeliest, type Step, secondOpinionOn, shortened } from '@kohana/core';
import prompt from './prompts/wanted.json' with { type: 'json' };
import { parsed } from './query-parts.ts';

const SORTS = ['total', 'count', 'each', 'top', 'rows', 'share', 'gap', 'repeats'] as const;
export type Sort = (typeof SORTS)[number];

const SURE = 0.6;
const weigh = secondOpinionOn(
  [...SORTS],
  () => import('./prompts/wanted-examples.json', { with: { type: 'json' } }),
  0.02,
);

export function sortOf(sql: string): Sort {
  const { items, rest } = parsed(sql);
  if (sql.includes(' LIMIT ')) return 'top';
  if (rest.startsWith(' GROUP BY ') && !/ = \(SELECT (?:MAX|MIN)/.test(sql)) return 'each';
  if (/\b(?:MAX|MIN)\(/.test(sql)) return 'top';
  if (sql.includes(' UNION ALL ') && /\) - (?:SUM|AVG|COUNT)\(/.test(items.join())) return 'gap';
  if (/\b(?:SUM|AVG)\(/.test(items.join())) return 'total';
  return items.join().includes('COUNT(') ? 'count' : 'rows';
}

/** Undefined where it is in doubt. The model is asked only where the second opinion is against the query. */
export async function sortWanted(step: Step, sql: string): Promise<Sort | undefined> {
  const request = shortened(step.request);
  const own = sortOf(sql);
  if (own === 'gap' || likeliest(SORTS, await weigh(request)).item === own) return own;
  const { item, probability } = likeliest(SORTS, await weigh(request, await step.choose(prompt, request, [...SORTS])));
  return probability >= SURE ? item : undefined;
}
