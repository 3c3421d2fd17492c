import { FOLDER_NOTE } from '@kohana/core/protocol';
import { Avatar } from '../kit/Avatar.tsx';
import { t, useQuery } from '../kit/index.ts';
import { useChat } from '../state/chat.ts';
import { useChatPersona, useWorkspace } from '../state/current.ts';
import { changeDraft, useDraft } from '../state/drafts.ts';
import { useSettings } from '../state/settings.ts';
import { focusComposer } from '../state/shortcuts.ts';
import { startersFor } from './starters.ts';

function greeting(name: string): string {
  const hour = new Date().getHours();
  const words =
    hour < 5 || hour >= 18
      ? t('晚上好', 'Good evening')
      : hour < 12
        ? t('早上好', 'Good morning')
        : t('下午好', 'Good afternoon');
  return name ? `${words}${t('，', ', ')}${name}` : words;
}

export function Welcome() {
  const { userName } = useSettings();
  const persona = useChatPersona();
  const chatId = useChat((state) => state.chatId);
  const hasDraft = useDraft(chatId).text !== '';
  const found = useQuery('desk.find', { workspace: useWorkspace(), query: '', limit: 100 }, ['desk.changed']).data;
  const paths = found?.files.flatMap(({ path, name }) => (name === FOLDER_NOTE ? [] : [path])) ?? [];
  return (
    <div className="welcome">
      <Avatar persona={persona} />
      <h2>{greeting(userName)}</h2>
      <p>{t('今天想写点什么，或者整理些什么？', 'What shall we write, or put in order, today?')}</p>
      {/* Out of reach while there is a draft, which a starter would replace. */}
      <div className="starters" inert={hasDraft}>
        {startersFor(paths).map(({ icon: Icon, label, text }) => (
          <button
            key={label}
            type="button"
            onClick={() => {
              changeDraft(chatId, { text });
              focusComposer();
            }}
          >
            <Icon />
            <span className="truncate">{label}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
