import { Feather } from 'lucide-react';
import { attempt, Button, IconButton, t } from '../../kit/index.ts';
import { sendMessage, useChat } from '../../state/chat.ts';
import { manuscriptItem } from './manuscript-item.ts';
import { useSelectedText } from './previews/selected-text.ts';

async function expand(path: string, passage: string): Promise<void> {
  const manuscript = useChat.getState().view?.chat.novel?.manuscript;
  const isOpen = manuscript && (manuscript === '.' || `/${path}/`.includes(`/${manuscript}/`));
  if (!isOpen) await sendMessage(`/novel open ${path}`);
  await sendMessage(`/novel detailed ${t('扩写：', 'Expand: ')}${passage}`);
}

/** Opens the file for `/novel` or, while a passage of its preview is selected, has that expanded. */
export function ManuscriptButton({ path }: { path: string }) {
  const passage = useSelectedText();
  const item = manuscriptItem(path);
  if (!item) return null;
  if (!passage) return <IconButton icon={Feather} label={item.label} onClick={item.onSelect} />;
  return (
    <Button
      small
      icon={Feather}
      // A press would otherwise clear the selection before the click.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => attempt(expand(path, passage))}
    >
      {t('扩写这段', 'Expand this')}
    </Button>
  );
}
