// Lists the documents of a workspace that its index is to hold, each with a stamp that changes when it does.

import { statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { PathGuard } from '@kohana/core';
import { isForeignDocument, isPackedDocument } from '@kohana/documents';

export const MOST_DOCUMENTS = 50_000;
const MOST_ENTRIES = 300_000;
const HIDDEN = /^(?:\.|~\$|node_modules$)/;

/** Those that cannot be read are listed too, so that they can be named. */
function isDocument(name: string): boolean {
  if (/\.zip$/i.test(name)) return false;
  return /\.(?:txt|md|markdown|csv|tsv|tex|srt)$/i.test(name) || isPackedDocument(name) || isForeignDocument(name);
}

/** The change time also moves when a copy keeps the old file's date, or a locked file is made readable. */
function stampAt(path: string): string | undefined {
  try {
    const { size, mtimeMs, ctimeMs } = statSync(path);
    return `${size}:${mtimeMs}:${ctimeMs}`;
  } catch {
    return undefined;
  }
}

/** Breadth first, so that what the bounds leave out is what lies deepest. Links are not followed. */
export async function listDocuments({ workspace, allows }: PathGuard, signal?: AbortSignal) {
  const stamps = new Map<string, string>();
  const folders = [''];
  const closedFolders: string[] = [];
  let seen = 0;
  for (const folder of folders) {
    signal?.throwIfAborted();
    const entries = await readdir(join(workspace, folder), { withFileTypes: true }).catch((error) => {
      // A drive that is unplugged must not empty the index.
      if (!folder) throw error;
      closedFolders.push(folder);
      return [];
    });
    for (const entry of entries) {
      if (++seen > MOST_ENTRIES || stamps.size >= MOST_DOCUMENTS) return { stamps, closedFolders, isCut: true };
      const path = folder + entry.name;
      const isWanted = entry.isDirectory() || (entry.isFile() && isDocument(entry.name));
      if (!isWanted || HIDDEN.test(entry.name) || !allows(join(workspace, path), 'read')) continue;
      const stamp = entry.isFile() && stampAt(join(workspace, path));
      if (stamp) stamps.set(path, stamp);
      else if (entry.isDirectory()) folders.push(`${path}/`);
    }
  }
  return { stamps, closedFolders, isCut: false };
}
