// The one way to make an HTTP request. It applies the proxy settings, except to this machine.

export function isLoopback(url: string | URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}

const PROXY_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY', 'all_proxy', 'ALL_PROXY'];

let dispatchers: { direct: import('undici').Dispatcher; proxied: Map<string, import('undici').Dispatcher> } | undefined;

/**
 * `fetch` for all of Kohana's requests. The proxy variables apply to outside addresses and never to loopback. There is
 * no time limit of its own, since a model can read a prompt for minutes: callers pass a signal.
 */
export async function request(url: string | URL, init: RequestInit = {}): Promise<Response> {
  // Bundled, a CommonJS library has only its default export.
  const undici = (await import('undici')).default as unknown as typeof import('undici');
  const patience = { headersTimeout: 0, bodyTimeout: 0 };
  dispatchers ??= { direct: new undici.Agent(patience), proxied: new Map() };
  const proxies = PROXY_VARIABLES.map((name) => process.env[name] || undefined);
  let dispatcher = dispatchers.direct;
  if (!isLoopback(url) && proxies.some(Boolean)) {
    const [secure, secureUpper, plain, plainUpper, any, anyUpper] = proxies;
    const httpProxy = plain ?? plainUpper ?? any ?? anyUpper;
    const httpsProxy = secure ?? secureUpper ?? httpProxy;
    const key = `${httpProxy} ${httpsProxy}`;
    dispatcher = dispatchers.proxied.get(key) ?? new undici.EnvHttpProxyAgent({ ...patience, httpProxy, httpsProxy });
    dispatchers.proxied.set(key, dispatcher);
  }
  const options = { ...init, dispatcher } as import('undici').RequestInit;
  return (await undici.fetch(url, options)) as unknown as Response;
}
