import { Attachment } from '@kohana/core/protocol';
import { z } from 'zod';
import { keptWriting } from './kept.ts';

const Draft = z.object({
  text: z.string(),
  attachments: z.array(Attachment),
  /** Set on a message whose sending was cut off: sent again unchanged, it cannot arrive twice. */
  turnId: z.string().optional(),
});
type Draft = z.infer<typeof Draft>;

export const EMPTY_DRAFT: Draft = { text: '', attachments: [] };

const nameOf = (chatId: string | null) => chatId ?? 'new';
const isEmpty = ({ text, attachments }: Draft) => !text && attachments.length === 0;

const [useDrafts, keepDraft] = keptWriting('draft.1:', Draft);
/** By turn id, the messages that have left the field and that the engine has not taken yet. */
const [useSending, keepSending] = keptWriting('sending.1:', Draft.extend({ chatId: z.string().nullable() }));

export { keepSending };

export const draftOf = (chatId: string | null): Draft => useDrafts.getState()[nameOf(chatId)] ?? EMPTY_DRAFT;

export const useDraft = (chatId: string | null): Draft => useDrafts(() => draftOf(chatId));

export function changeDraft(chatId: string | null, change: Partial<Draft>): void {
  const draft = { ...draftOf(chatId), turnId: undefined, ...change };
  keepDraft(nameOf(chatId), isEmpty(draft) ? undefined : draft);
}

/** Puts a message into a chat's field, ahead of whatever is there. */
export function putInField(chatId: string | null, message: Draft): void {
  const there = draftOf(chatId);
  const others = there.attachments.filter(({ id }) => !message.attachments.some((own) => own.id === id));
  changeDraft(chatId, {
    text: [message.text, there.text].filter(Boolean).join('\n'),
    attachments: [...message.attachments, ...others],
    turnId: isEmpty(there) ? message.turnId : undefined,
  });
}

/** The window was closed or reloaded while these were on their way. */
export function returnUnsent(): void {
  for (const [turnId, unsent] of Object.entries(useSending.getState())) {
    if (!unsent) continue;
    putInField(unsent.chatId, { text: unsent.text, attachments: unsent.attachments, turnId });
    keepSending(turnId, undefined);
  }
}
