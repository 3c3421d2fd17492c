import type { MenuAction } from '@kohana/core/protocol';
import { flushSync } from 'react-dom';
import { isMac, shell } from '../kit/platform.ts';
import { openChat } from './chat.ts';
import { openSettings, showColumn, uncoverChat } from './layout.ts';

export const SEARCH_FIELD = 'chat-search';
export const MESSAGE_FIELD = 'message';

export const focusComposer = () => document.getElementById(MESSAGE_FIELD)?.focus();

export const ACTIONS: Record<MenuAction, () => void> = {
  'new-chat': () => {
    flushSync(() => void openChat(null));
    focusComposer();
  },
  settings: () => openSettings(),
  search: () => {
    flushSync(() => {
      uncoverChat();
      showColumn('chats', true);
    });
    document.getElementById(SEARCH_FIELD)?.focus();
  },
  'toggle-chats': () => showColumn('chats'),
  'toggle-desk': () => showColumn('desk'),
};

/** A browser keeps ⌘N and its like for itself, so these differ from the app's menu. */
const BROWSER_KEYS: Record<string, MenuAction> = {
  'shift+o': 'new-chat',
  ',': 'settings',
  k: 'search',
  b: 'toggle-chats',
  j: 'toggle-desk',
};

/** Leaving the view would take its dialog away, with what was typed in it. */
const isDialogOpen = () => document.querySelector('dialog[open]') !== null;

export function listenForShortcuts(): void {
  if (shell) {
    shell.onMenu((action) => isDialogOpen() || ACTIONS[action]());
    shell.onOpenChat((chatId) => isDialogOpen() || openChat(chatId));
    return;
  }
  window.addEventListener('keydown', (event) => {
    if (!(isMac ? event.metaKey : event.ctrlKey) || event.altKey || event.defaultPrevented) return;
    const action = BROWSER_KEYS[`${event.shiftKey ? 'shift+' : ''}${event.key.toLowerCase()}`];
    if (!action || isDialogOpen()) return;
    event.preventDefault();
    ACTIONS[action]();
  });
}
