// What was deleted on the desk, to be restored or deleted for good.
import { ArchiveRestore, Trash2 } from 'lucide-react';
import {
  Button,
  confirmPurge,
  Dialog,
  Empty,
  formatDate,
  IconButton,
  ProblemNotice,
  run,
  t,
  useAction,
  useQuery,
} from '../../kit/index.ts';
import { announce } from './actions.ts';
import { useScope } from './scope.ts';

export function TrashDialog({ onClose }: { onClose(): void }) {
  const scope = useScope();
  const { data, problem, reload } = useQuery('desk.trash', scope, ['desk.changed']);
  const items = data?.items ?? [];
  const restore = useAction(async (ids: string[]) => {
    announce(await run('desk.restore', { ...scope, ids }), '已恢复', 'Restored');
    reload();
  });
  const purge = useAction(async (what: string, ids: string[]) => {
    if (await confirmPurge(what)) await run('desk.purge', { ids }).then(reload);
  });
  const all = items.map(({ id }) => id);
  return (
    <Dialog
      title={t('书桌的回收站', 'The desk’s trash')}
      onClose={onClose}
      actions={
        items.length > 0 && (
          <>
            <Button onClick={() => purge.start(t('回收站里的全部文件', 'everything in the trash'), all)}>
              {t('清空', 'Empty it')}
            </Button>
            <Button onClick={() => restore.start(all)}>{t('全部恢复', 'Restore all')}</Button>
          </>
        )
      }
    >
      <ProblemNotice problem={problem ?? restore.problem ?? purge.problem} />
      {data && items.length === 0 && <Empty>{t('回收站是空的。', 'The trash is empty.')}</Empty>}
      <ul className="plain-list desk-choices">
        {items.map(({ id, name, path, at }) => (
          <li key={id} className="trash-row">
            <span className="truncate grow">{path}</span>
            <span className="muted small">{formatDate(at)}</span>
            <IconButton
              icon={ArchiveRestore}
              label={t(`恢复 ${name}`, `Restore ${name}`)}
              onClick={() => restore.start([id])}
            />
            <IconButton
              icon={Trash2}
              label={t(`彻底删除 ${name}`, `Delete ${name} for good`)}
              onClick={() => purge.start(t(`「${name}」`, name), [id])}
            />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
