/*
 * Asks a server on this computer or its network what it is, with a few GET requests: which program, which models, and
 * the window that it really has. Whatever does not answer is simply not known.
 */
import type { Endpoint, ServerKind } from '@kohana/core';
import { z } from 'zod';
import { ask } from './http.ts';
import { addressOf } from './traits.ts';

const PATIENCE_MILLISECONDS = 2000;

const Window = z.number().int().positive().nullish().catch(undefined);
export const ModelList = z.object({
  // Ollama lists no models as null.
  data: z.array(z.object({ id: z.string(), owned_by: z.string().nullish(), max_model_len: Window })).nullable(),
});
const LlamaProps = z.object({ default_generation_settings: z.object({ n_ctx: Window }) });
const OllamaLoaded = z.object({ models: z.array(z.object({ name: z.string(), context_length: Window })).nullable() });
const LmStudioModels = z.object({ data: z.array(z.object({ id: z.string(), loaded_context_length: Window })) });

/** What each program writes as its models' `owned_by`. */
const OWNERS: Record<string, ServerKind> = {
  llamacpp: 'llama-server',
  vllm: 'vllm',
  library: 'ollama',
  organization_owner: 'lm-studio',
};

export interface ServerFacts {
  kind?: ServerKind;
  window?: number;
  /** Undefined where the server gave no list. */
  models?: string[];
}

type Asked = Pick<Endpoint, 'baseUrl' | 'model' | 'kind'>;

export async function inspectServer({ baseUrl, model, kind: given }: Asked, key?: string): Promise<ServerFacts> {
  const root = addressOf(baseUrl, '').href.replace(/(\/v1)?\/(\?.*)?$/, '');
  async function get<Schema extends z.ZodType>(url: URL, schema: Schema): Promise<z.output<Schema> | undefined> {
    try {
      const response = await ask(url, key, AbortSignal.timeout(PATIENCE_MILLISECONDS));
      return schema.safeParse(await response.json()).data;
    } catch {
      return undefined;
    }
  }
  const list = await get(addressOf(baseUrl, 'models'), ModelList);
  const models = list && (list.data ?? []).map(({ id }) => id);
  const listed = list?.data?.find(({ id }) => id === model) ?? list?.data?.[0];
  const name = model || listed?.id;
  const kind = given && given !== 'local' ? given : OWNERS[listed?.owned_by ?? ''];
  if (kind === 'ollama') {
    const loaded = (await get(addressOf(root, 'api/ps'), OllamaLoaded))?.models;
    const own = loaded?.find((one) => [name, `${name}:latest`].includes(one.name));
    return { kind, models, window: own?.context_length ?? undefined };
  }
  if (kind === 'lm-studio') {
    const own = (await get(addressOf(root, 'api/v0/models'), LmStudioModels))?.data.find(({ id }) => id === name);
    return { kind, models, window: own?.loaded_context_length ?? undefined };
  }
  const props = kind === 'vllm' ? undefined : await get(addressOf(root, 'props'), LlamaProps);
  const window = props?.default_generation_settings.n_ctx ?? listed?.max_model_len ?? undefined;
  return { kind: kind ?? (props && 'llama-server'), models, window };
}

/** LM Studio comes with an embedding model, and lists it among the others. */
const CANNOT_CHAT = /embed|rerank|(^|\/)bge-/i;

/** Of some servers at their usual addresses, those that are running. */
export async function findServers(usual: { label: string; baseUrl: string }[]) {
  const found = await Promise.all(
    usual.map(async ({ label, baseUrl }) => {
      const { models } = await inspectServer({ baseUrl, model: '' });
      return models ? [{ label, baseUrl, models: models.filter((name) => !CANNOT_CHAT.test(name)) }] : [];
    }),
  );
  return found.flat();
}
