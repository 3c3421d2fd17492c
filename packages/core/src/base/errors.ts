// The error that Kohana throws, with a code and a message in both languages, and how any other error is put into words.

import type { Localized, Problem } from '../protocol/index.ts';

/** A failure with a name for programs and, for people, what happened and what to do. The model reads the English. */
export class KohanaError extends Error {
  constructor(
    readonly code: string,
    readonly localized: Localized,
    options?: ErrorOptions,
  ) {
    super(localized.en, options);
  }
}

export function notAFile(name: string): KohanaError {
  return new KohanaError('NOT_A_FILE', { zh: `${name} 不是文件。`, en: `${name} is not a file.` });
}

export function errorCodeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  // All of SQLite's errors share one `code`, and have their own beside it.
  const code = 'sqliteCodeName' in error ? error.sqliteCodeName : 'code' in error && error.code;
  return typeof code === 'string' ? code : undefined;
}

function describeSystemError(code: string | undefined, path: string): Problem | undefined {
  const problem = (name: string, zh: string, en: string) => ({ code: name, message: { zh, en } });
  const where = path && ` (${path})`;
  switch (code) {
    case 'ENOSPC':
    case 'EDQUOT':
    case 'SQLITE_FULL':
      return problem(
        'DISK_FULL',
        `磁盘已满${where}。请腾出一些空间后再试。`,
        `The disk is full${where}. Free some space and try again.`,
      );
    case 'EROFS':
    case 'SQLITE_READONLY':
      return problem(
        'READ_ONLY',
        `这个位置是只读的${where}。请换一个可写的位置。`,
        `This location is read-only${where}. Use one that can be written to.`,
      );
    case 'EACCES':
    case 'EPERM':
      return problem(
        'NO_PERMISSION',
        `系统不允许访问${where}。请检查它的权限。`,
        `The system denied access${where}. Check its permissions.`,
      );
    case 'ENOENT':
      return problem('NOT_FOUND', `找不到文件或文件夹${where}。`, `No such file or folder${where}.`);
    default:
      return undefined;
  }
}

/** Any thrown value as something a person can be shown. */
export function problemOf(error: unknown): Problem {
  if (error instanceof KohanaError) return { code: error.code, message: error.localized };
  const detail = error instanceof Error ? error.message : String(error);
  const path = error instanceof Error && 'path' in error ? String(error.path) : '';
  return (
    describeSystemError(errorCodeOf(error), path) ?? {
      code: 'UNEXPECTED',
      message: { zh: `出了意外的错误：${detail}`, en: `Something unexpected went wrong: ${detail}` },
    }
  );
}
