import type { ChatSummary, EngineEvent, ModelEntry, PersonaSummary } from '@kohana/core/protocol';
import { create } from 'zustand';
import { run } from '../engine/connection.ts';
import { loadSettings, useSettingsState } from './settings.ts';

interface Lists {
  chats: ChatSummary[];
  personas: PersonaSummary[];
  models: ModelEntry[];
  memoryBytes: number;
}

/** What several views show at once, fetched once and kept current by events. */
export const useLists = create<Lists>(() => ({ chats: [], personas: [], models: [], memoryBytes: 0 }));

export async function loadChats() {
  const listing = await run('chat.list', {});
  useLists.setState({ chats: listing.chats });
  return listing;
}

export const loadPersonas = async () => useLists.setState(await run('persona.list', {}));

/** The settings come first, so that a model which its install made the active one is never shown as merely there. */
export async function loadSettingsAndModels(): Promise<void> {
  await loadSettings();
  const { models, memoryBytes } = await run('model.list', {});
  useLists.setState({ models, memoryBytes });
}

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
      return void (await loadChats());
    case 'persona.changed':
      return loadPersonas();
    case 'model.changed': {
      const wasInstalling = models.some(({ id, state }) => id === event.model.id && state === 'installing');
      if (wasInstalling) return loadSettingsAndModels();
      return useLists.setState({ models: withItem(models, event.model) });
    }
    case 'model.removed':
      return useLists.setState({ models: models.filter(({ id }) => id !== event.id) });
    case 'model.progress': {
      const model = models.find(({ id }) => id === event.id);
      if (model) useLists.setState({ models: withItem(models, { ...model, progress: event.progress }) });
      return;
    }
    case 'settings.changed':
      await Promise.all([loadSettingsAndModels(), loadPersonas()]);
  }
}

export function useActiveModel(): ModelEntry | undefined {
  const id = useSettingsState((state) => state.settings.model.active);
  return useLists((lists) => lists.models.find((model) => model.id === id));
}
