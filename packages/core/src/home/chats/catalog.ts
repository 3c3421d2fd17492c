// Lists the chat files of all personas, with a cached summary of each.

import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { problemOf } from '../../base/errors.ts';
import { writeAtomically } from '../../base/files/atomic.ts';
import { namesIn } from '../../base/files/folders.ts';
import { ChatSummary, Id, type Problem } from '../../protocol/index.ts';
import { Chat } from './chat.ts';

export interface ChatFile {
  id: string;
  personaId: string;
  path: string;
}

const Cached = z.record(z.string(), z.object({ stamp: z.string(), summary: ChatSummary }));

/** Changes whenever the file does. */
export function stampOf(path: string): string {
  const { size, mtimeMs } = statSync(path);
  return `${size}:${mtimeMs}`;
}

/** The chats in `ROOT/PERSONA/chats/`. Their summaries are cached, so that listing reads only the files that changed. */
export class ChatCatalog {
  /** The files that the last listing could not open. */
  problems: Problem[] = [];
  private cached: z.infer<typeof Cached> | undefined;

  constructor(
    private readonly root: string,
    private readonly cachePath: string,
  ) {}

  fileOf(personaId: string, id: string): ChatFile {
    return { id, personaId, path: join(this.root, personaId, 'chats', `${id}.jsonl`) };
  }

  find(id: string): ChatFile | undefined {
    return this.personaIds()
      .map((personaId) => this.fileOf(personaId, id))
      .find(({ path }) => statSync(path, { throwIfNoEntry: false }));
  }

  files(): ChatFile[] {
    const files = this.personaIds().flatMap((personaId) =>
      namesIn(join(this.root, personaId, 'chats')).flatMap((name) => {
        const id = Id.safeParse(/^(.*)\.jsonl$/.exec(name)?.[1]);
        return id.success ? [this.fileOf(personaId, id.data)] : [];
      }),
    );
    // A persona's folder copied by hand holds the same chats again; the first stands, as it does in `find`.
    const seen = new Set<string>();
    return files.filter(({ id }) => !seen.has(id) && seen.add(id));
  }

  /** The latest first. `loaded` spares reading a chat that is in memory. */
  list(loaded: (file: ChatFile) => Chat | undefined = () => undefined): ChatSummary[] {
    const earlier = this.cached ?? this.readCache();
    const current: z.infer<typeof Cached> = {};
    let hasRead = false;
    this.problems = [];
    for (const file of this.files()) {
      const key = `${file.personaId}/${file.id}`;
      try {
        const stamp = stampOf(file.path);
        const known = earlier[key]?.stamp === stamp ? earlier[key].summary : loaded(file)?.summary;
        hasRead ||= !known;
        current[key] = { stamp, summary: known ?? new Chat(file.id, file.personaId, file.path, () => {}).summary };
      } catch (error) {
        this.problems.push(problemOf(error));
      }
    }
    this.cached = current;
    if (hasRead) this.writeCache();
    return Object.values(current)
      .map(({ summary }) => summary)
      .sort((a, b) => b.updatedAt - a.updatedAt);
  }

  private personaIds(): string[] {
    return namesIn(this.root)
      .filter((name) => Id.safeParse(name).success)
      .sort();
  }

  private readCache(): z.infer<typeof Cached> {
    try {
      return Cached.parse(JSON.parse(readFileSync(this.cachePath, 'utf8')));
    } catch {
      return {};
    }
  }

  private writeCache(): void {
    try {
      writeAtomically(this.cachePath, JSON.stringify(this.cached), 0o600);
    } catch {
      // Chats stay readable on a full or read-only disk; the next listing is only slower.
    }
  }
}
