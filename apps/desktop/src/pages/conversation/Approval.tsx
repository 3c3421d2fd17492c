import type { ApprovalRequest, CommandInput } from '@kohana/core/protocol';
import { ShieldQuestion } from 'lucide-react';
import { useState } from 'react';
import { Button, Diff, Notice, ProblemNotice, pick, run, TextInput, t, useAction } from '../kit/index.ts';
import { focusComposer } from '../state/shortcuts.ts';

export function Approval({ request }: { request: ApprovalRequest }) {
  const [reason, setReason] = useState<string>();
  const { summary, diff, command } = request.preview;
  const answer = useAction(async (decision: CommandInput<'approval.answer'>['decision']) => {
    await run('approval.answer', { id: request.id, decision, reason: reason?.trim() || undefined });
    focusComposer();
  });
  return (
    <section
      className="card approval"
      aria-label={t('等你批准', 'Waiting for your approval')}
      // The second half of a double click would land on the next request, unread.
      onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}
    >
      <div className="card-title">
        <ShieldQuestion />
        <span className="grow">{pick(summary)}</span>
        <span className="muted small">{t('等你批准', 'Needs your approval')}</span>
      </div>
      {command && <pre className="approval-command">{command}</pre>}
      {diff && <Diff diff={diff} />}
      {request.warnings.map((warning) => (
        <Notice key={warning.en} tone="warning">
          {pick(warning)}
        </Notice>
      ))}
      <ProblemNotice problem={answer.problem} />
      {reason === undefined ? (
        <div className="cluster">
          <Button variant="primary" busy={answer.busy} onClick={() => answer.start('once')}>
            {t('允许这一次', 'Allow once')}
          </Button>
          {!request.needsPerson && (
            <Button disabled={answer.busy} onClick={() => answer.start('turn')}>
              {t('本轮都允许', 'Allow for this turn')}
            </Button>
          )}
          <Button variant="quiet" onClick={() => setReason('')}>
            {t('拒绝…', 'Decline…')}
          </Button>
        </div>
      ) : (
        <form
          className="approval-reason"
          onSubmit={(event) => {
            event.preventDefault();
            void answer.start('decline');
          }}
        >
          <TextInput
            autoFocus
            aria-label={t('拒绝的原因', 'Reason for declining')}
            placeholder={t('想让它怎么做？可以不填', 'What should it do instead? (optional)')}
            maxLength={2000}
            value={reason}
            onChange={(event) => setReason(event.target.value)}
          />
          <Button type="submit" busy={answer.busy}>
            {t('拒绝', 'Decline')}
          </Button>
          <Button variant="quiet" onClick={() => setReason(undefined)}>
            {t('返回', 'Back')}
          </Button>
        </form>
      )}
    </section>
  );
}
