// Keeps Feishu's WebSocket connected, through its SDK, and passes on the events that arrive.

import { errorCodeOf, parseJson } from '@kohana/core';
import { EventDispatcher, type HttpInstance, WSClient } from '@larksuiteoapi/node-sdk';
import { exchange } from '../exchange.ts';
import { refused, unreachable, wrongCredentials } from '../faults.ts';
import type { Receiver } from '../transport.ts';
import { backOff } from '../waiting.ts';
import { type FeishuApp, JSON_BODY } from './api.ts';
import { readFeishuEvent } from './messages.ts';

/** The SDK's log holds the socket's address, which is a credential. */
const SILENT = { error() {}, warn() {}, info() {}, debug() {}, trace() {} };
const NOT_AUTHORISED = /code=(403|514)\b/;
const PONG_SECONDS = 20;

/** One life of the SDK's long connection. It rejects with the reason why that ended. */
async function connect(app: FeishuApp, receiver: Receiver, signal: AbortSignal): Promise<void> {
  let end = (_error?: unknown) => {};
  const ended = new Promise<void>((resolve, reject) => {
    end = (error) => (error ? reject(error) : resolve());
  });

  // The SDK's one request, for the socket's address. Where it fails, the SDK would wait minutes and tell nobody why.
  async function request({ url, data }: { url: string; data: unknown }): Promise<unknown> {
    try {
      const init = { signal, method: 'POST', headers: { ...JSON_BODY, locale: 'zh' }, body: JSON.stringify(data) };
      const reply = parseJson((await exchange('feishu', url, init)).body.toString());
      if (typeof reply !== 'object' || !reply) throw unreachable('feishu', 'not JSON');
      return { ...reply, data: ('data' in reply && reply.data) || {} };
    } catch (error) {
      end(error);
      throw error;
    }
  }

  const client = new WSClient({
    ...app,
    logger: SILENT,
    httpInstance: { request } as unknown as HttpInstance,
    handshakeTimeoutMs: 15_000,
    // After a laptop's sleep, a socket is dead without being closed.
    wsConfig: { pingTimeout: PONG_SECONDS },
    onReady: receiver.connected,
    onReconnected: receiver.connected,
    onReconnecting: () => receiver.retrying(unreachable('feishu', 'the connection closed')),
    onError: ({ message }) =>
      end(NOT_AUTHORISED.test(message) ? wrongCredentials(message) : refused('feishu', message)),
  });
  const eventDispatcher = new EventDispatcher({ logger: SILENT }).register({
    // The SDK acknowledges once this has returned, and asks for the event again if it throws.
    'im.message.receive_v1'(event) {
      try {
        receiver.receive(readFeishuEvent(event));
      } catch (error) {
        receiver.retrying(error);
        throw error;
      }
      receiver.connected();
    },
  });
  const stop = () => end();
  signal.addEventListener('abort', stop);
  try {
    await Promise.all([client.start({ eventDispatcher }), ended]);
  } finally {
    signal.removeEventListener('abort', stop);
    client.close({ force: true });
  }
}

/** The SDK mends a dropped socket itself, but gives up for good on a busy server; this starts it again. */
export async function stayConnected(app: FeishuApp, receiver: Receiver, signal: AbortSignal): Promise<void> {
  let failures = 0;
  function connected(): void {
    failures = 0;
    receiver.connected();
  }
  while (!signal.aborted) {
    try {
      await connect(app, { ...receiver, connected }, signal);
    } catch (error) {
      if (errorCodeOf(error) !== 'BRIDGE_UNREACHABLE' && errorCodeOf(error) !== 'BRIDGE_REFUSED') throw error;
      receiver.retrying(error);
      await backOff(++failures, signal);
    }
  }
}
