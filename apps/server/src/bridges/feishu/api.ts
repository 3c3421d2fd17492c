// Calls Feishu's REST API, fetching and renewing the app's token as needed.

import { describeIssues, parseJson } from '@kohana/core';
import { z } from 'zod';
import { type Answer, exchange, TRANSFER_SECONDS } from '../exchange.ts';
import { missingPermission, refused, unreachable, wrongCredentials } from '../faults.ts';

const STALE_TOKEN = [99991661, 99991663, 99991664, 99991665];
const TOO_FAST = [99991400, 230020];
const NOT_PERMITTED = [99991672, 230006, 230013, 230027];
const TOKEN_MARGIN_SECONDS = 180;

const Outcome = z.object({ code: z.number(), msg: z.string().catch(''), data: z.unknown().optional() });
const Token = z.object({ tenant_access_token: z.string(), expire: z.number() });

export interface FeishuApp {
  domain: string;
  appId: string;
  appSecret: string;
}

export const JSON_BODY = { 'Content-Type': 'application/json; charset=utf-8' };

/** Feishu names a failure in the body, whatever the HTTP status. */
function outcomeOf({ status, body }: Answer): z.infer<typeof Outcome> {
  const outcome = Outcome.safeParse(parseJson(body.toString())).data;
  if (!outcome) throw status === 200 ? unreachable('feishu', 'not JSON') : refused('feishu', `HTTP ${status}`);
  return outcome;
}

function faultOf({ code, msg }: z.infer<typeof Outcome>): Error {
  const detail = `${code} ${msg}`;
  if (NOT_PERMITTED.includes(code)) return missingPermission(detail);
  return TOO_FAST.includes(code) || STALE_TOKEN.includes(code)
    ? unreachable('feishu', detail)
    : refused('feishu', detail);
}

/** The few REST calls that the bridge makes. They go through Kohana's own `request`, with its rules for proxies. */
export class FeishuApi {
  private access: { token: string; until: number } | undefined;

  constructor(
    private readonly app: FeishuApp,
    private readonly signal: AbortSignal,
  ) {
    // The SDK would only log a malformed id, and never connect.
    if (!/^cli_[0-9a-f]{16}$/i.test(app.appId)) throw wrongCredentials('App ID: cli_ + 16 × 0-9a-f');
    if (!app.appSecret) throw wrongCredentials('App Secret: ""');
  }

  async token(): Promise<string> {
    if (this.access && Date.now() < this.access.until) return this.access.token;
    const answer = await exchange('feishu', this.urlOf('auth/v3/tenant_access_token/internal'), {
      signal: this.signal,
      method: 'POST',
      headers: JSON_BODY,
      body: JSON.stringify({ app_id: this.app.appId, app_secret: this.app.appSecret }),
    });
    const outcome = outcomeOf(answer);
    if (TOO_FAST.includes(outcome.code)) throw faultOf(outcome);
    const granted = Token.safeParse(parseJson(answer.body.toString())).data;
    if (!granted) throw wrongCredentials(`${outcome.code} ${outcome.msg}`);
    const until = Date.now() + (granted.expire - TOKEN_MARGIN_SECONDS) * 1000;
    this.access = { token: granted.tenant_access_token, until };
    return this.access.token;
  }

  /** The reply's `data`. */
  async call<Shape extends z.ZodType>(method: string, route: string, body: object, shape: Shape) {
    const init =
      body instanceof FormData
        ? await multipart(body)
        : { headers: JSON_BODY, body: JSON.stringify(body), seconds: undefined };
    const headers = { ...init.headers, Authorization: `Bearer ${await this.token()}` };
    const answer = await exchange('feishu', this.urlOf(route), { ...init, signal: this.signal, method, headers });
    const outcome = outcomeOf(answer);
    if (outcome.code !== 0) this.fail(outcome);
    const parsed = shape.safeParse(outcome.data);
    if (!parsed.success) throw refused('feishu', describeIssues(parsed.error));
    return parsed.data;
  }

  async download(route: string, name: string): Promise<Buffer> {
    const headers = { Authorization: `Bearer ${await this.token()}` };
    const init = { signal: this.signal, headers, name, seconds: TRANSFER_SECONDS };
    const answer = await exchange('feishu', this.urlOf(route), init);
    if (answer.status !== 200) this.fail(outcomeOf(answer));
    // A user's own JSON file may hold a `code` too, but comes with a file name.
    const isJson = answer.headers.get('content-type')?.includes('json') && !answer.headers.has('content-disposition');
    const outcome = isJson ? Outcome.safeParse(parseJson(answer.body.toString())).data : undefined;
    if (outcome?.code && outcome.msg) this.fail(outcome);
    return answer.body;
  }

  private fail(outcome: z.infer<typeof Outcome>): never {
    if (STALE_TOKEN.includes(outcome.code)) this.access = undefined;
    throw faultOf(outcome);
  }

  private urlOf(route: string): string {
    return `${this.app.domain.replace(/\/+$/, '')}/open-apis/${route}`;
  }
}

/** Encoded here, since the undici package does not know Node's own FormData. */
async function multipart(form: FormData) {
  const encoded = new Response(form);
  const headers = { 'Content-Type': encoded.headers.get('content-type') ?? '' };
  return { headers, body: new Uint8Array(await encoded.arrayBuffer()), seconds: TRANSFER_SECONDS };
}
