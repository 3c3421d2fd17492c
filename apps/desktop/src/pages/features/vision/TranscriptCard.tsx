import { Pencil, RotateCcw, ScanText } from 'lucide-react';
import { attempt, Badge, Button, Card, ProblemNotice, run, TextArea, t, useAction } from '../../kit/index.ts';
import { Markdown } from '../../markdown/Markdown.tsx';
import { useEdit } from '../../state/edits.ts';
import { resend } from '../../state/sending.ts';
import type { CardProps } from '../feature.ts';
import { useTurnIfLast } from './last-turn.ts';

export default function TranscriptCard({ chatId, turnId, cardId, data }: CardProps<'transcript'>) {
  const edit = useEdit(turnId, cardId);
  const edited = edit.text;
  const lastTurn = useTurnIfLast(turnId);
  const save = useAction(async (text: string, answerAgain: boolean) => {
    await run('vision.correct', { chatId, turnId, cardId, text });
    edit.end();
    if (answerAgain && lastTurn) await resend(chatId, lastTurn);
  });
  const actions =
    edited === undefined ? (
      <>
        <Button small variant="quiet" icon={Pencil} onClick={() => edit.begin(data.text)}>
          {t('更正', 'Correct')}
        </Button>
        {lastTurn && (
          <Button
            small
            variant="quiet"
            icon={RotateCcw}
            onClick={() => attempt(resend(chatId, lastTurn, { options: { transcribeAgain: [data.imageId] } }))}
          >
            {t('重新识别', 'Transcribe again')}
          </Button>
        )}
      </>
    ) : (
      <>
        {lastTurn && (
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
        <Button small variant="quiet" onClick={edit.end}>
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
        <TextArea rows={10} className="mono" aria-label={t('转写', 'Transcript')} {...edit.field} />
      )}
      <ProblemNotice problem={save.problem} />
    </Card>
  );
}
