// Writes a zip.

import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { partialBeside } from '@kohana/core';

export interface PackedFile {
  name: string;
  mode?: number;
  modifiedAt?: Date;
  /** Called in order, each when the one before is written, so that one file at a time is in memory. */
  content(): Promise<Buffer>;
}

/** Writes a zip that only the user can read. It appears at `path` whole or not at all. */
export async function pack(path: string, files: PackedFile[]): Promise<void> {
  const { default: yazl } = await import('yazl');
  await mkdir(dirname(path), { recursive: true });
  const partial = partialBeside(path);
  const handle = await open(partial, 'wx', 0o600);
  try {
    const zip = new yazl.ZipFile();
    const output = zip.outputStream.pipe(new PassThrough());
    zip.on('error', (error) => output.destroy(error));
    for (const { name, mode = 0o100600, modifiedAt: mtime = new Date(), content } of files) {
      zip.addReadStreamLazy(name, { mode, mtime }, (give) => {
        content().then(
          (bytes) => give(null, Readable.from([bytes], { objectMode: false })),
          (error) => output.destroy(error),
        );
      });
    }
    zip.end();
    await writeFile(handle, output);
    await handle.sync();
    await handle.close();
    await rename(partial, path);
  } catch (error) {
    await handle.close();
    await rm(partial, { force: true });
    throw error;
  }
}

/** The name of a zip's first entry, or nothing where the file is not a zip. */
export async function firstEntryOf(path: string): Promise<string | undefined> {
  const { default: yauzl } = await import('yauzl');
  try {
    for await (const entry of (await yauzl.openPromise(path, { lazyEntries: true })).eachEntry()) return entry.fileName;
  } catch {
    // Not a zip.
  }
  return undefined;
}
