// Decides whether a request may be served, from its host, its origin and its token.

import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { sha256 } from '@kohana/core';

/** A foreign Host is DNS rebinding, and a foreign Origin is another site's page. Programs send no Origin. */
export function isOwnRequest({ headers, socket }: IncomingMessage): boolean {
  const hosts = [`127.0.0.1:${socket.localPort}`, `localhost:${socket.localPort}`];
  return (
    hosts.includes(headers.host ?? '') && (headers.origin === undefined || headers.origin === `http://${headers.host}`)
  );
}

export function bearerOf(request: IncomingMessage): string | undefined {
  return /^Bearer (.+)$/.exec(request.headers.authorization ?? '')?.[1];
}

export function isToken(given: string | null | undefined, token: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(given ?? '')), Buffer.from(sha256(token)));
}
