// The errors that a transport throws. Their codes tell the rest of the bridge whether to try again.

import { errorCodeOf, KohanaError, PLATFORM_NAMES, type Platform } from '@kohana/core';

/** Trying again later may work. */
export function unreachable(platform: Platform, cause: unknown): KohanaError {
  const { zh, en } = PLATFORM_NAMES[platform];
  const detail = cause instanceof Error ? (errorCodeOf(cause.cause) ?? cause.message) : String(cause);
  return new KohanaError('BRIDGE_UNREACHABLE', {
    zh: `暂时连不上${zh}（${detail}）。请检查网络。`,
    en: `${en} cannot be reached just now (${detail}). Check the network.`,
  });
}

/** The service will not take this request. */
export function refused(platform: Platform, detail: string): KohanaError {
  const { zh, en } = PLATFORM_NAMES[platform];
  return new KohanaError('BRIDGE_REFUSED', {
    zh: `${zh}拒绝了这个请求（${detail}）。`,
    en: `${en} refused the request (${detail}).`,
  });
}

export function replyLimit(): KohanaError {
  return new KohanaError('BRIDGE_REPLY_LIMIT', {
    zh: '微信只允许在你发消息后的 24 小时内回复约 10 条。在微信里发送 /more，就能收到其余的回复。',
    en: 'WeChat allows about 10 replies in the 24 hours after your last message. Send /more there to get the rest.',
  });
}

export function signedOut(): KohanaError {
  return new KohanaError('BRIDGE_SIGNED_OUT', {
    zh: '微信未登录，或登录已过期。请扫码登录。',
    en: 'WeChat is not logged in, or the login has expired. Scan the QR code to log in.',
  });
}

export function paused(): KohanaError {
  return new KohanaError('BRIDGE_PAUSED', {
    zh: '微信暂停了这个连接，一小时后会自动重试。想马上恢复，可以重新扫码登录。',
    en: 'WeChat has paused this link, and it is tried again in an hour. To be back sooner, scan the QR code again.',
  });
}

export function wrongCredentials(detail: string): KohanaError {
  return new KohanaError('BRIDGE_CREDENTIALS', {
    zh: `飞书不接受这组 App ID 和 App Secret（${detail}）。请从开发者后台的「凭证与基础信息」重新复制。`,
    en: `Feishu does not accept this App ID and App Secret (${detail}). Copy them again from “Credentials & Basic Info” in the developer console.`,
  });
}

export function missingPermission(detail: string): KohanaError {
  return new KohanaError('BRIDGE_PERMISSION', {
    zh: `这个飞书应用还不能收发消息（${detail}）。请在开发者后台启用机器人、开通权限并发布版本。`,
    en: `This Feishu app may not exchange messages yet (${detail}). In the developer console, enable its bot, grant the permissions and publish a version.`,
  });
}
