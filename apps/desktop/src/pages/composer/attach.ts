import { MAX_ATTACHMENTS } from '@kohana/core/protocol';
import { create } from 'zustand';
import { type Dropped, readDropped } from '../kit/dropped.ts';
import { attempt, confirm, t, toast, upload } from '../kit/index.ts';
import { useChat } from '../state/chat.ts';
import { changeDraft, draftOf } from '../state/drafts.ts';

/** How many files are on their way. Until they arrive, the message cannot be sent. */
export const useUploads = create<number>(() => 0);

export async function attachFiles(files: File[]): Promise<void> {
  const { chatId } = useChat.getState();
  useUploads.setState((count) => count + files.length, true);
  for (const file of files) {
    if (draftOf(chatId).attachments.length >= MAX_ATTACHMENTS) {
      toast(
        t(
          `一条消息最多带 ${MAX_ATTACHMENTS} 个附件，其余的请下一条再发。`,
          `A message takes ${MAX_ATTACHMENTS} attachments at most. Send the rest with the next one.`,
        ),
      );
    } else {
      const attachment = await attempt(upload(file));
      const others = draftOf(chatId).attachments.filter(({ id }) => id !== attachment?.id);
      if (attachment) changeDraft(chatId, { attachments: [...others, attachment] });
    }
    useUploads.setState((count) => count - 1, true);
  }
}

/** `~$` starts the lock file of an open Office document. */
const filesIn = (item: Dropped): File[] =>
  item instanceof File ? [item] : item.children.filter(({ name }) => !/^(\.|~\$)/.test(name)).flatMap(filesIn);

/** A folder's files are attached. Where they are more than a message takes, the folder can go on the desk instead. */
export async function attachDropped(transfer: DataTransfer, workspace: string): Promise<void> {
  const { chatId } = useChat.getState();
  const items = await readDropped(transfer);
  const files = items.flatMap(filesIn);
  const hasFolder = items.some((item) => !(item instanceof File));
  if (hasFolder && files.length === 0) return toast(t('这个文件夹是空的。', 'That folder is empty.'));
  if (!hasFolder || files.length + draftOf(chatId).attachments.length <= MAX_ATTACHMENTS) return attachFiles(files);
  const isWanted = await confirm({
    title: t('复制到书桌？', 'Copy it to the desk?'),
    body: t(
      `里面有 ${files.length} 个文件，而一条消息最多带 ${MAX_ATTACHMENTS} 个附件。复制到书桌后，在消息里提到它的名字就行。`,
      `It holds ${files.length} files, and a message takes ${MAX_ATTACHMENTS}. Once it is on the desk, just name it in your message.`,
    ),
    action: t('复制', 'Copy'),
  });
  if (isWanted) await (await import('../features/desk/add-files.ts')).addFiles(items, '', { workspace });
}
