// Where a model's files are kept in the home, and whether all of them are there.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Home, JsonFile, sha256 } from '@kohana/core';
import { z } from 'zod';
import { SEARCH_MODEL } from '../catalog.ts';
import { isGguf, stampOf } from '../formats/facts.ts';
import { readyPython } from '../mlx/python.ts';
import type { LocalChoice, LocalSource } from '../source.ts';

const Receipt = z.looseObject({
  /** What the runtime loads, relative to the receipt's folder. */
  path: z.string().optional(),
  /** For a converted folder of the user's, the state of its weights at the time. */
  madeFrom: z.string().optional(),
});

/** Holds all that Kohana fetched or made for a model, in a folder for each runtime. */
export function modelFolderOf(home: Home, { id, name }: Pick<LocalSource, 'id' | 'name'>): string {
  return join(home.root, 'models', `${name.replace(/[^\w.-]+/g, '-').slice(0, 60)}-${sha256(id).slice(0, 8)}`);
}

export const folderOf = (home: Home, choice: LocalChoice) => join(modelFolderOf(home, choice), choice.runtime);

/** It is written last, so a model is either wholly installed or not at all. */
export const receiptOf = (home: Home, choice: LocalChoice) =>
  new JsonFile(join(folderOf(home, choice), 'installed.json'), Receipt);

const PREFERRED_TYPES = [/q8_0/i, /q6_k/i, /q5_k/i, /b?f16/i, /q4_k/i];

/** Of several builds, the one nearest to 8 bits; of a split one, its first part. */
export function bestGguf(names: string[]): string | undefined {
  const models = names.filter((name) => /\.gguf$/i.test(name) && !/mmproj|^\./i.test(name)).sort();
  return PREFERRED_TYPES.map((type) => models.find((name) => type.test(name))).find(Boolean) ?? models[0];
}

/** The GGUF file that a user's path is or holds. */
export function ownGguf(path: string): string | undefined {
  if (isGguf(path)) return path;
  const name = bestGguf(readdirSync(path));
  return name && join(path, name);
}

/** What the runtime is to load, if all of it is on this machine. */
export function installedPath(home: Home, choice: LocalChoice): string | undefined {
  if (choice.runtime === 'mlx' && !readyPython(home)) return undefined;
  if (choice.origin === 'file') {
    if (!existsSync(choice.path)) return undefined;
    if (choice.runtime === 'mlx') return existsSync(join(choice.path, 'config.json')) ? choice.path : undefined;
    const gguf = ownGguf(choice.path);
    if (gguf) return gguf;
  }
  const { path, madeFrom } = receiptOf(home, choice).read();
  if (path === undefined || (choice.origin === 'file' && madeFrom !== stampOf(choice.path))) return undefined;
  const found = join(folderOf(home, choice), path);
  return existsSync(found) ? found : undefined;
}

/** What the search model adds to a built-in model's download. */
export const searchBytesLacking = (home: Home) => (installedPath(home, SEARCH_MODEL) ? 0 : SEARCH_MODEL.downloadBytes);

export function bytesIn(folder: string): number {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.reduce((sum, name) => sum + (statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0), 0);
}
