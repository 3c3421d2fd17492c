import type { CommandOutput, EngineEvent } from '@kohana/core/protocol';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { pick, t } from '../kit/language.ts';
import { toast } from '../kit/toast.tsx';
import { openChat, useChat } from './chat.ts';
import { useLayout } from './layout.ts';
import { useLists } from './lists.ts';
import { notify } from './notify.ts';

/** Long enough for the user to have turned to something else. */
const LONG_TURN_MILLISECONDS = 15_000;

type Attention = 'working' | 'asking' | 'unread';

/** The mark beside each chat in the list. */
export const useAttention = create(
  persist<Record<string, Attention | undefined>>(() => ({}), {
    name: 'attention',
    storage: createJSONStorage(() => sessionStorage),
  }),
);

const startedAt = new Map<string, number>();
/** The chats that events have marked since the list was asked for: that news is no older than the list's. */
const freshlyMarked = new Set<string>();

export function mark(chatId: string, attention: Attention | undefined): void {
  freshlyMarked.add(chatId);
  if (useAttention.getState()[chatId] !== attention) useAttention.setState({ [chatId]: attention });
}

/** After a reload or a lost connection. A chat that had a mark and is no longer running has ended unseen. */
export async function catchUpAttention(listing: Promise<CommandOutput<'chat.list'>>): Promise<void> {
  freshlyMarked.clear();
  const { chats, running } = await listing;
  const marks = { ...useAttention.getState() };
  for (const chatId of Object.keys(marks).filter((id) => marks[id] && !freshlyMarked.has(id))) {
    const isUnseen = chatId !== useChat.getState().chatId && chats.some(({ id }) => id === chatId);
    marks[chatId] = isUnseen ? 'unread' : undefined;
  }
  for (const { chatId, needsApproval } of running.filter((chat) => !freshlyMarked.has(chat.chatId))) {
    marks[chatId] = needsApproval ? 'asking' : 'working';
  }
  useAttention.setState(marks);
}

const isInFront = (chatId: string) => useChat.getState().chatId === chatId && !useLayout.getState().settingsPage;
export const openAction = (chatId: string) => ({ label: t('查看', 'Open'), run: () => openChat(chatId) });
const titleOf = (chatId: string) => useLists.getState().chats.find(({ id }) => id === chatId)?.title || 'Kohana';

function callBack(chatId: string, body: string): void {
  const title = titleOf(chatId);
  if (!document.hasFocus()) notify({ title, body, chatId });
  if (!isInFront(chatId)) toast(`${title} · ${body}`, { action: openAction(chatId) });
}

export function followAttention(event: EngineEvent): void {
  if (event.type === 'turn.activity' && useAttention.getState()[event.chatId] !== 'asking') {
    mark(event.chatId, 'working');
  } else if (event.type === 'approval.requested') {
    const summary = pick(event.request.preview.summary);
    mark(event.chatId, 'asking');
    callBack(event.chatId, t(`等你批准：${summary}`, `Waiting for your approval: ${summary}`));
  } else if (event.type === 'approval.settled') {
    mark(event.chatId, 'working');
  } else if (event.type === 'chat.removed') {
    mark(event.chatId, undefined);
  } else if (event.type === 'chat.entry' && event.entry.type === 'user') {
    startedAt.set(event.entry.turnId, Date.now());
  } else if (event.type === 'chat.entry' && event.entry.type === 'end') {
    const { turnId, outcome } = event.entry;
    const { chatId, view } = useChat.getState();
    const start = startedAt.get(turnId) ?? view?.turns.findLast(({ id }) => id === turnId)?.at ?? 0;
    startedAt.delete(turnId);
    // A turn's own approval is settled before its end, so this was one that waited behind it.
    if (useAttention.getState()[event.chatId] === 'asking') return;
    mark(event.chatId, chatId === event.chatId ? undefined : 'unread');
    if (outcome === 'stopped' || Date.now() - start < LONG_TURN_MILLISECONDS) return;
    const ready = outcome === 'completed';
    callBack(event.chatId, ready ? t('回复好了', 'The reply is ready') : t('回复没有完成', 'The reply did not finish'));
  }
}
