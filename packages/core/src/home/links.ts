// Gives a file an address that a page can fetch.

import { randomBytes } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { basename } from 'node:path';

/** Unguessable addresses at which the server hands single files to a page, for as long as the engine runs. */
export class Links {
  private readonly paths = new Map<string, string>();
  private readonly keys = new Map<string, string>();

  /** The caller has checked that the user may see this file. The address is relative to the engine's. */
  offer(path: string, name = basename(path)): string {
    const real = realpathSync(path);
    const key = this.keys.get(real) ?? randomBytes(18).toString('base64url');
    this.keys.set(real, key);
    this.paths.set(key, real);
    return `/files/${key}/${encodeURIComponent(name)}`;
  }

  /** Nothing, too, where a link to elsewhere has since taken the file's place. */
  find(key: string): string | undefined {
    const path = this.paths.get(key);
    try {
      return path && realpathSync(path) === path ? path : undefined;
    } catch {
      return undefined;
    }
  }
}
