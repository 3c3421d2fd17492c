import type { MemoryItem } from '@kohana/core/protocol';
import { Brain, History, Pin } from 'lucide-react';
import { useState } from 'react';
import {
  attempt,
  Badge,
  Button,
  confirm,
  Empty,
  formatDate,
  formatNumber,
  IconButton,
  Menu,
  ProblemNotice,
  run,
  Section,
  TextInput,
  t,
  toast,
  useQuery,
} from '../../kit/index.ts';
import { Entry, NewEntry } from './Entry.tsx';

const PAGE = 50;
const ALL = 100_000;

function historyOf({ origin, at, uses }: MemoryItem): string {
  const how = {
    order: t('你让我记的', 'You asked'),
    remark: t('聊天时提到', 'From a remark'),
    typed: t('手动添加', 'Added by hand'),
    import: t('导入', 'Imported'),
  }[origin];
  const used = t(`用过 ${uses} 次`, uses === 1 ? 'used once' : `used ${uses} times`);
  return [how, at && formatDate(at), uses && used].filter(Boolean).join(' · ');
}

export function Memories({ personaId }: { personaId: string }) {
  const [{ query, offset: wanted }, show] = useState({ query: '', offset: 0 });
  const { data, problem } = useQuery('memory.list', { personaId, query, offset: wanted, limit: PAGE }, [
    'memory.changed',
  ]);
  const { memories = [], total = 0 } = data ?? {};

  const offerUndo = (text: string, undo: () => unknown) =>
    toast(text, { action: { label: t('撤销', 'Undo'), run: undo } });
  const remove = async (ids: string[]) => {
    const { deleted } = await run('memory.delete', { personaId, ids });
    const text = t(
      `已删除 ${deleted.length} 条记忆`,
      deleted.length === 1 ? 'Memory deleted' : `${deleted.length} memories deleted`,
    );
    offerUndo(text, () => run('memory.putBack', { personaId, memories: deleted }));
    if (wanted >= total - deleted.length) show({ query, offset: 0 });
  };
  const removeAll = async () => {
    const title = t(`删除全部 ${total} 条记忆？`, `Delete all ${total} memories?`);
    const body = t('置顶和对话不受影响。', 'Pins and chats are not affected.');
    if (!(await confirm({ title, body, action: t('删除', 'Delete'), danger: true }))) return;
    await remove((await run('memory.list', { personaId, limit: ALL })).memories.map(({ id }) => id));
  };
  const add = async (text: string) => {
    await run('memory.add', { personaId, text });
    show({ query: '', offset: 0 });
  };

  return (
    <Section
      title={t('记住的事', 'Memories')}
      help={t('只有和消息相关的几条会交给模型。', 'Only the few that bear on a message go to the model.')}
      actions={
        total > 1 &&
        !query && (
          <Button small variant="quiet" onClick={() => attempt(removeAll())}>
            {t('全部删除', 'Delete all')}
          </Button>
        )
      }
    >
      <div>
        <TextInput
          type="search"
          aria-label={t('搜索记忆', 'Search memories')}
          placeholder={t('搜索记忆', 'Search memories')}
          maxLength={200}
          value={query}
          onChange={({ target }) => show({ query: target.value, offset: 0 })}
        />
      </div>
      <ProblemNotice problem={problem ?? data?.problem} />
      {memories.map((item) => (
        <Entry
          key={item.id}
          text={item.text}
          detail={
            <>
              {item.kind === 'rule' && <Badge tone="info">{t('长期要求', 'Standing request')}</Badge>}
              {item.reflex && <Badge tone="ok">{t('即答', 'Answers instantly')}</Badge>}
              {historyOf(item)}
            </>
          }
          move={
            <>
              {item.earlier && (
                <Menu
                  trigger={<IconButton icon={History} label={t('恢复以前的内容', 'Bring back an earlier version')} />}
                  items={item.earlier.map(({ text, at }) => ({
                    label: text,
                    help: at ? formatDate(at) : undefined,
                    onSelect: () => attempt(run('memory.update', { personaId, id: item.id, text })),
                  }))}
                />
              )}
              <IconButton
                icon={Pin}
                label={t('置顶', 'Pin')}
                onClick={() => attempt(run('memory.pin', { personaId, id: item.id }))}
              />
            </>
          }
          onSave={(text) => run('memory.update', { personaId, id: item.id, text })}
          onDelete={() => remove([item.id])}
        />
      ))}
      {data?.total === 0 && (
        <Empty icon={Brain}>
          {query
            ? t('没有匹配的记忆。', 'No memory matches.')
            : t('还没有记忆。在对话里说「记住……」试试。', 'Nothing yet. In a chat, say “Remember that…”.')}
        </Empty>
      )}
      {total > PAGE && (
        <div className="cluster">
          <span className="grow muted small">{`${wanted + 1}–${wanted + memories.length} / ${formatNumber(total)}`}</span>
          <Button small disabled={wanted === 0} onClick={() => show({ query, offset: wanted - PAGE })}>
            {t('较新', 'Newer')}
          </Button>
          <Button small disabled={wanted + PAGE >= total} onClick={() => show({ query, offset: wanted + PAGE })}>
            {t('较早', 'Older')}
          </Button>
        </div>
      )}
      <NewEntry label={t('新的记忆', 'A new memory')} onAdd={add} />
    </Section>
  );
}
