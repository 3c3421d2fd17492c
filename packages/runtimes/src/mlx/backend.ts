import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Host, KohanaError, type ModelEvent, request, type Sampling, streamCut, type Usage } from '@kohana/core';
import { readChunks, usageIn } from '../endpoint/chunks.ts';
import { networkCause, serverRefusal } from '../endpoint/failures.ts';
import { type Backend, type Completion, cannotLoad, crashed, lastWordsOf } from '../local/backend.ts';
import { Watchdog } from '../watchdog.ts';
import { LAUNCHER } from './launcher.ts';
import { readyPython } from './python.ts';
import { runTethered } from './tether.ts';

const FLAGS = {
  '--host': '127.0.0.1',
  '--allowed-origins': 'none',
  '--decode-concurrency': '1',
  '--prompt-concurrency': '1',
  '--prompt-cache-size': '1',
  '--prompt-cache-bytes': '3GB',
  '--prefill-step-size': '1024',
  '--log-level': 'WARNING',
};
const LOAD_PATIENCE = 300;
/** MLX on a CPU is there for testing, and takes minutes over one prefill step. */
const SLOWNESS = process.platform === 'darwin' ? 1 : 5;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

const samplerFields = ({ temperature, topP, topK, minP }: Sampling) => ({
  temperature,
  top_p: topP,
  top_k: topK,
  min_p: minP,
});

/** It names no model, since any name but the default unloads it, and no seed, which lifts the cache's limit. */
function completionBody({ prompt, sampling, inCall, barred, maxOutput, side }: Completion) {
  return {
    prompt,
    side,
    max_tokens: Math.max(1, maxOutput),
    ...samplerFields(sampling),
    barred,
    in_call: inCall && { opener: inCall.opener, sampling: samplerFields(inCall.sampling) },
    repetition_penalty: sampling.repetitionPenalty,
    repetition_context_size: 64,
    stream: true,
    stream_options: { include_usage: true },
  };
}

class MlxServer implements Backend {
  readonly ready: Promise<void>;
  readonly ended: Promise<unknown>;
  isAlive = true;
  private readonly key = randomBytes(24).toString('hex');
  private readonly stopping = new AbortController();
  private port = 0;
  private lastWords = () => '';

  constructor(
    private readonly host: Host,
    folder: string,
  ) {
    this.ended = this.serve(folder)
      .catch((error) => {
        this.lastWords = () => networkCause(error);
      })
      .finally(() => {
        this.isAlive = false;
      });
    this.ready = this.prove();
  }

  async stop(): Promise<void> {
    this.isAlive = false;
    this.stopping.abort();
    await this.ended;
  }

  async *run(completion: Completion, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const patience = this.host.settings.current.model.patienceSeconds * SLOWNESS;
    const watchdog = new Watchdog(signal);
    let reason: string | undefined;
    let usage: Usage | undefined;
    let firstWordAt: number | undefined;
    let held = '';
    try {
      watchdog.expectWithin(patience);
      const response = await this.post(completionBody(completion), watchdog.signal);
      if (!response.ok) throw serverRefusal(response.status === 400 ? 400 : 500, await response.text(), '', String);
      for await (const chunk of readChunks(response, watchdog.signal)) {
        watchdog.expectWithin(patience);
        signal.throwIfAborted();
        if (typeof chunk === 'string') {
          const [, done, total] = /keepalive (\d+)\/(\d+)/.exec(chunk) ?? [];
          if (total) yield { type: 'prefill', done: Number(done), total: Number(total) };
          continue;
        }
        const choice = chunk.choices?.[0];
        firstWordAt ??= performance.now();
        // The output limit can fall inside a character, whose stand-in would end up in a file that is continued.
        const arrived = held + (choice?.text ?? '');
        const text = arrived.replace(/\uFFFD+$/, '');
        held = arrived.slice(text.length);
        if (text) yield { type: 'text', text };
        reason = choice?.finish_reason ?? reason;
        usage = usageIn(chunk) ?? usage;
      }
      if (!reason) throw streamCut();
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof KohanaError && error.code === 'MODEL_REFUSED') throw error;
      const silence = watchdog.signal.reason;
      // When its worker dies the process lives on, and only a restart helps.
      await this.stop();
      throw silence ?? crashed(this.lastWords() || networkCause(error));
    } finally {
      watchdog.dispose();
    }
    if (usage && firstWordAt && usage.output > 2)
      usage.tokensPerSecond = ((usage.output - 1) * 1000) / (performance.now() - firstWordAt);
    yield { type: 'finish', reason: reason === 'length' ? 'length' : 'stop', usage };
  }

  private async serve(folder: string): Promise<void> {
    this.port = await freePort();
    if (!this.isAlive) return;
    const flags = Object.entries({ '--model': folder, '--port': String(this.port), ...FLAGS }).flat();
    const env = { KOHANA_MLX_KEY: this.key, HF_HUB_OFFLINE: '1', HF_HUB_DISABLE_TELEMETRY: '1' };
    const child = runTethered([readyPython(this.host.home) ?? 'python3', '-c', LAUNCHER, ...flags], { env });
    this.lastWords = lastWordsOf(child.stderr);
    this.stopping.signal.addEventListener('abort', () => child.kill('SIGKILL'));
    await child;
  }

  private post(body: object, signal: AbortSignal): Promise<Response> {
    const headers = { authorization: `Bearer ${this.key}`, 'content-type': 'application/json' };
    return request(`http://127.0.0.1:${this.port}/v1/completions`, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
      signal,
    });
  }

  /** `/health` says yes before the model has loaded, so only a completion proves that it can answer. */
  private async prove(): Promise<void> {
    const watchdog = new Watchdog(this.stopping.signal);
    watchdog.expectWithin(LOAD_PATIENCE);
    try {
      while (this.isAlive && !watchdog.signal.aborted) {
        await sleep(100);
        if (!this.port) continue;
        const response = await this.post({ prompt: 'Hi', max_tokens: 1, side: true }, watchdog.signal).catch(
          () => undefined,
        );
        if (!response) continue;
        const body = await response.text().catch(() => '');
        if (response.ok && body.includes('finish_reason')) return;
        throw cannotLoad('MLX', this.lastWords() || body.slice(0, 300));
      }
      throw cannotLoad('MLX', this.lastWords() || (this.isAlive ? 'timeout' : 'exit'));
    } finally {
      watchdog.dispose();
    }
  }
}

export const start = (host: Host, folder: string): Backend => new MlxServer(host, folder);
