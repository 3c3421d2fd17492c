import { PanelRight } from 'lucide-react';
import { type KeyboardEvent, lazy, useState } from 'react';
import { ChatsColumn } from '../chats/ChatsColumn.tsx';
import { Conversation } from '../conversation/Conversation.tsx';
import { Boundary } from '../kit/Boundary.tsx';
import { IconButton, t } from '../kit/index.ts';
import { showColumn, uncoverChat, useLayout } from '../state/layout.ts';

const Desk = lazy(() => import('../features/desk/Desk.tsx'));

function foldOnEscape({ key, target, defaultPrevented }: KeyboardEvent): void {
  if (key === 'Escape' && !defaultPrevented && !(target as Element).closest('dialog, input, textarea')) uncoverChat();
}

export function Columns() {
  const chats = useLayout((layout) => layout.chats);
  const desk = useLayout((layout) => layout.desk);
  // Once shown, the desk stays drawn while folded: it may hold an unsaved edit.
  const [deskWasShown, setDeskWasShown] = useState(desk);
  if (desk && !deskWasShown) setDeskWasShown(true);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Escape is the keyboard's click on the scrim
    <div className="columns" data-chats={chats} data-desk={desk} onKeyDown={foldOnEscape}>
      <nav className="column-chats" aria-label={t('对话', 'Chats')} hidden={!chats}>
        <ChatsColumn />
      </nav>
      <Conversation />
      <aside className="column-desk" aria-label={t('书桌', 'Desk')} hidden={!desk}>
        <Boundary>{deskWasShown && <Desk />}</Boundary>
        <IconButton
          className="fold-desk"
          icon={PanelRight}
          label={t('收起书桌', 'Hide the desk')}
          onClick={() => showColumn('desk', false)}
        />
      </aside>
      <div className="scrim" aria-hidden onClick={uncoverChat} />
    </div>
  );
}
