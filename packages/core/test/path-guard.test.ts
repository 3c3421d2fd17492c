import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { tempFolder } from '../../../test/support/folders.ts';
import { confineWithSeatbelt } from '../../sandbox/src/seatbelt.ts';
import { Host, homeAt } from '../src/index.ts';
import { AuditLog } from '../src/safety/audit.ts';
import { createPathGuard } from '../src/safety/path-guard.ts';
import { policyFor } from '../src/safety/policy.ts';

afterEach(() => vi.unstubAllEnvs());

/** A user's home folder, with Kohana's data and the app itself inside it. */
function setUp(workspace = 'work') {
  const paths =
    `.ssh/id work/a.txt work/.git/config work-2/a.txt books/a.txt shared/a.txt data/secrets.json data/skills/mine/SKILL.md
    data/personas/hanako/persona.md data/personas/other/persona.md app/skills/poems/SKILL.md app/bin/kohana.js`.split(
      /\s+/,
    );
  const user = tempFolder(
    Object.fromEntries(
      [...paths, 'work/会议 记录/会议 0612.docx', 'work/a b.md', 'work/ab .md'].map((path) => [path, '{}']),
    ),
  );
  vi.stubEnv('HOME', user);
  const links = {
    out: '../work-2',
    dangling: '../work-2/new.txt',
    inner: 'later.txt',
    keys: '../.ssh',
    loop: 'loop',
    hooks: '.git/hooks',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(user, 'work', name));
  const host = new Host(homeAt(join(user, 'data')), join(user, 'app'));
  const folders = [
    { path: '~/books', access: 'read-only' },
    { path: '~/shared', access: 'read-write' },
    { path: '~/.ssh', access: 'read-write' },
  ];
  host.settings.update({ safety: { folders } });
  const policy = policyFor(host, {
    personaId: 'hanako',
    meta: { workspace: join(user, workspace), approvalMode: 'auto' },
  });
  return { user, policy, guard: createPathGuard(policy) };
}

async function accessTo(guard, path) {
  const tries = ['read', 'write', 'delete'].map((access) =>
    guard.resolve(path, access).then(
      () => access[0],
      (error) => (error.code === 'PATH_DENIED' ? '' : Promise.reject(error)),
    ),
  );
  return (await Promise.all(tries)).join('');
}

async function expectAccess(guard, table) {
  const paths = Object.keys(table);
  expect(Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await accessTo(guard, path)])))).toEqual(
    table,
  );
}

test('each path gets the tier of where it really is', async () => {
  await expectAccess(setUp().guard, {
    ...{ 'a.txt': 'rwd', 'new/deep/b.txt': 'rwd', '~/work/a.txt': 'rwd', '..a': 'rwd', '.': 'rw', inner: 'rwd' },
    ...{ '..': '', '../work-2/a.txt': '', 'new/../../work-2': '', '~': '', '/etc/hosts': '', 'a\0b': '' },
    ...{ out: 'd', 'out/a.txt': '', 'out/new.txt': '', dangling: 'd', 'keys/id': '', loop: 'd', 'loop/x': '' },
    ...{
      '.git': 'r',
      '.git/config': 'r',
      '.GIT/Hooks/x': 'r',
      'hooks/x': 'r',
      'sub/.git/hooks/x': 'r',
      '.git/HEAD': 'rwd',
      '.gitignore': 'rwd',
    },
    ...{ '~/books/a.txt': 'r', '~/shared/a.txt': 'rw', '~/.ssh/id': '' },
    ...{
      '~/data/secrets.json': '',
      '~/data/audit/audit.jsonl': '',
      '~/data/attachments/x/a.pdf': 'r',
      '~/app/skills/poems/SKILL.md': 'r',
    },
    ...{
      '~/data/personas/hanako/persona.md': 'r',
      '~/data/personas/hanako/chats/a.jsonl': '',
      '~/data/personas/other/persona.md': '',
    },
  });
});

test('a workspace that is the whole home folder opens none of what is protected', async () => {
  const { guard, policy } = setUp('');
  await expectAccess(guard, {
    ...{
      'work-2/a.txt': 'rwd',
      'shared/a.txt': 'rwd',
      'books/a.txt': 'r',
      'app/bin/kohana.js': 'r',
      'data/skills/mine/SKILL.md': 'r',
    },
    ...{ '.ssh': '', '.ssh/id': '', '.zshrc': '', data: '', 'data/settings.json': '', Library: 'rd' },
  });
  await expectAccess(createPathGuard({ ...policy, ignoresCase: true }), {
    '.SSH/id': '',
    '.ZshRC': '',
    'DATA/settings.json': '',
  });
});

test('a name that differs from exactly one only by spaces, width or Unicode form finds it, for reading alone', async () => {
  const { guard } = setUp();
  const found = async (path, options = {}) => guard.display(await guard.resolve(path, 'read', options));
  for (const access of ['write', 'delete'])
    expect(guard.display(await guard.resolve('会议记录/会议0612.docx', access))).toBe('会议记录/会议0612.docx');
  expect(await found('会议记录/会议０６１２.docx')).toBe('会议 记录/会议 0612.docx');
  expect(await found('会议记录/会议0612.docx', { exact: true })).toBe('会议记录/会议0612.docx');
  expect(await found('ab.md')).toBe('ab.md');
});

test('skills/NAME reads a skill, and writes in the workspace', async () => {
  const { guard, user } = setUp();
  const path = await guard.resolve('skills/poems/SKILL.md', 'read');
  expect([path, guard.display(path)]).toEqual([join(user, 'app/skills/poems/SKILL.md'), 'skills/poems/SKILL.md']);
  expect(await guard.resolve('skills/mine/SKILL.md', 'read')).toBe(join(user, 'data/skills/mine/SKILL.md'));
  expect(await guard.resolve('skills/poems/SKILL.md', 'write')).toBe(join(user, 'work/skills/poems/SKILL.md'));
});

test('the Seatbelt profile is written from the same policy', async () => {
  const { policy, user } = setUp();
  const scratch = join(user, 'scratch');
  mkdirSync(scratch);
  const profile = async (changes) =>
    (
      await confineWithSeatbelt(['true'], {
        policy: { ...policy, ...changes },
        scratch,
        programs: [],
        repositories: [],
      })
    )[2];
  const rule = (text, start) => text.slice(text.indexOf(start)).split('(with message')[0];
  const usual = await profile({});
  expect(rule(usual, '(deny file-read*')).toContain(`(subpath "${user}")`);
  expect(rule(usual, '(allow file-write*\n')).toContain(`(subpath "${user}/work")`);
  expect(rule(usual, '(allow file-write*\n')).not.toContain('shared');
  expect(rule(usual, '(deny file-write*\n')).toContain(`(subpath "${user}/work/.git/hooks")`);
  expect(usual).not.toContain('(allow network*)');
  expect(await profile({ network: true })).toContain('(allow network*)');
  expect(rule(await profile({ mode: 'read-only' }), '(allow file-write*\n')).not.toContain('/work"');
});

test('the audit log rotates, and reads on across its files and past a torn line', () => {
  const folder = tempFolder({ 'audit.jsonl': '{"torn' });
  const log = new AuditLog(folder, (text) => text, 300);
  const write = (from, to) => {
    for (let call = from; call < to; call++)
      log.write({ chatId: 'c', turnId: String(call), action: 'ls', stage: 'outcome', verdict: 'ok' });
  };
  write(0, 5);
  expect(log.latest(10).map(({ turnId }) => turnId)).toEqual(['4', '3', '2', '1', '0']);
  expect(readFileSync(join(folder, 'audit.1.jsonl'), 'utf8')).toMatch(/^\{"torn\n/);
  write(5, 50);
  expect([existsSync(join(folder, 'audit.5.jsonl')), existsSync(join(folder, 'audit.6.jsonl'))]).toEqual([true, false]);
  expect(log.latest(100).length).toBeLessThan(20);
});
