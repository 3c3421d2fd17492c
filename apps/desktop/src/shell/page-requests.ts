import { isAbsolute } from 'node:path';
import { app, dialog, ipcMain, Notification, shell } from 'electron';
import { z } from 'zod';
import { CHANNELS } from './channels.ts';
import { isPage } from './confinement.ts';
import type { EngineLauncher } from './engine-launcher.ts';
import type { MainWindow } from './main-window.ts';

const Notice = z.object({ title: z.string(), body: z.string(), chatId: z.string().optional() });

/** A notification that is garbage-collected no longer reports its click. */
const recent: Notification[] = [];

function notify(window: MainWindow, { title, body, chatId }: z.infer<typeof Notice>): void {
  // macOS shows no notification of an unsigned app, but the Dock's bounce needs no signature.
  if (app.dock) app.dock.bounce('informational');
  else if (!window.native.isFocused()) window.native.flashFrame(true);
  if (!Notification.isSupported()) return;
  const notification = new Notification({ title, body });
  notification.on('click', () => (chatId ? window.send(CHANNELS.openChat, chatId) : window.bringForward()));
  notification.show();
  if (recent.push(notification) > 50) recent.shift();
}

/** The other end of the preload's `Shell`. */
export function answerPage(window: MainWindow, engine: EngineLauncher): void {
  function handle<Input>(channel: string, schema: z.ZodType<Input>, answer: (input: Input) => unknown): void {
    ipcMain.handle(channel, ({ senderFrame }, input) => {
      const fromPage = senderFrame?.parent === null && isPage(senderFrame.url, window.origin);
      if (!fromPage) throw new Error(`Only Kohana's own page may use ${channel}.`);
      return answer(schema.parse(input));
    });
  }

  handle(CHANNELS.engine, z.undefined(), () => engine.address());
  handle(CHANNELS.pick, z.enum(['folder', 'file']), async (kind) => {
    const { filePaths } = await dialog.showOpenDialog(window.native, {
      properties: kind === 'folder' ? ['openDirectory', 'createDirectory'] : ['openFile'],
    });
    return filePaths[0] ?? null;
  });
  handle(CHANNELS.reveal, z.string().refine(isAbsolute), (path) => shell.showItemInFolder(path));
  handle(CHANNELS.notify, Notice, (notice) => notify(window, notice));
}
