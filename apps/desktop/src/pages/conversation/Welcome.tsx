import { AlarmClock, Feather, FolderSearch, Sparkles } from 'lucide-react';
import { Avatar } from '../frame/Avatar.tsx';
import { focusComposer } from '../frame/shortcuts.ts';
import { t, useSettings } from '../kit/index.ts';
import { useChat } from '../state/chat.ts';
import { useChatPersona } from '../state/current.ts';
import { changeDraft, useDraft } from '../state/drafts.ts';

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

const starters = () => [
  {
    icon: Feather,
    label: t('写一首小诗', 'Write a poem'),
    text: t('写一首关于冬夜的小诗，保存为 poem.md', 'Write a short poem about a winter night and save it as poem.md'),
  },
  {
    icon: FolderSearch,
    label: t('看看我的文件', 'Look at my files'),
    text: t('我的工作区里有哪些文件？', 'What files are in my workspace?'),
  },
  {
    icon: AlarmClock,
    label: t('设个提醒', 'Set a reminder'),
    text: t('明早 8 点提醒我交报告', 'Remind me tomorrow at 8 am to hand in the report'),
  },
  { icon: Sparkles, label: t('还能做什么', 'What else?'), text: '/help' },
];

export function Welcome() {
  const { userName } = useSettings();
  const persona = useChatPersona();
  const chatId = useChat((state) => state.chatId);
  const hasDraft = useDraft(chatId).text !== '';
  return (
    <div className="welcome">
      <Avatar persona={persona} />
      <h2>{greeting(userName)}</h2>
      <p>{t('今天想写点什么，或者整理些什么？', 'What shall we write, or put in order, today?')}</p>
      {/* Out of reach while there is a draft, which a starter would replace. */}
      <div className="starters" inert={hasDraft}>
        {starters().map(({ icon: Icon, label, text }) => (
          <button
            key={label}
            type="button"
            onClick={() => {
              changeDraft(chatId, { text });
              focusComposer();
            }}
          >
            <Icon />
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
