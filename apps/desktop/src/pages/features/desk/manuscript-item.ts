import { Feather } from 'lucide-react';
import { attempt, t } from '../../kit/index.ts';
import { sendMessage } from '../../state/chat.ts';

/** The menu item that opens a text, or a folder of them, for `/novel`. */
export function manuscriptItem(path: string, isFolder = false) {
  return (
    (isFolder || /\.(txt|md|markdown|docx)$/i.test(path)) && {
      label: t('作为书稿打开', 'Open as a manuscript'),
      icon: Feather,
      onSelect: () => attempt(sendMessage(`/novel open ${path}`)),
    }
  );
}
