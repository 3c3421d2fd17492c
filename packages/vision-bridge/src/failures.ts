// Turns the vision server's refusals into errors that a user can act on.

import { KIMI_ADDRESSES, KohanaError } from '@kohana/core';
import { z } from 'zod';
import type { Endpoint } from './endpoint.ts';

export class VisionFailure extends KohanaError {
  constructor(
    code: string,
    zh: string,
    en: string,
    /** Set where another try may work: the seconds that the server asked for, or 0 if it named none. */
    readonly retryAfter?: number,
  ) {
    super(code, { zh, en });
  }
}

const ErrorBody = z.object({
  error: z.union([
    z.string().transform((message) => ({ message, type: undefined, code: undefined })),
    z.object({ type: z.string().nullish(), code: z.unknown().optional(), message: z.string().nullish() }),
  ]),
});

/** A refused request in the user's words. Only a 400's own message is passed on: a 429's names the account and the key. */
export function failureOf(response: Response, body: unknown, { baseUrl, model, apiKey }: Endpoint): VisionFailure {
  const { status } = response;
  const { host } = new URL(baseUrl);
  const error = ErrorBody.safeParse(body).data?.error;
  const kind = `${error?.type} ${error?.code}`;
  const retryAfter = Number(response.headers.get('retry-after')) || 0;
  if (status === 401)
    return new VisionFailure(
      'VISION_BAD_KEY',
      `${host} 不接受这个 API 密钥。请在“设置 → 图片”里检查；Kimi 的密钥只能用于 ${KIMI_ADDRESSES.china} 和 ${KIMI_ADDRESSES.global} 中的一个。`,
      `${host} did not accept the API key. Check it in Settings → Pictures; a Kimi key works at only one of ${KIMI_ADDRESSES.china} and ${KIMI_ADDRESSES.global}.`,
    );
  if (status === 402 || /quota/.test(kind))
    return new VisionFailure(
      'VISION_NO_CREDIT',
      `${host} 的账户余额或额度已用完。请充值后再发。`,
      `The account at ${host} has run out of credit. Top it up and send the picture again.`,
    );
  if (status === 403)
    return new VisionFailure(
      'VISION_FORBIDDEN',
      `${host} 不允许这个账户使用 ${model}。请检查账户权限，或在“设置 → 图片”里换一个模型。`,
      `${host} does not let this account use ${model}. Check the account, or choose another model in Settings → Pictures.`,
    );
  if (status === 404)
    return new VisionFailure(
      'VISION_NO_SUCH_MODEL',
      `${baseUrl} 没有 ${model} 这个模型，它可能已下线（kimi-k2.6 的后继是 kimi-k3），也可能是地址不对。“设置 → 图片”里可以列出可用的模型。`,
      `${baseUrl} has no model ${model}: it may be retired (kimi-k2.6 is succeeded by kimi-k3), or the address is wrong. Settings → Pictures lists the models you can use.`,
    );
  if (/content_filter/.test(kind))
    return new VisionFailure(
      'VISION_REFUSED',
      `${host} 的内容审核拒绝了这张图片。可以裁剪后再试，或直接把文字打出来。`,
      `The content filter at ${host} refused this picture. Crop it and try again, or type its text.`,
    );
  if (status === 429)
    return new VisionFailure(
      'VISION_BUSY',
      `${host} 正忙，或请求太频繁。请过一分钟再发。`,
      `${host} is busy, or limits how often it may be asked. Send the picture again in a minute.`,
      // Some accounts get three requests a minute.
      retryAfter || (/rate_limit/.test(kind) ? Number(/after (\d+) sec/.exec(error?.message ?? '')?.[1] ?? 20) : 0),
    );
  if (status >= 500)
    return new VisionFailure(
      'VISION_SERVER_ERROR',
      `${host} 出了故障（HTTP ${status}）。请稍后再发。`,
      `${host} has a fault (HTTP ${status}). Send the picture again later.`,
      retryAfter,
    );
  if (status < 400)
    return new VisionFailure(
      'VISION_REDIRECTED',
      `${host} 要把请求转到别的地址，Kohana 没有跟过去。请在“设置 → 图片”里填写最终的地址。`,
      `${host} redirects elsewhere, and Kohana did not follow. Enter the final address in Settings → Pictures.`,
    );
  const said = error?.message ?? `HTTP ${status}`;
  const detail = (apiKey ? said.replaceAll(apiKey, '[secret]') : said).replace(/[\w+/=]{60,}/g, '…').slice(0, 200);
  return new VisionFailure(
    'VISION_BAD_REQUEST',
    `${host} 拒绝了请求（${detail}）。请确认 ${model} 是能看图的模型。`,
    `${host} turned the request down (${detail}). Check that ${model} is a model that takes pictures.`,
  );
}
