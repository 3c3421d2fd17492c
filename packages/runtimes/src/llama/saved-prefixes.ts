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

const MOST_FILES = 8;
const MOST_BYTES = 1_000_000_000;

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

  has(prefix: Token[]): boolean {
    return existsSync(this.pathOf(prefix));
  }

  /** Without a state for this very prefix, the model's latest will do: it most likely starts the same. */
  async restore(sequence: LlamaContextSequence, prefix: Token[]): Promise<void> {
    try {
      const latest = () => this.files().find(({ name }) => name.startsWith(this.family) && name.endsWith('.kv'))?.path;
      const path = this.has(prefix) ? this.pathOf(prefix) : latest();
      if (!path) return;
      await sequence.clearHistory();
      await sequence.loadStateFromFile(path, { acceptRisk: true }).catch(() => sequence.clearHistory());
      if (sequence.nextTokenIndex === 0) rmSync(path);
      else utimesSync(path, new Date(), new Date());
    } catch {
      // The prefix is read again instead.
    }
  }

  /** The sequence holds exactly the prefix. */
  async save(sequence: LlamaContextSequence): Promise<void> {
    const path = this.pathOf(sequence.contextTokens);
    await this.viaFile(sequence, (partial) => {
      const file = openSync(partial, 'r+');
      fsyncSync(file);
      closeSync(file);
      renameSync(partial, path);
      let bytes = 0;
      for (const [index, older] of this.files().entries()) {
        bytes += older.size;
        const isKept = older.path === path || (older.name.endsWith('.kv') && index < MOST_FILES && bytes <= MOST_BYTES);
        if (!isKept) rmSync(older.path, { force: true });
      }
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

  private pathOf(prefix: Token[]): string {
    return join(this.folder, `${this.family}-${digest(prefix.join())}.kv`);
  }

  /** The latest used first. */
  private files() {
    return readdirSync(this.folder)
      .map((name) => ({ name, path: join(this.folder, name) }))
      .map((file) => ({ ...statSync(file.path), ...file }))
      .sort((a, b) => b.mtimeMs - a.mtimeMs);
  }
}
