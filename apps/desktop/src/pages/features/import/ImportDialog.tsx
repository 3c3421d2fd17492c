import type { FileSource, ImportReport } from '@kohana/core/protocol';
import { useState } from 'react';
import {
  Button,
  Dialog,
  Notice,
  ProblemNotice,
  Progress,
  Row,
  run,
  Switch,
  t,
  useAction,
  useEngineEvent,
  useQuery,
} from '../../kit/index.ts';
import { Report } from './Report.tsx';

/** The preview, the import itself and its report. */
export function ImportDialog({ source, onClose }: { source: FileSource; onClose(): void }) {
  const [cardMemories, setCardMemories] = useState(false);
  const [progress, setProgress] = useState<{ done: number; total: number }>();
  const [report, setReport] = useState<ImportReport>();
  const wish = { source, cardMemories };
  const { data: preview, problem } = useQuery('import.preview', report ? null : wish);
  const bring = useAction(async () => {
    setProgress(undefined);
    setReport(await run('import.run', wish));
  });
  useEngineEvent('import.progress', setProgress);
  // The switch stays while the preview that it asked for is being made.
  const [offered, setOffered] = useState(0);
  if (preview && preview.offeredMemories !== offered) setOffered(preview.offeredMemories);

  const shown = report ?? preview;
  const isReading = !shown && !problem;
  const actions =
    report || problem || preview?.hasNews === false ? (
      <Button variant="primary" onClick={onClose}>
        {report ? t('完成', 'Done') : t('好', 'OK')}
      </Button>
    ) : (
      <Button variant="primary" busy={bring.busy} disabled={isReading} onClick={() => bring.start()}>
        {t('导入', 'Import')}
      </Button>
    );
  return (
    <Dialog title={t('从 OpenHanako 导入', 'Import from OpenHanako')} onClose={onClose} actions={actions}>
      <div role="status">
        {report && (
          <Notice tone="ok">
            {t('导入完成。原来的数据没有改动。', 'The import is done. The source was not changed.')}
          </Notice>
        )}
        {!report && preview?.hasNews === false && (
          <Notice>{t('这些都已经在 Kohana 里了。', 'All of this is in Kohana already.')}</Notice>
        )}
        {!report && preview?.hasNews && (
          <p className="muted">
            {t(
              '还没有导入任何内容。原来的数据只会被读取，不会改动。',
              'Nothing has come in yet. The source is only read, never changed.',
            )}
          </p>
        )}
      </div>
      {shown && <Report report={shown} isDone={Boolean(report)} />}
      {!report && offered > 0 && (
        <Row
          label={t(`同时导入角色卡里的 ${offered} 条记忆`, `Also import the card's memories (${offered})`)}
          help={t('这些记忆是关于做这张卡的人的。', 'They are about whoever made the card.')}
        >
          <Switch checked={cardMemories} disabled={bring.busy} onChange={setCardMemories} />
        </Row>
      )}
      {(isReading || bring.busy) && (
        <Progress
          label={isReading ? t('正在读取', 'Reading') : t('正在导入', 'Importing')}
          done={progress?.done}
          total={progress?.total}
        />
      )}
      <ProblemNotice problem={bring.problem ?? problem} />
    </Dialog>
  );
}
