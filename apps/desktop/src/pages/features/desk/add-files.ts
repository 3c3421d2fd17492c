import type { Dropped } from '../../kit/dropped.ts';
import { attempt, baseName, run, t, toast, upload } from '../../kit/index.ts';
import type { Scope } from './scope.ts';

async function copyIn(item: Dropped, folder: string, scope: Scope): Promise<string> {
  if (item instanceof File)
    return (await run('desk.add', { ...scope, folder, attachment: await upload(item, { passing: true }) })).path;
  const { path } = await run('desk.create', { ...scope, folder, name: item.name });
  for (const child of item.children) await attempt(copyIn(child, path, scope));
  return path;
}

export async function addFiles(items: Dropped[], folder: string, scope: Scope): Promise<void> {
  const names: string[] = [];
  for (const item of items) {
    const path = await attempt(copyIn(item, folder, scope));
    if (path) names.push(baseName(path));
  }
  if (names.length > 3) toast(t(`已添加 ${names.length} 项`, `Added ${names.length} items`));
  else if (names.length > 0) toast(t(`已添加 ${names.join('、')}`, `Added ${names.join(', ')}`));
}
