// What the actions of `file` that make new documents share. None of them changes its source or replaces a file.
import { dirname } from 'node:path';
import { type Effect, type GuardedPath, KohanaError, type ToolContext } from '@kohana/core';
import { refuseFileAsFolder } from '../files/existing.ts';
import { refuseTaken } from '../files/transfer.ts';

const MOST_NEW_FILES = 1000;

export function invalid(zh: string, en: string): KohanaError {
  return new KohanaError('INVALID_INPUT', { zh, en });
}

export async function newPath(typed: string, context: ToolContext): Promise<GuardedPath> {
  const path = await context.guard.resolve(typed, 'write', { exact: true });
  await refuseFileAsFolder(dirname(path));
  await refuseTaken({ from: path, to: path }, context);
  return path;
}

export function refuseTooMany(count: number): void {
  if (count > MOST_NEW_FILES)
    throw invalid(
      `一次最多生成 ${MOST_NEW_FILES} 个文件，这次要 ${count} 个。`,
      `That would make ${count} files, and the limit is ${MOST_NEW_FILES}.`,
    );
}

export const readsOf = (paths: GuardedPath[]): Effect[] => paths.map((path) => ({ kind: 'read', path }));

/** A list for a preview, which shows lines that start with a plus as new. */
export const listedAsNew = (lines: string[]) => ['@@', ...lines.map((line) => `+${line}`)].join('\n');
