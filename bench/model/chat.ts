import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type EngineClient, GENERATION_LIMITS, type Usage } from '@kohana/core';
import { getLlama, LlamaLogLevel } from 'node-llama-cpp';
import { usableThreads } from '../../packages/runtimes/src/llama/threads.ts';
import { median, type Row } from '../row.ts';
import { serve } from './served.ts';

const REPLY_TOKENS = 64;
const DECODING_PAIRS = 15;
const STORY = 'Tell me a long story about a fox, here in the chat.';
const ERRANDS = [
  (round: number) => `Write the word "apple" to note${round}.txt.`,
  (round: number) => `Read list${round}.txt.`,
  (round: number) => `In one word, what is the opposite of ${['hot', 'tall', 'fast', 'dark', 'old'][round]}?`,
  () => 'In one word, what is the capital of Italy?',
];

/** Sends a message, and times the turn's first reply as a client sees it. */
async function timedTurn(engine: EngineClient, chatId: string, text: string) {
  const usages: Usage[] = [];
  const times = { sent: performance.now(), firstToken: Number.NaN, firstReply: Number.NaN };
  let stop = () => {};
  const ended = new Promise<void>((resolve, reject) => {
    stop = engine.subscribe((event) => {
      const isOutput =
        (event.type === 'turn.delta' && !event.replace) ||
        (event.type === 'turn.activity' && ['writing', 'calling'].includes(event.activity.phase));
      if (isOutput) times.firstToken ||= performance.now();
      if (event.type !== 'chat.entry') return;
      const { entry } = event;
      if (entry.type === 'assistant' && entry.usage) {
        times.firstReply ||= performance.now();
        usages.push(entry.usage);
      }
      if (entry.type !== 'end') return;
      if (usages.length > 0) resolve();
      else reject(new Error(entry.problem?.message.en ?? 'The model was not asked.'));
    });
  });
  await engine.handle('chat.send', { chatId, text, options: { skipReflexes: true, way: 'loop' } });
  await ended.finally(stop);
  const rate = (((usages[0]?.output ?? 0) - 1) * 1000) / (times.firstReply - times.firstToken);
  return { usages, rate, firstToken: times.firstToken - times.sent };
}

/** node-llama-cpp's own loop, with the same threads, sampling and depth of context. Each call gives tokens a second. */
async function bareDecoder(modelPath: string, depth: number) {
  const llama = await getLlama({ build: 'never', maxThreads: 0, logLevel: LlamaLogLevel.error });
  const model = await llama.loadModel({ modelPath });
  const threads = usableThreads(llama.cpuMathCores);
  const context = await model.createContext({
    contextSize: depth + 256,
    threads,
    flashAttention: model.gpuLayers > 0 ? 'auto' : false,
  });
  const sequence = context.getSequence();
  const filler = model.tokenize('The fox ran on. '.repeat(depth));
  await sequence.evaluateWithoutGeneratingNewTokens(filler.slice(0, depth));
  const { temperature, topP, topK, minP, repetitionPenalty } = GENERATION_LIMITS;
  const sampling = { temperature: temperature.initial, topP: topP.initial, topK: topK.initial, minP: minP.initial };
  async function decode(): Promise<number> {
    await sequence.eraseContextTokenRanges([{ start: depth, end: sequence.nextTokenIndex }]);
    const repeatPenalty = { penalty: repetitionPenalty.initial, punishTokens: () => sequence.contextTokens.slice(-64) };
    const arrivals: number[] = [];
    for await (const _token of sequence.evaluate(filler.slice(0, 1), {
      ...sampling,
      repeatPenalty,
      yieldEogToken: true,
    }))
      if (arrivals.push(performance.now()) === REPLY_TOKENS) break;
    return ((REPLY_TOKENS - 1) * 1000) / (Math.max(...arrivals) - Math.min(...arrivals));
  }
  return { decode, close: () => llama.dispose() };
}

export async function chatRows(folder: string, model: string, smoke: boolean): Promise<Row[]> {
  const { engine, workspace, close } = await serve(folder, model, { maxOutput: REPLY_TOKENS });
  const newChat = async () => (await engine.handle('chat.create', {})).id;
  const speculate = (speculation: boolean) => engine.handle('settings.update', { patch: { model: { speculation } } });
  try {
    // Loading is not part of a cold prefill, and speculation not of a fair race with the bare runtime.
    await engine.handle('model.test', {});
    await speculate(false);
    const cold = await timedTurn(engine, await newChat(), STORY);
    const depth = cold.usages[0]?.input ?? 0;
    const warmed: number[] = [];
    for (let round = 0; round < (smoke ? 1 : 3); round++) {
      await engine.handle('model.unload', {});
      const chatId = await newChat();
      await engine.handle('chat.warm', { chatId });
      warmed.push((await timedTurn(engine, chatId, STORY)).firstToken);
    }
    const warm = median(warmed);

    // The machine's speed drifts by more than the stack costs, so each reply is set against its neighbour.
    const bare = await bareDecoder(model, depth);
    const pairs: { stack: number; alone: number }[] = [];
    for (let pair = 0; pair < (smoke ? 1 : DECODING_PAIRS); pair++) {
      const { rate } = await timedTurn(engine, await newChat(), STORY);
      // What the engine does after a turn must not slow its rival.
      await sleep(smoke ? 0 : 500);
      pairs.push({ stack: rate, alone: await bare.decode() });
    }
    await bare.close();
    const ratios = pairs.map(({ stack, alone }) => stack / alone).sort((a, b) => a - b);
    const [ratio, speed] = [median(ratios), median(pairs.map(({ stack }) => stack))];
    const [low, high] = [0.25, 0.75].map((share) => ratios[Math.floor(ratios.length * share)]?.toFixed(2));

    await speculate(true);
    const chatId = await newChat();
    const all: Usage[] = [];
    const turns = smoke ? 2 : 20;
    for (let turn = 0; turn < turns; turn++) {
      const round = Math.floor(turn / ERRANDS.length);
      writeFileSync(join(workspace, `list${round}.txt`), 'tea\nrice\n');
      all.push(...(await timedTurn(engine, chatId, ERRANDS[turn % ERRANDS.length]?.(round) ?? '')).usages);
    }
    // A side request has none of its prompt, and a reply that code ended has no count of the cache.
    const usages = all.filter(({ input, cached }) => input > depth / 2 && cached !== undefined);
    let [seen, cached] = [0, 0];
    for (const [index, usage] of usages.slice(1).entries()) {
      const before = Math.min(usage.input, (usages[index]?.input ?? 0) + (usages[index]?.output ?? 0));
      seen += before;
      cached += Math.min(before, usage.cached ?? 0);
    }
    return [
      {
        what: 'Decoding through the whole stack, against the bare runtime',
        measured: `${ratio.toFixed(3)} at ${speed.toFixed(1)} tokens a second (median of ${pairs.length} pairs; half lie in ${low} to ${high})`,
        target: '0.97 or more',
        met: ratio >= 0.97,
      },
      {
        what: `First token of a new chat, warmed from disk, against a cold prefill of its ${depth} tokens`,
        measured: `${(cold.firstToken / warm).toFixed(1)} times sooner (${(warm / 1000).toFixed(2)} against ${(cold.firstToken / 1000).toFixed(1)} s)`,
        target: '10 times sooner',
        met: cold.firstToken / warm >= 10,
      },
      {
        what: `Prompt tokens seen before that came from the cache, over ${turns} turns with tools (${usages.length} requests)`,
        measured: `${((cached / seen) * 100).toFixed(1)} %`,
        target: '95 %',
        met: cached / seen >= 0.95,
      },
    ];
  } finally {
    await close();
  }
}
