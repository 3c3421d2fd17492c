// The vision model's address, name and key, from the settings or the environment.

import { DEFAULT_VISION_MODEL, type Host, KIMI_ADDRESSES, KohanaError, type VisionState } from '@kohana/core';

export interface Endpoint {
  baseUrl: string;
  model: string;
  apiKey: string | undefined;
  fromEnvironment: boolean;
}

/** An address as people paste it, as the base that `/chat/completions` is added to. */
export function baseUrlOf(typed: string): string {
  const url = URL.canParse(typed.trim()) ? new URL(typed.trim()) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new KohanaError('VISION_BAD_ADDRESS', {
      zh: `视觉模型的地址应当以 http:// 或 https:// 开头，且不含用户名和密码，例如 ${KIMI_ADDRESSES.china}。`,
      en: `The vision model's address must start with http:// or https:// and hold no user name or password, as in ${KIMI_ADDRESSES.global}.`,
    });
  }
  return url.origin + (url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '') || '/v1');
}

/** A key is kept under its server's name, so that a changed address never receives it. */
export function secretNameOf(baseUrl: string): string {
  return `vision:${new URL(baseUrl).origin}`;
}

export function endpointOf(host: Host): Endpoint {
  const { KOHANA_VISION_BASE_URL: address, KOHANA_VISION_MODEL: model, KOHANA_VISION_API_KEY: key } = process.env;
  if (address || key) {
    const baseUrl = baseUrlOf(address || KIMI_ADDRESSES.china);
    return { baseUrl, model: model || DEFAULT_VISION_MODEL, apiKey: key?.trim() || undefined, fromEnvironment: true };
  }
  const settings = host.settings.current.vision;
  const baseUrl = baseUrlOf(settings.baseUrl);
  const apiKey = host.secrets.get(secretNameOf(baseUrl));
  return { baseUrl, model: model || settings.model, apiKey, fromEnvironment: false };
}

export function stateOf(host: Host): VisionState {
  const { baseUrl, model, apiKey, fromEnvironment } = endpointOf(host);
  const needsKey = Object.values<string>(KIMI_ADDRESSES).includes(baseUrl);
  const isAgreed = fromEnvironment || host.settings.current.vision.agreedTo === baseUrl;
  return { baseUrl, model, hasKey: Boolean(apiKey), isSetUp: Boolean(apiKey) || !needsKey, isAgreed, fromEnvironment };
}

export function setAgreement(host: Host, shownUrl: string, agreed: boolean): void {
  const { baseUrl } = endpointOf(host);
  if (agreed && baseUrlOf(shownUrl) !== baseUrl) {
    throw new KohanaError('VISION_ADDRESS_CHANGED', {
      zh: `视觉模型的地址已改为 ${baseUrl}。请重新发送图片，再决定是否同意。`,
      en: `The vision model's address has changed to ${baseUrl}. Send the picture again to decide about that one.`,
    });
  }
  host.settings.update({ vision: { agreedTo: agreed ? baseUrl : null } });
}
