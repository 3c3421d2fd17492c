import { attempt, Row, Section, Select, Switch, t } from '../../kit/index.ts';
import { updateSettings, useSettings } from '../../state/settings.ts';
import { usePersonaChoice } from '../persona/PersonaChoice.tsx';
import { Memories } from './Memories.tsx';
import { Pins } from './Pins.tsx';
import './memory.css';

export default function MemoryPage() {
  const { memory, reflexes } = useSettings();
  const { personaId, choice } = usePersonaChoice(
    t('每个角色有自己的置顶和记忆。', 'Each persona has its own pins and memories.'),
  );
  return (
    <>
      <Section title={t('怎么记', 'How it remembers')}>
        <Row
          label={t('使用记忆', 'Use memory')}
          help={t(
            '只记你说的话，不记文件内容，也不记密码和密钥。',
            'Only what you say is kept: never what is in files, and never passwords or keys.',
          )}
        >
          <Switch checked={memory.enabled} onChange={(enabled) => attempt(updateSettings({ memory: { enabled } }))} />
        </Row>
        <Row
          label={t('不用吩咐也记下', 'Remember unasked')}
          help={t(
            '回复之后，模型会看看你的话里有没有值得记的。每记一条都会告诉你，可以撤销。',
            'After a reply, the model looks at what you said. You get a receipt each time, and can undo it.',
          )}
        >
          <Select
            value={memory.floor}
            disabled={!memory.enabled}
            onChange={(floor) => attempt(updateSettings({ memory: { floor } }))}
            options={[
              { value: 'orders', label: t('不记', 'Nothing') },
              { value: 'high', label: t('很有把握的', 'When very sure') },
              { value: 'medium', label: t('比较有把握的', 'When fairly sure') },
              { value: 'low', label: t('不太确定的也记', 'Unsure remarks too') },
            ]}
          />
        </Row>
        <Row
          label={t('即答', 'Instant replies')}
          help={t(
            '问候、时间、算式和常问的记忆，不经模型直接回答。',
            'Greetings, the time, sums and often-asked memories are answered without the model.',
          )}
        >
          <Switch checked={reflexes} onChange={(on) => attempt(updateSettings({ reflexes: on }))} />
        </Row>
        {choice}
      </Section>
      <Pins key={`pins ${personaId}`} personaId={personaId} />
      <Memories key={`memories ${personaId}`} personaId={personaId} />
    </>
  );
}
