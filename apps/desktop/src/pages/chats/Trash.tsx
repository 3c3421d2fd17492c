import { ArchiveRestore } from 'lucide-react';
import { attempt, Empty, IconButton, ProblemNotice, run, t, useQuery } from '../kit/index.ts';
import { titleOf } from './ChatMenu.tsx';

export function Trash() {
  const { data, problem, reload } = useQuery('chat.trash', {}, ['chat.removed', 'chat.changed', 'chat.listChanged']);
  if (!data) return <ProblemNotice problem={problem} />;
  if (data.chats.length === 0) return <Empty>{t('回收站是空的。', 'The trash is empty.')}</Empty>;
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
        </li>
      ))}
    </ul>
  );
}
