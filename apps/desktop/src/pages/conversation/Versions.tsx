// The other versions of a turn, which Regenerate, Retry and an edit leave behind: paging through them, and going back to one.
import { answerOf, canReinstate, type Turn } from '@kohana/core/protocol';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { attempt, Button, CopyButton, IconButton, Notice, pick, run, t } from '../kit/index.ts';
import { Passage } from '../kit/Passage.tsx';
import { richReply } from '../markdown/clipboard.ts';
import { Markdown } from '../markdown/Markdown.tsx';

/** `shownId` and `onShow` name a version by its first turn. */
export function VersionPager({ turn, shownId, onShow }: { turn: Turn; shownId: string; onShow(id: string): void }) {
  const all = [...(turn.versions ?? []).flatMap(([first]) => first ?? []), turn].sort((a, b) => a.at - b.at);
  const at = all.findIndex(({ id }) => id === shownId);
  const [earlier, later] = [all[at - 1], all[at + 1]];
  return (
    <span className="version-pager">
      <IconButton
        icon={ChevronLeft}
        label={t('上一个版本', 'Earlier version')}
        disabled={!earlier}
        onClick={() => earlier && onShow(earlier.id)}
      />
      {`${at + 1} / ${all.length}`}
      <IconButton
        icon={ChevronRight}
        label={t('下一个版本', 'Later version')}
        disabled={!later}
        onClick={() => later && onShow(later.id)}
      />
    </span>
  );
}

/** All the writing in a turn: its answer, its cards and what it wrote to files. None of it can be acted on any more. */
export function PastAnswer({ turn }: { turn: Turn }) {
  const written = turn.steps.flatMap((step) => {
    if (step.type === 'card') return [pick(step.text)];
    return step.type === 'assistant'
      ? step.calls.flatMap(({ arguments: { content } }) => (typeof content === 'string' ? [content] : []))
      : [];
  });
  return (
    <>
      {[...new Set(written)].map((text) => (
        <Passage key={text} text={text} />
      ))}
      {answerOf(turn) && <Markdown text={answerOf(turn)} />}
    </>
  );
}

export function PastVersion({
  chatId,
  turnId,
  version,
  pager,
}: {
  chatId: string;
  turnId: string;
  version: Turn[];
  pager: ReactNode;
}) {
  const [first] = version;
  if (!first) return null;
  const answer = answerOf(first);
  const foot = (
    <div className="turn-foot">
      {answer && <CopyButton text={answer} rich={() => richReply(answer)} label={t('复制回复', 'Copy reply')} />}
      {pager}
      {canReinstate(version) && (
        <Button small onClick={() => attempt(run('chat.useVersion', { chatId, turnId, versionId: first.id }))}>
          {t('从这个版本继续', 'Go on from this version')}
        </Button>
      )}
    </div>
  );
  return version.map((turn) => (
    <Fragment key={turn.id}>
      <div className="message">
        <div className="bubble">{turn.text || turn.attachments.map(({ name }) => name).join(', ')}</div>
      </div>
      <div className="answer">
        <PastAnswer turn={turn} />
        {turn.problem && <Notice tone="warning">{pick(turn.problem.message)}</Notice>}
        {turn === first && foot}
      </div>
    </Fragment>
  ));
}
