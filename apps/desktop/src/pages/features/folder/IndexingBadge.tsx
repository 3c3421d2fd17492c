import type { ChatSummary, EventOf } from '@kohana/core/protocol';
import { useState } from 'react';
import { formatNumber, t, useEngineEvent } from '../../kit/index.ts';

export default function IndexingBadge({ chat }: { chat: ChatSummary }) {
  const [last, setLast] = useState<EventOf<'folder.indexing'>>();
  useEngineEvent('folder.indexing', setLast);
  if (last?.workspace !== chat.workspace || last.phase === 'idle') return null;
  const doing =
    last.phase === 'reading'
      ? t('正在读文件夹里的文件', "Reading the folder's files")
      : t('正在建立按意思查找的索引', 'Indexing by meaning');
  return (
    <span className="muted small">
      {doing} {formatNumber(last.done)} / {formatNumber(last.total)}
    </span>
  );
}
