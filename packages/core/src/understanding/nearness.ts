/** How near a message is in meaning to each file's name and first words. It finds the file that is only described. */
import type { Embedder } from '../contracts/embedder.ts';

const START_CHARACTERS = 200;
/** More would hold up the message. The rest are taken up at later ones. */
const MOST_NEW = 24;
const MOST_KEPT = 2000;
/** Unrelated texts have about this cosine. */
const CHANCE = 0.58;
/** Brings a cosine to the scale of shared words, where 3 is a word of the name. */
const SCALE = 40;

const kept = new WeakMap<Embedder, Map<string, Float32Array>>();

const cosine = (one: Float32Array, other: Float32Array) =>
  one.reduce((sum, value, at) => sum + value * (other[at] ?? 0), 0);

/** A score for each file, the most promising of which come first. All are 0 without the search model. */
export async function nearnessOf(
  message: string,
  files: { path: string; text: string }[],
  embedder: Embedder,
  signal: AbortSignal,
): Promise<number[]> {
  const vectors = kept.get(embedder) ?? new Map<string, Float32Array>();
  kept.set(embedder, vectors);
  if (vectors.size > MOST_KEPT) vectors.clear();
  const starts = files.map(({ path, text }) => {
    const words = text.slice(0, START_CHARACTERS * 4).replace(/[\s|#]+|-{3,}/g, ' ');
    return `${path.replace(/\.\w+$/, '')}\n${words.trim().slice(0, START_CHARACTERS)}`;
  });
  const fresh = starts.filter((start) => !vectors.has(start)).slice(0, MOST_NEW);
  const [asked, ...made] = (files.length > 0 && (await embedder.embed([message, ...fresh], signal))) || [];
  for (const [at, vector] of made.entries()) vectors.set(fresh[at] ?? '', vector);
  const cosines = starts.map((start) => {
    const vector = vectors.get(start);
    return asked && vector ? cosine(asked, vector) : 0;
  });
  // What most files share with the message, such as its language, tells nothing.
  const known = cosines.filter(Boolean).sort((a, b) => a - b);
  const usual = Math.max(CHANCE, known.length > 1 ? (known[(known.length - 1) >> 1] ?? 0) : 0);
  return cosines.map((value) => Math.max(0, value - usual) * SCALE);
}
