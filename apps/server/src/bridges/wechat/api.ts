// Makes one call to WeChat's bot API, and turns its error codes into the bridge's errors.

import { randomBytes } from 'node:crypto';
import { describeIssues, parseJson } from '@kohana/core';
import { z } from 'zod';
import { exchange } from '../exchange.ts';
import { paused, refused, replyLimit, signedOut, unreachable } from '../faults.ts';

/** The release of Tencent's own client whose requests these follow. */
const CLIENT_VERSION = [2, 4, 9];
const PAUSED = -14;
const NO_MORE_REPLIES = -2;

/** A failure comes as HTTP 200 with either code set; a success may have neither. */
const Outcome = z.object({ ret: z.number().nullish(), errcode: z.number().nullish(), errmsg: z.string().nullish() });

interface Call<Shape> {
  shape: Shape;
  signal: AbortSignal;
  token?: string;
  /** Without one, the request is a GET. */
  body?: object;
  seconds?: number;
}

export async function callWechat<Shape extends z.ZodType>(
  address: string,
  route: string,
  { shape, signal, token, body, seconds }: Call<Shape>,
): Promise<z.output<Shape>> {
  const answer = await exchange('wechat', `${address.replace(/\/+$/, '')}/ilink/bot/${route}`, {
    signal,
    seconds,
    method: body ? 'POST' : 'GET',
    headers: {
      'Content-Type': 'application/json',
      AuthorizationType: 'ilink_bot_token',
      'X-WECHAT-UIN': Buffer.from(String(randomBytes(4).readUInt32BE())).toString('base64'),
      'iLink-App-Id': 'bot',
      'iLink-App-ClientVersion': String(CLIENT_VERSION.reduce((packed, part) => packed * 256 + part)),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: body && JSON.stringify(token ? { ...body, base_info: { channel_version: CLIENT_VERSION.join('.') } } : body),
  });
  if (answer.status === 401) throw signedOut();
  if (answer.status !== 200) throw refused('wechat', `HTTP ${answer.status}`);
  // Message ids have 64 bits; read as numbers, neighbouring ones would become one.
  const reply = parseJson(answer.body.toString().replace(/("(?:message|svr|msg)_id"\s*:\s*)(\d+)/g, '$1"$2"'));
  const outcome = Outcome.safeParse(reply).data;
  if (!outcome) throw unreachable('wechat', 'not JSON');
  const codes = [outcome.ret, outcome.errcode].filter(Boolean);
  if (codes.includes(PAUSED)) throw paused();
  if (codes.includes(NO_MORE_REPLIES) && route === 'sendmessage') throw replyLimit();
  if (codes.length > 0) throw refused('wechat', `${codes.join(', ')} ${outcome.errmsg ?? ''}`.trim());
  const parsed = shape.safeParse(reply);
  if (!parsed.success) throw refused('wechat', describeIssues(parsed.error));
  return parsed.data;
}
