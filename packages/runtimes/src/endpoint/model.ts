/* A chat model behind an OpenAI-compatible server: sends a request, retries what may pass, and reads the stream. */
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ChatModel,
  type Endpoint,
  type Host,
  type KohanaError,
  type ModelEvent,
  type ModelInfo,
  type ModelRequest,
  newId,
  type ServerKind,
  streamCut,
  successorOf,
  type Usage,
} from '@kohana/core';
import { likeliestOf } from '../probabilities.ts';
import { RequestQueue } from '../request-queue.ts';
import { Watchdog } from '../watchdog.ts';
import { type CallExtras, constraintFields, conversationFields, tuningFields } from './body.ts';
import { readChunks, usageIn, wordsIn } from './chunks.ts';
import { EchoFilter } from './echo.ts';
import { TokenEstimate } from './estimate.ts';
import { contentFiltered, serverRefusal, streamGarbled, unreachable } from './failures.ts';
import { ask, masking } from './http.ts';
import { ModelList } from './inspect.ts';
import { type Position, weighReply } from './logprobs.ts';
import { NativeCalls } from './native-calls.ts';
import { addressOf, endpointInfo, isCloud, serverKindOf } from './traits.ts';

const RETRY_SECONDS = [1, 5, 20];
const FIRST_WORD_PATIENCE = 5;
const REMEMBERED_CALLS = 500;

export async function discoverModels(host: Host, baseUrl: string, key: string | undefined): Promise<string[]> {
  const url = addressOf(baseUrl, 'models');
  const watchdog = new Watchdog(new AbortController().signal, () => unreachable(url.host, 'ETIMEDOUT'));
  watchdog.expectWithin(15);
  try {
    const response = await ask(url, key, watchdog.signal);
    if (!response.ok) throw serverRefusal(response.status, await response.text(), '', masking(host, key));
    const list = ModelList.safeParse(await response.json().catch(() => undefined));
    if (!list.success) throw streamGarbled();
    return (list.data.data ?? []).map(({ id }) => id);
  } finally {
    watchdog.dispose();
  }
}

/** Any server that speaks OpenAI's chat completions. */
export class EndpointModel implements ChatModel {
  readonly info: ModelInfo;
  private readonly kind: ServerKind;
  private readonly queue = new RequestQueue(() => {});
  private readonly estimate = new TokenEstimate();
  /** Optional fields that this server turned out to refuse by name. */
  private readonly refusedFields = new Set<string>();
  /** What a server wants back with each of its calls. It checks only those of the running turn, so none is stored. */
  private readonly extras = new Map<string, CallExtras>();
  /** A vLLM that was started with no tool parser still lists tools in the prompt, and the adapter reads the calls. */
  private parsesCalls = true;

  constructor(
    private readonly host: Host,
    private endpoint: Endpoint,
    private readonly key: () => string | undefined,
    private readonly onRetired: (model: string, successor: string) => void,
  ) {
    this.info = endpointInfo(endpoint);
    this.kind = serverKindOf(endpoint);
  }

  countTokens(text: string): number {
    return this.estimate.count(text);
  }

  /** A server on this machine or its network is one small model too, and gets one request at a time. */
  async *stream(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const turn = isCloud(this.kind) ? undefined : await this.queue.take(request.purpose, signal);
    try {
      yield* this.exchange(request, signal);
    } finally {
      turn?.end();
    }
  }

  private async *exchange(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const { constraint, replyStart = '' } = request;
    const choices = constraint && 'choices' in constraint ? constraint.choices : undefined;
    const watchdog = new Watchdog(signal);
    const calls = new NativeCalls();
    const echo = new EchoFilter(this.kind === 'llama-server' ? replyStart : '');
    const conversation = conversationFields(this.kind, this.endpoint.model, request, this.extras);
    const details: Record<string, unknown>[] = [];
    const positions: Position[] = [];
    let chosen = '';
    let finish: string | undefined;
    let usage: Usage | undefined;
    let firstWordAt: number | undefined;
    try {
      const response = await this.open(conversation, request, watchdog);
      for await (const chunk of readChunks(response, watchdog.signal)) {
        const choice = typeof chunk === 'string' ? undefined : chunk.choices?.[0];
        const delta = choice?.delta ?? choice?.message ?? {};
        const words = wordsIn(delta);
        if (words.reasoning || words.text || delta.tool_calls) firstWordAt ??= performance.now();
        watchdog.expectWithin(this.patience * (firstWordAt ? 1 : FIRST_WORD_PATIENCE));
        if (typeof chunk === 'string') continue;
        if (chunk.error) throw this.refusal(200, JSON.stringify(chunk));
        if (words.reasoning) yield { type: 'reasoning', text: words.reasoning };
        const text = echo.take(words.text, Boolean(choice?.finish_reason || chunk.isDone));
        if (choices) chosen += text;
        else if (text) yield { type: 'text', text };
        for (const piece of delta.tool_calls ?? []) yield calls.add(piece);
        details.push(...(delta.reasoning_details ?? []));
        positions.push(...(choice?.logprobs?.content ?? []));
        finish = choice?.finish_reason || finish;
        usage = usageIn(chunk) ?? usage;
        // Some gateways give no reason at all.
        if (chunk.isDone && firstWordAt) finish ??= (usage?.output ?? 0) >= request.maxOutput ? 'length' : 'stop';
      }
    } catch (error) {
      // Only the usage can follow the finish, and a whole reply is worth more than that.
      if (!finish || signal.aborted) throw error;
    } finally {
      watchdog.dispose();
    }
    if (finish === 'content_filter') throw contentFiltered();
    if (!finish || /error|abort|insufficient/.test(finish)) throw streamCut();
    yield* this.withFreshIds(calls, details);
    const probabilities = choices && (await weighReply(choices, chosen, positions));
    if (choices && probabilities) yield { type: 'text', text: likeliestOf(choices, probabilities) };
    if (usage) {
      const texts = conversation.messages.map(
        (message) => `${message.content}${JSON.stringify('tool_calls' in message ? message.tool_calls : '')}`,
      );
      this.estimate.learn(texts.join('\n') + JSON.stringify(conversation.tools ?? ''), usage.input);
      const seconds = firstWordAt ? (performance.now() - firstWordAt) / 1000 : 0;
      if (usage.output > 1 && seconds > 0.1) usage.tokensPerSecond = (usage.output - 1) / seconds;
    }
    yield { type: 'finish', reason: finish === 'length' ? 'length' : 'stop', usage, probabilities };
  }

  private *withFreshIds(calls: NativeCalls, details: Record<string, unknown>[]): Generator<ModelEvent> {
    for (const { extra, ...call } of calls.all) {
      const id = call.id && !this.extras.has(call.id) ? call.id : `call_${newId()}`;
      this.extras.set(id, { extra, details });
      yield { ...call, id };
    }
    for (const id of [...this.extras.keys()].slice(0, -REMEMBERED_CALLS)) this.extras.delete(id);
  }

  private get patience(): number {
    return this.host.settings.current.model.patienceSeconds;
  }

  private refusal(status: number, body: string): KohanaError {
    return serverRefusal(status, body, this.endpoint.model, masking(this.host, this.key()));
  }

  private async takeSuccessor(): Promise<boolean> {
    const { baseUrl, model } = this.endpoint;
    const successor = await successorOf(model, () => discoverModels(this.host, baseUrl, this.key()));
    if (!successor) return false;
    this.endpoint = { ...this.endpoint, model: successor };
    this.onRetired(model, successor);
    return true;
  }

  private async open(conversation: object, request: ModelRequest, watchdog: Watchdog): Promise<Response> {
    const url = addressOf(this.endpoint.baseUrl, 'chat/completions');
    const pauses = [...RETRY_SECONDS];
    for (;;) {
      const { model } = this.endpoint;
      const allTuning = Object.entries(tuningFields(this.kind, model, this.info.dialect, request));
      const tuning = allTuning.filter(([name]) => !this.refusedFields.has(name));
      watchdog.expectWithin(this.patience * FIRST_WORD_PATIENCE);
      const unparsed = !this.parsesCalls && request.tools.length > 0;
      const response = await ask(url, this.key(), watchdog.signal, {
        ...conversation,
        ...(model && { model }),
        ...Object.fromEntries(tuning),
        ...constraintFields(this.kind, request),
        ...(unparsed && { tool_choice: 'none', skip_special_tokens: false }),
      });
      if (response.ok) return response;
      const body = await response.text().catch(() => '');
      watchdog.signal.throwIfAborted();
      const refusal = this.refusal(response.status, body);
      if (this.parsesCalls && /tool-call-parser/.test(body)) {
        this.parsesCalls = false;
        continue;
      }
      if (refusal.code === 'MODEL_NOT_FOUND' && (await this.takeSuccessor())) continue;
      const named = tuning.filter(([name]) => !name.startsWith('max_') && new RegExp(`\\b${name}\\b`).test(body));
      if (refusal.code === 'MODEL_REFUSED' && named.length > 0) {
        for (const [name] of named) this.refusedFields.add(name);
        continue;
      }
      const passing = refusal.code === 'RATE_LIMITED' || (refusal.code === 'MODEL_SERVER_ERROR' && isCloud(this.kind));
      const pause = passing ? pauses.shift() : undefined;
      if (pause === undefined) throw refusal;
      const asked = Number.parseFloat(response.headers.get('retry-after') ?? '');
      const seconds = asked >= 0 ? Math.min(asked, 60) : pause;
      watchdog.expectWithin(seconds + this.patience);
      await sleep(seconds * 1000, undefined, { signal: watchdog.signal }).catch(() => watchdog.signal.throwIfAborted());
    }
  }
}
