// Finds workspace files by part of their name.

import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { foldText, type PathGuard } from '@kohana/core';
import { isHidden } from './listing.ts';

const MOST_FILES = 200_000;
const WALK_MILLISECONDS = 3000;
const KEEP_MILLISECONDS = 5000;

interface Indexed {
  path: string;
  folded: string;
}

/** Breadth first, so that what the bounds leave out is what lies deepest. Links to folders are not followed. */
async function walk({ workspace, allows }: PathGuard): Promise<Indexed[]> {
  const files: Indexed[] = [];
  const folders = [''];
  const deadline = Date.now() + WALK_MILLISECONDS;
  for (const folder of folders) {
    if (files.length >= MOST_FILES || Date.now() > deadline) break;
    if (!allows(join(workspace, folder), 'read')) continue;
    for (const entry of await readdir(join(workspace, folder), { withFileTypes: true }).catch(() => [])) {
      if (isHidden(entry.name) || entry.name === 'node_modules') continue;
      const path = folder + entry.name;
      if (entry.isDirectory()) folders.push(`${path}/`);
      else if (entry.isFile()) files.push({ path, folded: foldText(path) });
    }
  }
  return files;
}

/** Finds files as their name is typed. One walk serves the keystrokes of the next few seconds. */
export class Finder {
  private kept: { workspace: string; files: Promise<Indexed[]> } | undefined;

  forget(): void {
    this.kept = undefined;
  }

  async find(query: string, limit: number, guard: PathGuard) {
    const words = foldText(query).split(/\s+/).filter(Boolean);
    const ranks: [string[], string[], string[]] = [[], [], []];
    for (const { path, folded } of await this.filesOf(guard)) {
      if (!words.every((word) => folded.includes(word))) continue;
      const name = folded.slice(folded.lastIndexOf('/') + 1);
      const inName = words.every((word) => name.includes(word));
      const rank = ranks[inName ? (name.startsWith(words[0] ?? '') ? 0 : 1) : 2];
      if (rank.length < limit && guard.allows(join(guard.workspace, path), 'read')) rank.push(path);
      if (ranks[0].length === limit) break;
    }
    return ranks
      .flat()
      .slice(0, limit)
      .map((path) => ({ path, name: path.slice(path.lastIndexOf('/') + 1) }));
  }

  private filesOf(guard: PathGuard): Promise<Indexed[]> {
    if (this.kept?.workspace === guard.workspace) return this.kept.files;
    const kept = { workspace: guard.workspace, files: walk(guard) };
    const expire = () => this.kept === kept && this.forget();
    void kept.files.then(() => setTimeout(expire, KEEP_MILLISECONDS).unref(), expire);
    this.kept = kept;
    return kept.files;
  }
}
