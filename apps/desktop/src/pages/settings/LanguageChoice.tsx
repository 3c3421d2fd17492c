import { attempt, Segmented, t } from '../kit/index.ts';
import { updateSettings, useSettings } from '../state/settings.ts';

export function LanguageChoice() {
  return (
    <Segmented
      value={useSettings().language}
      options={[
        { value: 'system', label: t('跟随系统', 'System') },
        { value: 'zh', label: '中文' },
        { value: 'en', label: 'English' },
      ]}
      onChange={(language) => attempt(updateSettings({ language }))}
    />
  );
}
