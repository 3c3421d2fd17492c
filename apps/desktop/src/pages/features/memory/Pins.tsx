import { PinOff } from 'lucide-react';
import { attempt, Badge, IconButton, ProblemNotice, run, Section, t, toast, useQuery } from '../../kit/index.ts';
import { Entry, NewEntry } from './Entry.tsx';

export function Pins({ personaId }: { personaId: string }) {
  const { data, problem } = useQuery('pin.list', { personaId }, ['memory.changed']);
  const add = (text: string) => run('pin.add', { personaId, text });
  const remove = async (pin: string) => {
    await run('pin.remove', { personaId, pin });
    toast(t('已删除这条置顶', 'Pin deleted'), { action: { label: t('撤销', 'Undo'), run: () => add(pin) } });
  };
  return (
    <Section
      title={t('置顶', 'Pins')}
      help={t(
        '每条消息都会带上它们。也可以直接编辑角色文件夹里的 pins.md。',
        "These go with every message. You can also edit pins.md in the persona's folder.",
      )}
      actions={
        data && (
          <span className="muted small memory-budget">{`${data.tokens} / ${data.budget} ${t('token', 'tokens')}`}</span>
        )
      }
    >
      <ProblemNotice problem={problem} />
      {[...new Map(data?.pins.map((pin) => [pin.text, pin])).values()].map(({ text: pin, inPrompt }) => (
        <Entry
          key={pin}
          text={pin}
          detail={
            !inPrompt && (
              <Badge tone="warning">{t('超出预算，模型看不到', 'Past the budget: the model does not see it')}</Badge>
            )
          }
          move={
            <IconButton
              icon={PinOff}
              label={t('取消置顶', 'Unpin')}
              onClick={() => attempt(run('pin.remove', { personaId, pin, keep: true }))}
            />
          }
          onSave={(text) => run('pin.update', { personaId, pin, text })}
          onDelete={() => remove(pin)}
        />
      ))}
      <NewEntry label={t('新的置顶', 'A new pin')} onAdd={add} />
    </Section>
  );
}
