// Resolves links in paths, and compares paths.

import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { errorCodeOf, KohanaError } from '../errors.ts';

const MOST_LINKS = 40;

/** Whether `path` is `folder` or lies in it. */
export function isWithin(folder: string, path: string): boolean {
  return (
    path.startsWith(folder) && (path.length === folder.length || path[folder.length] === sep || folder.endsWith(sep))
  );
}

/** True for a dangling link too. */
export function isPresent(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

export function isLink(path: string): boolean {
  return isPresent(path) && lstatSync(path).isSymbolicLink();
}

/** Where a write to this path would land: links are followed, also those to something that is not there yet. */
export function realPathOf(path: string, linksLeft = MOST_LINKS): string {
  try {
    // The native call also gives each name the letter case that it has on disk.
    return realpathSync.native(path);
  } catch (error) {
    if (errorCodeOf(error) === 'ELOOP' || linksLeft === 0) {
      throw new KohanaError('PATH_DENIED', {
        zh: `${path} 是一个绕回自身的链接。`,
        en: `${path} is a link that leads back to itself.`,
      });
    }
    if (dirname(path) === path) return path;
  }
  const folder = realPathOf(dirname(path), linksLeft);
  const here = join(folder, basename(path));
  return isLink(here) ? realPathOf(resolve(folder, readlinkSync(here)), linksLeft - 1) : here;
}

/** The folders above a path, the nearest first. */
export function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...ancestorsOf(parent)];
}
