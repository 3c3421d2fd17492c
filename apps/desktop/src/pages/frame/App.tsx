import { lazy } from 'react';
import { useConnection } from '../engine/connection.ts';
import { Boundary } from '../kit/Boundary.tsx';
import { Confirmation } from '../kit/Dialog.tsx';
import { shell, t, useLanguage } from '../kit/index.ts';
import { isQuickWindow } from '../kit/platform.ts';
import { Toasts } from '../kit/toast.tsx';
import { useLayout } from '../state/layout.ts';
import { useSettingsState } from '../state/settings.ts';
import { Columns } from './Columns.tsx';

const FirstRun = lazy(() => import('../first-run/FirstRun.tsx'));
const Quick = lazy(() => import('../quick/Quick.tsx'));
const Settings = lazy(() => import('../settings/Settings.tsx'));

function useConnectionWords(): string | undefined {
  const state = useConnection((connection) => connection.state);
  if (state === 'refused') {
    return t(
      '这个页面没有访问小花的凭证。请打开启动小花时终端里显示的完整地址。',
      'This page has no valid pass to Kohana. Open the full address that was printed when Kohana started.',
    );
  }
  if (state !== 'offline') return undefined;
  if (shell) return t('与引擎的连接断开了，正在重连…', 'The connection to the engine was lost. Reconnecting…');
  return t(
    '连接断开了，正在重连… 如果小花已经退出，请重新启动它。',
    'The connection was lost. Reconnecting… If Kohana has quit, start it again.',
  );
}

export function App() {
  useLanguage();
  const loaded = useSettingsState((state) => state.loaded);
  // Settings that failed to load cannot be saved, so the guide could never be finished.
  const isFirstRun = useSettingsState((state) => !state.settings.firstRunDone && !state.problem);
  const settingsPage = useLayout((layout) => layout.settingsPage);
  const trouble = useConnectionWords();

  if (!loaded) {
    return (
      <main className="splash">
        <span className="blossom" />
        <p role="status">{trouble}</p>
      </main>
    );
  }
  return (
    <div className="app" data-ready>
      <div className="app-view" inert={settingsPage !== undefined}>
        <Boundary>{isQuickWindow ? <Quick /> : isFirstRun ? <FirstRun /> : <Columns />}</Boundary>
      </div>
      {settingsPage !== undefined && (
        <div className="app-view">
          <Boundary>
            <Settings pageId={settingsPage} />
          </Boundary>
        </div>
      )}
      <div role="status">{trouble && <p className="connection-banner">{trouble}</p>}</div>
      <Confirmation />
      <Toasts />
    </div>
  );
}
