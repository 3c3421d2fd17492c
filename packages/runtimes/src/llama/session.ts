// Serves one request in the worker: picks a KV cache, restores and reads the prompt, then writes the reply.

import type { ModelEvent } from '@kohana/core';
import type { LlamaContextSequence, LlamaModel, Token } from 'node-llama-cpp';
import type { Completion } from '../backend.ts';
import { choose, decodeUnder, grammarOf } from './constrained.ts';
import { decode, forgetFrom } from './decode.ts';
import type { CacheKind, SavedPrefixes } from './saved-prefixes.ts';
import { usableThreads, watchFreeCores } from './threads.ts';
import { alignedWith, sharedLength, type TokenBytes, tokenBytesOf } from './token-bytes.ts';

const SHORTEST_SAVED_PREFIX = 64;
/** A batch cannot be interrupted, so its size follows the machine's speed: Stop waits for one at most. */
const BATCH_MILLISECONDS = 700;
const SMALLEST_BATCH = 16;
/** A side request that extends the last one finds room in its cache. */
const SIDE_STEP = 2048;
/** A larger cache, as a summary needs, gives its memory back at the next chat request. */
const LARGEST_KEPT_SIDE = 8192;

type Emit = (event: ModelEvent) => void;

export class TooLong extends Error {
  constructor(
    readonly tokens: number,
    readonly window: number,
  ) {
    super('The prompt is longer than the window.');
  }
}

/** A loaded model with the conversation's KV cache and a second one for side requests. */
export class Session {
  private readonly bytesOf: TokenBytes;
  private readonly caches: Partial<Record<CacheKind, LlamaContextSequence>> = {};
  /** As last seen; 0 is no limit. */
  private freeCores = 0;
  private batch = SMALLEST_BATCH * 2;

  constructor(
    private readonly model: LlamaModel,
    /** 0 follows the cores that are free. */
    private readonly threads: number,
    private readonly saved: SavedPrefixes,
  ) {
    this.bytesOf = tokenBytesOf(model);
  }

  async run(completion: Completion, speculate: boolean, signal: AbortSignal, emit: Emit): Promise<void> {
    const canonical = this.tokenize(completion.prompt);
    const window = this.model.trainContextSize;
    if (canonical.length >= window) throw new TooLong(canonical.length, window);
    const { constraint } = completion;
    const kind = completion.side ? 'side' : 'chat';
    const prefix = this.prefixOf(completion, canonical);
    if (completion.side && completion.maxOutput === 0 && this.saved.has(kind, prefix))
      return emit({ type: 'finish', reason: 'length' });
    const grammar = await grammarOf(this.model.llama, constraint);
    const needed = canonical.length + completion.maxOutput + 1;
    const size = completion.side ? Math.ceil(needed / SIDE_STEP) * SIDE_STEP : Math.max(needed, completion.context);
    const sequence = await this.cacheOf(kind, Math.min(window, size));
    const stopWatching = this.threads ? undefined : this.followFreeCores();
    try {
      const { prompt, cached } = await this.prefill(sequence, completion, { canonical, prefix }, signal, emit);
      const onText = (text: string) => emit({ type: 'text', text });
      const decoding = { sequence, prompt, completion, bytesOf: this.bytesOf, speculate, signal, onText };
      const write = () => (grammar ? decodeUnder(grammar, decoding) : decode(decoding));
      const { reason, probabilities, ...written } = await (constraint && 'choices' in constraint
        ? choose(constraint.choices, decoding)
        : write());
      emit({ type: 'finish', reason, probabilities, usage: { input: prompt.length, cached, ...written } });
    } finally {
      stopWatching?.();
    }
  }

  private followFreeCores(): () => void {
    const limit = (cores: number) => {
      this.freeCores = cores;
      this.model.llama.maxThreads = cores;
    };
    limit(this.freeCores);
    return watchFreeCores(limit);
  }

  /** Reads as little of the prompt as it can. Its last batch is left for the reply's first step, which saves a forward pass. */
  private async prefill(
    sequence: LlamaContextSequence,
    completion: Completion,
    { canonical, prefix }: Record<'canonical' | 'prefix', Token[]>,
    signal: AbortSignal,
    emit: Emit,
  ) {
    const kind = completion.side ? 'side' : 'chat';
    const held = sharedLength(prefix, sequence.contextTokens);
    if (held < prefix.length) await this.saved.restore(sequence, kind, prefix, held < SHORTEST_SAVED_PREFIX);

    const aligned = alignedWith(sequence.contextTokens, canonical, this.bytesOf);
    const prompt = aligned.length + completion.maxOutput < sequence.contextSize ? aligned : canonical;
    // The last token is always read anew, since the cache keeps no logits.
    const total = prompt.length - 1;
    const cached = Math.min(total, sharedLength(sequence.contextTokens, prompt));
    // Warming a prefix that the conversation already starts with leaves the conversation in place.
    if (completion.maxOutput > 0 || cached < total) await forgetFrom(sequence, cached);
    const report = (done: number) => emit({ type: 'prefill', done: done - cached, total: total - cached });
    if (cached < prefix.length) {
      await this.read(sequence, prefix, signal, report);
      // Warming that gave way goes on later from where it was.
      if (!signal.aborted || sequence.nextTokenIndex - cached >= SHORTEST_SAVED_PREFIX)
        await this.saved.save(sequence, kind, prefix);
    }
    await this.read(sequence, prompt.slice(0, total), signal, report, completion.maxOutput > 0);
    return { prompt, cached };
  }

  /** The start of the prompt whose state is kept on disk, if any. */
  private prefixOf({ fixedPrefix }: Completion, canonical: Token[]): Token[] {
    // The prefix's last token may merge with the text after it.
    const prefix = this.tokenize(fixedPrefix).slice(0, -1);
    return prefix.length >= SHORTEST_SAVED_PREFIX && sharedLength(prefix, canonical) === prefix.length ? prefix : [];
  }

  private tokenize(text: string): Token[] {
    const tokens = this.model.tokenize(text, true);
    const { bos, shouldPrependBosToken } = this.model.tokens;
    return shouldPrependBosToken && bos !== null && tokens[0] !== bos ? [bos, ...tokens] : tokens;
  }

  private async read(
    sequence: LlamaContextSequence,
    tokens: Token[],
    signal: AbortSignal,
    report: (done: number) => void,
    leavesLastBatch = false,
  ) {
    while (sequence.nextTokenIndex < tokens.length && !signal.aborted) {
      report(sequence.nextTokenIndex);
      const batch = tokens.slice(sequence.nextTokenIndex, sequence.nextTokenIndex + this.batch);
      if (leavesLastBatch && batch.length < this.batch) return;
      const began = performance.now();
      await sequence.evaluateWithoutGeneratingNewTokens(batch);
      const took = performance.now() - began;
      if (took > BATCH_MILLISECONDS * 2) this.batch = Math.max(SMALLEST_BATCH, this.batch / 2);
      else if (took < BATCH_MILLISECONDS && batch.length === this.batch)
        this.batch = Math.min(sequence.context.batchSize, this.batch * 2);
    }
  }

  private async open(contextSize: number): Promise<LlamaContextSequence> {
    const { llama } = this.model;
    // A context keeps the limit that it was made under for good.
    llama.maxThreads = 0;
    const onGpu = this.model.gpuLayers > 0;
    const context = await this.model.createContext({
      contextSize,
      threads: this.threads || usableThreads(llama.cpuMathCores),
      // On a CPU, flash attention is slower, and a larger batch costs memory and gains nothing.
      flashAttention: onGpu ? 'auto' : false,
      batchSize: onGpu ? 512 : 128,
    });
    return context.getSequence();
  }

  private async cacheOf(kind: CacheKind, size: number): Promise<LlamaContextSequence> {
    const { caches } = this;
    if (kind === 'chat' && caches.side && caches.side.contextSize > LARGEST_KEPT_SIDE) {
      await caches.side.context.dispose();
      caches.side = undefined;
    }
    const smaller = caches[kind];
    if (smaller && smaller.contextSize >= size) return smaller;
    caches[kind] = undefined;
    // The state crosses to the larger cache by way of the disk, so that the two are never in memory together.
    if (smaller?.nextTokenIndex)
      await this.saved.viaFile(smaller, async (path) => {
        await smaller.context.dispose();
        const larger = await this.open(size);
        caches[kind] = larger;
        await larger.loadStateFromFile(path, { acceptRisk: true }).catch(() => larger.clearHistory());
      });
    await smaller?.context.dispose();
    caches[kind] ??= await this.open(size);
    return caches[kind];
  }
}
