import { Pencil, RotateCcw, ScanText } from 'lucide-react';
import { useState } from 'react';
import { Badge, Button, Card, Markdown, ProblemNotice, run, TextArea, t, useAction } from '../../kit/index.ts';
import type { CardProps } from '../feature.ts';
import { useIsLastTurn } from './last-turn.ts';

export default function TranscriptCard({ chatId, turnId, cardId, data }: CardProps<'transcript'>) {
  const [edited, setEdited] = useState<string>();
  const isLast = useIsLastTurn(turnId);
  const save = useAction(async (text: string, answerAgain: boolean) => {
    await run('vision.correct', { chatId, turnId, cardId, text });
    setEdited(undefined);
    if (answerAgain) await run('chat.resend', { chatId, turnId });
  });
  const actions =
    edited === undefined ? (
      <Button small variant="quiet" icon={Pencil} onClick={() => setEdited(data.text)}>
        {t('更正', 'Correct')}
      </Button>
    ) : (
      <>
        {isLast && (
          <Button
            small
            variant="primary"
            icon={RotateCcw}
            busy={save.busy}
            disabled={!edited.trim()}
            onClick={() => save.start(edited, true)}
          >
            {t('保存并重新回答', 'Save and answer again')}
          </Button>
        )}
        <Button small busy={save.busy} disabled={!edited.trim()} onClick={() => save.start(edited, false)}>
          {t('保存', 'Save')}
        </Button>
        <Button small variant="quiet" onClick={() => setEdited(undefined)}>
          {t('取消', 'Cancel')}
        </Button>
      </>
    );
  return (
    <Card
      icon={ScanText}
      actions={actions}
      title={
        <>
          <span className="truncate">{t(`${data.name} 的转写`, `Transcript of ${data.name}`)}</span>
          {data.corrected ? <Badge tone="ok">{t('已更正', 'Corrected')}</Badge> : <Badge>{data.model}</Badge>}
        </>
      }
    >
      {edited === undefined ? (
        // A picture's lines are lines, which Markdown would run together.
        <Markdown text={data.text.replace(/(?<=[^\n|$])\n(?=[^\n|$])/g, '  \n')} />
      ) : (
        <TextArea
          autoFocus
          rows={10}
          className="mono"
          aria-label={t('转写', 'Transcript')}
          value={edited}
          onChange={(event) => setEdited(event.target.value)}
        />
      )}
      <ProblemNotice problem={save.problem} />
    </Card>
  );
}
