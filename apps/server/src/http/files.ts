// Serves the built pages and the user's files, each with the headers that keep it harmless.

import { createReadStream, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { Readable } from 'node:stream';
import { getMimeType } from 'hono/utils/mime';

const PAGE_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  // A remote image loads only after the user has asked the page for it.
  "img-src 'self' data: blob: https:",
  "font-src 'self' data:",
  "worker-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

function fileResponse(path: string, headers: Record<string, string>): Response | undefined {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isFile()) return undefined;
  return new Response(Readable.toWeb(createReadStream(path)) as ReadableStream, {
    headers: {
      'Content-Length': String(found.size),
      'X-Content-Type-Options': 'nosniff',
      'Referrer-Policy': 'no-referrer',
      ...headers,
    },
  });
}

export function pageResponse(pages: string, urlPath: string): Response | undefined {
  const path = join(pages, urlPath === '/' ? 'index.html' : urlPath);
  if (!path.startsWith(pages + sep) || path.includes('\0')) return undefined;
  return fileResponse(path, {
    'Content-Type': getMimeType(path) ?? 'application/octet-stream',
    'Content-Security-Policy': PAGE_POLICY,
    'Cache-Control': urlPath.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
  });
}

/** A user's file. Only pictures and PDF keep their type, and a sandbox gives even an SVG no script and no origin. */
export function userFileResponse(path: string): Response | undefined {
  const type = getMimeType(path.toLowerCase()) ?? '';
  const isShown = type.startsWith('image/') || type === 'application/pdf';
  return fileResponse(path, {
    'Content-Type': isShown ? type : 'application/octet-stream',
    ...(!isShown && { 'Content-Disposition': 'attachment' }),
    'Content-Security-Policy': "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    'Cross-Origin-Resource-Policy': 'same-origin',
    'Cache-Control': 'no-store',
  });
}
