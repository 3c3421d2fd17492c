// Keeps the words of a reply that is still streaming beside the log, so that a crash costs a second of it and not all.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { JsonFile } from '../../base/files/json-file.ts';
import { Live } from '../../protocol/index.ts';

const SAVE_MILLISECONDS = 1000;
const Stored = z.object({ live: Live.optional() });

export class UnfinishedReplies {
  private readonly streaming = new Map<string, { live: Live; timer?: NodeJS.Timeout }>();

  constructor(private readonly folder: string) {}

  /** Call with the chat's unlogged part whenever that changes. It never throws: the reply matters more than its copy. */
  follow(chatId: string, live: Live | undefined): void {
    const known = this.streaming.get(chatId);
    if (!live?.text && !live?.draft) {
      if (known) this.forget(chatId);
      return;
    }
    const entry = Object.assign(known ?? { live }, { live });
    this.streaming.set(chatId, entry);
    entry.timer ??= setTimeout(() => {
      entry.timer = undefined;
      this.ifPossible(() => this.fileOf(chatId).update(() => ({ live: entry.live })));
    }, SAVE_MILLISECONDS).unref();
  }

  read(chatId: string): Live | undefined {
    return this.ifPossible(() => this.fileOf(chatId).read().live);
  }

  forget(chatId: string): void {
    clearTimeout(this.streaming.get(chatId)?.timer);
    this.streaming.delete(chatId);
    this.ifPossible(() => rmSync(this.fileOf(chatId).path, { force: true }));
  }

  private fileOf(chatId: string) {
    return new JsonFile(join(this.folder, `${chatId}.json`), Stored);
  }

  private ifPossible<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch {
      return undefined;
    }
  }
}
