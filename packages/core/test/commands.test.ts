import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../../../test/support/folders.ts';
import { AuditLog } from '../src/safety/audit.ts';
import { installMktemp } from '../src/safety/sandbox/mktemp.ts';
import { shellFor } from '../src/safety/sandbox/process-tree.ts';

function audited(cmd) {
  const log = new AuditLog(tempFolder(), (text) => text);
  log.write({
    chatId: 'c',
    turnId: 't',
    action: 'exec_command',
    stage: 'decision',
    verdict: 'allowed',
    arguments: { cmd },
  });
  return log.latest(1)[0].arguments.cmd;
}

test.each([
  'export DASHSCOPE_KEY=§',
  'AWS_SECRET_ACCESS_KEY="§" aws s3 ls',
  'PGPASSWORD=§ psql',
  'tool --api-key §',
  'curl -u me:§ example.com',
  'curl -H "Authorization: Basic §" example.com',
  'curl "example.com/?q=1&key=§&n=2"',
  'mysql -u root -p§ shop',
  'sshpass -p § ssh example.com',
  'zip -P § a.zip a.md',
  `echo '{"appSecret": "§"}'`,
])('the audit log masks %s', (shape) => {
  expect(audited(shape.replace('§', 'hunter2')).replaceAll('"', '')).toBe(
    shape.replace('§', '[secret]').replaceAll('"', ''),
  );
});

test('a key with nothing to announce it is masked, and ordinary commands are left alone', () => {
  expect(audited('python3 fetch.py 9f86d081884c7d659a2feaa0c55ad015')).toBe('python3 fetch.py [secret]');
  const plain = 'mkdir -p photos && mv IMG_20261229_093015_edited.jpg photos; echo monkey=1';
  expect(audited(plain)).toBe(plain);
});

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
