// One workspace's index: keeps it in step with the files, and knows what it lacks.

import {
  type Host,
  type Localized,
  type PathGuard,
  problemOf,
  type ReadDocument,
  sha256,
  type Watcher,
} from '@kohana/core';
import type { Content, Indexer, Pace, SearchIndex } from '../search/index.ts';
import { listDocuments } from './listing.ts';
import { contentOf, type FilePlace } from './passages.ts';

const CLOSED = { zh: '这个文件夹打不开。', en: 'This folder cannot be opened.' };

export interface Parts {
  host: Host;
  indexer: Indexer;
  readDocument: ReadDocument;
}

export interface Coverage {
  files: number;
  /** Files that there was no time for yet. */
  waiting: number;
  /** The folder has more than an index holds. */
  isCut: boolean;
  unread: { source: string; problem: Localized }[];
}

export class FolderIndex {
  readonly index: SearchIndex<FilePlace>;

  constructor(
    private readonly parts: Parts,
    private readonly guard: PathGuard,
    /** The workspace as its chats name it, which may be by a link. */
    private readonly workspace: string,
  ) {
    this.index = parts.indexer.index(`folders/${sha256(guard.workspace).slice(0, 16)}`);
  }

  /** Reads the files that are new or changed. With a `watcher`, their scanned pages are recognised too. */
  async read(pace: Pace = {}, watcher?: Watcher): Promise<Coverage> {
    const { stamps, closedFolders, isCut } = await listDocuments(this.guard, pace.signal);
    const load = async (path: string): Promise<Content<FilePlace>> => {
      try {
        const real = await this.guard.resolve(`./${path}`, 'read', { exact: true });
        return contentOf(path, await this.parts.readDocument(real, watcher));
      } catch (error) {
        pace.signal?.throwIfAborted();
        return { passages: [], problem: problemOf(error).message };
      }
    };
    const left = await this.index.follow(stamps, load, pace);
    const unread = [...(await this.index.problems()), ...closedFolders.map((source) => ({ source, problem: CLOSED }))];
    return { files: stamps.size, waiting: left.length, isCut, unread };
  }

  /** Does what is left while no turn runs. */
  finishLater(): void {
    this.parts.indexer.later(this.index, async (signal) => {
      if (!this.index.exists) return;
      const { workspace } = this;
      let hasReported = false;
      const reporter = (phase: 'reading' | 'embedding' | 'idle') => (done: number, total: number) => {
        hasReported = true;
        this.parts.host.emit({ type: 'folder.indexing', workspace, phase, done, total });
      };
      try {
        await this.read({ signal, onProgress: reporter('reading') });
        await this.index.embed({ signal, onProgress: reporter('embedding') });
      } finally {
        if (hasReported) reporter('idle')(0, 0);
      }
    });
  }
}
