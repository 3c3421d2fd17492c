// Looks up the file or folder that a call names, and words the error where it is missing or of the wrong kind.

import type { Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname, parse } from 'node:path';
import { type Access, errorCodeOf, type GuardedPath, KohanaError, type ToolContext } from '@kohana/core';
import { likenessTo } from './likeness.ts';
import { listFiles } from './ripgrep.ts';

export interface Existing {
  path: GuardedPath;
  /** As the model and the user are to see it. */
  shown: string;
  stats: Stats;
}

export async function statIfThere(path: string): Promise<Stats | undefined> {
  try {
    return await stat(path);
  } catch (error) {
    if (errorCodeOf(error) === 'ENOENT' || errorCodeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

async function nearNames(path: string, context: ToolContext): Promise<string[]> {
  const { paths } = await listFiles(context.guard.workspace, context, { milliseconds: 1500 });
  const [likeStem, likeName] = [likenessTo(parse(path).name), likenessTo(basename(path))];
  return paths
    .map((other) => ({ other, score: likeStem(parse(other).name) }))
    .filter(({ score }) => score >= 0.4 || paths.length <= 3)
    .map(({ other, score }) => ({ other, score: score + likeName(basename(other)) }))
    .sort((a, b) => b.score - a.score || a.other.localeCompare(b.other))
    .slice(0, 3)
    .map(({ other }) => context.guard.display(other));
}

async function notFound(path: string, context: ToolContext): Promise<KohanaError> {
  const shown = context.guard.display(path);
  const near = await nearNames(path, context);
  return new KohanaError('NOT_FOUND', {
    zh: `找不到 ${shown}。${near.length ? `名字相近的有：${near.join('、')}` : ''}`,
    en: `${shown} does not exist. ${near.length ? `Nearest names: ${near.join(', ')}` : 'Call ls to see what is there.'}`,
  });
}

export async function findExisting(typed: string, access: Access, context: ToolContext): Promise<Existing> {
  const path = await context.guard.resolve(typed.trim() ? typed : '.', access);
  const stats = await statIfThere(path);
  if (!stats) throw await notFound(path, context);
  return { path, shown: context.guard.display(path) || '.', stats };
}

/** Text that is added under a slightly wrong name would go into a new file, beside the one that was meant. */
export async function refuseNearName(path: string, context: ToolContext): Promise<void> {
  const near = await context.guard.resolve(path, 'read').catch(() => path);
  if (near !== path && (await statIfThere(near))) throw await notFound(path, context);
}

export function needsFilePath(shown: string): KohanaError {
  return new KohanaError('NOT_A_FILE', {
    zh: `${shown} 不是文件。`,
    en: `${shown} is not a file. Give the path of a file, with its name.`,
  });
}

/** Folders are made as needed, which cannot be done below a file. */
export async function refuseFileAsFolder(folder: string): Promise<void> {
  const stats = await statIfThere(folder);
  if (!stats) return refuseFileAsFolder(dirname(folder));
  if (stats.isDirectory()) return;
  throw new KohanaError('NOT_A_FOLDER', {
    zh: `${basename(folder)} 是文件，不是文件夹。`,
    en: `${basename(folder)} is a file, not a folder. Use another folder name.`,
  });
}
