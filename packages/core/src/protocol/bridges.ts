// The settings, commands and events of the WeChat and Feishu bridges.

import { z } from 'zod';
import { command, event, HttpUrl, type Localized, Nothing, Problem } from './define.ts';

export const Platform = z.enum(['wechat', 'feishu']);
export type Platform = z.infer<typeof Platform>;

export const PLATFORM_NAMES: Record<Platform, Localized> = {
  wechat: { zh: '微信', en: 'WeChat' },
  feishu: { zh: '飞书', en: 'Feishu' },
};

export const FEISHU_DOMAINS = { feishu: 'https://open.feishu.cn', lark: 'https://open.larksuite.com' } as const;

export const BridgeSettings = z.looseObject({
  /** How long a question asked on the phone waits before it counts as declined. */
  approvalMinutes: z.number().positive().max(1440).default(10),
  wechat: z
    .looseObject({
      enabled: z.boolean().default(false),
      apiUrl: HttpUrl.default('https://ilinkai.weixin.qq.com'),
      cdnUrl: HttpUrl.default('https://novac2c.cdn.weixin.qq.com/c2c'),
      /** From the login: who scanned the code, and the address that WeChat gave this bot in place of `apiUrl`. */
      ownerId: z.string().optional(),
      botUrl: HttpUrl.optional(),
    })
    .prefault({}),
  feishu: z
    .looseObject({
      enabled: z.boolean().default(false),
      appId: z.string().default(''),
      domain: HttpUrl.default(FEISHU_DOMAINS.feishu),
    })
    .prefault({}),
});

export const WechatLogin = z.object({
  step: z.enum(['scan', 'confirm', 'code', 'expired', 'failed']),
  /** The QR code's modules, a string of 0 and 1 for each row. */
  qr: z.array(z.string()),
  problem: Problem.optional(),
});
export type WechatLogin = z.infer<typeof WechatLogin>;

export const LinkStatus = z.object({
  platform: Platform,
  /** `retrying` mends itself; `failed` needs the user. */
  state: z.enum(['off', 'connecting', 'connected', 'retrying', 'failed']),
  hasCredentials: z.boolean(),
  /** False while the link is off. */
  paired: z.boolean(),
  /** Whoever sends this to the bot becomes its owner. Present while the link is on and has none. */
  pairingCode: z.string().optional(),
  /** Replies that the service has not taken yet. */
  unsent: z.number(),
  /** Messages from others than the owner since the link came on. */
  ignored: z.number(),
  lastError: z.object({ at: z.number(), problem: Problem }).optional(),
  login: WechatLogin.optional(),
});
export type LinkStatus = z.infer<typeof LinkStatus>;

const onPlatform = z.object({ platform: Platform });

export const bridgeCommands = {
  'bridge.status': command("Each link's state and last error.", Nothing, z.object({ links: z.array(LinkStatus) })),
  'bridge.wechatLogin': command(
    'Get a QR code to scan with WeChat. `bridge.changed` follows the login; whoever scans becomes the owner, and the link comes on.',
    Nothing,
    WechatLogin,
  ),
  'bridge.wechatVerify': command(
    'Give the number that WeChat shows on the phone, at the login step `code`.',
    z.object({ code: z.string().trim().min(1).max(20) }),
    Nothing,
  ),
  'bridge.wechatCancelLogin': command('Give up a login.', Nothing, Nothing),
  'bridge.feishuConnect': command(
    "Check a self-built Feishu app's credentials, store them and turn the link on. With no `appSecret`, the stored one is kept.",
    z.object({
      appId: z.string().trim().max(100),
      appSecret: z.string().trim().max(200).optional(),
      domain: HttpUrl.optional(),
    }),
    Nothing,
  ),
  'bridge.reconnect': command('Connect again now.', onPlatform, Nothing),
  'bridge.unpair': command(
    'Forget the owner and the unsent replies, and offer a new pairing code.',
    onPlatform,
    Nothing,
  ),
  'bridge.remove': command(
    'Turn a link off and forget its credentials and owner. Its chats stay.',
    onPlatform,
    Nothing,
  ),
};

export const bridgeEvents = {
  'bridge.changed': event("A link's state changed.", z.object({ link: LinkStatus })),
};
