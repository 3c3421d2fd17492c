import { ArchiveRestore, Trash2 } from 'lucide-react';
import { attempt, Button, confirmPurge, Empty, IconButton, ProblemNotice, run, t, useQuery } from '../kit/index.ts';
import { titleOf } from './ChatMenu.tsx';

export function Trash() {
  const { data, problem, reload } = useQuery('chat.trash', {}, ['chat.removed', 'chat.changed', 'chat.listChanged']);
  if (!data) return <ProblemNotice problem={problem} />;
  if (data.chats.length === 0) return <Empty>{t('回收站是空的。', 'The trash is empty.')}</Empty>;
  async function purge(what: string, chatIds: string[]) {
    const body = t(
      '对话、只属于它的附件和它的操作记录都会删除，无法恢复。工作区里的文件不受影响，但它做过的改动不能再撤销。',
      'Its audit lines and the attachments that no other chat has go too, and nothing can be brought back. Files in the workspace stay, but its changes can no longer be undone.',
    );
    if (await confirmPurge(what, body)) await run('chat.purge', { chatIds }).then(reload);
  }
  const all = data.chats.map(({ id }) => id);
  return (
    <ul className="plain-list">
      {data.chats.map((chat) => (
        <li key={chat.id} className="trash-row">
          <span className="truncate grow">{titleOf(chat)}</span>
          <IconButton
            icon={ArchiveRestore}
            label={t(`恢复「${titleOf(chat)}」`, `Restore “${titleOf(chat)}”`)}
            onClick={() => attempt(run('chat.restore', { chatId: chat.id }).then(reload))}
          />
          <IconButton
            icon={Trash2}
            label={t(`彻底删除「${titleOf(chat)}」`, `Delete “${titleOf(chat)}” for good`)}
            onClick={() => attempt(purge(t(`「${titleOf(chat)}」`, `“${titleOf(chat)}”`), [chat.id]))}
          />
        </li>
      ))}
      <li>
        <Button
          small
          variant="quiet"
          onClick={() => attempt(purge(t('回收站里的全部对话', 'every chat in the trash'), all))}
        >
          {t('清空回收站', 'Empty the trash')}
        </Button>
      </li>
    </ul>
  );
}
