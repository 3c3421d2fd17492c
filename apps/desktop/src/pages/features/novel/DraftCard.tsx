import { Check, Feather, Pencil, RotateCcw } from 'lucide-react';
import { useEffect } from 'react';
import {
  attempt,
  Badge,
  Button,
  baseName,
  Card,
  Fold,
  formatNumber,
  ProblemNotice,
  run,
  TextArea,
  t,
  useAction,
} from '../../kit/index.ts';
import { sendMessage, useChat } from '../../state/chat.ts';
import { useEdit } from '../../state/edits.ts';
import type { CardProps } from '../feature.ts';
import './novel.css';

export default function DraftCard({ chatId, turnId, cardId, data }: CardProps<'draft'>) {
  const { status, target, original, wanted, length } = data;
  const edit = useEdit(turnId, cardId);
  const edited = edit.text;
  const wasUndone = useChat(({ view }) => view?.turns.find(({ id }) => id === turnId)?.undone);
  const action = useAction((work: () => Promise<unknown>) => work());
  const accept = (replace: boolean) =>
    action.start(async () => {
      await run('novel.accept', { chatId, turnId, text: edited, replace });
      edit.end();
    });
  // What is typed stays in this window until it is saved; 继续 and `/novel accept` know only the engine's copy.
  const save = () => {
    if (status !== 'accepted' && edited?.trim() && edited.trim() !== data.text)
      attempt(run('novel.edit', { chatId, turnId, text: edited }));
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: once, for an edit that a reload left unsaved
  useEffect(save, []);
  const discard = () => run('novel.discard', { chatId, turnId });
  const retry = () => discard().then(() => sendMessage(`/novel ${data.mode} ${data.request}`));
  const name = baseName(target);
  const size = `${formatNumber(length)} ${data.unit === 'words' ? t('词', 'words') : t('字', 'characters')}`;

  const actions = {
    open: (
      <>
        <Button
          variant="primary"
          small
          icon={Check}
          busy={action.busy}
          disabled={edited?.trim() === ''}
          onClick={() => accept(false)}
        >
          {t('采纳', 'Accept')}
        </Button>
        {original && (
          <Button small disabled={action.busy || edited?.trim() === ''} onClick={() => accept(true)}>
            {t('替换原文', 'Replace the original')}
          </Button>
        )}
        <Button small icon={RotateCcw} disabled={action.busy} onClick={() => action.start(retry)}>
          {t('重写', 'Retry')}
        </Button>
        {edited === undefined && (
          <Button small variant="quiet" icon={Pencil} onClick={() => edit.begin(data.text)}>
            {t('修改', 'Edit')}
          </Button>
        )}
        <Button small variant="quiet" disabled={action.busy} onClick={() => action.start(discard)}>
          {t('放弃', 'Discard')}
        </Button>
      </>
    ),
    discarded: (
      <Button small variant="quiet" busy={action.busy} onClick={() => accept(false)}>
        {t('还是采纳它', 'Accept it after all')}
      </Button>
    ),
    accepted: undefined,
  }[status];

  return (
    <Card
      icon={Feather}
      actions={actions}
      title={
        <>
          {t('草稿', 'Draft')} · {size}
          {wanted !== undefined && length < wanted * 0.8 && (
            <Badge tone="warning">{t(`没有写到 ${wanted}`, `Short of ${wanted}`)}</Badge>
          )}
          {data.loopCut && <Badge>{t('已删去重复', 'Repeats cut')}</Badge>}
          {status === 'discarded' && <Badge>{t('已放弃', 'Discarded')}</Badge>}
          {status === 'accepted' &&
            (wasUndone ? (
              <Badge>{t('已撤销', 'Undone')}</Badge>
            ) : (
              <Badge tone="ok">{t(`已写入 ${name}`, `Written to ${name}`)}</Badge>
            ))}
        </>
      }
    >
      {status === 'open' && (
        <p className="muted small">
          {t(`采纳后接在 ${name} 的末尾，可以撤销。`, `Accept adds it to the end of ${name}, and can be undone.`)}
        </p>
      )}
      {status === 'open' && original && (
        <Fold summary={`${t('原文：', 'The original: ')}${[...original.text].slice(0, 24).join('')}…`}>
          <p className="novel-excerpt">{original.text}</p>
        </Fold>
      )}
      {status !== 'accepted' && edited !== undefined && (
        <TextArea
          rows={12}
          className="novel-draft-text"
          aria-label={t('草稿', 'Draft')}
          {...edit.field}
          onBlur={save}
        />
      )}
      {data.edited && (edited === undefined || status === 'accepted') && (
        <Fold summary={t('修改后的草稿', 'The draft as edited')}>
          <p className="novel-excerpt">{data.text}</p>
        </Fold>
      )}
      <ProblemNotice problem={action.problem} />
    </Card>
  );
}
