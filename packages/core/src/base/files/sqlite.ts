// The one way to SQLite. The driver has `node:sqlite`'s API, which Node 20 lacks, and carries its binaries in its npm package.
import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type {
  DatabaseSyncInstance,
  DatabaseSyncOptions,
  EnhancedMethods,
  StatementSyncInstance,
} from '@photostructure/sqlite';
import { sha256 } from '../ids.ts';

const BUSY_MILLISECONDS = 5000;

interface Statement<Parameters extends unknown[], Row> extends Pick<StatementSyncInstance, 'columns' | 'sourceSQL'> {
  run(...parameters: Parameters): ReturnType<StatementSyncInstance['run']>;
  get(...parameters: Parameters): Row | undefined;
  all(...parameters: Parameters): Row[];
  iterate(...parameters: Parameters): IterableIterator<Row>;
  /** Each row as its first value. */
  pluck(): this;
  /** Each row as an array. */
  raw(): this;
}

export interface Database extends Omit<DatabaseSyncInstance, 'prepare'>, EnhancedMethods {
  prepare<Parameters extends unknown[] = unknown[], Row = unknown>(sql: string): Statement<Parameters, Row>;
}

/** A file, or `:memory:`. To hold untrusted SQL to reading, use `PRAGMA query_only` and `setAuthorizer`. */
export async function openDatabase(path: string, options: DatabaseSyncOptions = {}): Promise<Database> {
  const { DatabaseSync, enhance } = await import('@photostructure/sqlite');
  return enhance(new DatabaseSync(path, { timeout: BUSY_MILLISECONDS, ...options }));
}

/**
 * Opens an index that can always be made again from the files. One that is damaged, or was made with another
 * `schema`, comes back empty.
 */
export async function openIndex(path: string, schema: string): Promise<Database> {
  const stamp = Number.parseInt(sha256(schema).slice(0, 7), 16);
  mkdirSync(dirname(path), { recursive: true });
  const existing = await openDatabase(path);
  try {
    const current = existing.pragma('user_version', { simple: true }) === stamp;
    if (current && existing.pragma('quick_check(1)', { simple: true }) === 'ok') return tuned(existing);
  } catch {
    // Not a database any more; it is replaced below.
  }
  existing.close();
  for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
  const fresh = tuned(await openDatabase(path));
  fresh.exec(`BEGIN; ${schema}; PRAGMA user_version = ${stamp}; COMMIT`);
  return fresh;
}

function tuned(database: Database): Database {
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = NORMAL');
  return database;
}
