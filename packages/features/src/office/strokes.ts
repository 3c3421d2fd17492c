/** Which characters look alike, by the order of their strokes. */
import plugin from 'cnchar-order';
import { z } from 'zod';

const Strokes = z.object({ dict: z.object({ orders: z.record(z.string(), z.string()) }) });
const { orders } = Strokes.parse({ ...plugin }).dict;
const LEAST_SHARED = 2 / 3;
/** A few strokes are in the same order in many characters. */
const FEWEST_STROKES = 5;

/** Most of their strokes, at the start and the end, are the same: 特 and 持, 监 and 临. */
export function looksLike(one: string, other: string): boolean {
  const [own = '', others = ''] = [orders[one], orders[other]];
  const fewest = Math.min(own.length, others.length);
  let [start, end] = [0, 0];
  while (start < fewest && own[start] === others[start]) start++;
  while (start + end < fewest && own.at(-1 - end) === others.at(-1 - end)) end++;
  return one !== other && fewest >= FEWEST_STROKES && start + end >= LEAST_SHARED * Math.max(own.length, others.length);
}
