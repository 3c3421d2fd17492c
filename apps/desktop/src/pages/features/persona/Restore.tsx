import type { BackupPreview, FileSource } from '@kohana/core/protocol';
import { useState } from 'react';
import {
  attempt,
  Button,
  confirmPurge,
  Dialog,
  formatBytes,
  formatDate,
  formatNumber,
  Notice,
  ProblemNotice,
  Row,
  run,
  Section,
  t,
  toast,
  useAction,
  useQuery,
} from '../../kit/index.ts';
import { SourceChoosers } from './SourceChoosers.tsx';

interface Checked {
  source: FileSource;
  preview: BackupPreview;
}

function Preview({ source, preview, onClose }: Checked & { onClose(): void }) {
  const { name, createdAt, exists } = preview;
  const restore = useAction(async (asCopy: boolean) => {
    const { persona } = await run('persona.restore', { source, asCopy });
    toast(t(`已恢复 ${persona.name}`, `${persona.name} is restored`));
    onClose();
  });
  const counts = [
    [t('对话', 'Chats'), preview.chats],
    [t('记忆', 'Memories'), preview.memories],
    [t('置顶', 'Pins'), preview.pins],
    [t('技能', 'Skills'), preview.skills],
  ] as const;
  return (
    <Dialog
      title={t(`恢复 ${name}？`, `Restore ${name}?`)}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>{t('取消', 'Cancel')}</Button>
          {exists && (
            <Button busy={restore.busy} onClick={() => restore.start(true)}>
              {t('两个都保留', 'Keep both')}
            </Button>
          )}
          <Button variant="primary" busy={restore.busy} onClick={() => restore.start(false)}>
            {exists ? t('替换', 'Replace') : t('恢复', 'Restore')}
          </Button>
        </>
      }
    >
      <p className="muted">
        {createdAt === null
          ? t('一个角色文件夹', "A persona's folder")
          : t(`备份于 ${formatDate(createdAt)}，校验无误`, `Backed up ${formatDate(createdAt)}; the checksums match`)}
        {` · ${formatBytes(preview.bytes)}`}
      </p>
      <dl className="persona-counts">
        {counts.map(([label, count]) => (
          <div key={label}>
            <dt className="muted small">{label}</dt>
            <dd>{formatNumber(count)}</dd>
          </div>
        ))}
      </dl>
      {exists && (
        <Notice tone="warning">
          {t(
            '这里已经有这个角色。如果替换，现在的那个会连同对话和记忆一起留在“已删除和被替换的角色”里。',
            'This persona is here already. If you replace it, the present one is kept, with its chats and memories, under “Deleted and replaced”.',
          )}
        </Notice>
      )}
      <ProblemNotice problem={restore.problem} />
    </Dialog>
  );
}

async function purge(name: string, path: string): Promise<void> {
  const body = t(
    '它的性格、记忆、对话和附件都会删除，无法恢复。',
    'Its personality, memories, chats and attachments go, and cannot be brought back.',
  );
  if (await confirmPurge(t(`「${name}」`, name), body)) await run('persona.purge', { path });
}

export function Restore() {
  const [checked, setChecked] = useState<Checked>();
  const kept = useQuery('persona.trash', {}, ['persona.changed']).data?.kept ?? [];
  const check = useAction(async (source: FileSource) =>
    setChecked({ source, preview: await run('persona.preview', { source }) }),
  );
  return (
    <>
      <Section title={t('恢复', 'Restore')}>
        <Row
          label={t('从备份恢复', 'From a backup')}
          help={t('先让你看看里面有什么，确认后才改动。', 'You see what it holds before anything changes.')}
        >
          <SourceChoosers accept=".zip" onChosen={check.start} />
        </Row>
        <ProblemNotice problem={check.problem} />
      </Section>
      {kept.length > 0 && (
        <Section title={t('已删除和被替换的角色', 'Deleted and replaced')}>
          {kept.map(({ path, name, at }) => (
            <Row key={path} label={name} help={formatDate(at)}>
              <Button small onClick={() => check.start({ path })}>
                {t('找回…', 'Bring back…')}
              </Button>
              <Button small variant="quiet" onClick={() => attempt(purge(name, path))}>
                {t('彻底删除…', 'Delete for good…')}
              </Button>
            </Row>
          ))}
        </Section>
      )}
      {checked && <Preview {...checked} onClose={() => setChecked(undefined)} />}
    </>
  );
}
