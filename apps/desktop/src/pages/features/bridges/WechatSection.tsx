import type { LinkStatus, WechatLogin } from '@kohana/core/protocol';
import { QrCode as QrIcon } from 'lucide-react';
import { useState } from 'react';
import {
  attempt,
  Button,
  Dialog,
  Field,
  ProblemNotice,
  Row,
  run,
  Section,
  TextInput,
  t,
  useAction,
} from '../../kit/index.ts';
import { LinkState, StateBadge } from './LinkState.tsx';
import { QrCode } from './QrCode.tsx';

function LoginDialog({ login: { step, qr, problem } }: { login: WechatLogin }) {
  const [code, setCode] = useState('');
  const renew = useAction(() => run('bridge.wechatLogin', {}));
  const isOver = step === 'expired' || step === 'failed';
  const words = {
    scan: t(
      '用微信「扫一扫」。扫码的人会成为机器人唯一的主人。',
      "Scan this with WeChat. Whoever scans it becomes the bot's only owner.",
    ),
    confirm: t('已扫码，请在手机上确认。', 'Scanned. Confirm on your phone.'),
    code: t('微信要求再验证一步。', 'WeChat asks for one more step.'),
    expired: t('二维码已过期。', 'The code has expired.'),
    failed: t('没能登录。', 'The login failed.'),
  };
  const actions = isOver ? (
    <Button variant="primary" busy={renew.busy} onClick={() => renew.start()}>
      {t('换一个二维码', 'Get a new code')}
    </Button>
  ) : (
    step === 'code' && (
      <Button type="submit" variant="primary" disabled={!code.trim()}>
        {t('确定', 'Send')}
      </Button>
    )
  );
  return (
    <Dialog
      title={t('登录微信', 'Log in to WeChat')}
      onClose={() => attempt(run('bridge.wechatCancelLogin', {}))}
      onSubmit={() => attempt(run('bridge.wechatVerify', { code }))}
      actions={actions}
    >
      {step === 'scan' && <QrCode rows={qr} label={t('微信登录二维码', 'QR code for logging in to WeChat')} />}
      <p role="status">{words[step]}</p>
      {step === 'code' && (
        <Field label={t('手机上显示的数字', 'The number on your phone')}>
          <TextInput inputMode="numeric" maxLength={20} value={code} onChange={({ target }) => setCode(target.value)} />
        </Field>
      )}
      <ProblemNotice problem={renew.problem ?? problem} />
    </Dialog>
  );
}

export function WechatSection({ link }: { link: LinkStatus }) {
  const login = useAction(() => run('bridge.wechatLogin', {}));
  const isPaused = link.state === 'retrying' && link.lastError?.problem.code === 'BRIDGE_PAUSED';
  const needsLogin = !link.hasCredentials || link.state === 'failed' || isPaused;
  return (
    <Section title={t('微信', 'WeChat')} actions={<StateBadge link={link} />}>
      <LinkState link={link} />
      <Row
        label={link.hasCredentials ? t('重新登录', 'Log in again') : t('登录', 'Log in')}
        help={t(
          '你每发一条消息，微信允许机器人在 24 小时内回复约 10 条；其余的会等到你下次发消息。',
          'For each message of yours, WeChat lets the bot send about 10 within 24 hours. The rest wait for your next one.',
        )}
      >
        <Button
          small
          variant={needsLogin ? 'primary' : 'plain'}
          icon={QrIcon}
          busy={login.busy}
          onClick={() => login.start()}
        >
          {t('扫码登录', 'Scan a QR code')}
        </Button>
      </Row>
      {login.problem && (
        <div>
          <ProblemNotice problem={login.problem} />
        </div>
      )}
      {link.login && <LoginDialog login={link.login} />}
    </Section>
  );
}
