// A folder and its index in a temporary home.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Embedder, Host, homeAt } from '@kohana/core';
import { createSafety } from '@kohana/core/safety';
import { readDocument } from '../../packages/documents/src/index.ts';
import { FolderIndex } from '../../packages/features/src/folder/folder-index.ts';
import { Indexer } from '../../packages/features/src/search/index.ts';
import { createSandbox } from '../../packages/sandbox/src/index.ts';

export const APP_ROOT = fileURLToPath(new URL('../..', import.meta.url));

export interface Scratch {
  host: Host;
  indexer: Indexer;
  folder: FolderIndex;
}

export async function withFolder<Result>(
  files: Iterable<[name: string, text: string]>,
  embedder: Embedder,
  work: (scratch: Scratch) => Promise<Result>,
): Promise<Result> {
  const root = mkdtempSync(join(tmpdir(), 'kohana-bench-'));
  const workspace = join(root, 'workspace');
  const host = new Host(homeAt(join(root, 'home')), APP_ROOT);
  const indexer = new Indexer(host, embedder);
  try {
    mkdirSync(workspace);
    for (const [name, text] of files) writeFileSync(join(workspace, name), text);
    const chat = host.chats.create({ personaId: 'hanako', meta: { workspace } });
    const guard = await createSafety(host, createSandbox).guardFor(chat);
    return await work({ host, indexer, folder: new FolderIndex({ host, indexer, readDocument }, guard, workspace) });
  } finally {
    await indexer.close();
    rmSync(root, { recursive: true, force: true });
  }
}
