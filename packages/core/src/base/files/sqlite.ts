import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Database } from 'better-sqlite3';
import { sha256 } from '../ids.ts';

export type { Database };

/**
 * Opens an index that can always be made again from the files. One that is damaged, or was made with another
 * `schema`, comes back empty.
 */
export async function openIndex(path: string, schema: string): Promise<Database> {
  const { default: Sqlite } = await import('better-sqlite3');
  const stamp = Number.parseInt(sha256(schema).slice(0, 7), 16);
  mkdirSync(dirname(path), { recursive: true });
  const existing = new Sqlite(path);
  try {
    const current = existing.pragma('user_version', { simple: true }) === stamp;
    if (current && existing.pragma('quick_check(1)', { simple: true }) === 'ok') return tuned(existing);
  } catch {
    // Not a database any more; it is replaced below.
  }
  existing.close();
  for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
  const fresh = tuned(new Sqlite(path));
  fresh.exec(`BEGIN; ${schema}; PRAGMA user_version = ${stamp}; COMMIT`);
  return fresh;
}

function tuned(database: Database): Database {
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = NORMAL');
  return database;
}
