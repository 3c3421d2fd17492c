import type { ChatSummary } from '@kohana/core/protocol';
import { memo, type ReactNode, useState } from 'react';
import { Button, Empty, t, useLanguage } from '../kit/index.ts';
import { useAttention } from '../state/attention.ts';
import { openChat, useChat } from '../state/chat.ts';
import { ChatMenu, titleOf } from './ChatMenu.tsx';
import { PlatformMark } from './PlatformMark.tsx';

const ROWS_AT_ONCE = 60;

function groupOf(chat: ChatSummary): string {
  if (chat.pinned) return t('置顶', 'Pinned');
  const daysAgo = Math.ceil((new Date().setHours(0, 0, 0, 0) - chat.updatedAt) / 86_400_000);
  if (daysAgo <= 0) return t('今天', 'Today');
  if (daysAgo === 1) return t('昨天', 'Yesterday');
  return daysAgo <= 7 ? t('最近七天', 'Last 7 days') : t('更早', 'Earlier');
}

const ChatRow = memo(function ChatRow({ chat }: { chat: ChatSummary }) {
  useLanguage();
  const isOpen = useChat((state) => state.chatId === chat.id);
  const attention = useAttention((all) => all[chat.id]);
  const words = {
    working: t('正在回复', 'Replying'),
    asking: t('等你批准', 'Needs approval'),
    unread: t('有新回复', 'New reply'),
  };
  const title = titleOf(chat);
  return (
    <li className="chat-row">
      <button type="button" aria-current={isOpen ? 'page' : undefined} title={title} onClick={() => openChat(chat.id)}>
        <span className="truncate grow">{title}</span>
        <PlatformMark platform={chat.platform} />
        {attention && <span className="chat-dot" data-attention={attention} role="img" aria-label={words[attention]} />}
      </button>
      <ChatMenu chat={chat} label={t(`「${title}」的操作`, `Actions for “${title}”`)} />
    </li>
  );
});

export function ChatList({ chats, empty }: { chats: ChatSummary[]; empty: ReactNode }) {
  const [count, setCount] = useState(ROWS_AT_ONCE);
  if (chats.length === 0) return <Empty>{empty}</Empty>;
  const shown = chats
    .toSorted((a, b) => Number(b.pinned) - Number(a.pinned) || b.updatedAt - a.updatedAt || b.createdAt - a.createdAt)
    .slice(0, count);
  // One flat list, so that a row which moves to another group keeps the keyboard's focus.
  const rows = shown.flatMap((chat, index) => {
    const group = groupOf(chat);
    const previous = shown[index - 1];
    const row = <ChatRow key={chat.id} chat={chat} />;
    if (previous && groupOf(previous) === group) return [row];
    return [
      <li key={`group ${group}`} className="chat-group">
        {group}
      </li>,
      row,
    ];
  });
  return (
    <>
      <ul className="plain-list">{rows}</ul>
      {chats.length > count && (
        <Button small variant="quiet" onClick={() => setCount(count + 3 * ROWS_AT_ONCE)}>
          {t('显示更多', 'Show more')}
        </Button>
      )}
    </>
  );
}
