import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../../../test/support/folders.ts';
import { installMktemp } from '../src/mktemp.ts';
import { shellFor } from '../src/process-tree.ts';

test.skipIf(process.platform === 'win32')(
  "the stand-in for macOS's mktemp stays in TMPDIR unless given a template",
  () => {
    const [scratch, cwd] = [tempFolder(), tempFolder()];
    const program = join(installMktemp(tempFolder()), 'mktemp');
    const made = (...args) => execFileSync(program, args, { cwd, env: { TMPDIR: scratch }, encoding: 'utf8' }).trim();
    expect(dirname(made())).toBe(scratch);
    const folder = made('-d', '-t', 'work');
    expect([folder.startsWith(join(scratch, 'work.')), statSync(folder).isDirectory()]).toEqual([true, true]);
    expect(statSync(join(cwd, made('here.XXXXXX'))).isFile()).toBe(true);
  },
);

test('PowerShell is set to write UTF-8 before the command runs', () => {
  const { platform } = process;
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: platform }));
  Object.defineProperty(process, 'platform', { value: 'win32' });
  expect(shellFor('dir').at(-1)).toMatch(/\[Console\]::OutputEncoding = .*UTF8.*\ndir$/);
});
