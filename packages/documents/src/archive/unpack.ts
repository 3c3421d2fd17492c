// Unpacks a zip that is not trusted, checking its names and sizes as it goes.

import { createWriteStream } from 'node:fs';
import { mkdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import { errorCodeOf, KohanaError } from '@kohana/core';
import type { Entry, ZipFile } from 'yauzl';
import { pathOf } from '../zip/entry-name.ts';
import { forEachFile } from './each.ts';
import { isLitter } from './folder.ts';
import { type ArchiveLimits, checkLimits, damagedArchive, encryptedArchive, unsafeArchive } from './refusals.ts';

const FILE_TYPE = { mask: 0o170000, file: 0o100000, folder: 0o040000 };

/** Checks every entry before any is written. */
async function planOf(zip: ZipFile, label: string, limits: ArchiveLimits) {
  checkLimits(label, { files: zip.entryCount }, { ...limits, files: limits.files * 3 });
  const plan: { entry: Entry; parts: string[] }[] = [];
  let unpackedBytes = 0;
  for await (const entry of zip.eachEntry()) {
    const name = pathOf(entry);
    const parts = name.split('/').filter((part) => part && part !== '.');
    if (/^(\/|[a-z]:)|\0/i.test(name) || parts.includes('..')) throw unsafeArchive(label, name, 'escape');
    const type = (entry.externalFileAttributes >>> 16) & FILE_TYPE.mask;
    if (name.endsWith('/') || type === FILE_TYPE.folder || parts.some(isLitter)) continue;
    if (type && type !== FILE_TYPE.file) throw unsafeArchive(label, name, 'link');
    if (entry.isEncrypted()) throw encryptedArchive(label);
    plan.push({ entry, parts });
    unpackedBytes += entry.uncompressedSize;
    checkLimits(label, { files: plan.length, unpackedBytes }, limits);
  }
  return plan;
}

/** yauzl holds an entry to its stated size, which makes the limits real; it does not check the CRC. */
async function writeEntry(zip: ZipFile, entry: Entry, path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const isProgram = (entry.externalFileAttributes >>> 16) & 0o100;
  let checksum = 0;
  await pipeline(
    await zip.openReadStreamPromise(entry),
    async function* (chunks: AsyncIterable<Buffer>) {
      for await (const chunk of chunks) {
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
    },
    createWriteStream(path, { flags: 'wx', mode: isProgram ? 0o700 : 0o600 }),
  );
  if (checksum !== entry.crc32) throw new Error(`wrong checksum in ${pathOf(entry)}`);
}

/** Unpacks into an empty folder, which the caller discards if this throws. */
export async function unpack(path: string, folder: string, limits: ArchiveLimits): Promise<void> {
  const label = basename(path);
  const found = await stat(path);
  if (!found.isFile()) throw damagedArchive(label, 'not a file');
  checkLimits(label, { bytes: found.size }, limits);
  const { default: yauzl } = await import('yauzl');
  let zip: ZipFile | undefined;
  try {
    const opened = await yauzl.openPromise(path, { lazyEntries: true, autoClose: false, decodeStrings: false });
    zip = opened;
    await forEachFile(await planOf(opened, label, limits), ({ entry, parts }) =>
      writeEntry(opened, entry, join(folder, ...parts)).catch((error) => {
        const isTaken = ['EEXIST', 'ENOTDIR', 'EISDIR'].includes(errorCodeOf(error) ?? '');
        throw isTaken ? unsafeArchive(label, parts.join('/'), 'twice') : error;
      }),
    );
  } catch (error) {
    if (error instanceof KohanaError || !(error instanceof Error) || 'syscall' in error) throw error;
    throw damagedArchive(label, error.message.split(/[.:] /)[0] ?? '');
  } finally {
    zip?.close();
  }
}
