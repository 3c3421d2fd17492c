import { type ApprovalRequest, answerOf, type Live, type Note, type Turn } from '@kohana/core/protocol';
import { ChevronRight, Clock, RefreshCw, Zap } from 'lucide-react';
import { Children, type ReactNode, useState } from 'react';
import { activityWords } from '../kit/activity-words.ts';
import { attempt, Badge, Button, CopyButton, Fold, IconButton, Notice, pick, t } from '../kit/index.ts';
import { Passage } from '../kit/Passage.tsx';
import { richReply } from '../markdown/clipboard.ts';
import { openSettings } from '../state/layout.ts';
import { continueReply, resend, stop } from '../state/sending.ts';
import { SaveReply } from './SaveReply.tsx';

export interface TurnProps {
  chatId: string;
  turn: Turn;
  isLast: boolean;
  isQueued: boolean;
  live?: Live;
  approval?: ApprovalRequest;
  /** Pages through the turn's versions. */
  pager?: ReactNode;
}

/** These failures come with a card that explains them and holds the way on. */
const TOLD_BY_A_CARD = /^VISION_NOT_(SET_UP|AGREED)$/;

/** The settings page on which a failure with this code can be mended. */
function pageFor(code = ''): string | undefined {
  if (/CONTEXT|TOO_LONG/.test(code)) return 'context';
  return /MODEL|MLX|PYTHON|KEY|QUOTA/.test(code) ? 'model' : undefined;
}

const hasFailed = ({ outcome }: Turn) => outcome === 'failed' || outcome === 'interrupted';

function Failure({ chatId, turn }: TurnProps) {
  if (TOLD_BY_A_CARD.test(turn.problem?.code ?? '')) return null;
  const page = pageFor(turn.problem?.code);
  const cutOff = t(
    '小花在回复结束前退出了。已经写下的内容都还在。',
    'Kohana closed before this reply ended. What was written is kept.',
  );
  return (
    <Notice
      tone={turn.outcome === 'failed' ? 'error' : 'warning'}
      actions={
        <>
          <Button small icon={RefreshCw} onClick={() => attempt(resend(chatId, turn))}>
            {t('重试', 'Try again')}
          </Button>
          {page && (
            <Button small variant="quiet" onClick={() => openSettings(page)}>
              {t('打开设置', 'Open settings')}
            </Button>
          )}
        </>
      }
    >
      {turn.problem ? pick(turn.problem.message) : cutOff}
    </Notice>
  );
}

function noteView({ label, text }: Note) {
  return (
    <div>
      <strong className="small">{pick(label)}</strong>
      <Passage text={text} />
    </div>
  );
}

function Actions({ chatId, turn, isLast, pager }: TurnProps) {
  const [notesOpen, setNotesOpen] = useState(false);
  const notes = turn.briefing?.notes.filter(({ kind }) => kind !== 'date') ?? [];
  const answer = answerOf(turn);
  const isInstant = turn.steps.some((step) => step.type === 'assistant' && step.source === 'reflex');
  // Running a slash command again is not another try at an answer.
  const canRegenerate = turn.outcome === 'stopped' || (turn.briefing !== undefined && !hasFailed(turn));
  return (
    <>
      <div className="turn-foot">
        {answer && <CopyButton text={answer} rich={() => richReply(answer)} label={t('复制回复', 'Copy reply')} />}
        {answer && <SaveReply chatId={chatId} turnId={turn.id} />}
        {canRegenerate && (
          <IconButton
            icon={RefreshCw}
            label={t('重新生成', 'Regenerate')}
            onClick={() => attempt(resend(chatId, turn))}
          />
        )}
        {pager}
        {isInstant && (
          <>
            <Badge>
              <Zap />
              {t('即答', 'Instant')}
            </Badge>
            <Button
              small
              variant="quiet"
              onClick={() => attempt(resend(chatId, turn, { options: { skipReflexes: true } }))}
            >
              {t('让模型回答', 'Ask the model')}
            </Button>
          </>
        )}
        {notes.length > 0 && (
          <button
            type="button"
            className="fold-summary"
            aria-expanded={notesOpen}
            onClick={() => setNotesOpen(!notesOpen)}
          >
            <ChevronRight className="chevron" />
            {t(
              `随消息附上 ${notes.length} 条资料`,
              notes.length === 1 ? '1 note sent with it' : `${notes.length} notes sent with it`,
            )}
          </button>
        )}
        {turn.outcome === 'stopped' && <span>{t('已停止', 'Stopped')}</span>}
        {turn.outcome === 'length' && <span>{t('写到了单次回复的上限', 'Reached the output limit')}</span>}
        {turn.outcome === 'length' && isLast && (
          <Button small onClick={() => attempt(continueReply(chatId))}>
            {t('继续写', 'Continue')}
          </Button>
        )}
      </div>
      {notesOpen && <div className="fold-body stack">{Children.toArray(notes.map(noteView))}</div>}
    </>
  );
}

function Pending({ chatId, turn, live, approval, isQueued }: TurnProps) {
  if (isQueued) {
    return (
      <div className="turn-foot turn-queued">
        <Clock />
        {t('排队中，等上一条回复结束', 'Waiting its turn')}
        <Button small variant="quiet" onClick={() => attempt(stop(chatId, turn))}>
          {t('取消', 'Cancel')}
        </Button>
      </div>
    );
  }
  if (approval) return <div className="turn-foot" />;
  return (
    <div className="turn-foot turn-working">
      <span className="blossom" />
      {live && live.activity.phase !== 'writing' && activityWords(live.activity)}
    </div>
  );
}

/** The foot is as tall while the turn runs as after it, so that its end moves nothing. */
export function TurnEnd(props: TurnProps) {
  const { outcome, compaction } = props.turn;
  return (
    <>
      {compaction?.summary && (
        <Fold summary={t('较早的对话已整理成摘要', 'Earlier messages were summed up for the model')}>
          <p className="aside-text">{compaction.summary}</p>
        </Fold>
      )}
      {hasFailed(props.turn) && <Failure {...props} />}
      {outcome ? <Actions {...props} /> : <Pending {...props} />}
    </>
  );
}
