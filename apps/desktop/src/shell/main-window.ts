import { join } from 'node:path';
import { app, BrowserWindow, dialog, nativeTheme } from 'electron';
import { confine, sandboxed } from './confinement.ts';
import type { Address } from './engine-launcher.ts';
import { t } from './language.ts';
import { contextMenu } from './menus.ts';
import { keepPlacement, lastPlacement } from './placement.ts';

/** The page's `--paper`, so that no white shows before it is drawn. */
const PAPER = { light: '#faf7f0', dark: '#201e1b' };
/** A page that crashes again this soon is not reloaded, lest it do so without end. */
const CRASH_MILLISECONDS = 10_000;

/** The app's main window. */
export class MainWindow {
  readonly native: BrowserWindow;
  /** The engine's, once the page has been loaded from it. */
  origin: string | undefined;
  private quitting = false;
  private lastCrash = 0;

  constructor() {
    const { bounds, maximized } = lastPlacement();
    const isMac = process.platform === 'darwin';
    const window = new BrowserWindow({
      ...bounds,
      minWidth: 420,
      minHeight: 480,
      show: false,
      title: 'Kohana',
      icon: join(app.getAppPath(), 'icon.png'),
      backgroundColor: nativeTheme.shouldUseDarkColors ? PAPER.dark : PAPER.light,
      autoHideMenuBar: true,
      ...(isMac && { titleBarStyle: 'hiddenInset', trafficLightPosition: { x: 16, y: 18 } }),
      webPreferences: sandboxed(),
    });
    this.native = window;
    confine(window.webContents, () => this.origin);

    window.once('ready-to-show', () => {
      if (maximized) window.maximize();
      window.show();
    });
    window.on('focus', () => window.flashFrame(false));
    app.on('before-quit', () => {
      this.quitting = true;
    });
    window.on('close', (event) => {
      keepPlacement(window);
      // The app stays in the tray, and its hidden page goes on to give notice of replies and reminders.
      if (this.quitting) return;
      event.preventDefault();
      this.hide();
    });
    window.webContents.on('context-menu', (_event, place) => contextMenu(place)?.popup({ window }));
    window.webContents.on('will-prevent-unload', (event) => {
      if (this.confirmLeaving()) event.preventDefault();
      else this.quitting = false;
    });
    window.webContents.on('render-process-gone', () => {
      if (!this.quitting && Date.now() - this.lastCrash > CRASH_MILLISECONDS) window.webContents.reload();
      this.lastCrash = Date.now();
    });
  }

  /** After a restart at the same address the page reconnects by itself, and keeps what is typed in it. */
  load({ url, token }: Address): void {
    if (url === this.origin || this.native.isDestroyed()) return;
    this.origin = url;
    this.native.loadURL(`${url}/#token=${token}`).catch(() => {
      // The engine died meanwhile. The next one loads the page again.
      if (this.origin === url) this.origin = undefined;
    });
  }

  bringForward(): void {
    if (this.native.isDestroyed()) return;
    if (this.native.isMinimized()) this.native.restore();
    this.native.show();
  }

  send(channel: string, value: string): void {
    this.bringForward();
    if (!this.native.isDestroyed()) this.native.webContents.send(channel, value);
  }

  /** A window hidden in full screen would leave a black desktop behind. */
  private hide(): void {
    if (this.native.isFullScreen()) {
      this.native.once('leave-full-screen', () => this.native.hide());
      this.native.setFullScreen(false);
    } else this.native.hide();
  }

  /** Electron shows no question of its own for a page with unsaved changes. */
  private confirmLeaving(): boolean {
    this.bringForward();
    const choice = dialog.showMessageBoxSync(this.native, {
      type: 'warning',
      message: t('有修改还没有保存。', 'Some changes are not saved.'),
      buttons: [t('留下', 'Stay'), t('不保存，离开', 'Leave Without Saving')],
      defaultId: 0,
      cancelId: 0,
    });
    return choice === 1;
  }
}
