import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { app, dialog, Menu, session } from 'electron';
import { CHANNELS } from './channels.ts';
import { EngineLauncher } from './engine-launcher.ts';
import { systemLocale, t } from './language.ts';
import { MainWindow } from './main-window.ts';
import { applicationMenu } from './menus.ts';
import { answerPage } from './page-requests.ts';
import { QuickWindow } from './quick-window.ts';
import { stayAtHand } from './tray.ts';

const home = process.env.KOHANA_HOME && resolve(process.env.KOHANA_HOME);

async function offerRetry(reason: string, engine: EngineLauncher): Promise<void> {
  const { response } = await dialog.showMessageBox({
    type: 'error',
    message: t('Kohana 没能启动。', 'Kohana could not start.'),
    detail: reason,
    buttons: [t('再试一次', 'Try Again'), t('退出', 'Quit')],
    defaultId: 0,
    cancelId: 1,
  });
  if (response === 0) engine.start();
  else app.quit();
}

function launchEngine(window: MainWindow): EngineLauncher {
  // The `kohana` command names its own Node, so that the engine is the same as in the terminal.
  const node = app.isPackaged ? undefined : process.env.KOHANA_NODE;
  const engine: EngineLauncher = new EngineLauncher({
    appRoot: app.isPackaged ? join(process.resourcesPath, 'kohana') : resolve(app.getAppPath(), '../..'),
    node: node ?? process.execPath,
    env: {
      KOHANA_LOCALE: systemLocale(),
      NODE_COMPILE_CACHE: join(app.getPath('userData'), 'compile-cache'),
      ...(home && { KOHANA_HOME: home }),
      ...(!node && { ELECTRON_RUN_AS_NODE: '1' }),
    },
    onReady: (address) => window.load(address),
    onGiveUp: (reason) => void offerRetry(reason, engine),
  });
  engine.start();
  return engine;
}

function open(): void {
  const window = new MainWindow();
  const engine = launchEngine(window);
  answerPage(window, engine);
  const quick = new QuickWindow(() => engine.address());
  stayAtHand({ showMain: () => window.bringForward(), toggleQuick: () => void quick.toggle() });
  Menu.setApplicationMenu(applicationMenu((action) => window.send(CHANNELS.menu, action)));
  if (!app.isPackaged) app.dock?.setIcon(join(app.getAppPath(), 'icon.png'));

  app.on('second-instance', () => window.bringForward());
  app.on('activate', () => window.bringForward());
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    session.defaultSession.flushStorageData();
    void engine.stop().then(() => app.exit());
  });
}

// The single-instance lock belongs to the data folder, so another home gets a window of its own.
if (home) {
  mkdirSync(join(home, 'window'), { recursive: true });
  app.setPath('userData', join(home, 'window'));
}
// Windows shows notifications only for the id that the installer registered.
if (process.platform === 'win32') app.setAppUserModelId('app.kohana.desktop');

if (app.requestSingleInstanceLock()) void app.whenReady().then(open);
else app.quit();
