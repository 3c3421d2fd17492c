// The HTTP routes: commands, events, uploads, files and pages.

import type { RequestListener } from 'node:http';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import {
  describeIssues,
  type Engine,
  KohanaError,
  MAX_ATTACHMENT_BYTES,
  MAX_FRAME_BYTES,
  type ReplyFrame,
} from '@kohana/core';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import { bearerOf, isOwnRequest, isToken } from './access.ts';
import type { EventLog } from './event-log.ts';
import { pageResponse, userFileResponse } from './files.ts';
import { replyTo } from './replies.ts';

const POLL_PATIENCE_MS = 25_000;

const STATUS_OF_CODE: Record<string, number> = {
  NO_TOKEN: 401,
  FOREIGN_REQUEST: 403,
  NOT_FOUND: 404,
  UNKNOWN_COMMAND: 404,
  FEATURE_UNAVAILABLE: 410,
  TOO_LARGE: 413,
  UNEXPECTED: 500,
};

const PollQuery = z.object({ after: z.coerce.number().int().min(0).optional(), run: z.string().optional() });

function respond(reply: ReplyFrame): Response {
  return Response.json(reply, { status: reply.problem ? (STATUS_OF_CODE[reply.problem.code] ?? 400) : 200 });
}

function limited(maxSize: number) {
  const limit = `${maxSize / 1024 / 1024} MB`;
  return bodyLimit({
    maxSize,
    onError: () => {
      throw new KohanaError('TOO_LARGE', { zh: `超过了 ${limit} 的上限。`, en: `That is over the limit of ${limit}.` });
    },
  });
}

export function createRoutes(engine: Engine, log: EventLog, token: string, pages: string): RequestListener {
  const app = new Hono<{ Bindings: HttpBindings }>();
  app.onError((error) =>
    respond({ type: 'reply', cursor: log.cursor, problem: engine.host.secrets.maskedProblemOf(error) }),
  );

  app.use((context, next) => {
    if (isOwnRequest(context.env.incoming)) return next();
    throw new KohanaError('FOREIGN_REQUEST', {
      zh: 'Kohana 只接受本机页面的请求。',
      en: 'Kohana takes requests only from its own pages on this machine.',
    });
  });
  app.use('/api/*', (context, next) => {
    if (isToken(bearerOf(context.env.incoming), token)) return next();
    throw new KohanaError('NO_TOKEN', {
      zh: '缺少访问令牌。请用 Kohana 启动时给出的完整地址打开。',
      en: 'The access token is missing or wrong. Open the full address that Kohana printed when it started.',
    });
  });

  app.post('/api/command', limited(MAX_FRAME_BYTES), async ({ req }) =>
    respond(await replyTo(await req.text(), engine, log)),
  );

  app.get('/api/events', async ({ req }) => {
    const query = PollQuery.safeParse(req.query());
    if (!query.success) {
      const reason = describeIssues(query.error);
      throw new KohanaError('INVALID_INPUT', { zh: `参数不对：${reason}`, en: `Bad query: ${reason}` });
    }
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), POLL_PATIENCE_MS).unref();
    req.raw.signal.addEventListener('abort', () => patience.abort(), { once: true });
    const batch = await log.poll(query.data.after, query.data.run, patience.signal);
    clearTimeout(timer);
    return new Response(batch, { headers: { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' } });
  });

  app.post('/api/attachments', limited(MAX_ATTACHMENT_BYTES), async ({ req }) => {
    const result = engine.host.attachments.add(req.query('name') ?? '', new Uint8Array(await req.arrayBuffer()), {
      passing: req.query('passing') === '1',
    });
    return respond({ type: 'reply', cursor: log.cursor, result });
  });

  app.get('/files/:key/*', (context) => {
    const path = engine.host.links.find(context.req.param('key'));
    return (path && userFileResponse(path)) || context.notFound();
  });

  app.get('*', (context) => pageResponse(pages, context.req.path) ?? context.notFound());
  return getRequestListener(app.fetch, { overrideGlobalObjects: false });
}
