// Typed text that is not sent or saved yet. It is kept here because a page's own storage is tied to the engine's port.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { namesIn } from '../base/files/folders.ts';
import { JsonFile } from '../base/files/json-file.ts';
import { sha256 } from '../base/ids.ts';

const Stored = z.object({ key: z.string().default(''), text: z.string().default('') });

export class UnsentTexts {
  constructor(private readonly folder: string) {}

  /** A file that cannot be read stays where it is, and does not hide the others. */
  list(): Record<string, string> {
    const texts = namesIn(this.folder).flatMap((name) => {
      try {
        const { key, text } = new JsonFile(join(this.folder, name), Stored).read();
        return name.endsWith('.json') ? [[key, text]] : [];
      } catch {
        return [];
      }
    });
    return Object.fromEntries(texts);
  }

  keep(key: string, text: string | null): void {
    const path = join(this.folder, `${sha256(key).slice(0, 32)}.json`);
    if (text === null) rmSync(path, { force: true });
    else new JsonFile(path, Stored).update(() => ({ key, text }));
  }
}
