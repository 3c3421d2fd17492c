// What the engine and the search model's process say to each other.

export interface EmbeddingOptions {
  modelPath: string;
  /** 0 follows the cores that are free. */
  threads: number;
}

/** The engine sends a text, and the next only after the answer. */
export type EmbeddingReport = { vector: number[] } | { failure: string };
