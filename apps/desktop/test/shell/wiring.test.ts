import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '../../../../test/support/folders.ts';
import { fakeElectron, isPrevented } from './fake-electron.ts';

const ORIGIN = 'http://127.0.0.1:1';
/** Records how it was started, and takes a moment to end. */
const ENGINE = `
  const fs = require('fs');
  const { KOHANA_LOCALE, ELECTRON_RUN_AS_NODE } = process.env;
  fs.writeFileSync('started', JSON.stringify({ KOHANA_LOCALE, ELECTRON_RUN_AS_NODE, pid: process.pid }));
  console.log(JSON.stringify({ url: fs.readFileSync('url', 'utf8'), token: String(process.pid) }));
  process.stdin.on('end', () => setTimeout(() => fs.writeFileSync('ended', ''), 20)).resume();`;

/** Runs the shell's main and preload on a fake Electron, over a stand-in for the engine. */
async function start({ platform = 'linux', engine = ENGINE, userData = tempFolder(), env = {}, ...options } = {}) {
  const resources = tempFolder({ 'kohana/dist/engine/cli.js': engine, 'kohana/url': ORIGIN });
  const root = join(resources, 'kohana');
  const real = process.platform;
  Object.defineProperty(process, 'platform', { value: platform });
  process.resourcesPath = resources;
  const unset = {
    KOHANA_HOME: undefined,
    KOHANA_LOCALE: undefined,
    KOHANA_NODE: undefined,
    ELECTRON_RUN_AS_NODE: undefined,
  };
  for (const [name, value] of Object.entries({ ...unset, ...env })) vi.stubEnv(name, value);
  const appPath = options.isPackaged ? join(resources, 'app.asar') : join(root, 'dist/shell');
  const { electron, made } = fakeElectron({ appPath, userData, ...options });
  options.before?.(electron);
  vi.resetModules();
  vi.doMock('electron', () => electron);
  await import('../../src/shell/main.ts');
  await import('../../src/shell/preload.ts');
  const quit = async () => {
    if (isPrevented(electron.app, 'will-quit')) await vi.waitUntil(() => electron.app.exit.mock.calls.length, 20_000);
  };
  onTestFinished(async () => {
    await quit();
    Object.defineProperty(process, 'platform', { value: real });
    vi.unstubAllEnvs();
  });
  const [window] = made.windows;
  const page = made.exposed.kohanaShell;
  const started = () => JSON.parse(readFileSync(join(root, 'started'), 'utf8'));
  if (window && engine === ENGINE) await vi.waitUntil(() => made.sender, 20_000);
  const menuItems = () => electron.Menu.setApplicationMenu.mock.calls[0][0].items.flatMap((menu) => menu.submenu);
  return { ...electron, made, window, page, root, started, quit, menuItems };
}

test('opens one isolated, sandboxed window on the engine, and stops the engine before it exits', async () => {
  const { window, page, started, root, quit } = await start({ env: { KOHANA_NODE: process.execPath } });
  expect(window.options.webPreferences).toMatchObject({
    contextIsolation: true,
    sandbox: true,
    nodeIntegration: false,
  });
  const { pid, ...env } = started();
  expect(env).toEqual({ KOHANA_LOCALE: 'en-US' });
  expect(window.loadURL.mock.calls).toEqual([[`${ORIGIN}/#token=${pid}`]]);
  expect(await page.engine()).toEqual({ url: ORIGIN, token: String(pid) });
  await quit();
  expect(existsSync(join(root, 'ended'))).toBe(true);
});

test('the packaged app runs the engine from its resources on its own Node, in the system’s language', async () => {
  const { started, menuItems } = await start({ isPackaged: true, language: 'zh-Hans-CN' });
  expect(started()).toMatchObject({ KOHANA_LOCALE: 'zh-Hans-CN', ELECTRON_RUN_AS_NODE: '1' });
  expect(menuItems().find((item) => item.role === 'paste').label).toBe('粘贴');
});

test('a second instance quits, and brings the first one forward', async () => {
  const { app, window } = await start();
  window.isMinimized.mockReturnValue(true);
  app.emit('second-instance');
  expect([window.restore.mock.calls.length, window.show.mock.calls.length]).toEqual([1, 1]);
  const home = tempFolder();
  const second = await start({ isFirst: false, env: { KOHANA_HOME: home } });
  expect(second.app.quit).toHaveBeenCalled();
  expect([second.window, second.app.getPath('userData')]).toEqual([undefined, join(home, 'window')]);
});

test('a restarted engine reloads the page only where its address has changed', async () => {
  const { window, page, started, root } = await start();
  const restart = async () => {
    const { pid } = started();
    process.kill(pid, 'SIGKILL');
    await expect.poll(async () => (await page.engine()).token).not.toBe(String(pid));
  };
  await restart();
  expect(window.loadURL).toHaveBeenCalledTimes(1);
  writeFileSync(join(root, 'url'), 'http://127.0.0.1:2');
  await restart();
  expect(window.loadURL.mock.lastCall[0]).toMatch('http://127.0.0.1:2/#token=');
});

test('an engine that cannot start is reported with its reason', async () => {
  const before = ({ dialog }) => dialog.showMessageBox.mockResolvedValue({ response: 1 });
  const { app, dialog } = await start({ engine: 'console.error("The disk is full."); process.exit(1)', before });
  await vi.waitUntil(() => app.quit.mock.calls.length, 30_000);
  expect(dialog.showMessageBox.mock.calls[0][0].detail).toBe('The disk is full.');
});

test('navigation is locked, links open outside, and no device can be asked for', async () => {
  const { window, shell, session } = await start();
  const blocked = (url) => isPrevented(window.webContents, 'will-navigate', { url });
  const urls = [`${ORIGIN}/`, 'https://example.com/', 'file:///notes.html', `${ORIGIN}/file/a.html`, 'not a url'];
  expect(urls.map(blocked)).toEqual([false, true, true, true, true]);
  const [open] = window.webContents.setWindowOpenHandler.mock.lastCall;
  for (const url of ['mailto:a@example.com', 'smb://example.com/a']) expect(open({ url })).toEqual({ action: 'deny' });
  expect(shell.openExternal.mock.calls.flat()).toEqual([urls[1], urls[3], 'mailto:a@example.com']);
  const [allows] = session.defaultSession.setPermissionCheckHandler.mock.lastCall;
  expect([allows(null, 'media'), allows(null, 'clipboard-sanitized-write')]).toEqual([false, true]);
});

test('only the page itself is answered, and only what is well formed', async () => {
  const { page, made, shell } = await start();
  await expect(page.reveal('relative.md')).rejects.toThrow();
  await expect(page.pick('anything')).rejects.toThrow();
  await page.reveal('/notes/a.md');
  expect(shell.showItemInFolder.mock.calls).toEqual([['/notes/a.md']]);
  for (const sender of [null, { url: `${ORIGIN}/`, parent: {} }, { url: 'https://example.com/', parent: null }]) {
    made.sender = sender;
    await expect(page.engine()).rejects.toThrow("Kohana's own page");
  }
});

test('picks a folder, or nothing', async () => {
  const { page, dialog } = await start();
  dialog.showOpenDialog.mockResolvedValueOnce({ filePaths: ['/notes'] }).mockResolvedValueOnce({ filePaths: [] });
  expect([await page.pick('folder'), await page.pick('file')]).toEqual(['/notes', null]);
  expect(dialog.showOpenDialog.mock.calls.map(([, { properties }]) => properties[0])).toEqual([
    'openDirectory',
    'openFile',
  ]);
});

test('menu items and a clicked notification reach the page', async () => {
  const { page, made, window, menuItems } = await start();
  const heard = vi.fn();
  const stopListening = page.onMenu(heard);
  page.onOpenChat(heard);
  const actions = menuItems().filter((item) => item.click);
  for (const item of actions) item.click();
  stopListening();
  actions[0].click();
  await page.notify({ title: 'Done', body: 'poem.md', chatId: 'c1' });
  made.notifications[0].emit('click');
  expect(heard.mock.calls).toEqual([['new-chat'], ['search'], ['settings'], ['toggle-chats'], ['toggle-desk'], ['c1']]);
  expect([made.notifications[0].title, window.flashFrame.mock.calls]).toEqual(['Done', [[true]]]);
});

test('on a Mac, closing hides the window until the Dock is clicked, and quitting closes it', async () => {
  const { app, window } = await start({ platform: 'darwin' });
  expect(window.options.titleBarStyle).toBe('hiddenInset');
  expect(isPrevented(window, 'close')).toBe(true);
  app.emit('activate');
  expect([window.hide.mock.calls.length, window.show.mock.calls.length]).toEqual([1, 1]);
  app.emit('before-quit');
  expect(isPrevented(window, 'close')).toBe(false);
});

test('the hotkey and the tray bring up one quick window, which alone may read the clipboard', async () => {
  const { made, globalShortcut, window, session } = await start();
  globalShortcut.register.mock.lastCall[1]();
  await vi.waitUntil(() => made.windows[1]?.show.mock.calls.length);
  const quick = made.windows[1];
  expect([quick.options.webPreferences.sandbox, quick.loadURL.mock.lastCall[0]]).toEqual([
    true,
    expect.stringContaining('/?quick#'),
  ]);
  quick.webContents.emit('before-input-event', {}, { type: 'keyDown', key: 'Escape' });
  expect(quick.hide).toHaveBeenCalled();
  const [main, again] = made.tray.setContextMenu.mock.lastCall[0].items;
  again.click();
  main.click();
  await vi.waitUntil(() => quick.show.mock.calls.length === 2);
  expect([made.windows.length, window.show.mock.calls.length]).toEqual([2, 1]);
  const [allows] = session.defaultSession.setPermissionCheckHandler.mock.lastCall;
  expect(['/?quick', '/'].map((path) => allows({ getURL: () => ORIGIN + path }, 'clipboard-read'))).toEqual([
    true,
    false,
  ]);
});

test('a page with unsaved changes is left only on the user’s word', async () => {
  const { window, dialog } = await start();
  dialog.showMessageBoxSync.mockReturnValueOnce(0).mockReturnValueOnce(1);
  const leaves = () => isPrevented(window.webContents, 'will-prevent-unload');
  expect([leaves(), leaves()]).toEqual([false, true]);
});

test('the window comes back where it was, on a display that is still there', async () => {
  const userData = tempFolder();
  const { window } = await start({ userData });
  window.getNormalBounds.mockReturnValue({ x: 3000, y: 40, width: 900, height: 700 });
  window.isMaximized.mockReturnValue(true);
  expect(isPrevented(window, 'close')).toBe(true);
  const next = (await start({ userData })).window;
  next.emit('ready-to-show');
  expect(next.options).toMatchObject({ x: 540, y: 40, width: 900, height: 700 });
  expect(next.maximize).toHaveBeenCalled();
});
