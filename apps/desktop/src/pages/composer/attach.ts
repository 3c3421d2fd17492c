import { MAX_ATTACHMENTS } from '@kohana/core/protocol';
import { create } from 'zustand';
import { attempt, t, toast, upload } from '../kit/index.ts';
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
