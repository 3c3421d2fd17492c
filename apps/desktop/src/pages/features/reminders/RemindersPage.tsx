import { AlarmClock } from 'lucide-react';
import { attempt, Button, Empty, ProblemNotice, pick, Row, run, Section, t, useQuery } from '../../kit/index.ts';

export default function RemindersPage() {
  const { data, problem } = useQuery('reminder.list', {}, ['reminder.changed']);
  return (
    <Section
      title={t('接下来', 'Coming up')}
      help={t(
        'Kohana 开着时才能准时提醒；错过的会在下次打开时补上。',
        'A reminder comes on time while Kohana is open. One that was missed comes when it next opens.',
      )}
    >
      <ProblemNotice problem={problem} />
      {data?.reminders.length === 0 && (
        <Empty icon={AlarmClock}>
          {t(
            '还没有提醒。在对话里说“明早 8 点提醒我交报告”就行。',
            'No reminders. In a chat, say "remind me every Monday at 9 to plan the week".',
          )}
        </Empty>
      )}
      {data?.reminders.map(({ id, text, when }) => (
        <Row key={id} label={text || t('提醒', 'Reminder')} help={pick(when)}>
          <Button
            small
            aria-label={t(`取消 ${text}`, `Cancel ${text}`)}
            onClick={() => attempt(run('reminder.cancel', { id }))}
          >
            {t('取消', 'Cancel')}
          </Button>
        </Row>
      ))}
    </Section>
  );
}
