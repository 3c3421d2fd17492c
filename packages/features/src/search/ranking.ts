// Ranks an index's passages for a question, by their words and their meanings together.

import type { Stored, Tables } from './tables.ts';
import { wordScores } from './terms.ts';
import { crowdingAmong, dot, type Vectors } from './vectors.ts';

/** What a unit of a shared term's rarity is worth in nearness. One rare name outweighs a likeness of tone. */
const WORD_WEIGHT = 0.006;
/** Of a hundred weekly reports one is near to any question by chance, so a passage with many like it is marked down. */
const CROWDING_WEIGHT = 0.2;
const CANDIDATES = 200;

interface Candidate {
  id: number;
  score: number;
  near?: number;
}

function markDownCrowded(candidates: Candidate[], { byId }: Vectors): void {
  const embedded = candidates.filter(({ id }) => byId.has(id));
  const crowding = crowdingAmong(embedded.flatMap(({ id }) => byId.get(id) ?? []));
  const usual = crowding.reduce((sum, near) => sum + near, 0) / crowding.length;
  for (const [at, candidate] of embedded.entries()) candidate.score -= CROWDING_WEIGHT * ((crowding[at] ?? 0) - usual);
  candidates.sort((a, b) => b.score - a.score);
}

export interface Found<Place> extends Stored<Place> {
  /** It orders the hits of one search, and means nothing by itself. */
  score: number;
  /** How much nearer to the question it is than the average passage. Absent where either has no vector. */
  nearness?: number;
}

export interface Wanted {
  limit: number;
  /** Only passages of these sources, and then also those that match in no way. */
  among?: string[];
  /** For short texts that each say one thing, where having others alike is no sign of a routine. */
  keepsAlike?: boolean;
}

/** `vectors` are those of the question's wordings; with none, words alone decide. */
export function rank<Place>(
  tables: Tables<Place>,
  question: string,
  vectors: Float32Array[],
  { limit, among, keepsAlike }: Wanted,
): Found<Place>[] {
  const words = wordScores(question, tables.counts.passages, (query, count) => tables.matching(query, count));
  const allowed = among && new Set(among.flatMap((source) => tables.idsOf(source)));
  const best: Candidate[] = [];
  const most = vectors.length > 0 ? Math.max(limit, CANDIDATES) : limit;
  const offer = (id: number, base: number, near?: number) => {
    const score = base + WORD_WEIGHT * (words.get(id) ?? 0);
    if (score <= (best[most - 1]?.score ?? Number.NEGATIVE_INFINITY) || allowed?.has(id) === false) return;
    best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { id, score, near });
    best.length = Math.min(best.length, most);
  };

  const embedded = vectors.length > 0 && tables.counts.embedded > 0 ? tables.vectors : undefined;
  let [mean, meanSquare] = [0, 0];
  if (embedded) {
    const aim = embedded.aimOf(vectors);
    embedded.byId.forEach((packed, id, { size }) => {
      const near = dot(packed, aim);
      mean += near / size;
      meanSquare += (near * near) / size;
      offer(id, near, near);
    });
  }
  // A passage that shares words and still waits for its vector is likely to be nearer than most.
  const assumed = mean + 2 * Math.sqrt(Math.max(0, meanSquare - mean * mean));
  for (const id of allowed ?? words.keys()) if (!embedded?.byId.has(id)) offer(id, assumed);

  if (embedded && !keepsAlike) markDownCrowded(best, embedded);

  return best.slice(0, limit).flatMap(({ id, score, near }) => {
    const passage = tables.passage(id);
    const nearness = near === undefined ? undefined : near - mean;
    return passage ? { ...passage, score, nearness } : [];
  });
}
