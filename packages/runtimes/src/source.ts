/* Turns what a user calls a local model (an id, a hub name, an address or a path) into where it comes from. */
import { basename, dirname, isAbsolute, resolve } from 'node:path';
import { expandHome, KohanaError, type LocalRuntime, unquoted } from '@kohana/core';
import { BUILTINS, type Build, type Builtin } from './catalog.ts';

export type LocalSource = { id: string; name: string } & (
  | { origin: 'builtin'; builtin: Builtin }
  | { origin: 'hub'; build: Build }
  | { origin: 'file'; path: string }
);
export type LocalChoice = LocalSource & { runtime: LocalRuntime };

const HUB_PAGE = /^https?:\/\/(?:www\.)?(?:huggingface\.co|hf\.co|hf-mirror\.com|modelscope\.cn\/models)\/([^?#]*)/;
const HUB_NAME =
  /^(\w[\w.-]*\/\w[\w.-]*)(?:\/(?:blob|resolve|tree)\/[\w.-]+)?(?:\/((?:\w[\w.-]*\/)*\w[\w.+-]*\.gguf))?\/?$/;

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
