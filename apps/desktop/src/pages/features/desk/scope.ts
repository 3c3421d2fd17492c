import { useEffect, useEffectEvent, useState } from 'react';
import { useConnection } from '../../engine/connection.ts';
import { run, useEngineEvent } from '../../kit/index.ts';
import { useCurrentChat, useWorkspace } from '../../state/current.ts';

export interface Scope {
  chatId?: string;
  workspace: string;
}

/** What every desk command is told: the chat in front, or the folder of the chat that is yet to be made. */
export function useScope(): Scope {
  return { chatId: useCurrentChat()?.id, workspace: useWorkspace() };
}

export const within = (folder: string, name: string) => (folder ? `${folder}/${name}` : name);

export const folderOf = (path: string) => path.replace(/[\\/]?[^\\/]*$/, '');

/** Calls `onChange` when something changes in a folder, for as long as the caller is drawn. */
export function useWatch(folder: string, onChange: () => void): void {
  const { chatId, workspace } = useScope();
  const [watcherId] = useState(() => crypto.randomUUID());
  const epoch = useConnection((connection) => connection.epoch);
  const changed = useEffectEvent(onChange);
  useEngineEvent('desk.changed', (event) => event.watcherId === watcherId && onChange());

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new `epoch` may be a new engine, which watches nothing yet
  useEffect(() => {
    // A failure shows where the folder is listed.
    const watch = (folders: string[]) => run('desk.watch', { chatId, workspace, watcherId, folders }).catch(() => {});
    // Looking again covers what changed before the watch began, and drives that cannot be watched.
    const start = () => void watch([folder]).then(() => changed());
    start();
    window.addEventListener('focus', start);
    return () => {
      window.removeEventListener('focus', start);
      void watch([]);
    };
  }, [chatId, workspace, watcherId, folder, epoch]);
}
