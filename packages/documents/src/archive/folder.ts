// Lists and copies the files of a folder that is to be packed or imported.

import { lstatSync, readdirSync } from 'node:fs';
import { copyFile, mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PARTIAL_FILE } from '@kohana/core';
import { forEachFile } from './each.ts';
import { type ArchiveLimits, checkLimits } from './refusals.ts';

export interface FolderFile {
  /** Relative, with `/` between its parts. */
  name: string;
  path: string;
  size: number;
  mode: number;
  modifiedAt: Date;
}

/** What Finder, Explorer, git and an interrupted write leave among a user's files. */
export function isLitter(name: string): boolean {
  return /^(__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\.git)$/i.test(name) || PARTIAL_FILE.test(name);
}

/** A folder's ordinary files, in name order. Links are never followed. It stops as soon as a limit is passed. */
export function listFolder(folder: string, limits: ArchiveLimits): { files: FolderFile[]; links: string[] } {
  const files: FolderFile[] = [];
  const links: string[] = [];
  let unpackedBytes = 0;
  const visit = (prefix: string) => {
    for (const part of readdirSync(join(folder, prefix)).sort()) {
      if (isLitter(part)) continue;
      const name = prefix + part;
      const path = join(folder, name);
      const found = lstatSync(path);
      if (found.isDirectory()) visit(`${name}/`);
      else if (!found.isFile()) links.push(name);
      else {
        files.push({ name, path, size: found.size, mode: found.mode, modifiedAt: found.mtime });
        unpackedBytes += found.size;
        checkLimits(folder, { files: files.length, unpackedBytes }, limits);
      }
    }
  };
  visit('');
  return { files, links };
}

export async function copyFiles(files: Pick<FolderFile, 'name' | 'path'>[], to: string): Promise<void> {
  await forEachFile(files, async ({ name, path }) => {
    await mkdir(dirname(join(to, name)), { recursive: true });
    await copyFile(path, join(to, name));
  });
}

/** Steps into a folder's only folder, again and again: zipping a folder wraps its files in one. */
export function innermost(folder: string): string {
  const [only, ...others] = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !isLitter(name));
  return only?.isDirectory() && others.length === 0 ? innermost(join(folder, only.name)) : folder;
}
