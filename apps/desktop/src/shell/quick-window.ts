// The small window that the hotkey and the tray bring up over other apps. Its page does all the work, the clipboard's too.
import { BrowserWindow } from 'electron';
import { confine, sandboxed } from './confinement.ts';
import type { Address } from './engine-launcher.ts';
import { contextMenu } from './menus.ts';

export class QuickWindow {
  private native: BrowserWindow | undefined;
  private origin: string | undefined;

  constructor(private readonly address: () => Promise<Address>) {}

  /** Made on first use, and hidden rather than closed by Escape and the hotkey, so that it comes back at once. */
  async toggle(): Promise<void> {
    if (this.native?.isFocused()) return this.native.hide();
    const { url, token } = await this.address();
    this.native ??= this.create();
    const window = this.native;
    if (url !== this.origin) {
      this.origin = url;
      await window.loadURL(`${url}/?quick#token=${token}`).catch(() => {
        this.origin = undefined;
      });
    }
    if (!window.isDestroyed()) window.show();
  }

  private create(): BrowserWindow {
    const window = new BrowserWindow({
      width: 520,
      height: 560,
      minWidth: 420,
      minHeight: 360,
      show: false,
      title: 'Kohana',
      alwaysOnTop: true,
      skipTaskbar: true,
      autoHideMenuBar: true,
      fullscreenable: false,
      webPreferences: sandboxed(),
    });
    confine(window.webContents, () => this.origin);
    window.webContents.on('context-menu', (_event, place) => contextMenu(place)?.popup({ window }));
    window.webContents.on('before-input-event', (_event, { type, key, isComposing }) => {
      if (type === 'keyDown' && key === 'Escape' && !isComposing) window.hide();
    });
    window.on('closed', () => {
      this.native = undefined;
      this.origin = undefined;
    });
    return window;
  }
}
