import type { ChatSummary, ModelEntry, PersonaSummary } from '@kohana/core/protocol';
import { useChat } from './chat.ts';
import { useLists } from './lists.ts';
import { useSettingsState } from './settings.ts';

/** Absent in a new chat. The list stands in while a chat opens, so that nothing flickers to the defaults. */
export function useCurrentChat(): ChatSummary | undefined {
  const chatId = useChat((state) => state.chatId);
  const listed = useLists((lists) => lists.chats.find(({ id }) => id === chatId));
  return useChat((state) => state.view?.chat) ?? listed;
}

/** The switches of the chat in front, or of the one that the next message would make. */
export function useSwitches() {
  const { settings, workspace } = useSettingsState();
  const choices = useChat((state) => state.choices);
  const own = useCurrentChat() ?? choices;
  return {
    workspace: own.workspace ?? workspace,
    personaId: own.personaId ?? settings.personaId,
    modelId: own.modelId ?? settings.model.active,
    approvalMode: own.approvalMode ?? settings.safety.approvalMode,
    thinking: own.thinking ?? false,
  };
}

export const useWorkspace = (): string => useSwitches().workspace;

export const usePersonaId = (): string => useSwitches().personaId;

export function useChatModel(): ModelEntry | undefined {
  const { modelId } = useSwitches();
  return useLists((lists) => lists.models.find(({ id }) => id === modelId));
}

export function useChatPersona(): PersonaSummary | undefined {
  const personaId = usePersonaId();
  return useLists((lists) => lists.personas.find(({ id }) => id === personaId));
}
