import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { stage } from '../../scripts/stage.js';
import { projectRoot, tempFolder } from '../support/folders.ts';
import { need } from '../support/needs.ts';
import { expectToWork, freshClone, installGlobally, run } from './installed.ts';

test('`npm install -g git+file://…` gives a command that works', async () => {
  // npm packs the clone and installs that, and the package itself is tried in full in checkout.test.ts.
  await expectToWork(await installGlobally(`git+${pathToFileURL(await freshClone())}`), { briefly: true });
});

test("the staged app's engine works under the Node major that Electron embeds", async (context) => {
  const electron = JSON.parse(readFileSync(join(projectRoot, 'node_modules/electron/package.json'), 'utf8'));
  const [major] = electron.dependencies['@types/node'].match(/\d+/);
  const node = process.env.KOHANA_TEST_NODE ?? process.execPath;
  const { stdout } = await run(node, ['--version']);
  need(context, stdout.startsWith(`v${major}.`), `Node ${major}, named by KOHANA_TEST_NODE`);

  const staged = tempFolder();
  await stage(staged);
  expect(readdirSync(join(staged, 'app')).sort()).toEqual(['icon.png', 'main.cjs', 'package.json', 'preload.cjs']);
  const folder = join(staged, 'resources/kohana');
  expect(existsSync(join(folder, 'node_modules/electron'))).toBe(false);
  await expectToWork({ command: [node, join(folder, 'dist/engine/cli.js')], folder, node });
});
