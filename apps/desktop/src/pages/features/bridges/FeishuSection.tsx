import { FEISHU_DOMAINS, type LinkStatus } from '@kohana/core/protocol';
import { useState } from 'react';
import { Button, Field, FormDialog, Row, run, Section, Select, TextInput, t } from '../../kit/index.ts';
import { useSettings } from '../../state/settings.ts';
import { LinkState, StateBadge } from './LinkState.tsx';

const PERMISSIONS = 'im:message, im:message.p2p_msg:readonly, im:message:send_as_bot, im:resource';

function Steps() {
  return (
    <ol className="bridges-steps small">
      <li>
        {t(
          '在飞书开放平台的开发者后台创建「企业自建应用」，添加「机器人」能力。',
          "In Feishu's developer console, create a custom app and add the Bot feature.",
        )}
      </li>
      <li>
        {t('在「权限管理」里开通：', 'Under Permissions & Scopes, add: ')}
        <span className="mono">{PERMISSIONS}</span>
      </li>
      <li>
        {t(
          '把「凭证与基础信息」里的 App ID 和 App Secret 填到下面，点「连接」。',
          'Copy the App ID and App Secret from Credentials & Basic Info to the fields below, and connect.',
        )}
      </li>
      <li>
        {t(
          '连接后，在「事件与回调」里选择「长连接」，添加下面的事件，再发布版本：',
          'Once connected, choose the persistent connection under Events & Callbacks, add this event, and publish a version: ',
        )}
        <span className="mono">im.message.receive_v1</span>
      </li>
    </ol>
  );
}

function AppDialog({ hasSecret, onClose }: { hasSecret: boolean; onClose(): void }) {
  const stored = useSettings().bridges.feishu;
  const [app, setApp] = useState({ appId: stored.appId, appSecret: '', domain: stored.domain });
  const keepsSecret = hasSecret && app.appId.trim() === stored.appId && app.domain === stored.domain;
  const names = new Map<string, string>([
    [stored.domain, stored.domain],
    [FEISHU_DOMAINS.feishu, t('飞书', 'Feishu (China)')],
    [FEISHU_DOMAINS.lark, t('Lark（国际版）', 'Lark')],
  ]);
  return (
    <FormDialog
      title={t('连接飞书应用', 'Connect a Feishu app')}
      action={t('连接', 'Connect')}
      isComplete={app.appId.trim() !== '' && (app.appSecret.trim() !== '' || keepsSecret)}
      onSubmit={() => run('bridge.feishuConnect', app)}
      onClose={onClose}
    >
      <Steps />
      <Field label="App ID">
        <TextInput
          value={app.appId}
          placeholder="cli_…"
          spellCheck={false}
          onChange={({ target }) => setApp({ ...app, appId: target.value })}
        />
      </Field>
      <Field label="App Secret">
        <TextInput
          type="password"
          autoComplete="off"
          value={app.appSecret}
          placeholder={keepsSecret ? t('已保存，留空则不变', 'Saved; leave empty to keep it') : ''}
          onChange={({ target }) => setApp({ ...app, appSecret: target.value })}
        />
      </Field>
      <Field label={t('版本', 'Edition')}>
        <Select
          value={app.domain}
          options={[...names].map(([value, label]) => ({ value, label }))}
          onChange={(domain) => setApp({ ...app, domain })}
        />
      </Field>
    </FormDialog>
  );
}

export function FeishuSection({ link }: { link: LinkStatus }) {
  const { appId } = useSettings().bridges.feishu;
  const [isEditing, setEditing] = useState(false);
  const { hasCredentials } = link;
  return (
    <Section title={t('飞书', 'Feishu')} actions={<StateBadge link={link} />}>
      <LinkState link={link} />
      <Row
        label={t('应用', 'App')}
        help={
          hasCredentials
            ? appId
            : t(
                '需要一个你自己创建的飞书应用，不需要公网地址。',
                'This takes a Feishu app of your own, and no public address.',
              )
        }
      >
        <Button small variant={hasCredentials ? 'plain' : 'primary'} onClick={() => setEditing(true)}>
          {hasCredentials ? t('修改…', 'Change…') : t('连接应用…', 'Connect an app…')}
        </Button>
      </Row>
      {isEditing && <AppDialog hasSecret={hasCredentials} onClose={() => setEditing(false)} />}
    </Section>
  );
}
