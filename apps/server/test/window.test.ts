import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { tempFolder } from '../../../test/support/folders.ts';
import { openWindow } from '../src/cli/window.ts';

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
