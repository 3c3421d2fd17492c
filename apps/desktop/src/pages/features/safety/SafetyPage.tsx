import { type ApprovalMode, CHECKPOINT_LIMITS, type Settings } from '@kohana/core/protocol';
import {
  attempt,
  Badge,
  Button,
  confirm,
  formatBytes,
  formatNumber,
  NumberSelect,
  ProblemNotice,
  pick,
  Row,
  run,
  Section,
  Segmented,
  Spinner,
  Switch,
  t,
  useQuery,
} from '../../kit/index.ts';
import { updateSettings, useSettings } from '../../state/settings.ts';
import { AuditSection } from './AuditSection.tsx';
import { FoldersSection } from './FoldersSection.tsx';

const save = (safety: Partial<Settings['safety']>) => attempt(updateSettings({ safety }));

function ModeSection() {
  const { approvalMode } = useSettings().safety;
  const help: Record<ApprovalMode, string> = {
    'read-only': t(
      '只看不改。命令可以运行，但写不了文件，也不能联网。',
      'Looks, and changes nothing. Commands run, but can neither write nor use the network.',
    ),
    ask: t('改文件或运行命令前先问你。', 'Asks before it changes a file or runs a command.'),
    auto: t(
      '在工作区内直接动手，事后可以撤销；工作区之外仍会问你。',
      'Works in the workspace without asking, and you can undo. Outside it, you are still asked.',
    ),
  };
  return (
    <Section
      title={t('批准', 'Approval')}
      help={t('每个对话都可以在输入框下方单独切换。', 'Each chat has its own switch, under the message box.')}
    >
      <Row label={t('新对话的模式', 'Mode of a new chat')} help={help[approvalMode]}>
        <Segmented<ApprovalMode>
          value={approvalMode}
          onChange={(chosen) => save({ approvalMode: chosen })}
          options={[
            { value: 'read-only', label: t('只读', 'Read only') },
            { value: 'ask', label: t('先问我', 'Ask first') },
            { value: 'auto', label: t('自动', 'Auto') },
          ]}
        />
      </Row>
    </Section>
  );
}

export default function SafetyPage() {
  const { network, commandMinutes, checkpointGigabytes } = useSettings().safety;
  const { data, problem, reload } = useQuery('safety.state', {});
  const { files, gigabytes } = CHECKPOINT_LIMITS;
  const isConfined = data?.sandbox.kind !== 'none';

  async function clear() {
    const sure = await confirm({
      title: t('清空检查点？', 'Clear the checkpoints?'),
      body: t(
        '你的文件不受影响，但之前的改动将无法撤销或重做。',
        'Your files stay as they are, but earlier turns can no longer be undone or redone.',
      ),
      action: t('清空', 'Clear'),
      danger: true,
    });
    if (sure) await attempt(run('checkpoints.clear', {}).then(reload));
  }

  return (
    <>
      <ProblemNotice problem={problem} />
      <ModeSection />
      <FoldersSection />
      <Section title={t('命令', 'Commands')}>
        <Row label={t('沙盒', 'Sandbox')} help={data && pick(data.sandbox.detail)}>
          {!data && !problem && <Spinner />}
          {data && (
            <Badge tone={isConfined ? 'ok' : 'warning'}>
              {isConfined ? t('正常', 'Working') : t('不可用', 'Not working')}
            </Badge>
          )}
          {!isConfined && (
            <Button small onClick={reload}>
              {t('重新检测', 'Check again')}
            </Button>
          )}
        </Row>
        <Row
          label={t('允许命令联网', 'Let commands use the network')}
          help={
            isConfined
              ? t(
                  '打开后，命令可以下载东西，也可以把你的文件发送出去。',
                  'When this is on, a command can download things, and can also send your files out.',
                )
              : t('没有沙盒时，无法阻止命令联网。', 'Without a sandbox, nothing keeps a command off the network.')
          }
        >
          <Switch checked={network || !isConfined} disabled={!isConfined} onChange={(on) => save({ network: on })} />
        </Row>
        <Row
          label={t('时间上限', 'Time limit')}
          help={t('超过这个时间还在运行的命令会被结束。', 'A command that runs longer is ended.')}
        >
          <NumberSelect
            value={commandMinutes}
            usual={[5, 30, 120]}
            words={(minutes) => t(`${minutes} 分钟`, `${minutes} minutes`)}
            onChange={(minutes) => save({ commandMinutes: minutes })}
          />
        </Row>
      </Section>
      <Section
        title={t('检查点', 'Checkpoints')}
        help={t(
          `每次改动前都会先存一份，所以整轮都能撤销。工作区超过 ${files / 10_000} 万个文件或 ${gigabytes} GB 时，命令无法撤销，运行前会提醒你。`,
          `A copy is kept before every change, so a whole turn can be undone. In a workspace past ${formatNumber(files)} files or ${gigabytes} GB, commands cannot be undone, and you are told first.`,
        )}
      >
        <Row
          label={t('已保存', 'Kept now')}
          help={
            data &&
            `${t(`${data.checkpoints.turns} 轮`, `${data.checkpoints.turns} ${data.checkpoints.turns === 1 ? 'turn' : 'turns'}`)} · ${formatBytes(data.checkpoints.bytes)}`
          }
        >
          <Button small disabled={!data?.checkpoints.turns && !data?.checkpoints.bytes} onClick={clear}>
            {t('清空…', 'Clear…')}
          </Button>
        </Row>
        <Row
          label={t('最多占用', 'Most space to use')}
          help={t('超出后，先丢弃最早的几轮。', 'Past this, the oldest turns are dropped.')}
        >
          <NumberSelect
            value={checkpointGigabytes}
            usual={[3, 5, 10, 20]}
            words={(size) => `${size} GB`}
            onChange={(size) => save({ checkpointGigabytes: size })}
          />
        </Row>
      </Section>
      <AuditSection />
    </>
  );
}
