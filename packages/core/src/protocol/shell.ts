// What the Electron shell offers to the pages.

export type MenuAction = 'new-chat' | 'settings' | 'search' | 'toggle-chats' | 'toggle-desk';

/** What Electron's preload puts on `window.kohanaShell`: only what a page cannot do. A browser has none of it. */
export interface Shell {
  platform: string;
  /** The engine's address and token, which change when it is restarted. */
  engine(): Promise<{ url: string; token: string }>;
  pick(kind: 'folder' | 'file'): Promise<string | null>;
  reveal(path: string): Promise<void>;
  notify(notice: { title: string; body: string; chatId?: string }): Promise<void>;
  onMenu(listener: (action: MenuAction) => void): () => void;
  /** The user clicked a notification. */
  onOpenChat(listener: (chatId: string) => void): () => void;
}

/** What the quick window offers, as `/quick` names it. */
export const QUICK_JOBS = ['translate', 'polish', 'explain', 'summarise'] as const;
export type QuickJob = (typeof QUICK_JOBS)[number];
