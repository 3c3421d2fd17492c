/**
 * Small models put files in folders that they imagine, such as /home/user/documents. Where a call's absolute path
 * lies in a folder that this computer does not have, the folder is taken out, so that the path is in the workspace.
 * A look may land on a file that is there; a write never does, and no other change is ever redirected.
 */
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { PathGuard } from '../../contracts/tool.ts';
import type { ToolCall } from '../../protocol/index.ts';
import type { GuardedCall } from '../tool-call.ts';

const ABSOLUTE = /^(?:[\\/]|[a-z]:[\\/])/i;
const FOLDER_LOOKS = ['ls', 'grep', 'find'];

export async function isThere(guard: PathGuard, path: string): Promise<boolean> {
  const real = await guard.resolve(path, 'read').catch(() => undefined);
  return real !== undefined && existsSync(real);
}

async function pathInWorkspace(tool: string, path: string, guard: PathGuard): Promise<string | undefined> {
  const segments = path.split(/[\\/]/).filter(Boolean);
  const name = segments.at(-1) ?? '';
  if (tool === 'write') return (await isThere(guard, name)) ? undefined : name;
  for (const start of segments.keys()) {
    const rest = segments.slice(start).join('/');
    if (await isThere(guard, rest)) return rest;
  }
  return FOLDER_LOOKS.includes(tool) ? '.' : undefined;
}

/** `said` is what the user has written. A folder that they gave is not invented, though its drive may be unplugged. */
export async function withoutInventedFolder(call: ToolCall, guard: PathGuard, said: string): Promise<GuardedCall> {
  const { path } = call.arguments;
  if (typeof path !== 'string' || !['read', 'write', ...FOLDER_LOOKS].includes(call.name)) return { call };
  if (!ABSOLUTE.test(path) || path.includes('..') || guard.allows(path, 'read')) return { call };
  const folder = FOLDER_LOOKS.includes(call.name) ? path : dirname(path.replaceAll('\\', '/'));
  if (existsSync(folder) || said.replaceAll('\\', '/').includes(folder)) return { call };
  const real = await pathInWorkspace(call.name, path, guard);
  if (!real) return { call };
  return {
    call: { ...call, arguments: { ...call.arguments, path: real } },
    correction: {
      zh: `这台电脑上没有 ${folder}，已改用工作区里的 ${real}。`,
      en: `This computer has no ${folder}, so ${real} in the workspace was used.`,
    },
  };
}
