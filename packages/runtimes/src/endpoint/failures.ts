// Turns a server's refusals and network failures into errors that a user can act on.

import { errorCodeOf, KohanaError } from '@kohana/core';

/** The innermost reason of a failed fetch, such as ECONNREFUSED. */
export function networkCause(error: unknown): string {
  if (error instanceof Error && error.cause) return networkCause(error.cause);
  return errorCodeOf(error) ?? (error instanceof Error ? error.message : String(error));
}

export function unreachable(host: string, error: unknown): KohanaError {
  const cause = networkCause(error);
  return new KohanaError('MODEL_UNREACHABLE', {
    zh: `连不上模型服务 ${host}（${cause}）。请确认它已启动，并检查地址、网络和代理。`,
    en: `The model server at ${host} cannot be reached (${cause}). Check that it is running, and the address, network and proxy.`,
  });
}

export function streamGarbled(): KohanaError {
  return new KohanaError('STREAM_GARBLED', {
    zh: '模型服务发来的内容无法解读。请确认这是一个兼容 OpenAI 的地址（通常以 /v1 结尾），然后再试一次。',
    en: 'The model server sent something that cannot be read. Check that the address is an OpenAI-compatible one (most end in /v1), and try again.',
  });
}

export function contentFiltered(): KohanaError {
  return new KohanaError('CONTENT_FILTERED', {
    zh: '模型服务商的内容审核拦下了这次请求。请换个说法，或改用本地模型。',
    en: "The provider's content filter blocked this request. Reword it, or use a local model.",
  });
}

/** The words of an error body, whichever of the usual shapes it has. */
function messageIn(body: string): string {
  try {
    const parsed = JSON.parse(body);
    const found = parsed.error?.message ?? parsed.error ?? parsed.message ?? parsed.detail ?? body;
    return typeof found === 'string' ? found : JSON.stringify(found);
  } catch {
    return body.replace(/<[^>]*>/g, ' ');
  }
}

/** `status` is 200 for an error inside a stream. `mask` hides keys in the server's words. */
export function serverRefusal(status: number, body: string, model: string, mask: (text: string) => string) {
  const said = mask(messageIn(body)).replace(/\s+/g, ' ').trim().slice(0, 300);
  // The words of a 401, 402 or 429 can hold account and key ids, so they are never passed on.
  if (status === 402 || /insufficient_quota|exceeded_current_quota/.test(body))
    return new KohanaError('QUOTA_EXCEEDED', {
      zh: '模型服务的账户余额或额度已用完。请充值，或换一个模型。',
      en: "The account's balance or quota with this provider is used up. Top it up, or pick another model.",
    });
  if (status === 401 || status === 403)
    return new KohanaError('KEY_REFUSED', {
      zh: `模型服务不接受这个 API 密钥（${status}）。请在设置里检查密钥，以及它是否属于这个地址。`,
      en: `The model server refused the API key (${status}). Check the key in the settings, and that it belongs to this address.`,
    });
  if (status === 429)
    return new KohanaError('RATE_LIMITED', {
      zh: '模型服务繁忙，或请求过于频繁。请稍等一分钟再试。',
      en: 'The model server is busy, or limits how often it may be asked. Wait a minute and try again.',
    });
  if (/content_filter/.test(body)) return contentFiltered();
  if (/context.(length|size|window)|too many tokens|token limit/i.test(body))
    return new KohanaError('CONTEXT_OVERFLOW', {
      zh: `这段对话超出了模型服务的上下文窗口。请在设置里调小上下文，或在服务端调大。（${said}）`,
      en: `The conversation is longer than the server's window. Lower the context in the settings, or raise it on the server. (${said})`,
    });
  if (status === 404)
    return new KohanaError('MODEL_NOT_FOUND', {
      zh: `服务端找不到模型“${model}”或这个地址（404：${said}）。请在设置里换一个它提供的模型，并确认地址（通常以 /v1 结尾）。`,
      en: `The server knows no model "${model}" at this address (404: ${said}). Pick one that it offers in the settings, and check the address (most end in /v1).`,
    });
  const detail = status === 200 ? said : `${status}: ${said}`;
  return new KohanaError(status >= 500 ? 'MODEL_SERVER_ERROR' : 'MODEL_REFUSED', {
    zh: `模型服务报错（${detail}）。请再试一次，或检查它的设置。`,
    en: `The model server reported an error (${detail}). Try again, or check its settings.`,
  });
}
