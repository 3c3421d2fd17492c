// Runs mlx_lm.server on a private port, and turns its completions into model events.

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Host,
  KohanaError,
  type ModelEvent,
  request,
  type Sampling,
  sha256,
  streamCut,
  type Usage,
} from '@kohana/core';
import { type Backend, badConstraint, type Completion, cannotLoad, crashed, lastWordsOf } from '../backend.ts';
import { closedSchema } from '../closed-schema.ts';
import { readChunks, usageIn } from '../endpoint/chunks.ts';
import { networkCause, serverRefusal } from '../endpoint/failures.ts';
import { nextTokensAt } from '../endpoint/logprobs.ts';
import { likeliestOf, weighChoices } from '../probabilities.ts';
import { Watchdog } from '../watchdog.ts';
import { completePython } from './environment.ts';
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
const TOKENS_WEIGHED = 300;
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
function completionBody({ prompt, fixedPrefix, sampling, inCall, barred, constraint, maxOutput, side }: Completion) {
  return {
    prompt,
    side: side ? sha256(fixedPrefix) : undefined,
    constraint: constraint && 'schema' in constraint ? { schema: closedSchema(constraint.schema) } : constraint,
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

  run(completion: Completion, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const { constraint } = completion;
    return constraint && 'choices' in constraint
      ? this.choose(constraint.choices, completion, signal)
      : this.write(completion, signal);
  }

  /** Each pass is a request for one token, which finds all but the newest tokens in the cache. */
  private async *choose(choices: string[], completion: Completion, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const { prompt, side } = completionBody(completion);
    let usage: Usage | undefined;
    const probabilities = await weighChoices<number>(choices, async (reply_tokens) => {
      const body = { prompt, side, reply_tokens, weigh: TOKENS_WEIGHED, max_tokens: 1 };
      const watchdog = new Watchdog(signal);
      try {
        // Unstreamed, the whole prompt is read in silence.
        watchdog.expectWithin(this.patience * 5);
        for await (const chunk of readChunks(await this.accepted(body, watchdog.signal), watchdog.signal)) {
          if (typeof chunk === 'string') continue;
          usage ??= usageIn(chunk);
          return nextTokensAt(chunk.choices?.[0]?.logprobs?.content?.[0] ?? {}, ({ id }) => id ?? 0);
        }
        throw streamCut();
      } catch (error) {
        throw await this.failureOf(error, signal, watchdog);
      } finally {
        watchdog.dispose();
      }
    });
    yield { type: 'text', text: likeliestOf(choices, probabilities) };
    yield { type: 'finish', reason: 'stop', usage, probabilities };
  }

  private async *write(completion: Completion, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const { patience } = this;
    const watchdog = new Watchdog(signal);
    let reason: string | undefined;
    let usage: Usage | undefined;
    let firstWordAt: number | undefined;
    let held = '';
    try {
      watchdog.expectWithin(patience);
      const response = await this.accepted(completionBody(completion), watchdog.signal);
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
      throw await this.failureOf(error, signal, watchdog);
    } finally {
      watchdog.dispose();
    }
    if (usage && firstWordAt && usage.output > 2)
      usage.tokensPerSecond = ((usage.output - 1) * 1000) / (performance.now() - firstWordAt);
    yield { type: 'finish', reason: reason === 'length' ? 'length' : 'stop', usage };
  }

  private get patience(): number {
    return this.host.settings.current.model.patienceSeconds * SLOWNESS;
  }

  private async accepted(body: object, signal: AbortSignal): Promise<Response> {
    const response = await this.post(body, signal);
    if (response.ok) return response;
    const said = await response.text();
    // The server answers 404 to whatever goes wrong before generation.
    if (said.includes('Constraint: ')) throw badConstraint(said.slice(0, 300));
    throw serverRefusal(response.status === 400 ? 400 : 500, said, '', String);
  }

  private async failureOf(error: unknown, signal: AbortSignal, watchdog: Watchdog): Promise<unknown> {
    if (signal.aborted) return signal.reason;
    if (error instanceof KohanaError && ['MODEL_REFUSED', 'INVALID_CONSTRAINT'].includes(error.code)) return error;
    const silence = watchdog.signal.reason;
    // When its worker dies the process lives on, and only a restart helps.
    await this.stop();
    return silence ?? crashed(this.lastWords() || networkCause(error));
  }

  private async serve(folder: string): Promise<void> {
    void completePython(this.host.home, this.stopping.signal);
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
        const response = await this.post({ prompt: 'Hi', max_tokens: 1, side: '' }, watchdog.signal).catch(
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
