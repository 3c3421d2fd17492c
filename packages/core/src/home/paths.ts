// The layout of the data home.

import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Where everything is kept. A persona's folder holds its personality, avatar, memory, skills and `chats/`. */
export function homeAt(folder = process.env.KOHANA_HOME || join(homedir(), '.kohana')) {
  const root = resolve(folder);
  return {
    root,
    settings: join(root, 'settings.json'),
    secrets: join(root, 'secrets.json'),
    /** The running engine's process id, address and token. */
    engine: join(root, 'engine.json'),
    personas: join(root, 'personas'),
    persona: (id: string) => join(root, 'personas', id),
    chats: (personaId: string) => join(root, 'personas', personaId, 'chats'),
    attachments: join(root, 'attachments'),
    /** Whatever is here can be deleted and is made again: SQLite indexes, KV states. */
    cache: join(root, 'cache'),
    trash: join(root, 'trash'),
  };
}
export type Home = ReturnType<typeof homeAt>;
