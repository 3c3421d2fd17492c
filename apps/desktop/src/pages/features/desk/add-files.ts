import { attempt, baseName, run, t, toast, upload } from '../../kit/index.ts';
import type { Scope } from './scope.ts';

const MOST_DROPPED = 1000;

type Dropped = File | { name: string; children: Dropped[] };

/** Reads a dropped folder whole first, so that one that is too large is refused before anything is copied. */
async function gather(entry: FileSystemEntry, seen: { count: number }): Promise<Dropped> {
  seen.count++;
  if (entry.isFile) return new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: Dropped[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0 || seen.count > MOST_DROPPED) return { name: entry.name, children };
    for (const child of batch) if (child.name !== '.DS_Store') children.push(await gather(child, seen));
  }
}

async function copyIn(item: Dropped, folder: string, scope: Scope): Promise<string> {
  if (item instanceof File) return (await run('desk.add', { ...scope, folder, attachment: await upload(item) })).path;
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

/** Call it during the drop event: the browser empties the transfer afterwards. */
export async function addDropped({ items }: DataTransfer, folder: string, scope: Scope): Promise<void> {
  const seen = { count: 0 };
  const dropped = [...items].flatMap((item): (Dropped | Promise<Dropped>)[] => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return [gather(entry, seen)];
    return file ? [file] : [];
  });
  const gathered = await Promise.all(dropped);
  if (seen.count <= MOST_DROPPED) return addFiles(gathered, folder, scope);
  toast(
    t(
      `一次最多拖入 ${MOST_DROPPED} 项。更大的文件夹可以直接选作工作文件夹。`,
      `At most ${MOST_DROPPED} items can be dropped at once. Choose a larger folder as the workspace instead.`,
    ),
  );
}
