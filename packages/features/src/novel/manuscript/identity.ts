// Knows a manuscript again after it was renamed or moved in the workspace: by its inode or, since many editors save
// a new file in the old one's place, by its first bytes.

import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type NovelState, type PathGuard, sha256 } from '@kohana/core';
import { READABLE } from './files.ts';

type Identity = NonNullable<NovelState['identity']>;

const FIRST_BYTES = 1024;
/** Shorter openings, such as a heading alone, are not one book's. */
const FEWEST_BYTES = 60;
const MOST_ENTRIES = 20_000;

/** The time of birth tells a new file from the deleted one whose number it was given. */
function inodeOf(path: string): string {
  const { dev, ino, birthtimeNs } = statSync(path, { bigint: true });
  return `${dev}:${ino}:${birthtimeNs}`;
}

function hashOfStart(path: string, bytes: number): string {
  const start = Buffer.alloc(bytes);
  const file = openSync(path, 'r');
  try {
    return sha256(start.subarray(0, readSync(file, start))).slice(0, 16);
  } finally {
    closeSync(file);
  }
}

export function identityOf(path: string): Identity {
  const found = statSync(path);
  // Word files all begin alike.
  const bytes = found.isFile() && !/\.docx$/i.test(path) ? Math.min(found.size, FIRST_BYTES) : 0;
  return { inode: inodeOf(path), bytes, hash: bytes ? hashOfStart(path, bytes) : '' };
}

/** Where the manuscript is now, looking under `folders`. Nothing where it is not there, or several files could be it. */
export async function findAgain(identity: Identity, folders: string[], guard: PathGuard): Promise<string | undefined> {
  const alike: string[] = [];
  const queue = new Set(folders);
  let seen = 0;
  for (const folder of queue) {
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const path = join(folder, entry.name);
      if (++seen > MOST_ENTRIES) return undefined;
      const isText = entry.isFile() && (READABLE.test(entry.name) || !entry.name.includes('.'));
      if (!(isText || entry.isDirectory()) || /^(\.|node_modules$)/.test(entry.name) || !guard.allows(path, 'read'))
        continue;
      if (entry.isDirectory()) queue.add(path);
      try {
        if (inodeOf(path) === identity.inode) return path;
        if (isText && identity.bytes >= FEWEST_BYTES && hashOfStart(path, identity.bytes) === identity.hash)
          alike.push(path);
      } catch {
        // A file that cannot be read is not the manuscript.
      }
    }
  }
  return alike.length === 1 ? alike[0] : undefined;
}
