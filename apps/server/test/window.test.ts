import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { projectRoot, tempFolder } from '../../../test/support/folders.ts';
import { downloadElectron } from '../src/cli/electron-download.ts';
import { terminal } from '../src/cli/terminal.ts';
import { electronBinary, openWindow } from '../src/cli/window.ts';

/** An install whose Electron package is a stand-in that holds these files. */
function installed(files) {
  const inPackage = Object.entries({ 'package.json': '{}', ...files });
  const root = tempFolder(Object.fromEntries(inPackage.map(([name, text]) => [`node_modules/electron/${name}`, text])));
  if (files['dist/electron']) chmodSync(join(root, 'node_modules/electron/dist/electron'), 0o755);
  return root;
}

const withBinary = (script) => installed({ 'path.txt': 'electron', 'dist/electron': `#!/bin/sh\n${script}\n` });
const reasonFor = async (root) => (await openWindow(root)).reason.en;

beforeEach(() => {
  vi.stubEnv('DISPLAY', ':stand-in');
  vi.stubEnv('SSH_CONNECTION', '');
});
afterEach(() => vi.unstubAllEnvs());

test('runs the shell with this Node for its engine, until it quits', async () => {
  vi.stubEnv('ELECTRON_RUN_AS_NODE', '1');
  const root = withBinary('echo "$1 $KOHANA_NODE [$ELECTRON_RUN_AS_NODE]" > "$(dirname "$0")/ran"');
  expect(await openWindow(root)).toEqual({ opened: true });
  const ran = readFileSync(join(root, 'node_modules/electron/dist/ran'), 'utf8');
  expect(ran).toBe(`${join(root, 'dist/shell')} ${process.execPath} []\n`);
});

test('with no display, nothing is started', async () => {
  for (const name of ['DISPLAY', 'WAYLAND_DISPLAY']) vi.stubEnv(name, '');
  vi.stubEnv('SSH_CONNECTION', 'yes');
  expect(await reasonFor(withBinary('exit 0'))).toBe('There is no display, so Kohana will use a browser.');
});

test('with no binary and no leave to fetch one, it says so', async () => {
  expect(await reasonFor(installed({}))).toContain('Electron is not installed');
});

test('a failed download gives its cause in one line', async () => {
  vi.stubEnv('ELECTRON_SKIP_BINARY_DOWNLOAD', '');
  const root = installed({ 'install.js': 'console.error(new TypeError("fetch failed").stack); process.exit(1)' });
  expect(await reasonFor(root)).toMatch(/^Electron could not be downloaded \(TypeError: fetch failed; .*browser\.$/);
});

test('an Electron that cannot run gives its cause', async () => {
  const root = withBinary('echo "error while loading shared libraries: libnss3.so" >&2; exit 127');
  expect(await reasonFor(root)).toContain('libnss3.so');
});

test.each([
  ['https://registry.npmmirror.com/', '', 'https://npmmirror.com/mirrors/electron/'],
  ['https://registry.npmmirror.com/', 'http://127.0.0.1:1/', 'http://127.0.0.1:1/'],
  ['https://registry.npmjs.org/', '', 'undefined'],
])('with the registry %s and the mirror "%s", the installer is given %s', async (registry, own, mirror) => {
  vi.stubEnv('npm_config_registry', registry);
  vi.stubEnv('ELECTRON_MIRROR', own);
  const { stderr } = await downloadElectron(tempFolder({ 'install.js': 'console.error(process.env.ELECTRON_MIRROR)' }));
  expect(stderr).toBe(mirror);
});

test("Electron's own installer shows its progress, and is stopped when its mirror falls silent", async () => {
  const mirror = createServer((_, response) =>
    response.writeHead(200, { 'content-length': 9e6 }).write(Buffer.alloc(2e6)),
  );
  await once(mirror.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void mirror.close().closeAllConnections());
  const [real, folder] = [realpathSync(join(projectRoot, 'node_modules/electron')), tempFolder()];
  for (const name of ['install.js', 'package.json', 'checksums.json']) cpSync(join(real, name), join(folder, name));
  symlinkSync(dirname(real), join(folder, 'node_modules'));
  vi.stubEnv('ELECTRON_MIRROR', `http://127.0.0.1:${mirror.address().port}/`);
  vi.stubEnv('electron_config_cache', tempFolder());
  const progress = vi.spyOn(terminal, 'progress').mockImplementation(() => {});
  onTestFinished(() => progress.mockRestore());
  expect((await downloadElectron(folder, 4000)).wasSilent).toBe(true);
  expect(progress.mock.lastCall[0].en).toBe('Electron: 2.0 MB downloaded');
});

test.skipIf(electronBinary(projectRoot))('with a display and no Electron, the browser is opened', async () => {
  const script = '#!/bin/sh\nprintf %s "$1" > "$(dirname "$0")/opened"\n';
  const programs = tempFolder({ open: script, 'xdg-open': script });
  for (const name of ['open', 'xdg-open']) chmodSync(join(programs, name), 0o755);
  const env = { ...process.env, PATH: programs + delimiter + process.env.PATH, KOHANA_HOME: tempFolder() };
  const kohana = spawn(process.execPath, [join(projectRoot, 'dist/engine/cli.js')], { env });
  onTestFinished(async () => void (kohana.kill() && (await once(kohana, 'exit'))));
  const [printed] = await once(kohana.stdout, 'data');
  await expect.poll(() => readFileSync(join(programs, 'opened'), 'utf8')).toBe(String(printed).trim());
});
