// Reads one table of an SQLite database of OpenHanako's, without touching the folder that it lies in.

import { existsSync } from 'node:fs';
import { chmod, copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCodeOf, type Host, openDatabase } from '@kohana/core';
import { withScratch } from '@kohana/documents/archive';
import { damaged } from './files.ts';

/** Even a read-only connection leaves -wal and -shm files beside a database, so a copy is opened. */
export function rowsOf(host: Host, path: string, table: string): Promise<unknown[]> {
  return withScratch(host, async (folder) => {
    const copy = join(folder, 'copy.db');
    for (const suffix of ['', '-wal', '-journal'].filter((suffix) => existsSync(path + suffix))) {
      await copyFile(path + suffix, copy + suffix);
      await chmod(copy + suffix, 0o600);
    }
    const database = await openDatabase(copy);
    try {
      const hasTable = database.prepare("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?").get(table);
      return hasTable ? database.prepare(`SELECT * FROM ${table}`).all() : [];
    } catch (error) {
      if (!/^SQLITE_(NOTADB|CORRUPT)/.test(errorCodeOf(error) ?? '')) throw error;
      throw damaged('它不是完好的 SQLite 数据库', 'it is not a sound SQLite database');
    } finally {
      database.close();
    }
  });
}
