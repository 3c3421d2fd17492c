// Finds what differs between two texts: which lines correspond, and within a line the smallest changes.
import { diffArrays } from 'diff';

/** Past these, texts have little in common, and an exact comparison would take minutes. */
const [MOST_EDITS, MOST_PAIRINGS] = [1500, 40_000];
/** A Chinese character is a word of its own. */
export const WORD = /\d+(?:[.,]\d+)*|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}]+|[\s\S]/u;

/** The old items from `from` to `to` give way to the new ones from `newFrom` to `newTo`. */
export interface Difference {
  from: number;
  to: number;
  newFrom: number;
  newTo: number;
}

export function differencesOf(old: string[], fresh: string[]): Difference[] {
  let [head, tail] = [0, 0];
  const shorter = Math.min(old.length, fresh.length);
  while (head < shorter && old[head] === fresh[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const [to, newTo] = [old.length - tail, fresh.length - tail];
  const changes = diffArrays(old.slice(head, to), fresh.slice(head, newTo), { maxEditLength: MOST_EDITS });
  if (!changes) return [{ from: head, to, newFrom: head, newTo }];
  const differences: Difference[] = [];
  let [at, newAt] = [head, head];
  for (const { added, removed, count } of changes) {
    const last = differences.at(-1);
    const goesOn = last?.to === at && last.newTo === newAt;
    const difference = goesOn ? last : { from: at, to: at, newFrom: newAt, newTo: newAt };
    if (!added) at += count;
    if (!removed) newAt += count;
    if (!added && !removed) continue;
    if (!goesOn) differences.push(difference);
    [difference.to, difference.newTo] = [at, newAt];
  }
  return differences;
}

/** By shared pairs of characters: 1 for the same text, 0 for nothing in common. */
function likeness(one: Set<string>, other: Set<string>): number {
  let shared = 0;
  for (const pair of one) if (other.has(pair)) shared++;
  return (2 * shared) / (one.size + other.size || 1);
}

const pairsIn = (text: string) => new Set(Array.from({ length: text.length }, (_, at) => text.slice(at, at + 2)));

/** How well an old line suits a new one, by their places and likeness. At 0 or less they are not paired. */
export type Suitability = (at: number, newAt: number, likeness: number) => number;

function pairUp(old: string[], fresh: string[], { from, to, newFrom, newTo }: Difference, suits: Suitability) {
  const [olds, news] = [old.slice(from, to).map(pairsIn), fresh.slice(newFrom, newTo).map(pairsIn)];
  const score = (at: number, newAt: number) =>
    suits(from + at, newFrom + newAt, likeness(olds[at] ?? new Set(), news[newAt] ?? new Set()));
  const pairs: [number, number][] = [];
  if (olds.length * news.length > MOST_PAIRINGS) {
    for (let at = 0; at < Math.min(olds.length, news.length); at++)
      if (score(at, at) > 0) pairs.push([from + at, newFrom + at]);
    return pairs;
  }
  // The best total for all that follows each pair of places.
  const totals = new Float64Array((olds.length + 1) * (news.length + 1));
  const best = (at: number, newAt: number) => totals[at * (news.length + 1) + newAt] ?? 0;
  const paired = (at: number, newAt: number) => score(at, newAt) + best(at + 1, newAt + 1);
  for (let at = olds.length - 1; at >= 0; at--)
    for (let newAt = news.length - 1; newAt >= 0; newAt--)
      totals[at * (news.length + 1) + newAt] = Math.max(paired(at, newAt), best(at + 1, newAt), best(at, newAt + 1));
  for (let [at, newAt] = [0, 0]; at < olds.length && newAt < news.length; ) {
    if (score(at, newAt) > 0 && best(at, newAt) === paired(at, newAt)) pairs.push([from + at++, newFrom + newAt++]);
    else if (best(at, newAt) === best(at + 1, newAt)) at++;
    else newAt++;
  }
  return pairs;
}

/** For each old line, the place of the new line that it became, if any. Order is kept. */
export function partnersOf(old: string[], fresh: string[], suits: Suitability): (number | undefined)[] {
  const partners: (number | undefined)[] = old.map(() => undefined);
  let [at, newAt] = [0, 0];
  const end = { from: old.length, to: old.length, newFrom: 0, newTo: 0 };
  for (const difference of [...differencesOf(old, fresh), end]) {
    while (at < difference.from) partners[at++] = newAt++;
    for (const [place, partner] of pairUp(old, fresh, difference, suits)) partners[place] = partner;
    [at, newAt] = [difference.to, difference.newTo];
  }
  return partners;
}
