import { type AuditRecord, type Localized, MOST_AUDIT_RECORDS } from '@kohana/core/protocol';
import { useState } from 'react';
import { toolWords } from '../../conversation/tool-words.ts';
import { Badge, Button, Fold, formatDate, ProblemNotice, pick, Section, t, useQuery } from '../../kit/index.ts';
import './safety.css';

const FIRST_LINES = 20;

const VERDICTS: Record<string, Localized & { tone?: 'ok' | 'warning' | 'error' }> = {
  allowed: { zh: '无需批准', en: 'Allowed' },
  approved: { zh: '你已批准', en: 'You approved' },
  'approved-for-turn': { zh: '本轮已批准', en: 'Approved for the turn' },
  declined: { zh: '你已拒绝', en: 'You declined', tone: 'warning' },
  denied: { zh: '已拦下', en: 'Blocked', tone: 'error' },
  refused: { zh: '未执行', en: 'Not run', tone: 'warning' },
  stopped: { zh: '已停止', en: 'Stopped', tone: 'warning' },
  error: { zh: '失败', en: 'Failed', tone: 'error' },
  ok: { zh: '完成', en: 'Done', tone: 'ok' },
};

/** A call's decisions and its outcome, the newest first. */
function byCall(records: AuditRecord[]): [string, AuditRecord[]][] {
  const calls = new Map<string, AuditRecord[]>();
  for (const record of records) {
    const key = `${record.turnId} ${record.callId ?? `${record.action} ${record.at}`}`;
    calls.set(key, [...(calls.get(key) ?? []), record]);
  }
  return [...calls];
}

function AuditCall({ lines }: { lines: AuditRecord[] }) {
  const [last] = lines;
  if (!last) return null;
  const own: Record<string, string> = { undo: t('撤销', 'Undo'), redo: t('重做', 'Redo'), save: t('保存', 'Save') };
  const { verb, object = last.arguments.text ?? '' } = toolWords({
    name: last.action,
    arguments: { ...last.arguments, append: last.arguments.append === 'true' },
  });
  const title = Object.hasOwn(own, last.action)
    ? `${own[last.action]} ${last.arguments.path ?? ''}`
    : `${verb} ${object}`;
  const details = [
    ...Object.entries(last.arguments).map(([name, value]) => `${name}: ${value}`),
    ...(last.changes ?? []).map(
      (change) => `${{ created: '+', modified: '~', deleted: '−' }[change.kind]} ${change.path}`,
    ),
    t(last.detailZh ?? last.detail ?? '', last.detail ?? ''),
  ];
  const summary = (
    <>
      <span className="muted small safety-time">{formatDate(last.at)}</span>
      <span className="grow truncate">{title}</span>
      {[...new Set(lines.toReversed().map(({ verdict }) => verdict))]
        .filter((verdict, _, all) => verdict !== 'allowed' || all.length === 1)
        .map((verdict) => (
          <Badge key={verdict} tone={VERDICTS[verdict]?.tone}>
            {pick(VERDICTS[verdict] ?? { zh: verdict, en: verdict })}
          </Badge>
        ))}
    </>
  );
  return (
    <div className="safety-call">
      <Fold summary={summary}>
        <pre className="mono small">{details.filter(Boolean).join('\n') || title}</pre>
      </Fold>
    </div>
  );
}

export function AuditSection() {
  const [limit, setLimit] = useState(FIRST_LINES);
  const { data, problem } = useQuery('audit.list', { limit }, ['chat.changed']);
  return (
    <Section
      title={t('操作记录', 'Audit log')}
      help={t('每次调用、决定和结果都记在这里，密钥已隐去。', 'Every call, decision and outcome, with secrets masked.')}
    >
      <ProblemNotice problem={problem} />
      {data?.records.length === 0 && <p className="muted">{t('还没有记录。', 'Nothing yet.')}</p>}
      {byCall(data?.records ?? []).map(([key, lines]) => (
        <AuditCall key={key} lines={lines} />
      ))}
      {data && data.records.length > 0 && (
        <div className="cluster">
          <span className="grow muted small safety-path">{data.path}</span>
          {data.records.length === limit && limit < MOST_AUDIT_RECORDS && (
            <Button small onClick={() => setLimit(Math.min(limit * 4, MOST_AUDIT_RECORDS))}>
              {t('显示更多', 'Show more')}
            </Button>
          )}
        </div>
      )}
    </Section>
  );
}
