// Watches the folders that the desk shows, and tells the clients when one changes.

import { existsSync, type FSWatcher, watch } from 'node:fs';
import { dirname } from 'node:path';

const SETTLE_MILLISECONDS = 120;
/** A page that closes cannot always say so, so the oldest watcher gives way. */
const MOST_WATCHERS = 8;

/** Watches one folder, not what is below it, and reports a burst of changes once. Returns how to stop. */
function watchFolder(folder: string, onChange: () => void): () => void {
  let watcher: FSWatcher | undefined;
  let timer: NodeJS.Timeout | undefined;
  const changed = () => {
    timer ??= setTimeout(() => {
      timer = undefined;
      arm();
      onChange();
    }, SETTLE_MILLISECONDS).unref();
  };
  // Armed anew each time, since the folder may have been replaced. While it is gone, its parent tells of its return.
  const arm = () => {
    watcher?.close();
    let target = folder;
    while (!existsSync(target) && dirname(target) !== target) target = dirname(target);
    try {
      watcher = watch(target, { persistent: false }, changed).on('error', changed);
    } catch {
      // Some network drives cannot be watched. The page also lists again whenever it gets the focus.
      watcher = undefined;
    }
  };
  arm();
  return () => {
    clearTimeout(timer);
    watcher?.close();
  };
}

export class Watchers {
  private readonly stops = new Map<string, (() => void)[]>();

  constructor(private readonly onChange: (watcherId: string, folder: string) => void) {}

  /** `name` is the folder as the client spelled it, and comes back in its events. */
  set(watcherId: string, folders: { name: string; path: string }[]): void {
    for (const stop of this.stops.get(watcherId) ?? []) stop();
    this.stops.delete(watcherId);
    if (folders.length === 0) return;
    const stops = folders.map(({ name, path }) => watchFolder(path, () => this.onChange(watcherId, name)));
    this.stops.set(watcherId, stops);
    for (const id of [...this.stops.keys()].slice(0, -MOST_WATCHERS)) this.set(id, []);
  }

  close(): void {
    for (const id of [...this.stops.keys()]) this.set(id, []);
  }
}
