// Downloads one file: checks what an earlier try left, fetches the rest with retries, and verifies the checksum.

import { createHash, type Hash } from 'node:crypto';
import { createReadStream, existsSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { type FileHandle, open, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCodeOf, request } from '@kohana/core';
import { Watchdog } from '../watchdog.ts';
import { hubRefusal, hubUnreachable, wrongChecksum } from './failures.ts';
import type { RemoteFile } from './listing.ts';

const STALL_SECONDS = 60;
/** The pauses between tries that bring nothing new. A try that does starts the list again. */
const RETRY_SECONDS = [0, 1, 4];

type Report = (phase: 'downloading' | 'verifying', bytes: number) => void;

/** A part is named for its content, so that it is never continued with another version of the file. */
const partName = ({ name, checksum, size }: RemoteFile) => `${name}.${checksum?.hex.slice(0, 12) ?? size}.part`;

const sizeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** How much of a file an earlier try left in the folder. */
export function bytesHeld(file: RemoteFile, folder: string): number {
  return sizeOf(join(folder, file.name)) === file.size
    ? file.size
    : Math.min(file.size, sizeOf(join(folder, partName(file))));
}

class Transfer {
  bytes = 0;
  private hash: Hash;

  constructor(
    private readonly file: RemoteFile,
    private readonly path: string,
    private readonly out: FileHandle,
    private readonly signal: AbortSignal,
    private readonly report: Report,
  ) {
    this.hash = this.newHash();
  }

  get isSound(): boolean {
    const { size, checksum } = this.file;
    return this.bytes === size && (!checksum || this.hash.copy().digest('hex') === checksum.hex);
  }

  async takeStock(): Promise<void> {
    for await (const piece of createReadStream(this.path, { highWaterMark: 1 << 20 })) {
      this.signal.throwIfAborted();
      this.count(piece, 'verifying');
    }
  }

  async restart(): Promise<void> {
    if (this.bytes > 0) await truncate(this.path);
    this.hash = this.newHash();
    this.bytes = 0;
  }

  async fetchRest(): Promise<void> {
    let furthest = this.bytes;
    for (let pauses = [...RETRY_SECONDS]; this.bytes < this.file.size; ) {
      try {
        await this.attempt();
      } catch (error) {
        if (this.bytes > furthest) pauses = [...RETRY_SECONDS];
        furthest = Math.max(furthest, this.bytes);
        const pause = pauses.shift();
        if (errorCodeOf(error) !== 'DOWNLOAD_FAILED' || pause === undefined) throw error;
        await sleep(pause * 1000, undefined, { signal: this.signal });
      }
    }
  }

  private async attempt(): Promise<void> {
    const { url, headers, repo, size } = this.file;
    const watchdog = new Watchdog(this.signal, () => hubUnreachable(url.host, 'ETIMEDOUT'));
    const failed = (error: unknown) => {
      throw watchdog.signal.reason ?? hubUnreachable(url.host, error);
    };
    try {
      watchdog.expectWithin(STALL_SECONDS);
      const range = this.bytes > 0 && { range: `bytes=${this.bytes}-` };
      const response = await request(url, { headers: { ...headers, ...range }, signal: watchdog.signal }).catch(failed);
      if (!response.ok && response.status !== 416) throw hubRefusal(url.host, repo, response.status);
      // A server that ignores the range sends the file from its start.
      const resumes = response.ok && response.headers.get('content-range')?.startsWith(`bytes ${this.bytes}-`);
      if (!resumes) await this.restart();
      const reader = response.ok ? response.body?.getReader() : undefined;
      while (reader && this.bytes <= size) {
        const piece = await reader.read().catch(failed);
        if (!piece || piece.done) break;
        watchdog.expectWithin(STALL_SECONDS);
        await this.out.appendFile(piece.value);
        this.count(piece.value, 'downloading');
      }
      if (this.bytes < size) failed('ECONNRESET');
    } finally {
      watchdog.dispose();
    }
  }

  private count(piece: Uint8Array, phase: Parameters<Report>[0]): void {
    this.hash.update(piece);
    this.bytes += piece.length;
    this.report(phase, this.bytes);
  }

  private newHash(): Hash {
    return this.file.checksum?.kind === 'git'
      ? createHash('sha1').update(`blob ${this.file.size}\0`)
      : createHash('sha256');
  }
}

/** Fetches what is missing of a file. It gets its own name only once it is whole and its checksum is right. */
export async function download(file: RemoteFile, folder: string, signal: AbortSignal, report: Report): Promise<void> {
  const [target, part] = [join(folder, file.name), join(folder, partName(file))];
  for (const name of readdirSync(folder))
    if (
      name.startsWith(`${file.name}.`) &&
      /^\w+\.part$/.test(name.slice(file.name.length + 1)) &&
      name !== partName(file)
    )
      rmSync(join(folder, name));
  if (existsSync(target)) renameSync(target, part);
  const out = await open(part, 'a');
  const transfer = new Transfer(file, part, out, signal, report);
  try {
    await transfer.takeStock();
    if (transfer.bytes >= file.size && !transfer.isSound) await transfer.restart();
    await transfer.fetchRest();
    await out.sync();
  } finally {
    await out.close();
  }
  if (!transfer.isSound) {
    rmSync(part);
    throw wrongChecksum(file.name);
  }
  renameSync(part, target);
}
