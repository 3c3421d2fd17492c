// Makes one HTTP request to a messaging service, with limits on time and size.

import { checkAttachmentSize, KohanaError, type Platform, request } from '@kohana/core';
import { unreachable } from './faults.ts';

export const TRANSFER_SECONDS = 300;

interface Exchange extends RequestInit {
  signal: AbortSignal;
  seconds?: number;
  /** What to call the response where it is too large. */
  name?: string;
}

export interface Answer {
  status: number;
  headers: Headers;
  body: Buffer;
}

/** One request, read whole within its time. Whatever may pass (no network, a timeout, 429, 5xx) is BRIDGE_UNREACHABLE. */
export async function exchange(
  platform: Platform,
  url: string,
  { signal, seconds = 20, name = 'The reply', ...init }: Exchange,
): Promise<Answer> {
  // AbortSignal.any would leave a trace of every request on the link's long-lived signal.
  const limit = new AbortController();
  const abort = () => limit.abort(new Error('timeout'));
  const timer = setTimeout(abort, seconds * 1000);
  signal.addEventListener('abort', abort);
  try {
    signal.throwIfAborted();
    const { status, headers, body } = await request(url, { ...init, signal: limit.signal });
    if (status === 429 || status >= 500) throw new Error(`HTTP ${status}`);
    checkAttachmentSize(name, Number(headers.get('content-length')));
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      size += chunk.length;
      checkAttachmentSize(name, size);
      chunks.push(chunk);
    }
    return { status, headers, body: Buffer.concat(chunks) };
  } catch (error) {
    abort();
    throw error instanceof KohanaError ? error : unreachable(platform, error);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}
