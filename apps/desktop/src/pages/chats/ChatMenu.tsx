import type { ChatMeta, ChatSummary } from '@kohana/core/protocol';
import { Archive, ArchiveRestore, Download, Ellipsis, Pencil, Pin, PinOff, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { attempt, FormDialog, IconButton, Menu, run, saveFile, TextInput, t, toast } from '../kit/index.ts';

export const titleOf = (chat: { title: string } | undefined) => chat?.title || t('新对话', 'New chat');

async function exportChat(chatId: string): Promise<void> {
  const { fileName, markdown } = await run('chat.export', { chatId });
  saveFile(fileName, new Blob([markdown], { type: 'text/markdown' }));
}

async function deleteChat(chat: ChatSummary): Promise<void> {
  await run('chat.delete', { chatId: chat.id });
  toast(t(`「${titleOf(chat)}」已移到回收站`, `“${titleOf(chat)}” is in the trash`), {
    action: { label: t('恢复', 'Restore'), run: () => run('chat.restore', { chatId: chat.id }) },
  });
}

function RenameDialog({ chat, onClose }: { chat: ChatSummary; onClose(): void }) {
  const [title, setTitle] = useState(chat.title);
  const save = () => run('chat.update', { chatId: chat.id, patch: { title: title.trim() } });
  return (
    <FormDialog
      title={t('重命名对话', 'Rename chat')}
      action={t('保存', 'Save')}
      isComplete={title.trim() !== ''}
      onSubmit={save}
      onClose={onClose}
    >
      <TextInput
        aria-label={t('标题', 'Title')}
        value={title}
        maxLength={200}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setTitle(event.target.value)}
      />
    </FormDialog>
  );
}

export function ChatMenu({ chat, label }: { chat: ChatSummary; label: string }) {
  const [renaming, setRenaming] = useState(false);
  const update = (patch: Partial<ChatMeta>) => attempt(run('chat.update', { chatId: chat.id, patch }));
  return (
    <>
      <Menu
        align="start"
        trigger={<IconButton icon={Ellipsis} label={label} />}
        items={[
          { label: t('重命名', 'Rename'), icon: Pencil, onSelect: () => setRenaming(true) },
          chat.pinned
            ? { label: t('取消置顶', 'Unpin'), icon: PinOff, onSelect: () => update({ pinned: false }) }
            : { label: t('置顶', 'Pin'), icon: Pin, onSelect: () => update({ pinned: true }) },
          chat.archived
            ? { label: t('取消归档', 'Unarchive'), icon: ArchiveRestore, onSelect: () => update({ archived: false }) }
            : { label: t('归档', 'Archive'), icon: Archive, onSelect: () => update({ archived: true }) },
          {
            label: t('导出为 Markdown', 'Export as Markdown'),
            icon: Download,
            onSelect: () => attempt(exportChat(chat.id)),
          },
          'separator',
          { label: t('删除', 'Delete'), icon: Trash2, danger: true, onSelect: () => attempt(deleteChat(chat)) },
        ]}
      />
      {renaming && <RenameDialog chat={chat} onClose={() => setRenaming(false)} />}
    </>
  );
}
