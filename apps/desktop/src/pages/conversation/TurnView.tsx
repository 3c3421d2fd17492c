import { lastAnswered } from '@kohana/core/protocol';
import { memo, type ReactNode, useState } from 'react';
import { Fold, t, useLanguage } from '../kit/index.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { Approval } from './Approval.tsx';
import { CardStep } from './CardStep.tsx';
import { DeliveredFiles, Todos } from './Displays.tsx';
import { Receipt } from './Receipt.tsx';
import { DraftStep, ToolStep } from './ToolStep.tsx';
import { TurnEnd, type TurnProps } from './TurnEnd.tsx';
import { UserMessage } from './UserMessage.tsx';
import { PastAnswer, PastVersion, VersionPager } from './Versions.tsx';

function Reply({ text, reasoning, streaming }: { text: string; reasoning?: string; streaming?: boolean }) {
  const thinking = streaming && !text;
  return (
    <>
      {reasoning?.trim() && (
        <Fold summary={thinking ? t('正在思考…', 'Thinking…') : t('思考过程', 'Reasoning')}>
          <p className="aside-text">{reasoning.trim()}</p>
        </Fold>
      )}
      {text.trim() && <Markdown text={text} />}
    </>
  );
}

/** A reply is keyed by its place, so that the streamed one and the logged one are the same elements: nothing jumps. */
function stepsOf({ chatId, turn, live, approval }: TurnProps): ReactNode[] {
  const results = new Map(turn.steps.flatMap((step) => (step.type === 'result' ? [[step.callId, step] as const] : [])));
  const latestTodos = [...results.values()].findLast((result) => result.display?.todos);
  const nodes: ReactNode[] = [];
  let replies = 0;
  let approvalPlaced = false;
  let oneIsRunning = false;
  for (const step of turn.steps) {
    if (step.type === 'card') nodes.push(<CardStep key={`card ${step.id}`} chatId={chatId} card={step} />);
    if (step.type !== 'assistant') continue;
    const key = `reply ${replies++}`;
    nodes.push(<Reply key={key} text={step.withdrawn ? '' : step.text} reasoning={step.reasoning} />);
    for (const call of step.calls) {
      const result = results.get(call.id);
      const { todos, delivered } = result?.display ?? {};
      const callKey = `${key} ${call.id}`;
      const isRunning: boolean = live !== undefined && !result && !oneIsRunning;
      oneIsRunning ||= isRunning;
      if (approval?.callId === call.id && !result) {
        approvalPlaced = true;
        nodes.push(<Approval key={approval.id} request={approval} />);
      } else if (todos && result === latestTodos) nodes.push(<Todos key={callKey} todos={todos} />);
      else if (delivered?.length) nodes.push(<DeliveredFiles key={callKey} chatId={chatId} files={delivered} />);
      else {
        const output = live?.output?.callId === call.id ? live.output.text : undefined;
        nodes.push(<ToolStep key={callKey} call={call} result={result} isRunning={isRunning} output={output} />);
      }
    }
  }
  if (approval && !approvalPlaced) nodes.push(<Approval key={approval.id} request={approval} />);
  if (live) nodes.push(<Reply key={`reply ${replies}`} text={live.text} reasoning={live.reasoning} streaming />);
  if (live?.draft) nodes.push(<DraftStep key="draft" {...live.draft} />);
  return nodes;
}

export const TurnView = memo(function TurnView(props: TurnProps) {
  useLanguage();
  const { chatId, turn, isLast } = props;
  const [shownId, setShownId] = useState(turn.id);
  const shown = turn.versions?.find(([first]) => first?.id === shownId);
  const pager = turn.versions && <VersionPager turn={turn} shownId={shownId} onShow={setShownId} />;
  const [standing] = lastAnswered(turn) ?? [];
  return (
    <article
      className="turn"
      data-turn={turn.id}
      data-outcome={turn.outcome}
      data-last={isLast || undefined}
      tabIndex={-1}
    >
      {shown ? (
        <PastVersion chatId={chatId} turnId={turn.id} version={shown} pager={pager} />
      ) : (
        <>
          <UserMessage chatId={chatId} turn={turn} />
          <div className="answer">
            {standing && (
              <>
                <p className="muted small">{t('上一次的回答：', 'The earlier answer:')}</p>
                <PastAnswer turn={standing} />
              </>
            )}
            {stepsOf(props)}
            {turn.changes.length > 0 && <Receipt chatId={chatId} turn={turn} />}
            <TurnEnd {...props} pager={pager} />
          </div>
        </>
      )}
    </article>
  );
});
