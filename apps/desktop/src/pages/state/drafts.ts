import { Attachment } from '@kohana/core/protocol';
import { z } from 'zod';
import { create } from 'zustand';

const Draft = z.object({
  text: z.string(),
  attachments: z.array(Attachment),
  /** Set on a message whose sending was cut off: sent again unchanged, it cannot arrive twice. */
  turnId: z.string().optional(),
});
export type Draft = z.infer<typeof Draft>;

export const EMPTY_DRAFT: Draft = { text: '', attachments: [] };

const keyOf = (chatId: string | null) => `draft.1:${chatId ?? 'new'}`;
const useDrafts = create<Record<string, Draft>>(() => ({}));
const restored = new Map<string, Draft>();

function stored(key: string): Draft {
  try {
    return Draft.parse(JSON.parse(localStorage.getItem(key) ?? ''));
  } catch {
    return EMPTY_DRAFT;
  }
}

export function draftOf(chatId: string | null): Draft {
  const key = keyOf(chatId);
  if (!restored.has(key)) restored.set(key, stored(key));
  return useDrafts.getState()[key] ?? restored.get(key) ?? EMPTY_DRAFT;
}

export const useDraft = (chatId: string | null): Draft => useDrafts(() => draftOf(chatId));

export function changeDraft(chatId: string | null, change: Partial<Draft>): void {
  const key = keyOf(chatId);
  const draft = { ...draftOf(chatId), turnId: undefined, ...change };
  useDrafts.setState({ [key]: draft });
  try {
    if (draft.text || draft.attachments.length > 0) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
  } catch {
    // Past the browser's quota, the draft lasts as long as the window.
  }
}
