// Logs in to WeChat: fetches a QR code, follows the scan, and hands over the bot's token.

import { errorCodeOf, KohanaError, problemOf, type WechatLogin } from '@kohana/core';
import { encode } from 'uqr';
import { z } from 'zod';
import { refused } from '../faults.ts';
import { Bell, backOff, pause } from '../waiting.ts';
import { callWechat } from './api.ts';

const HOLD_SECONDS = 40;
const GIVE_UP_MILLISECONDS = 10 * 60_000;
const MOST_FAILURES = 4;

const Code = z.object({ qrcode: z.string().min(1), qrcode_img_content: z.string().min(1) });
const Scan = z.object({
  status: z.string().catch('wait'),
  redirect_host: z.string().nullish(),
  bot_token: z.string().nullish(),
  ilink_user_id: z.string().nullish(),
  baseurl: z
    .url({ protocol: /^https?$/ })
    .optional()
    .catch(undefined),
});
type Scan = z.infer<typeof Scan>;

interface Followers {
  onStep(login: WechatLogin): void;
  onConfirmed(bot: { token: string; ownerId?: string; botUrl?: string }): Promise<void>;
}

const DEAD_ENDS: Record<string, KohanaError['localized'] | undefined> = {
  verify_code_blocked: {
    zh: '数字输错的次数太多了。请过一会儿再重新扫码。',
    en: 'The number was wrong too often. Wait a while, then scan a new code.',
  },
  binded_redirect: {
    zh: '微信说这个账号已经连着一个机器人。请先在微信里解除连接，再重新扫码。',
    en: 'WeChat says this account is already linked to a bot. Unlink it in WeChat, then scan a new code.',
  },
};

/** One QR code, from being fetched until it is confirmed, expires or is given up. */
export class QrLogin {
  private readonly lifetime = new AbortController();
  private readonly bell = new Bell(this.lifetime.signal);
  private qr: string[] = [];
  private verifyCode = '';

  constructor(
    private address: string,
    private readonly followers: Followers,
  ) {}

  async start(): Promise<WechatLogin> {
    const { signal } = this.lifetime;
    const body = { local_token_list: [] };
    const code = await callWechat(this.address, 'get_bot_qrcode?bot_type=3', { shape: Code, signal, body });
    this.qr = encode(code.qrcode_img_content, { border: 0, ecc: 'M' }).data.map((row) => row.map(Number).join(''));
    this.show('scan');
    this.follow(code.qrcode).catch((error) => this.show('failed', error));
    return { step: 'scan', qr: this.qr };
  }

  verify(code: string): void {
    this.verifyCode = code;
    this.show('confirm');
    this.bell.ring();
  }

  cancel(): void {
    this.lifetime.abort();
  }

  private show(step: WechatLogin['step'], error?: unknown): void {
    if (this.lifetime.signal.aborted) return;
    this.followers.onStep({ step, qr: this.qr, problem: error ? problemOf(error) : undefined });
  }

  private async follow(qrcode: string): Promise<void> {
    const { signal } = this.lifetime;
    for (const deadline = Date.now() + GIVE_UP_MILLISECONDS; Date.now() < deadline; await pause(300, signal)) {
      const scan = await this.poll(qrcode);
      const deadEnd = DEAD_ENDS[scan.status];
      if (deadEnd) throw new KohanaError('BRIDGE_LOGIN', deadEnd);
      if (scan.status === 'expired') break;
      if (scan.status === 'confirmed') return this.confirm(scan);
      if (scan.status.startsWith('scaned')) this.show('confirm');
      if (scan.redirect_host) this.address = `${new URL(this.address).protocol}//${scan.redirect_host}`;
      if (scan.status === 'need_verifycode') await this.askForCode();
    }
    this.show('expired');
  }

  private async askForCode(): Promise<void> {
    const wrong = { zh: '数字不对，请再试一次。', en: 'That number is wrong. Try again.' };
    this.show('code', this.verifyCode && new KohanaError('BRIDGE_LOGIN', wrong));
    await this.bell.wait();
  }

  private confirm({ bot_token: token, ilink_user_id: ownerId, baseurl: botUrl }: Scan): Promise<void> {
    if (!token) throw refused('wechat', 'no bot_token');
    return this.followers.onConfirmed({ token, ownerId: ownerId || undefined, botUrl });
  }

  private async poll(qrcode: string): Promise<Scan> {
    const { signal } = this.lifetime;
    const query = new URLSearchParams({ qrcode, ...(this.verifyCode && { verify_code: this.verifyCode }) });
    for (let failures = 1; ; failures++) {
      const startedAt = Date.now();
      try {
        return await callWechat(this.address, `get_qrcode_status?${query}`, {
          shape: Scan,
          signal,
          seconds: HOLD_SECONDS,
        });
      } catch (error) {
        if (errorCodeOf(error) !== 'BRIDGE_UNREACHABLE' || signal.aborted || failures === MOST_FAILURES) throw error;
        if (Date.now() - startedAt > (HOLD_SECONDS - 1) * 1000) return { status: 'wait' };
        await backOff(failures, signal);
      }
    }
  }
}
