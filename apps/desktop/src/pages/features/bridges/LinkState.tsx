import { type LinkStatus, PLATFORM_NAMES } from '@kohana/core/protocol';
import {
  attempt,
  Badge,
  Button,
  CopyButton,
  confirm,
  formatDate,
  Notice,
  pick,
  Row,
  run,
  Switch,
  t,
} from '../../kit/index.ts';
import { updateSettings, useSettings } from '../../state/settings.ts';

export function StateBadge({ link: { state, paired, hasCredentials } }: { link: LinkStatus }) {
  const [tone, words] = (
    {
      off: ['plain', hasCredentials ? t('已关闭', 'Off') : t('未连接', 'Not linked')],
      connecting: ['info', t('正在连接', 'Connecting')],
      connected: ['ok', t('已连接', 'Connected')],
      unpaired: ['warning', t('等待配对', 'Waiting to be paired')],
      retrying: ['warning', t('正在重新连接', 'Reconnecting')],
      failed: ['error', t('连接失败', 'Failed')],
    } as const
  )[state === 'connected' && !paired ? 'unpaired' : state];
  return (
    <span role="status">
      <Badge tone={tone}>{words}</Badge>
    </span>
  );
}

function LastError({ link: { platform, state, lastError } }: { link: LinkStatus }) {
  if (!lastError) return null;
  const words = `${formatDate(lastError.at)}${t('：', ': ')}${pick(lastError.problem.message)}`;
  if (state === 'connected') return <Row label={t('上一次出错', 'Last error')} help={words} />;
  const retry = (
    <Button small onClick={() => attempt(run('bridge.reconnect', { platform }))}>
      {t('现在重试', 'Try again now')}
    </Button>
  );
  return (
    <div>
      <Notice tone={state === 'failed' ? 'error' : 'warning'} actions={retry}>
        {words}
      </Notice>
    </div>
  );
}

function Owner({ link: { platform, paired, pairingCode, ignored } }: { link: LinkStatus }) {
  const name = pick(PLATFORM_NAMES[platform]);
  async function unpair() {
    const question = {
      title: t('解除配对？', 'Unpair?'),
      body: t(
        '在有人发来新的配对码之前，Kohana 不再理会任何人。已有的对话会保留。',
        'Kohana will answer nobody until someone sends a new pairing code. The chats stay.',
      ),
      action: t('解除配对', 'Unpair'),
    };
    if (await confirm(question)) await attempt(run('bridge.unpair', { platform }));
  }
  if (pairingCode) {
    return (
      <Row
        label={t('配对码', 'Pairing code')}
        help={t(
          `在${name}里私聊机器人，发送这串数字。发送的人会成为它唯一的主人，请不要给别人看。`,
          `Send these digits to the bot in a direct ${name} chat. Whoever does becomes its only owner, so show them to nobody.`,
        )}
      >
        <span className="bridges-code mono">{pairingCode.replace(/^\d{4}/, '$& ')}</span>
        <CopyButton text={pairingCode} />
      </Row>
    );
  }
  if (!paired) return null;
  const others = ignored > 0 ? t(`已忽略 ${ignored} 条别人的消息。`, ` Ignored so far: ${ignored}.`) : '';
  return (
    <Row
      label={t('已与你配对', 'Paired with you')}
      help={t('别人的消息和群聊一律不理。', "Other people's messages and group chats are ignored.") + others}
    >
      <Button small onClick={unpair}>
        {t('解除配对', 'Unpair')}
      </Button>
    </Row>
  );
}

/** The rows that both platforms have once they are logged in. */
export function LinkState({ link }: { link: LinkStatus }) {
  const { platform, unsent, hasCredentials } = link;
  const { enabled } = useSettings().bridges[platform];
  async function remove() {
    const question = {
      title: t(`移除${pick(PLATFORM_NAMES[platform])}连接？`, `Remove the ${pick(PLATFORM_NAMES[platform])} link?`),
      body: t(
        '登录信息和配对会从这台电脑上删除。已有的对话会保留。',
        'Its login and pairing are deleted from this computer. The chats stay.',
      ),
      action: t('移除', 'Remove'),
      danger: true,
    };
    if (await confirm(question)) await attempt(run('bridge.remove', { platform }));
  }
  if (!hasCredentials && !enabled) return null;
  return (
    <>
      <Row
        label={t('接收消息', 'Take messages')}
        help={unsent > 0 && t(`有 ${unsent} 条回复等待发出。`, `Replies waiting to be sent: ${unsent}.`)}
      >
        <Button small variant="quiet" onClick={remove}>
          {t('移除', 'Remove')}
        </Button>
        <Switch
          checked={enabled}
          onChange={(enabled) => attempt(updateSettings({ bridges: { [platform]: { enabled } } }))}
        />
      </Row>
      <LastError link={link} />
      <Owner link={link} />
    </>
  );
}
