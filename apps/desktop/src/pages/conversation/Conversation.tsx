import { PanelLeft, PanelRight, SquarePen } from 'lucide-react';
import { type DragEvent, useEffect, useState } from 'react';
import { ChatMenu, titleOf } from '../chats/ChatMenu.tsx';
import { PlatformMark } from '../chats/PlatformMark.tsx';
import { attachDropped } from '../composer/attach.ts';
import { Composer } from '../composer/Composer.tsx';
import { StatusLine } from '../composer/StatusLine.tsx';
import { attempt, Badge, Button, IconButton, ProblemNotice, t } from '../kit/index.ts';
import { MissingModel } from '../models/ModelSetup.tsx';
import { mark, useAttention } from '../state/attention.ts';
import { loadChat, useChat } from '../state/chat.ts';
import { useCurrentChat, useWorkspace } from '../state/current.ts';
import { useLayout } from '../state/layout.ts';
import { useSettingsState } from '../state/settings.ts';
import { ACTIONS } from '../state/shortcuts.ts';
import { Transcript } from './Transcript.tsx';
import { Welcome } from './Welcome.tsx';

function Header() {
  const chat = useCurrentChat();
  const { chats, desk } = useLayout();
  const needsUser = useAttention((all) => Object.values(all).some((one) => one === 'asking' || one === 'unread'));
  const pageTitle = `${needsUser ? '● ' : ''}${chat?.title ? `${chat.title} – ` : ''}${t('小花', 'Kohana')}`;
  useEffect(() => {
    document.title = pageTitle;
  }, [pageTitle]);
  return (
    <header className="bar conversation-bar">
      {!chats && (
        <>
          <IconButton icon={PanelLeft} label={t('显示对话列表', 'Show chats')} onClick={ACTIONS['toggle-chats']} />
          <IconButton icon={SquarePen} label={t('新对话', 'New chat')} onClick={ACTIONS['new-chat']} />
        </>
      )}
      <h1 className={chat ? 'truncate' : 'visually-hidden'}>{titleOf(chat)}</h1>
      {chat && <PlatformMark platform={chat.platform} />}
      {chat?.archived && <Badge>{t('已归档', 'Archived')}</Badge>}
      {chat && <ChatMenu key={chat.id} chat={chat} label={t('对话操作', 'Chat actions')} />}
      <span className="grow" />
      {!desk && (
        <IconButton icon={PanelRight} label={t('显示书桌', 'Show the desk')} onClick={ACTIONS['toggle-desk']} />
      )}
    </header>
  );
}

export function Conversation() {
  const chatId = useChat((state) => state.chatId);
  const turnCount = useChat((state) => state.view?.turns.length);
  const problem = useChat((state) => state.problem);
  const settingsProblem = useSettingsState((state) => state.problem);
  const workspace = useWorkspace();
  const [dropping, setDropping] = useState(false);
  const holdsFiles = (event: DragEvent) => event.dataTransfer.types.includes('Files');

  useEffect(() => {
    if (chatId && useAttention.getState()[chatId] === 'unread') mark(chatId, undefined);
  }, [chatId]);

  return (
    <main
      className="conversation"
      onDragOver={(event) => setDropping(holdsFiles(event))}
      onDragLeave={(event) => event.currentTarget.contains(event.relatedTarget as Node) || setDropping(false)}
      onDrop={(event) => {
        setDropping(false);
        if (holdsFiles(event)) void attempt(attachDropped(event.dataTransfer, workspace));
      }}
    >
      <Header />
      {turnCount ? <Transcript key={chatId} /> : !chatId || turnCount === 0 ? <Welcome /> : <div className="grow" />}
      <div className="dock">
        <ProblemNotice problem={settingsProblem} />
        <ProblemNotice
          problem={problem}
          actions={
            <Button small onClick={loadChat}>
              {t('重试', 'Try again')}
            </Button>
          }
        />
        <MissingModel />
        <Composer />
        <StatusLine />
      </div>
      {dropping && <div className="drop-veil">{t('松开，添加为附件', 'Drop to attach')}</div>}
    </main>
  );
}
