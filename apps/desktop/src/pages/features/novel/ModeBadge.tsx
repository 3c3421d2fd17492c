import { type ChatSummary, NOVEL_MODES, NovelMode } from '@kohana/core/protocol';
import { BookOpen, CalendarDays, ChevronDown, Feather, Library, ListOrdered, X } from 'lucide-react';
import { attempt, Button, baseName, IconButton, Menu, PathChooser, pick, t } from '../../kit/index.ts';
import { sendMessage, updateChat } from '../../state/chat.ts';
import './novel.css';

export default function ModeBadge({ chat }: { chat: ChatSummary }) {
  const { novel } = chat;
  if (!novel?.mode) return null;
  const { mode, manuscript } = novel;
  const setMode = (next: NovelMode | null) => attempt(updateChat({ novel: { ...novel, mode: next } }));
  return (
    <div className="cluster novel-badge">
      <Menu
        align="start"
        trigger={
          <Button small icon={Feather}>
            {t('小说', 'Novel')} · {pick(NOVEL_MODES[mode].name)}
            <ChevronDown />
          </Button>
        }
        items={NovelMode.options.map((option) => ({
          label: pick(NOVEL_MODES[option].name),
          help: pick(NOVEL_MODES[option].job),
          checked: option === mode,
          onSelect: () => setMode(option),
        }))}
      />
      {manuscript ? (
        <Menu
          align="start"
          trigger={
            <Button small variant="quiet" icon={BookOpen}>
              <span className="truncate">{baseName(manuscript === '.' ? chat.workspace : manuscript)}</span>
            </Button>
          }
          items={[
            {
              label: t('整理设定集', 'Update the story bible'),
              icon: Library,
              onSelect: () => attempt(sendMessage('/novel recall')),
            },
            {
              label: t('章节和字数', 'Chapters and their lengths'),
              icon: ListOrdered,
              onSelect: () => attempt(sendMessage('/novel chapters')),
            },
            {
              label: t('每天写了多少', 'Words by day'),
              icon: CalendarDays,
              onSelect: () => attempt(sendMessage('/novel words')),
            },
            {
              label: t('查看状态', 'Show the status'),
              icon: BookOpen,
              onSelect: () => attempt(sendMessage('/novel status')),
            },
            {
              label: t('合上书稿', 'Close the manuscript'),
              icon: X,
              onSelect: () => attempt(sendMessage('/novel close')),
            },
          ]}
        />
      ) : (
        <PathChooser small variant="quiet" kind="file" onChosen={(path) => sendMessage(`/novel open ${path}`)}>
          {t('打开书稿', 'Open a manuscript')}
        </PathChooser>
      )}
      <IconButton icon={X} label={t('退出小说模式', 'Leave novel mode')} onClick={() => setMode(null)} />
    </div>
  );
}
