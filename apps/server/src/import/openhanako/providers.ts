// Reads OpenHanako's model providers as endpoints, and sets aside those that Kohana cannot use.

import { basename, join } from 'node:path';
import { ENDPOINT_PRESETS, isRecord, KohanaError, type RetiredSetting } from '@kohana/core';
import { z } from 'zod';
import type { SourceEndpoint } from '../source.ts';
import type { Tally } from '../tally.ts';
import { foldersIn, listOf, readSettings, section, text } from './files.ts';

/** The newer generation first. */
const CATALOGS = ['provider-catalog.json', 'added-models.yaml'];
const NOT_FOR_CHAT = /embed|rerank|whisper|\btts\b|dall-e|-image\b|imagen|seedream|seedance|\bsora\b/i;

export const ModelChoice = z.preprocess(
  (value) => (typeof value === 'string' ? { id: value } : value),
  section({ id: text, provider: text, type: text }),
);
export type ModelChoice = z.infer<typeof ModelChoice>;

const Provider = section({
  api_key: text,
  apiKey: text,
  base_url: text,
  baseUrl: text,
  api: text,
  models: listOf(ModelChoice),
});
const Definition = section({ id: text, defaultBaseUrl: text, defaultApi: text, models: listOf(ModelChoice) });
const Login = section({ key: text });

function unusable(id: string, zh: string, en: string): KohanaError {
  return new KohanaError('PROVIDER_UNUSABLE', {
    zh: `没有导入模型服务 ${id}：${zh}。可以在「模型」设置里手动添加。`,
    en: `The provider ${id} was left out: ${en}. You can add it by hand in the model settings.`,
  });
}

/** OpenHanako leaves out the address of a provider that it knows by name. */
function presetFor(id: string): string {
  const name = id.toLowerCase().replace(/[^a-z]/g, '');
  const names = (label: string) => [label.replace(/[^a-z]/g, ''), /\((\w+)/.exec(label)?.[1]];
  return ENDPOINT_PRESETS.find(({ label }) => names(label.toLowerCase()).includes(name))?.baseUrl ?? '';
}

function endpointsOf(id: string, value: unknown, chosen: ModelChoice[]): Omit<SourceEndpoint, 'file'>[] {
  const provider = Provider.parse(value);
  const baseUrl = (provider.base_url || provider.baseUrl || presetFor(id)).replace(/\/+$/, '');
  if (provider.api && !/^openai(-completions|-responses)?$/.test(provider.api)) {
    throw unusable(
      id,
      `它用的是 ${provider.api} 接口，而 Kohana 只支持 OpenAI 兼容接口`,
      `it speaks ${provider.api}, and Kohana speaks only OpenAI's API`,
    );
  }
  if (!z.url({ protocol: /^https?$/ }).safeParse(baseUrl).success)
    throw unusable(id, '没有可用的地址', 'it has no usable address');
  const listed = [...provider.models, ...chosen.filter((choice) => choice.provider === id)];
  const models = listed.filter(({ id, type }) => id && (type || 'chat') === 'chat' && !NOT_FOR_CHAT.test(id));
  if (models.length === 0) throw unusable(id, '没有列出对话模型', 'it lists no chat model');
  const apiKey = provider.api_key || provider.apiKey || undefined;
  const names = new Set(models.map((model) => model.id));
  return [...names].map((model) => ({ label: `${model} (${id})`.slice(0, 80), baseUrl, model, apiKey }));
}

/** Newer versions keep the address and models of a provider that the user added in a folder, and only its key in the catalog. */
async function readDefinitions(root: string, tally: Tally): Promise<Map<string, object>> {
  const definitions = new Map<string, object>();
  const parent = join(root, 'provider-plugins');
  for (const folder of (await tally.attempt(parent, () => foldersIn(parent))) ?? []) {
    const file = join(folder, 'providers', `${basename(folder)}.json`);
    const { id, defaultBaseUrl, defaultApi, models } = Definition.parse(
      await tally.attempt(file, () => readSettings(file)),
    );
    if (defaultBaseUrl) definitions.set(id || basename(folder), { baseUrl: defaultBaseUrl, api: defaultApi, models });
  }
  return definitions;
}

/** `chosen` are the agents' own chat models, which a catalog need not list. What cannot be used is kept aside. */
export async function readProviders(root: string, chosen: ModelChoice[], tally: Tally) {
  const endpoints: SourceEndpoint[] = [];
  const unused: RetiredSetting[] = [];
  const seen = new Set<string>();
  const authFile = join(root, 'auth.json');
  const logins = await tally.attempt(authFile, () => readSettings(authFile));
  const definitions = await readDefinitions(root, tally);
  for (const name of CATALOGS) {
    const file = join(root, name);
    const { providers } = (await tally.attempt(file, () => readSettings(file))) ?? {};
    const listed = new Map(Object.entries(isRecord(providers) ? providers : {}));
    // One that needs no key may have no entry.
    if (name === CATALOGS.at(-1)) for (const id of definitions.keys()) listed.set(id, listed.get(id) ?? {});
    for (const [id, value] of listed) {
      if (seen.has(id)) continue;
      seen.add(id);
      const found = await tally.attempt(file, () =>
        endpointsOf(id, { ...definitions.get(id), ...(isRecord(value) && value) }, chosen),
      );
      const loginKey = Login.parse(logins?.[id]).key || undefined;
      if (found)
        endpoints.push(...found.map((endpoint) => ({ ...endpoint, file, apiKey: endpoint.apiKey ?? loginKey })));
      else unused.push({ feature: 'other', file: name, key: `providers.${id}`, value });
    }
  }
  return { endpoints, unused };
}
