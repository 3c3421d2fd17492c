// Clears away the half-written files that a killed engine left in the user's folders and in the home.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { PARTIAL_FILE, writeAtomically } from '../base/files/atomic.ts';
import { namesIn } from '../base/files/folders.ts';
import { listNames, onDisk } from '../base/files/raw-names.ts';
import { newId } from '../base/ids.ts';
import type { Home } from './paths.ts';

const Note = z.object({ version: z.literal(1), folders: z.array(z.string()) });

/** Tidying must never stand in the way of saving: the home may be full, or the folder gone. */
function ifPossible(tidy: () => void): void {
  try {
    tidy();
  } catch {
    // At worst a hidden file stays behind.
  }
}

export function removePartialsIn(folder: string): void {
  ifPossible(() => {
    for (const name of listNames(folder).filter((name) => PARTIAL_FILE.test(name)))
      rmSync(onDisk(join(folder, name)), { recursive: true, force: true });
  });
}

/** Notes which of the user's folders are being written in, so that the next start clears up after a kill. */
export class Partials {
  private isCleared = false;
  private readonly folder: string;

  constructor(private readonly home: Home) {
    this.folder = join(home.cache, 'partials');
  }

  async during<Result>(folders: string[], work: () => Promise<Result>): Promise<Result> {
    const forget = this.note(folders);
    try {
      return await work();
    } finally {
      forget();
    }
  }

  /** `writeAtomically`, for a file of the user's that no checkpoint covers. */
  write(path: string, data: string | Uint8Array): void {
    const forget = this.note([dirname(path)]);
    try {
      writeAtomically(path, data);
    } finally {
      forget();
    }
  }

  /** It acts once, before this process has noted anything, so it never takes a file that is being written. */
  clearAbandoned(): void {
    if (this.isCleared) return;
    this.isCleared = true;
    ifPossible(() => {
      for (const path of namesIn(this.folder).map((name) => join(this.folder, name))) {
        ifPossible(() => {
          for (const folder of Note.parse(JSON.parse(readFileSync(path, 'utf8'))).folders) removePartialsIn(folder);
        });
        rmSync(path);
      }
    });
    // One of these could hold on to a key or a memory that the user later deletes.
    const { root, cache, personas, persona } = this.home;
    ifPossible(() => [root, cache, ...namesIn(personas).map(persona)].forEach(removePartialsIn));
  }

  private note(folders: string[]): () => void {
    this.clearAbandoned();
    const path = join(this.folder, `${newId()}.json`);
    ifPossible(() => {
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(path, JSON.stringify({ version: 1, folders: [...new Set(folders)] }), { mode: 0o600 });
    });
    return () => ifPossible(() => rmSync(path, { force: true }));
  }
}
