import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { projectRoot, tempFolder } from '../../../../test/support/folders.ts';
import { EngineLauncher } from '../../src/shell/engine-launcher.ts';

function launch({ home = tempFolder(), ...options } = {}) {
  const seen = { ready: [], reasons: [] };
  const notes = tempFolder({ 'note-pid.cjs': `require('fs').writeFileSync(__dirname + '/pid', '' + process.pid)` });
  const launcher = new EngineLauncher({
    appRoot: projectRoot,
    node: process.execPath,
    env: { KOHANA_HOME: home, KOHANA_LOCALE: 'en', NODE_OPTIONS: `--require ${join(notes, 'note-pid.cjs')}` },
    onReady: (address) => seen.ready.push(address),
    onGiveUp: (reason) => seen.reasons.push(reason),
    ...options,
  });
  onTestFinished(() => launcher.stop());
  launcher.start();
  return { launcher, home, enginePid: () => Number(readFileSync(join(notes, 'pid'), 'utf8')), ...seen };
}

const withEngine = (source) => tempFolder({ 'dist/engine/cli.js': source });
const READY = `console.log('a warning'); console.log('{"url":"http://127.0.0.1:1","token":"t"}');`;

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function answers({ url, token }) {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const body = JSON.stringify({ command: 'settings.get', input: {} });
  return fetch(`${url}/api/command`, { method: 'POST', headers, body }).then(
    (reply) => reply.ok,
    () => false,
  );
}

describe('with the real engine', () => {
  test('it is restarted at the same address when it dies, and ends on stop', async () => {
    const { launcher, enginePid, ready } = launch();
    const first = await launcher.address();
    expect(await answers(first)).toBe(true);

    process.kill(enginePid(), 'SIGKILL');
    await expect.poll(() => ready.length).toBe(2);
    const second = await launcher.address();
    expect([second.url, await answers(second)]).toEqual([first.url, true]);

    const pid = enginePid();
    await launcher.stop();
    expect(isRunning(pid)).toBe(false);
  });

  test('a second launcher shares the first one’s engine, then takes over', async () => {
    const first = launch();
    const shared = await first.launcher.address();
    const second = launch({ home: first.home });
    expect(await second.launcher.address()).toEqual(shared);
    await first.launcher.stop();
    await expect.poll(() => second.ready.length).toBe(2);
    expect(await answers(await second.launcher.address())).toBe(true);
  });

  test('it does not outlive a shell that is killed', async () => {
    const source = `
      import { EngineLauncher } from './apps/desktop/src/shell/engine-launcher.ts';
      const onReady = (address) => console.log(JSON.stringify(address));
      new EngineLauncher({ appRoot: process.cwd(), node: process.execPath, env: {}, onReady }).start();`;
    const options = { cwd: projectRoot, env: { ...process.env, KOHANA_HOME: tempFolder() } };
    const shell = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', source], options);
    onTestFinished(() => void shell.kill());
    const address = JSON.parse((await once(shell.stdout, 'data'))[0]);
    expect(await answers(address)).toBe(true);
    shell.kill('SIGKILL');
    await expect.poll(() => answers(address)).toBe(false);
  });
});

describe('with an engine that misbehaves', () => {
  const timing = { pauses: [1, 1] };

  test('one that keeps failing is given up on with its reason, and can be tried again', async () => {
    const appRoot = withEngine(
      `require('fs').appendFileSync('tries', 'x'); console.error('Disk full.'); process.exit(1)`,
    );
    const { launcher, reasons } = launch({ appRoot, timing });
    await expect.poll(() => reasons).toEqual(['Disk full.']);
    launcher.start();
    await expect.poll(() => reasons.length).toBe(2);
    expect(readFileSync(join(appRoot, 'tries'), 'utf8')).toBe('xxxxxx');
  });

  test('one that dies right after it is ready is not restarted for ever', async () => {
    const { ready, reasons } = launch({ appRoot: withEngine(READY), timing });
    await expect.poll(() => reasons).toEqual(['The engine ended with code 0.']);
    expect(ready.length).toBeLessThanOrEqual(3);
  });

  test('one that is never ready is killed', async () => {
    const { reasons } = launch({
      appRoot: withEngine('setInterval(() => {}, 1000)'),
      timing: { ...timing, start: 50 },
    });
    await expect.poll(() => reasons[0]).toContain('did not become ready');
  });

  test('a missing Node is reported', async () => {
    const { reasons } = launch({ node: join(tempFolder(), 'node'), timing });
    await expect.poll(() => reasons[0]).toContain('ENOENT');
  });

  test('one that will not stop is killed', async () => {
    const appRoot = withEngine(`setInterval(() => {}, 1000); ${READY}`);
    const { launcher, enginePid } = launch({ appRoot, timing: { stop: 50 } });
    await launcher.address();
    await launcher.stop();
    expect(isRunning(enginePid())).toBe(false);
  });
});
