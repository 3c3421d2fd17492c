// Saves and restores the KV states of prompts' fixed starts, within limits on disk space.

import { createHash } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import type { LlamaContextSequence, Token } from 'node-llama-cpp';

/** For each kind, so that side prefixes never push out the chat's. A 2B model's state is 40 to 80 KB a token. */
const LIMITS = { chat: { files: 8, bytes: 1e9 }, side: { files: 100, bytes: 3e9 } };

const EXTENSIONS = { chat: '.kv', side: '.side' };

export type CacheKind = keyof typeof LIMITS;

const digest = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 24);

/** The KV states of fixed prefixes, on disk. They only save time, so no failure here is an error. */
export class SavedPrefixes {
  private readonly family: string;

  /** `identity` holds all that a state depends on, since llama.cpp does not check whose state it loads. */
  constructor(
    private readonly folder: string,
    identity: string,
  ) {
    this.family = digest(identity);
  }

  has(kind: CacheKind, prefix: Token[]): boolean {
    return existsSync(this.pathsOf(kind, prefix).whole);
  }

  /** Where the sequence holds nothing of use, a chat makes do with the latest chat prefix: it most likely starts the same. */
  async restore(sequence: LlamaContextSequence, kind: CacheKind, prefix: Token[], isUseless: boolean): Promise<void> {
    try {
      const latest = () => this.files(kind).find(({ name }) => name.startsWith(this.family))?.path;
      const own = Object.values(this.pathsOf(kind, prefix)).find((path) => existsSync(path));
      const path = own ?? (kind === 'chat' && isUseless ? latest() : undefined);
      if (!path) return;
      await sequence.clearHistory();
      await sequence.loadStateFromFile(path, { acceptRisk: true }).catch(() => sequence.clearHistory());
      if (sequence.nextTokenIndex === 0) rmSync(path);
      else utimesSync(path, new Date(), new Date());
    } catch {
      // The prefix is read again instead.
    }
  }

  /** The sequence holds the prefix, or a start of it, and nothing more. */
  async save(sequence: LlamaContextSequence, kind: CacheKind, prefix: Token[]): Promise<void> {
    const { whole, begun } = this.pathsOf(kind, prefix);
    const path = sequence.nextTokenIndex === prefix.length ? whole : begun;
    await this.viaFile(sequence, (partial) => {
      const file = openSync(partial, 'r+');
      fsyncSync(file);
      closeSync(file);
      rmSync(begun, { force: true });
      renameSync(partial, path);
      let bytes = 0;
      for (const [index, older] of this.files(kind).entries()) {
        bytes += older.size;
        const isWithinLimits = index < LIMITS[kind].files && bytes <= LIMITS[kind].bytes;
        if (older.path !== path && !isWithinLimits) rmSync(older.path, { force: true });
      }
      // What a killed process left.
      for (const name of readdirSync(this.folder)) if (name.endsWith('.tmp')) rmSync(join(this.folder, name));
    });
  }

  /** Lends a file that holds the sequence's state, and removes it afterwards. */
  async viaFile(sequence: LlamaContextSequence, use: (path: string) => unknown): Promise<void> {
    const path = join(this.folder, `${process.pid}.tmp`);
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      await sequence.saveStateToFile(path);
      await use(path);
    } catch {
      // A full or read-only disk.
    }
    if (existsSync(path)) rmSync(path);
  }

  private pathsOf(kind: CacheKind, prefix: Token[]) {
    const stem = join(this.folder, `${this.family}-${digest(prefix.join())}`);
    return { whole: `${stem}${EXTENSIONS[kind]}`, begun: `${stem}-begun${EXTENSIONS[kind]}` };
  }

  /** The latest used first. */
  private files(kind: CacheKind) {
    return readdirSync(this.folder)
      .filter((name) => name.endsWith(EXTENSIONS[kind]))
      .map((name) => ({ name, path: join(this.folder, name) }))
      .map((file) => ({ ...statSync(file.path), ...file }))
      .sort((a, b) => b.mtimeMs - a.mtimeMs);
  }
}
