// Makes changes to the same folder wait for one another, also when they come from different chats.

import { untilAborted } from '../../base/abort.ts';
import { isWithin } from '../../base/files/real-path.ts';

/** Changes to the same folder happen one at a time, so that each is put down to the turn that made it. */
export class FolderLocks {
  private readonly holders = new Set<{ folders: string[] | 'all'; released: Promise<void> }>();

  async hold<Result>(folders: string[] | 'all', work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const earlier = [...this.holders].filter(({ folders: held }) => {
      if (held === 'all' || folders === 'all') return true;
      return held.some((a) => folders.some((b) => isWithin(a, b) || isWithin(b, a)));
    });
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    const holder = { folders, released };
    this.holders.add(holder);
    try {
      await untilAborted(Promise.all(earlier.map((other) => other.released)), signal);
      return await work();
    } finally {
      this.holders.delete(holder);
      release();
    }
  }
}
