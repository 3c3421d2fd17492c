import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import {
  type Endpoint,
  expandHome,
  type Host,
  KohanaError,
  type LocalRuntime,
  type ModelOverride,
  unquoted,
} from '@kohana/core';
import { BUILTINS, type Build, type Builtin } from './catalog.ts';
import { installedPath, ownGguf } from './install/installed.ts';
import { findMaker, isAppleSilicon, readyPython } from './mlx/python.ts';

export type LocalSource = { id: string; name: string } & (
  | { origin: 'builtin'; builtin: Builtin }
  | { origin: 'hub'; build: Build }
  | { origin: 'file'; path: string }
);
export type LocalChoice = LocalSource & { runtime: LocalRuntime };

export interface EndpointChoice {
  origin: 'endpoint';
  id: string;
  endpoint: Endpoint;
  key(): string | undefined;
}
export type Choice = LocalChoice | EndpointChoice;

const HUB_PAGE = /^https?:\/\/(?:www\.)?(?:huggingface\.co|hf\.co|hf-mirror\.com|modelscope\.cn\/models)\/([^?#]*)/;
const HUB_NAME =
  /^(\w[\w.-]*\/\w[\w.-]*)(?:\/(?:blob|resolve|tree)\/[\w.-]+)?(?:\/((?:\w[\w.-]*\/)*\w[\w.+-]*\.gguf))?\/?$/;

export const secretNameOf = (endpointId: string) => `endpoint.${endpointId}`;

/** A built-in id, a hub name or a model page's address, or the path of a file or folder. */
export function localSourceOf(given: string): LocalSource {
  const name = unquoted(given);
  const [, repo, file] = HUB_NAME.exec(HUB_PAGE.exec(name)?.[1] ?? name) ?? [];
  const wanted = (repo && !file ? repo : name).toLowerCase();
  const builtin = BUILTINS.find(({ id, aliases }) => [id, ...aliases].some((alias) => alias.toLowerCase() === wanted));
  if (builtin) return { origin: 'builtin', id: builtin.id, name: builtin.name, builtin };
  if (repo && !repo.endsWith('.gguf')) {
    const id = file ? `${repo}/${file}` : repo;
    return { origin: 'hub', id, name: basename(id, '.gguf'), build: { repo, file } };
  }
  const expanded = expandHome(name);
  if (!isAbsolute(expanded))
    throw new KohanaError('MODEL_MISSING', {
      zh: `没有叫“${name}”的模型。请从模型列表里选一个，或给出模型仓库名（作者/名称）、GGUF 文件或模型文件夹的完整路径。`,
      en: `There is no model "${name}". Pick one from the list, or give a hub name (owner/name), or the full path of a GGUF file or a model's folder.`,
    });
  const path = resolve(/\.(safetensors|json)$/.test(expanded) ? dirname(expanded) : expanded);
  return { origin: 'file', id: path, name: basename(path, '.gguf'), path };
}

let hasPython: Promise<boolean> | undefined;

async function runtimeFor(host: Host, source: LocalSource, asked: LocalRuntime | undefined): Promise<LocalRuntime> {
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
  // Installing Python later must not make a model that is here go missing.
  if (installedPath(host.home, { ...source, runtime: 'llama' })) return 'llama';
  if (readyPython(host.home)) return 'mlx';
  hasPython ??= findMaker().then(Boolean);
  return (await hasPython) ? 'mlx' : 'llama';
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
  return { ...source, runtime: await runtimeFor(host, source, override.runtime) };
}
