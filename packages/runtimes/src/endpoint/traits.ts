// What follows from an endpoint's address, kind and model name: its profile, window and abilities.

import { type Endpoint, isLoopback, MAX_LOCAL_CONTEXT, type ModelInfo, type ServerKind } from '@kohana/core';

const CLOUD_WINDOW = 131_072;
/** Ollama's default on a small machine. It drops what is over without a word, and `/v1` cannot ask for more. */
const OLLAMA_WINDOW = 4096;

const CONSTRAINTS: Partial<Record<ServerKind, ModelInfo['constraints']>> = {
  'llama-server': ['schema', 'grammar', 'choices'],
  vllm: ['schema', 'grammar', 'choices'],
  ollama: ['schema'],
  'lm-studio': ['schema'],
};

const PRIVATE_HOST =
  /^(10(\.\d+){3}|192\.168(\.\d+){2}|172\.(1[6-9]|2\d|3[01])(\.\d+){2}|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])(\.\d+){2}|0\.0\.0\.0|\[f[cde].*|[^.:]+|.*\.(local|lan|internal|home\.arpa))$/;

export const isMiniCpm = (name: string) => /minicpm/i.test(name);
export const isEnglishOnly = (name: string) => /smol(lm(?!3)|[-_.\d])/i.test(name);

function isNearby(baseUrl: string): boolean {
  return isLoopback(baseUrl) || PRIVATE_HOST.test(new URL(baseUrl).hostname);
}

export function serverKindOf({ baseUrl, model, kind }: Endpoint): ServerKind {
  if (kind) return kind;
  const { hostname, port } = new URL(baseUrl);
  if (/(^|\.)(moonshot\.(cn|ai)|kimi\.(com|ai))$/.test(hostname)) return 'kimi';
  if (hostname === 'api.openai.com') return 'openai';
  if (port === '11434') return 'ollama';
  if (port === '1234') return 'lm-studio';
  // Kimi's models refuse sampling fields behind a gateway too.
  if (/^kimi-k\d/i.test(model)) return 'kimi';
  return isNearby(baseUrl) || isMiniCpm(model) ? 'local' : 'cloud';
}

export const isCloud = (kind: ServerKind) => kind === 'kimi' || kind === 'openai' || kind === 'cloud';

/** Whether what is sent leaves this computer, as it also does through a local gateway or Ollama's cloud models. */
export function isRemote(endpoint: Endpoint): boolean {
  return !isLoopback(endpoint.baseUrl) || isCloud(serverKindOf(endpoint)) || /[-:]cloud$/.test(endpoint.model);
}

export function endpointInfo(endpoint: Endpoint): ModelInfo {
  const kind = serverKindOf(endpoint);
  const miniCpm = isMiniCpm(endpoint.model);
  const usualWindow = kind === 'ollama' ? OLLAMA_WINDOW : isCloud(kind) ? CLOUD_WINDOW : MAX_LOCAL_CONTEXT;
  return {
    name: endpoint.label || endpoint.model || new URL(endpoint.baseUrl).host,
    profile: endpoint.profile ?? (miniCpm ? 'minicpm' : isCloud(kind) ? 'cloud' : 'small'),
    dialect: endpoint.dialect ?? (miniCpm ? 'minicpm' : 'native'),
    window: endpoint.window ?? usualWindow,
    englishOnly: isEnglishOnly(endpoint.model),
    canPrefill: kind === 'vllm' || kind === 'llama-server',
    // A kind that is only guessed from the address is no evidence.
    constraints: (endpoint.kind && CONSTRAINTS[endpoint.kind]) ?? [],
  };
}

/** People paste the base with a slash at its end, or the whole address of the call. */
export function addressOf(baseUrl: string, path: string): URL {
  const url = new URL(baseUrl);
  url.pathname = `${url.pathname.replace(/(\/chat\/completions)?\/*$/, '')}/${path}`;
  return url;
}
