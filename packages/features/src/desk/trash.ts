// The desk's trash: each deleted file or folder lies in `trash/files/ID/item`, beside a note of where it came from.
import { lstatSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Host, JsonFile, KohanaError, moveWhole, namesIn, newId, type TrashedFile } from '@kohana/core';
import { z } from 'zod';

const Origin = z.object({ path: z.string(), at: z.number() });

export class FileTrash {
  private readonly folder: string;

  constructor(host: Host) {
    this.folder = join(host.home.trash, 'files');
  }

  /** The note is written first, so that nothing is ever in the trash without its name. Returns the item's id. */
  async put(path: string): Promise<string> {
    const id = newId();
    new JsonFile(this.notePath(id), Origin.partial()).update(() => ({ path, at: Date.now() }));
    await moveWhole(path, this.itemPath(id));
    return id;
  }

  /** The latest first. */
  list(): TrashedFile[] {
    return namesIn(this.folder)
      .flatMap((id) => this.read(id) ?? [])
      .sort((a, b) => b.at - a.at);
  }

  find(id: string): TrashedFile {
    const item = this.read(id);
    if (item) return item;
    throw new KohanaError('NOT_FOUND', { zh: '它已经不在回收站里了。', en: 'It is no longer in the trash.' });
  }

  async takeOut(id: string, to: string): Promise<void> {
    await moveWhole(this.itemPath(id), to);
    this.purge(id);
  }

  purge(id: string): void {
    rmSync(join(this.folder, id), { recursive: true, force: true });
  }

  private read(id: string): TrashedFile | undefined {
    try {
      const { path, at } = new JsonFile(this.notePath(id), Origin).read();
      const kind = lstatSync(this.itemPath(id)).isDirectory() ? 'folder' : 'file';
      return { id, name: basename(path), kind, path, at };
    } catch {
      // A delete that was cut short before its item arrived.
      return undefined;
    }
  }

  private notePath(id: string): string {
    return join(this.folder, id, 'origin.json');
  }

  private itemPath(id: string): string {
    return join(this.folder, id, 'item');
  }
}
