import { create } from 'zustand';

type Column = 'chats' | 'desk';

/** Below these widths a column lies over the conversation, and starts folded. */
const roomFor = { chats: matchMedia('(min-width: 760px)'), desk: matchMedia('(min-width: 1120px)') };

const startsOpen = (column: Column) => roomFor[column].matches && localStorage.getItem(`folded:${column}`) !== 'true';

interface Layout extends Record<Column, boolean> {
  /** The id of the settings page that covers the chat. */
  settingsPage?: string;
}

export const useLayout = create<Layout>(() => ({ chats: startsOpen('chats'), desk: startsOpen('desk') }));

for (const column of ['chats', 'desk'] as const) {
  roomFor[column].addEventListener('change', () => useLayout.setState({ [column]: startsOpen(column) }));
}

export function showColumn(column: Column, open = !useLayout.getState()[column]): void {
  if (roomFor[column].matches) localStorage.setItem(`folded:${column}`, String(!open));
  useLayout.setState({ [column]: open });
}

/** Takes away whatever lies over the conversation. */
export function uncoverChat(): void {
  useLayout.setState(({ chats, desk }) => ({
    settingsPage: undefined,
    chats: chats && roomFor.chats.matches,
    desk: desk && roomFor.desk.matches,
  }));
}

export function openSettings(settingsPage = 'model'): void {
  useLayout.setState({ settingsPage });
}
