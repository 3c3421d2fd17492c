// Makes sure that only one engine uses a home at a time.

import { accessSync, constants, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { errorCodeOf, KohanaError, problemOf } from '../base/errors.ts';
import { openDatabase } from '../base/files/sqlite.ts';
import type { Home } from './paths.ts';

function prepare(home: Home): void {
  try {
    mkdirSync(home.root, { recursive: true, mode: 0o700 });
    accessSync(home.root, constants.W_OK);
  } catch (error) {
    const { code, message } = problemOf(error);
    throw new KohanaError(code, {
      zh: `无法使用数据文件夹 ${home.root}：${message.zh} 也可以用 KOHANA_HOME 指定别的文件夹。`,
      en: `The data folder ${home.root} cannot be used: ${message.en} KOHANA_HOME can name another one.`,
    });
  }
}

/**
 * Takes a home for this process and returns how to let go of it, or undefined where another process has it.
 * Node has no file lock, and a pid file outlives `kill -9`; SQLite's lock is the system's, and ends with its holder.
 */
export async function lockHome(home: Home): Promise<(() => void) | undefined> {
  prepare(home);
  const path = join(home.root, 'engine.lock');
  const lock = await openDatabase(path, { timeout: 0 });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (errorCodeOf(error) === 'SQLITE_BUSY') return undefined;
    if (errorCodeOf(error) !== 'SQLITE_NOTADB') throw error;
    rmSync(path);
    return lockHome(home);
  }
}
