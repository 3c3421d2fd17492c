/* One HTTP request to an endpoint, with its key. */
import { request as fetchFrom, type Host, KohanaError } from '@kohana/core';
import { unreachable } from './failures.ts';

export async function ask(url: URL, key: string | undefined, signal: AbortSignal, body?: object): Promise<Response> {
  if (key && /[^\x20-\x7e]/.test(key))
    throw new KohanaError('KEY_REFUSED', {
      zh: 'API 密钥里有不该出现的字符（比如中文或换行）。请重新复制一遍。',
      en: 'The API key holds characters that no key has, such as a line break. Please copy it again.',
    });
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  try {
    return await fetchFrom(url, { headers, signal, ...(body && { method: 'POST', body: JSON.stringify(body) }) });
  } catch (error) {
    throw signal.aborted ? signal.reason : unreachable(url.host, error);
  }
}

export function masking(host: Host, key: string | undefined) {
  return (text: string) => host.secrets.mask(key ? text.replaceAll(key, '[secret]') : text);
}
