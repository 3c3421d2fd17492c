import { AUDIT_VERDICTS, type AuditRecord, MOST_AUDIT_RECORDS } from '@kohana/core/protocol';
import { useState } from 'react';
import { Badge, Button, Fold, formatDate, ProblemNotice, pick, Section, t, useQuery } from '../../kit/index.ts';
import { toolWords } from '../../kit/tool-words.ts';
import './safety.css';

const FIRST_LINES = 20;

const TONES: Record<string, 'ok' | 'warning' | 'error'> = {
  declined: 'warning',
  refused: 'warning',
  stopped: 'warning',
  denied: 'error',
  error: 'error',
  ok: 'ok',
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
          <Badge key={verdict} tone={TONES[verdict]}>
            {pick(AUDIT_VERDICTS[verdict] ?? { zh: verdict, en: verdict })}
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
