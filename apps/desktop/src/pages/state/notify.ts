import { shell } from '../kit/platform.ts';
import { openChat } from './chat.ts';

/** A system notification. A browser shows it only if the user has allowed that under Appearance. */
export function notify(notice: { title: string; body: string; chatId?: string }): void {
  if (shell) return void shell.notify(notice);
  if (!('Notification' in window) || Notification.permission !== 'granted') return;
  new Notification(notice.title, { body: notice.body }).onclick = () => {
    window.focus();
    if (notice.chatId) void openChat(notice.chatId);
  };
}
