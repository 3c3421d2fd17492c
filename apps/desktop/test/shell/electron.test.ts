import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { setUp } from '../../../../scripts/setup.js';
import { send } from '../../../../test/support/browser.ts';
import { projectRoot, tempFolder } from '../../../../test/support/folders.ts';
import { call, scriptedModel, startScriptedServer } from '../../../../test/support/scripted-server.ts';
import { electronBinary } from '../../../server/src/cli/window.ts';

/** The executable of a packaged app, to test in place of the checkout's shell. */
const packaged = process.env.KOHANA_TEST_APP;
const executablePath = packaged ?? electronBinary(projectRoot);
const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;

test('in real Electron, the window writes poem.md and the engine ends with it', async (context) => {
  // Not `need`: the binary is on no package registry, so only a run that has fetched it can insist on it.
  if (!process.env.KOHANA_TEST_ELECTRON && !(executablePath && hasDisplay)) {
    context.skip("needs a display and Electron's binary (npx install-electron)");
  }
  await setUp(['pages', 'shell']);
  const model = await startScriptedServer([call('write', { path: 'poem.md', content: '花落。' }), 'Saved poem.md.']);
  onTestFinished(() => model.close());
  const workspace = tempFolder();
  const settings = { firstRunDone: true, workspace, safety: { approvalMode: 'auto' }, model: scriptedModel(model) };
  const home = tempFolder({ 'settings.json': JSON.stringify({ version: 1, ...settings }) });
  const app = await _electron.launch({
    executablePath,
    args: packaged ? [] : [join(projectRoot, 'dist/shell')],
    env: { ...process.env, KOHANA_HOME: home, KOHANA_NODE: process.execPath },
  });
  onTestFinished(() => app.close().catch(() => {}));

  const page = await app.firstWindow();
  await page.locator('[data-ready]').waitFor();
  const globals = await page.evaluate(() => [typeof require, typeof process, window.kohanaShell.platform]);
  expect(globals).toEqual(['undefined', 'undefined', process.platform]);
  await send(page, 'Write a line about blossom and save it as poem.md');
  await page.getByText('Saved poem.md.').first().waitFor();
  expect(readFileSync(join(workspace, 'poem.md'), 'utf8')).toBe('花落。');

  await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('settings').click());
  await page.locator('.settings').waitFor();

  const address = page.url();
  await app.close();
  await expect(fetch(address)).rejects.toThrow();
}, 120_000);
