// Turns texts into vectors whose nearness is nearness of meaning.

export interface Embedder {
  /**
   * A unit vector for each text, of which about the first 500 tokens count. It gives undefined where the model is not on
   * this machine or does not run there, and never downloads. With no texts it tells only that, and loads nothing.
   */
  embed(texts: string[], signal?: AbortSignal): Promise<Float32Array[] | undefined>;
}
