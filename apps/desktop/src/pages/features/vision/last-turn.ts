import { useChat } from '../../state/chat.ts';

/** Sending an earlier turn again would take back all that came after it. */
export function useIsLastTurn(turnId: string): boolean {
  return useChat(({ view }) => view?.turns.at(-1)?.id === turnId && Boolean(view.turns.at(-1)?.outcome));
}
