// Copies and moves files and folders without overwriting anything.

import { lstat } from 'node:fs/promises';
import { copyWhole, KohanaError, moveWhole, type ToolContext } from '@kohana/core';

export interface Transfer {
  from: string;
  to: string;
}

/** A dangling link takes up its name too. */
export async function refuseTaken({ to }: Transfer, { guard }: ToolContext): Promise<void> {
  if (!(await lstat(to).catch(() => undefined))) return;
  throw new KohanaError('ALREADY_EXISTS', {
    zh: `${guard.display(to)} 已经存在，没有覆盖它。`,
    en: `${guard.display(to)} already exists and was not replaced. Use another name as target.`,
  });
}

function permitted({ from, to }: Transfer, { guard, signal }: ToolContext) {
  return (source: string) => {
    signal.throwIfAborted();
    return guard.allows(source, 'read') && guard.allows(to + source.slice(from.length), 'write');
  };
}

/** Returns how many protected items were left out. */
export function copy(transfer: Transfer, context: ToolContext): Promise<number> {
  return copyWhole(transfer.from, transfer.to, permitted(transfer, context));
}

export function move(transfer: Transfer, context: ToolContext): Promise<void> {
  return moveWhole(transfer.from, transfer.to, permitted(transfer, context));
}
