// The search model's process: loads the model, then answers each text with its vector.

import { endWithEngine, openLlama } from '../llama/process.ts';
import { usableThreads, watchFreeCores } from '../llama/threads.ts';
import type { EmbeddingOptions, EmbeddingReport } from './messages.ts';

/** The model is so small that more threads would mostly wait for each other. */
const MOST_THREADS = 4;

endWithEngine();

const send = (report: EmbeddingReport) => process.send?.(report, undefined, undefined, () => {});

async function load({ modelPath, threads }: EmbeddingOptions): Promise<(text: string) => Promise<number[]>> {
  const llama = await openLlama();
  const model = await llama.loadModel({ modelPath });
  const size = model.trainContextSize;
  const context = await model.createEmbeddingContext({
    contextSize: size,
    batchSize: size,
    threads: threads || Math.min(MOST_THREADS, usableThreads(llama.cpuMathCores)),
  });
  if (!threads)
    watchFreeCores((cores) => {
      llama.maxThreads = cores;
    });
  const { bos, eos } = model.tokens;
  if (bos === null || eos === null) throw new Error('The search model has no start or end token.');
  return async (text) => {
    // The vector is read at the start token, which node-llama-cpp leaves out for this kind of tokenizer.
    const { vector } = await context.getEmbeddingFor([bos, ...model.tokenize(text).slice(0, size - 3), eos]);
    return [...vector];
  };
}

const loading = load(JSON.parse(process.argv[2] ?? '{}'));
const fail = (error: unknown) => send({ failure: error instanceof Error ? error.message : String(error) });
loading.catch(() => {});
process.on('message', (text: string) => loading.then(async (embed) => send({ vector: await embed(text) })).catch(fail));
