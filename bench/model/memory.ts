import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { headWithin } from '@kohana/core';
import { getLlama, LlamaLogLevel } from 'node-llama-cpp';
import { factsOf } from '../../packages/runtimes/src/formats/facts.ts';
import { PromptFormat } from '../../packages/runtimes/src/local/prompt.ts';
import type { Row } from '../row.ts';
import { openRaw, requestFor, usageOf } from './raw.ts';
import { serve } from './served.ts';
import { MINICPM5_SHAPE, writeShapedModel, writeZeroState } from './shaped-model.ts';

const WINDOW = 16_384;
/** Read for real at the far end of the window, in enough batches for them to reach their full size. */
const TAIL_TOKENS = 128;
const TEXT = 'The river keeps what the rain has said. '.repeat(4000);

const ps = (...args: string[]) => execFileSync('ps', ['-ww', ...args], { encoding: 'utf8' });

/** The peak where the system keeps one, else the present size. */
function residentBytes(pid: number): number {
  const status = `/proc/${pid}/status`;
  return (
    1024 *
    Number(
      existsSync(status) ? /VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))?.[1] : ps('-o', 'rss=', '-p', `${pid}`),
    )
  );
}

/** The engine, once it has counted, rendered and sent a message that fills the window. */
async function engineBytes(folder: string, path: string): Promise<number> {
  const { engine, pid, close } = await serve(folder, path, { context: WINDOW });
  try {
    const isReading = new Promise<void>((resolve, reject) =>
      engine.subscribe((event) => {
        if (event.type === 'turn.activity' && event.activity.phase === 'reading' && event.activity.total) resolve();
        if (event.type === 'chat.entry' && event.entry.type === 'end')
          reject(new Error(event.entry.problem?.message.en));
      }),
    );
    await engine.handle('chat.send', {
      chatId: (await engine.handle('chat.create', {})).id,
      text: TEXT.slice(0, 20_000),
      options: { way: 'loop' },
    });
    await isReading;
    return residentBytes(pid);
  } finally {
    await close();
  }
}

/** Reading a whole window takes a CPU a quarter of an hour, so all but its tail is restored from a saved state. */
async function modelBytes(home: string, path: string, shape: typeof MINICPM5_SHAPE): Promise<number> {
  const { host, models, model } = await openRaw(home, path);
  try {
    const common = { system: TEXT.slice(0, 160), context: WINDOW };
    await model.warm?.(requestFor('', common), new AbortController().signal);
    await models.commands?.['model.unload']?.({});
    const request = requestFor(
      headWithin(TEXT, WINDOW - 160, (text) => model.countTokens(text)),
      common,
    );
    const llama = await getLlama({ build: 'never', logLevel: LlamaLogLevel.error });
    const vocabulary = await llama.loadModel({ modelPath: path, vocabOnly: true });
    const tokens = vocabulary.tokenize(new PromptFormat(await factsOf(host.home, path)).render(request), true);
    await llama.dispose();
    const saved = join(host.home.cache, 'prefixes');
    const state = join(saved, readdirSync(saved)[0] ?? '');
    writeZeroState(state, readFileSync(state), tokens.slice(0, -TAIL_TOKENS), shape);

    const { input, cached } = await usageOf(model, request);
    if (cached !== input - TAIL_TOKENS || input < WINDOW * 0.97)
      throw new Error(`The window was not full: ${cached} of ${input}.`);
    const worker = ps('-eo', 'pid=,args=')
      .split('\n')
      .find((line) => line.includes('llama-worker') && line.includes(home));
    return residentBytes(Number.parseInt(worker ?? '', 10));
  } finally {
    await models.close?.();
  }
}

export async function memoryRow(folder: string, smoke: boolean): Promise<Row> {
  const small = { layers: 1, hidden: 64, feedForward: 64, heads: 2, kvHeads: 1, headSize: 32, vocabulary: 1000 };
  const shape = smoke ? small : MINICPM5_SHAPE;
  const path = join(folder, 'shaped.gguf');
  mkdirSync(folder, { recursive: true });
  writeShapedModel(path, shape);
  const [engine, model] = [await engineBytes(folder, path), await modelBytes(join(folder, 'raw'), path, shape)];
  const gigabytes = (bytes: number) => (bytes / 1e9).toFixed(2);
  return {
    what: "Engine and model at a full 16K window, on a generated GGUF of MiniCPM5-2B's shape (KV cache restored, its end read)",
    measured: `${gigabytes(engine + model)} GB (model ${gigabytes(model)}, engine ${gigabytes(engine)})`,
    target: 'under 4.5 GB',
    met: engine + model < 4.5e9,
  };
}
