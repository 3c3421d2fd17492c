import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ChatModel,
  type Endpoint,
  request as fetchFrom,
  type Host,
  KohanaError,
  type ModelEvent,
  type ModelInfo,
  type ModelRequest,
  newId,
  type ServerKind,
  streamCut,
  type Usage,
} from '@kohana/core';
import { z } from 'zod';
import { RequestQueue } from '../local/queue.ts';
import { Watchdog } from '../watchdog.ts';
import { conversationFields, tuningFields } from './body.ts';
import { type Delta, readChunks, usageIn } from './chunks.ts';
import { TokenEstimate } from './estimate.ts';
import { contentFiltered, serverRefusal, streamGarbled, unreachable } from './failures.ts';
import { addressOf, endpointInfo, isCloud, serverKindOf } from './traits.ts';

const RETRY_SECONDS = [1, 5, 20];
const FIRST_WORD_PATIENCE = 5;

type NativeCall = Extract<ModelEvent, { type: 'native-call' }>;

function gatherCalls(calls: Map<number | string, NativeCall>, pieces: NonNullable<Delta['tool_calls']>): void {
  for (const piece of pieces) {
    const key = piece.index ?? (piece.id || [...calls.keys()].at(-1)) ?? 0;
    let call = calls.get(key);
    // Some servers send each call whole, all under index 0.
    if (call?.name && piece.function?.name && piece.id && piece.id !== call.id) {
      calls.delete(key);
      calls.set(call.id, call);
      call = undefined;
    }
    call ??= { type: 'native-call', id: piece.id || `call_${newId()}`, name: '', argumentsText: '' };
    calls.set(key, call);
    call.name ||= piece.function?.name ?? '';
    const more = piece.function?.arguments ?? '';
    call.argumentsText += typeof more === 'string' ? more : JSON.stringify(more);
  }
}

async function ask(url: URL, key: string | undefined, signal: AbortSignal, body?: object): Promise<Response> {
  if (key && /[^\x20-\x7e]/.test(key))
    throw new KohanaError('KEY_REFUSED', {
      zh: 'API 密钥里有不该出现的字符（比如中文或换行）。请重新复制一遍。',
      en: 'The API key holds characters that no key has, such as a line break. Please copy it again.',
    });
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  try {
    return await fetchFrom(url, { headers, signal, ...(body && { method: 'POST', body: JSON.stringify(body) }) });
  } catch (error) {
    throw signal.aborted ? signal.reason : unreachable(url.host, error);
  }
}

function masking(host: Host, key: string | undefined) {
  return (text: string) => host.secrets.mask(key ? text.replaceAll(key, '[secret]') : text);
}

const ModelList = z.object({ data: z.array(z.object({ id: z.string() })) });

export async function discoverModels(host: Host, baseUrl: string, key: string | undefined): Promise<string[]> {
  const url = addressOf(baseUrl, 'models');
  const watchdog = new Watchdog(new AbortController().signal, () => unreachable(url.host, 'ETIMEDOUT'));
  watchdog.expectWithin(15);
  try {
    const response = await ask(url, key, watchdog.signal);
    if (!response.ok) throw serverRefusal(response.status, await response.text(), '', masking(host, key));
    const list = ModelList.safeParse(await response.json().catch(() => undefined));
    if (!list.success) throw streamGarbled();
    return list.data.data.map(({ id }) => id);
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

  constructor(
    private readonly host: Host,
    private readonly endpoint: Endpoint,
    private readonly key: () => string | undefined,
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
    const watchdog = new Watchdog(signal);
    const calls = new Map<number | string, NativeCall>();
    const conversation = conversationFields(this.kind, this.endpoint.model, request);
    let finish: string | undefined;
    let usage: Usage | undefined;
    let firstWordAt: number | undefined;
    let isFirstText = true;
    try {
      const response = await this.open(conversation, request, watchdog);
      for await (const chunk of readChunks(response, watchdog.signal)) {
        const choice = typeof chunk === 'string' ? undefined : chunk.choices?.[0];
        const delta = choice?.delta ?? choice?.message;
        const reasoning = delta?.reasoning_content || delta?.reasoning;
        if (reasoning || delta?.content || delta?.tool_calls) firstWordAt ??= performance.now();
        watchdog.expectWithin(this.patience * (firstWordAt ? 1 : FIRST_WORD_PATIENCE));
        if (typeof chunk === 'string') continue;
        if (chunk.error) throw this.refusal(200, JSON.stringify(chunk));
        if (reasoning) yield { type: 'reasoning', text: reasoning };
        if (delta?.content) {
          // Some builds of llama-server echo the start that they were given.
          const echo = isFirstText && request.replyStart && delta.content.startsWith(request.replyStart);
          isFirstText = false;
          yield { type: 'text', text: delta.content.slice(echo ? request.replyStart?.length : 0) };
        }
        gatherCalls(calls, delta?.tool_calls ?? []);
        finish = choice?.finish_reason || finish;
        usage = usageIn(chunk) ?? usage;
      }
    } catch (error) {
      // Only the usage can follow the finish, and a whole reply is worth more than that.
      if (!finish || signal.aborted) throw error;
    } finally {
      watchdog.dispose();
    }
    if (finish === 'content_filter') throw contentFiltered();
    if (!finish || /error|abort|insufficient/.test(finish)) throw streamCut();
    yield* calls.values();
    if (usage) {
      const texts = conversation.messages.map(
        (message) => `${message.content}${JSON.stringify('tool_calls' in message ? message.tool_calls : '')}`,
      );
      this.estimate.learn(texts.join('\n') + JSON.stringify(conversation.tools ?? ''), usage.input);
      const seconds = firstWordAt ? (performance.now() - firstWordAt) / 1000 : 0;
      if (usage.output > 1 && seconds > 0.1) usage.tokensPerSecond = (usage.output - 1) / seconds;
    }
    yield { type: 'finish', reason: finish === 'length' ? 'length' : 'stop', usage };
  }

  private get patience(): number {
    return this.host.settings.current.model.patienceSeconds;
  }

  private refusal(status: number, body: string): KohanaError {
    return serverRefusal(status, body, this.endpoint.model, masking(this.host, this.key()));
  }

  private async open(conversation: object, request: ModelRequest, watchdog: Watchdog): Promise<Response> {
    const url = addressOf(this.endpoint.baseUrl, 'chat/completions');
    const allTuning = Object.entries(tuningFields(this.kind, this.endpoint.model, this.info.dialect, request));
    const pauses = [...RETRY_SECONDS];
    for (;;) {
      const tuning = allTuning.filter(([name]) => !this.refusedFields.has(name));
      watchdog.expectWithin(this.patience * FIRST_WORD_PATIENCE);
      const response = await ask(url, this.key(), watchdog.signal, { ...conversation, ...Object.fromEntries(tuning) });
      if (response.ok) return response;
      const body = await response.text().catch(() => '');
      watchdog.signal.throwIfAborted();
      const refusal = this.refusal(response.status, body);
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
