import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { projectRoot, tempFolder } from '../../../test/support/folders.ts';

test("the built engine starts on Electron's Node, where process.versions names Electron", async () => {
  const asElectron = join(tempFolder({ 'electron.cjs': "process.versions.electron = '45.0.0';" }), 'electron.cjs');
  const args = [
    '--require',
    asElectron,
    join(projectRoot, 'dist/engine/cli.js'),
    'serve',
    '--json',
    '--parent-pipe',
    '--port',
    '0',
  ];
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', KOHANA_HOME: tempFolder() };
  const running = promisify(execFile)(process.execPath, args, { env });
  running.child.stdout.once('data', () => running.child.stdin.end());
  expect(JSON.parse((await running).stdout).url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
});
