import { onTestFinished, vi } from 'vitest';
import { LocalEmbedder } from '../../packages/runtimes/src/embedding/embedder.ts';

/** An Embedder for which texts are near if they match the same of these patterns. `embedded` lists what it was given. */
export function scriptedEmbedder(meanings) {
  const embedder = {
    embedded: [],
    /** Awaited before each text. */
    before: (_text, _signal) => {},
    async embed(texts, signal) {
      for (const text of texts) await embedder.before(text, signal);
      embedder.embedded.push(...texts);
      return texts.map((text) => {
        const vector = [1, ...meanings.map((meaning) => Number(meaning.test(text)))];
        return Float32Array.from(vector, (value) => value / Math.hypot(...vector));
      });
    },
  };
  return embedder;
}

/** Makes it the search model of every engine in this test. */
export function useEmbedder(meanings) {
  const embedder = scriptedEmbedder(meanings);
  const spy = vi.spyOn(LocalEmbedder.prototype, 'embed').mockImplementation(embedder.embed);
  onTestFinished(() => spy.mockRestore());
  return embedder;
}
