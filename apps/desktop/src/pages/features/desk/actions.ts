// What can be done with files on the desk. Each action says what it did in a toast that offers to undo it.
import type { CommandOutput } from '@kohana/core/protocol';
import { ExternalLink, FolderSearch } from 'lucide-react';
import type { DragEvent } from 'react';
import { attempt, baseName, reveal, run, shell, t, toast } from '../../kit/index.ts';
import { useDesk } from '../../state/desk.ts';
import type { Scope } from './scope.ts';

const DRAGGED = 'application/x-kohana-paths';

/** For ⌘Z, the latest last. */
const undoable: string[] = [];

async function undo(undoId: string): Promise<void> {
  if (undoable.includes(undoId)) undoable.splice(undoable.indexOf(undoId), 1);
  await run('desk.undo', { undoId });
  toast(t('已撤销', 'Undone'));
}

export async function undoLatest(): Promise<void> {
  const undoId = undoable.at(-1);
  if (undoId) await undo(undoId);
}

export function announce({ paths, undoId }: CommandOutput<'desk.move'>, zh: string, en: string): void {
  useDesk.setState({ selected: [] });
  const [first] = paths;
  if (!first) return;
  undoable.push(undoId);
  const what = paths.length > 1 ? t(`${paths.length} 项`, `${paths.length} items`) : baseName(first);
  toast(`${t(zh, en)} ${what}`, { action: { label: t('撤销', 'Undo'), run: () => undo(undoId) } });
}

export async function transfer(how: 'move' | 'copy', scope: Scope, paths: string[], folder: string): Promise<void> {
  if (how === 'move') announce(await run('desk.move', { ...scope, paths, folder }), '已移动', 'Moved');
  else announce(await run('desk.copy', { ...scope, paths, folder }), '已复制', 'Copied');
}

export async function remove(scope: Scope, paths: string[]): Promise<void> {
  announce(await run('desk.delete', { ...scope, paths }), '已删除', 'Deleted');
}

export function revealItem(realPath: string) {
  const label = shell ? t('在文件夹中显示', 'Show in its folder') : t('复制路径', 'Copy the path');
  return { label, icon: FolderSearch, onSelect: () => attempt(reveal(realPath)) };
}

export function launchItem(scope: Scope, path: string) {
  const onSelect = () => attempt(run('desk.launch', { ...scope, path }));
  return { label: t('用默认应用打开', 'Open in the default app'), icon: ExternalLink, onSelect };
}

export function startDrag({ dataTransfer }: DragEvent, paths: string[]): void {
  dataTransfer.setData(DRAGGED, JSON.stringify(paths));
  dataTransfer.effectAllowed = 'copyMove';
}

/** The props of an element on which rows can be dropped. With Alt or Ctrl held, they are copied. */
export function dropsInto(scope: Scope, folder: string) {
  function onDrag(event: DragEvent<HTMLElement>): void {
    if (!event.dataTransfer.types.includes(DRAGGED)) return;
    event.preventDefault();
    const how = event.altKey || event.ctrlKey ? 'copy' : 'move';
    event.dataTransfer.dropEffect = how;
    event.currentTarget.toggleAttribute('data-dropping', event.type === 'dragover');
    if (event.type !== 'drop') return;
    const paths: string[] = JSON.parse(event.dataTransfer.getData(DRAGGED));
    if (!paths.includes(folder)) void attempt(transfer(how, scope, paths, folder));
  }
  return { onDragOver: onDrag, onDragLeave: onDrag, onDrop: onDrag };
}
