import type { ModelEvent } from '@kohana/core';
import type { LlamaContextSequence, LlamaModel, Token } from 'node-llama-cpp';
import type { Completion } from '../local/backend.ts';
import { decode, forgetFrom } from './decode.ts';
import type { SavedPrefixes } from './saved-prefixes.ts';
import { respelledAs, type Spell, sharedLength, spellerFor } from './spelling.ts';
import { usableThreads, watchFreeCores } from './threads.ts';

const SHORTEST_SAVED_PREFIX = 64;
/** A batch cannot be interrupted, so its size follows the machine's speed: Stop waits for one at most. */
const BATCH_MILLISECONDS = 700;
const SMALLEST_BATCH = 16;
/** A side request that extends the last one finds room in its cache. */
const ASIDE_STEP = 512;

type Emit = (event: ModelEvent) => void;

export class TooLong extends Error {
  constructor(
    readonly tokens: number,
    readonly window: number,
  ) {
    super('The prompt is longer than the window.');
  }
}

/** A loaded model with the conversation's KV cache and, while side requests come, a second one for them. */
export class Session {
  private readonly spell: Spell;
  private conversation: LlamaContextSequence | undefined;
  private aside: LlamaContextSequence | undefined;
  /** As last seen; 0 is no limit. */
  private freeCores = 0;
  private batch = SMALLEST_BATCH * 2;

  constructor(
    private readonly model: LlamaModel,
    /** 0 follows the cores that are free. */
    private readonly threads: number,
    private readonly saved: SavedPrefixes,
  ) {
    this.spell = spellerFor(model);
  }

  async run(completion: Completion, speculate: boolean, signal: AbortSignal, emit: Emit): Promise<void> {
    const canonical = this.tokenize(completion.prompt);
    const window = this.model.trainContextSize;
    if (canonical.length >= window) throw new TooLong(canonical.length, window);
    const needed = canonical.length + completion.maxOutput + 1;
    const size = Math.min(
      window,
      completion.side ? Math.ceil(needed / ASIDE_STEP) * ASIDE_STEP : Math.max(needed, completion.context),
    );
    const sequence = await (completion.side ? this.asideOf(size) : this.conversationOf(size));
    const stopWatching = this.threads ? undefined : this.followFreeCores();
    try {
      const { prompt, cached } = await this.prefill(sequence, completion, canonical, signal, emit);
      const onText = (text: string) => emit({ type: 'text', text });
      const { reason, ...written } = await decode({
        sequence,
        prompt,
        completion,
        spell: this.spell,
        speculate,
        signal,
        onText,
      });
      emit({ type: 'finish', reason, usage: { input: prompt.length, cached, ...written } });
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

  /** Brings the sequence to all of the prompt but its last token, reading as little as it can. */
  private async prefill(
    sequence: LlamaContextSequence,
    completion: Completion,
    canonical: Token[],
    signal: AbortSignal,
    emit: Emit,
  ) {
    // The prefix's last token may merge with the text after it.
    const prefix = this.tokenize(completion.fixedPrefix).slice(0, -1);
    const keepsPrefix = prefix.length >= SHORTEST_SAVED_PREFIX && sharedLength(prefix, canonical) === prefix.length;
    const held = sharedLength(prefix, sequence.contextTokens);
    if (keepsPrefix && held < prefix.length && (held < SHORTEST_SAVED_PREFIX || this.saved.has(prefix)))
      await this.saved.restore(sequence, prefix);

    const respelled = respelledAs(sequence.contextTokens, canonical, this.spell);
    const prompt = respelled.length + completion.maxOutput < sequence.contextSize ? respelled : canonical;
    // The last token is always read anew, since the cache keeps no logits.
    const total = prompt.length - 1;
    const cached = Math.min(total, sharedLength(sequence.contextTokens, prompt));
    // Warming a prefix that the conversation already starts with leaves the conversation in place.
    if (completion.maxOutput > 0 || cached < total) await forgetFrom(sequence, cached);
    const report = (done: number) => emit({ type: 'prefill', done: done - cached, total: total - cached });
    if (keepsPrefix && cached < prefix.length) {
      await this.read(sequence, prefix, signal, report);
      if (!signal.aborted) await this.saved.save(sequence);
    }
    await this.read(sequence, prompt.slice(0, total), signal, report);
    return { prompt, cached };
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
  ) {
    while (sequence.nextTokenIndex < tokens.length && !signal.aborted) {
      report(sequence.nextTokenIndex);
      const batch = tokens.slice(sequence.nextTokenIndex, sequence.nextTokenIndex + this.batch);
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

  private async asideOf(size: number): Promise<LlamaContextSequence> {
    if (this.aside && this.aside.contextSize >= size) return this.aside;
    await this.aside?.context.dispose();
    this.aside = await this.open(size);
    return this.aside;
  }

  private async conversationOf(size: number): Promise<LlamaContextSequence> {
    await this.aside?.context.dispose();
    this.aside = undefined;
    const smaller = this.conversation;
    if (smaller && smaller.contextSize >= size) return smaller;
    this.conversation = undefined;
    // The state crosses to the larger cache by way of the disk, so that the two are never in memory together.
    if (smaller?.nextTokenIndex)
      await this.saved.viaFile(smaller, async (path) => {
        await smaller.context.dispose();
        const larger = await this.open(size);
        this.conversation = larger;
        await larger.loadStateFromFile(path, { acceptRisk: true }).catch(() => larger.clearHistory());
      });
    await smaller?.context.dispose();
    this.conversation ??= await this.open(size);
    return this.conversation;
  }
}
