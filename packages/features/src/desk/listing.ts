// Lists a folder for the desk, and folders for the folder chooser.

import type { Dirent } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import {
  byName,
  type DeskEntry,
  errorCodeOf,
  expandHome,
  FOLDER_NOTE,
  KohanaError,
  type PathGuard,
} from '@kohana/core';

/** `~$` starts the lock file of an open Office document. */
export function isHidden(name: string): boolean {
  return name.startsWith('.') || name.startsWith('~$');
}

async function entriesOf(folder: string): Promise<Dirent[]> {
  try {
    return (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !isHidden(name));
  } catch (error) {
    if (errorCodeOf(error) !== 'ENOTDIR') throw error;
    throw new KohanaError('NOT_A_FOLDER', { zh: `${folder} 不是文件夹。`, en: `${folder} is not a folder.` });
  }
}

async function leadsToFolder(folder: string, entry: Dirent): Promise<boolean> {
  if (!entry.isSymbolicLink()) return entry.isDirectory();
  return (await stat(join(folder, entry.name)).catch(() => undefined))?.isDirectory() ?? false;
}

function inOrder(a: DeskEntry, b: DeskEntry): number {
  return Number(b.kind === 'folder') - Number(a.kind === 'folder') || byName(a.name, b.name);
}

/** Only the entries that could be among the first `limit` are judged and sorted, so a huge folder costs one pass. */
export async function listFolder(folder: string, limit: number, guard: PathGuard) {
  const all = await entriesOf(folder);
  let entries: DeskEntry[] = [];
  let lastKept: DeskEntry | undefined;
  let total = all.length;
  for (const found of all) {
    const isFolder = found.isSymbolicLink() ? await leadsToFolder(folder, found) : found.isDirectory();
    const entry: DeskEntry = { name: found.name, kind: isFolder ? 'folder' : 'file' };
    if (lastKept && inOrder(entry, lastKept) > 0) continue;
    if (guard.allows(join(folder, entry.name), 'read')) entries.push(entry);
    else total--;
    if (entries.length < 2 * limit) continue;
    entries = entries.sort(inOrder).slice(0, limit);
    lastKept = entries.at(-1);
  }
  const hasNote = all.some(({ name }) => name === FOLDER_NOTE);
  return { realPath: folder, entries: entries.sort(inOrder).slice(0, limit), total, hasNote };
}

const MOST_FOLDERS = 2000;

/** Names of folders only, for a person who is choosing one. No tool reaches this. */
export async function browseFolders(typed = homedir()) {
  const path = await realpath(resolve(homedir(), expandHome(typed)));
  const names: string[] = [];
  for (const entry of await entriesOf(path)) if (await leadsToFolder(path, entry)) names.push(entry.name);
  const folders = names
    .sort(byName)
    .slice(0, MOST_FOLDERS)
    .map((name) => ({ name, path: join(path, name) }));
  return { path, parent: dirname(path) === path ? null : dirname(path), folders };
}
