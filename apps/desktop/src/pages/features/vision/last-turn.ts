import type { Turn } from '@kohana/core/protocol';
import { useChat } from '../../state/chat.ts';

/** Sending an earlier turn again would take back all that came after it. */
export function useTurnIfLast(turnId: string): Turn | undefined {
  return useChat(({ view }) => {
    const last = view?.turns.at(-1);
    return last?.id === turnId && last.outcome ? last : undefined;
  });
}
