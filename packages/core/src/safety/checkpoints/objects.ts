// Keeps the file contents that undo may need, under their hashes, and copies them back out.

import { createHash } from 'node:crypto';
import {
  constants,
  createReadStream,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { chmod, copyFile, open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { namesIn } from '../../base/files/folders.ts';
import { onDisk } from '../../base/files/raw-names.ts';
import { newId, sha256 } from '../../base/ids.ts';
import { pacer } from './survey.ts';

const READ_WHOLE_BYTES = 1024 * 1024;

async function hashFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: READ_WHOLE_BYTES })) hash.update(chunk);
  return hash.digest('hex');
}

export async function flush(path: string): Promise<void> {
  const file = await open(onDisk(path), 'r+');
  await file.sync().finally(() => file.close());
}

/** File contents, each stored once under its SHA-256. */
export class ObjectStore {
  /** Grows with each new object; whoever keeps the total takes it from here. */
  addedBytes = 0;

  constructor(readonly folder: string) {}

  pathOf(hash: string): string {
    return join(this.folder, hash.slice(0, 2), hash.slice(2));
  }

  /** Hashes the very bytes that it stores, so a file that is changing cannot end up under a wrong name. */
  async add(path: string, size: number): Promise<string> {
    const partial = join(this.folder, `${newId()}.tmp`);
    const bytes = size <= READ_WHOLE_BYTES ? readFileSync(onDisk(path)) : undefined;
    const known = bytes && sha256(bytes);
    if (known && this.sizeOf(known) === bytes.length) return known;
    try {
      if (bytes) writeFileSync(partial, bytes, { mode: 0o600 });
      else await copyFile(onDisk(path), partial, constants.COPYFILE_FICLONE).then(() => chmod(partial, 0o600));
      const hash = known ?? (await hashFile(partial));
      if (this.sizeOf(hash) === undefined) this.addedBytes += size;
      mkdirSync(dirname(this.pathOf(hash)), { recursive: true });
      renameSync(partial, this.pathOf(hash));
      return hash;
    } catch (error) {
      rmSync(partial, { force: true });
      throw error;
    }
  }

  sizeOf(hash: string): number | undefined {
    return statSync(this.pathOf(hash), { throwIfNoEntry: false })?.size;
  }

  /** A damaged object is dropped, so that the next checkpoint of that content stores it afresh. */
  async isIntact(hash: string): Promise<boolean> {
    if (!existsSync(this.pathOf(hash))) return false;
    if ((await hashFile(this.pathOf(hash))) === hash) return true;
    rmSync(this.pathOf(hash));
    return false;
  }

  async keepOnly(hashes: { has(hash: string): boolean }): Promise<void> {
    const pace = pacer();
    for (const prefix of namesIn(this.folder)) {
      if (prefix.length > 2) rmSync(join(this.folder, prefix), { force: true });
      for (const rest of namesIn(join(this.folder, prefix))) {
        if (!hashes.has(prefix + rest)) rmSync(this.pathOf(prefix + rest));
        await pace();
      }
    }
  }
}
