import { useState } from 'react';
import { attempt, Badge, Button, Row, Section, Segmented, shell, t } from '../kit/index.ts';
import { updateSettings, useSettings } from '../state/settings.ts';
import { LanguageChoice } from './LanguageChoice.tsx';
import { SavedInput } from './SavedInput.tsx';

function BrowserNotifications() {
  const [permission, setPermission] = useState(Notification.permission);
  return (
    <Row
      label={t('通知', 'Notifications')}
      help={t(
        '长回复写完、等你批准或提醒到点时通知你。',
        'When a long reply ends, an approval waits or a reminder is due.',
      )}
    >
      {permission === 'granted' && <Badge tone="ok">{t('已开启', 'On')}</Badge>}
      {permission === 'denied' && (
        <Badge>{t('请在浏览器的网站设置里允许', 'Allow them in the browser’s site settings')}</Badge>
      )}
      {permission === 'default' && (
        <Button onClick={() => Notification.requestPermission().then(setPermission)}>{t('开启', 'Turn on')}</Button>
      )}
    </Row>
  );
}

export function AppearancePage() {
  const { appearance, userName } = useSettings();
  return (
    <>
      <Section title={t('界面', 'Window')}>
        <Row label={t('主题', 'Theme')}>
          <Segmented
            value={appearance.theme}
            options={[
              { value: 'system', label: t('跟随系统', 'System') },
              { value: 'light', label: t('浅色', 'Light') },
              { value: 'dark', label: t('深色', 'Dark') },
            ]}
            onChange={(theme) => attempt(updateSettings({ appearance: { theme } }))}
          />
        </Row>
        <Row label={t('字号', 'Text size')}>
          <Segmented
            value={appearance.textSize}
            options={[
              { value: 'small', label: t('小', 'Small') },
              { value: 'medium', label: t('中', 'Medium') },
              { value: 'large', label: t('大', 'Large') },
            ]}
            onChange={(textSize) => attempt(updateSettings({ appearance: { textSize } }))}
          />
        </Row>
        <Row label={t('语言', 'Language')}>
          <LanguageChoice />
        </Row>
      </Section>
      <Section title={t('对话', 'Conversation')}>
        <Row label={t('你的称呼', 'Your name')} help={t('小花会这样称呼你。', 'What Kohana calls you.')}>
          <SavedInput value={userName} maxLength={60} save={(text) => updateSettings({ userName: text })} />
        </Row>
        {!shell && 'Notification' in window && <BrowserNotifications />}
      </Section>
    </>
  );
}
