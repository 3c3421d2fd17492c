// Reads what was dropped on the page, folders included.
import { ProblemError } from '../engine/problem.ts';

const MOST_DROPPED = 1000;

export type Dropped = File | { name: string; children: Dropped[] };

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

/** Call it during the drop event: the browser empties the transfer afterwards. Too many items are refused whole. */
export async function readDropped({ items }: DataTransfer): Promise<Dropped[]> {
  const seen = { count: 0 };
  const dropped = [...items].flatMap((item): (Dropped | Promise<Dropped>)[] => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return [gather(entry, seen)];
    return file ? [file] : [];
  });
  const gathered = await Promise.all(dropped);
  if (seen.count <= MOST_DROPPED) return gathered;
  throw new ProblemError({
    code: 'TOO_MANY',
    message: {
      zh: `一次最多拖入 ${MOST_DROPPED} 项。更大的文件夹可以直接选作工作文件夹。`,
      en: `At most ${MOST_DROPPED} items can be dropped at once. Choose a larger folder as the workspace instead.`,
    },
  });
}
