import { Archive, PanelLeft, Search, Settings2, SquarePen, Trash2, X } from 'lucide-react';
import { useState } from 'react';
import { Button, IconButton, t } from '../kit/index.ts';
import { showColumn } from '../state/layout.ts';
import { useLists } from '../state/lists.ts';
import { ACTIONS, SEARCH_FIELD } from '../state/shortcuts.ts';
import { ChatList } from './ChatList.tsx';
import { SearchResults } from './SearchResults.tsx';
import { Trash } from './Trash.tsx';

type Section = 'archive' | 'trash';

function SectionList({ section }: { section: Section | undefined }) {
  const chats = useLists((lists) => lists.chats);
  if (section === 'trash') return <Trash />;
  return (
    <ChatList
      chats={chats.filter((chat) => chat.archived === (section === 'archive'))}
      empty={
        section ? t('没有归档的对话。', 'No archived chats.') : t('对话会留在这里。', 'Your chats will be kept here.')
      }
    />
  );
}

export function ChatsColumn() {
  const [query, setQuery] = useState('');
  const [section, setSection] = useState<Section>();
  const names = { archive: t('已归档', 'Archived'), trash: t('回收站', 'Trash') };
  const sectionButton = (which: Section) => ({
    label: names[which],
    'aria-pressed': section === which,
    onClick: () => {
      setQuery('');
      setSection(section === which ? undefined : which);
    },
  });

  return (
    <>
      <div className="bar">
        <span className="brand">
          <span className="blossom" />
          {t('小花', 'Kohana')}
        </span>
        <IconButton
          icon={PanelLeft}
          label={t('收起对话列表', 'Hide chats')}
          onClick={() => showColumn('chats', false)}
        />
      </div>
      <div className="chats-top">
        <Button
          icon={SquarePen}
          onClick={() => {
            setSection(undefined);
            ACTIONS['new-chat']();
          }}
        >
          {t('新对话', 'New chat')}
        </Button>
        <label className="chats-search">
          <Search />
          <input
            id={SEARCH_FIELD}
            type="search"
            aria-label={t('搜索对话', 'Search chats')}
            placeholder={t('搜索对话', 'Search chats')}
            autoComplete="off"
            maxLength={200}
            value={query}
            onChange={(event) => setQuery(event.target.value)}
          />
        </label>
      </div>
      {section && !query.trim() && (
        <div className="chats-section">
          <h2 className="grow">{names[section]}</h2>
          <IconButton icon={X} label={t('回到对话列表', 'Back to chats')} onClick={() => setSection(undefined)} />
        </div>
      )}
      <div className="chats-scroll">
        {query.trim() ? <SearchResults query={query.trim()} /> : <SectionList section={section} />}
      </div>
      <div className="chats-foot">
        <Button variant="quiet" icon={Settings2} onClick={ACTIONS.settings}>
          {t('设置', 'Settings')}
        </Button>
        <IconButton icon={Archive} {...sectionButton('archive')} />
        <IconButton icon={Trash2} {...sectionButton('trash')} />
      </div>
    </>
  );
}
