import type { ChatSummary, EngineEvent, ModelEntry, PersonaSummary } from '@kohana/core/protocol';
import { create } from 'zustand';
import { run } from '../engine/connection.ts';
import { useSettingsState } from './settings.ts';

interface Lists {
  chats: ChatSummary[];
  personas: PersonaSummary[];
  models: ModelEntry[];
  memoryBytes: number;
}

/** What several views show at once, fetched once and kept current by events. */
export const useLists = create<Lists>(() => ({ chats: [], personas: [], models: [], memoryBytes: 0 }));

const loadChats = async () => useLists.setState(await run('chat.list', {}));
const loadPersonas = async () => useLists.setState(await run('persona.list', {}));

export async function loadModels(): Promise<void> {
  const { models, memoryBytes } = await run('model.list', {});
  useLists.setState({ models, memoryBytes });
}

export const loadLists = () => Promise.all([loadChats(), loadPersonas(), loadModels()]);

function withItem<Item extends { id: string }>(items: Item[], item: Item): Item[] {
  const index = items.findIndex(({ id }) => id === item.id);
  return index < 0 ? [...items, item] : items.with(index, item);
}

export async function followLists(event: EngineEvent): Promise<void> {
  const { chats, models } = useLists.getState();
  switch (event.type) {
    case 'chat.changed':
      return useLists.setState({ chats: withItem(chats, event.chat) });
    case 'chat.entry': {
      const chat = event.entry.type === 'user' && chats.find(({ id }) => id === event.chatId);
      if (chat) useLists.setState({ chats: withItem(chats, { ...chat, updatedAt: event.entry.at }) });
      return;
    }
    case 'chat.removed':
      return useLists.setState({ chats: chats.filter(({ id }) => id !== event.chatId) });
    case 'chat.listChanged':
      return loadChats();
    case 'persona.changed':
      return loadPersonas();
    case 'model.changed':
      return useLists.setState({ models: withItem(models, event.model) });
    case 'model.removed':
      return useLists.setState({ models: models.filter(({ id }) => id !== event.id) });
    case 'model.progress': {
      const model = models.find(({ id }) => id === event.id);
      if (model) useLists.setState({ models: withItem(models, { ...model, progress: event.progress }) });
      return;
    }
    case 'settings.changed':
      await Promise.all([loadModels(), loadPersonas()]);
  }
}

export function useActiveModel(): ModelEntry | undefined {
  const id = useSettingsState((state) => state.settings.model.active);
  return useLists((lists) => lists.models.find((model) => model.id === id));
}
