/* Picks the model for a turn, from its override, its chat or the settings, and for a local one the runtime. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Endpoint, Host, LocalRuntime, ModelOverride } from '@kohana/core';
import { installedPath, ownGguf } from './install/installed.ts';
import { isAppleSilicon } from './mlx/python.ts';
import { type LocalChoice, type LocalSource, localSourceOf } from './source.ts';

export interface EndpointChoice {
  origin: 'endpoint';
  id: string;
  endpoint: Endpoint;
  key(): string | undefined;
}
export type Choice = LocalChoice | EndpointChoice;

export const secretNameOf = (endpointId: string) => `endpoint.${endpointId}`;

function runtimeFor(host: Host, source: LocalSource, asked: LocalRuntime | undefined): LocalRuntime {
  if (asked) return asked;
  const onlyGguf =
    source.origin === 'file'
      ? existsSync(source.path) && ownGguf(source.path) && !existsSync(join(source.path, 'config.json'))
      : source.origin === 'hub' && /gguf$/i.test(source.id);
  const { runtime } = host.settings.current.model;
  if (onlyGguf) return 'llama';
  if (runtime !== 'auto') return runtime;
  if (!isAppleSilicon()) return 'llama';
  if (installedPath(host.home, { ...source, runtime: 'mlx' })) return 'mlx';
  // Where MLX could not be set up, the model was installed for llama.cpp.
  return installedPath(host.home, { ...source, runtime: 'llama' }) ? 'llama' : 'mlx';
}

/** The override's model, else the one with this id, else the active one. */
export async function choose(host: Host, id?: string | null, override: ModelOverride = {}): Promise<Choice> {
  const { baseUrl, apiKey, dialect } = override;
  if (baseUrl) {
    const endpoint = { id: 'override', baseUrl, model: override.model ?? '', dialect };
    return { origin: 'endpoint', id: endpoint.id, endpoint, key: () => apiKey ?? process.env.KOHANA_API_KEY };
  }
  const { active, endpoints } = host.settings.current.model;
  const name = override.model ?? id ?? active;
  const saved = endpoints.find((one) => one.id === name);
  if (saved) {
    const endpoint = { ...saved, dialect: dialect ?? saved.dialect };
    return {
      origin: 'endpoint',
      id: saved.id,
      endpoint,
      key: () => apiKey ?? host.secrets.get(secretNameOf(saved.id)),
    };
  }
  const source = localSourceOf(name);
  return { ...source, runtime: runtimeFor(host, source, override.runtime) };
}
