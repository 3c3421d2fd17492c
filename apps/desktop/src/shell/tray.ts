// The icon in the tray or menu bar, and the global hotkey. With them Kohana is at hand while its window is closed.
import { join } from 'node:path';
import { app, globalShortcut, Menu, nativeImage, Tray } from 'electron';
import { t } from './language.ts';

const HOTKEY = 'CommandOrControl+Alt+K';

/** A tray that is garbage-collected leaves the bar. */
let tray: Tray | undefined;

export function stayAtHand({ showMain, toggleQuick }: { showMain(): void; toggleQuick(): void }): void {
  const hasHotkey = globalShortcut.register(HOTKEY, toggleQuick);
  const quick = hasHotkey
    ? { label: t('快捷窗口', 'Quick Window'), accelerator: HOTKEY }
    : { label: t('快捷窗口（快捷键已被别的程序占用）', 'Quick Window (another app has its hotkey)') };
  tray = new Tray(nativeImage.createFromPath(join(app.getAppPath(), 'icon.png')).resize({ width: 18, height: 18 }));
  tray.setToolTip('Kohana');
  tray.setContextMenu(
    Menu.buildFromTemplate([
      { label: t('打开 Kohana', 'Open Kohana'), click: showMain },
      { ...quick, click: toggleQuick },
      { type: 'separator' },
      { label: t('退出 Kohana', 'Quit Kohana'), role: 'quit' },
    ]),
  );
  if (process.platform !== 'darwin') tray.on('click', showMain);
}
