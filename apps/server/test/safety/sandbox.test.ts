import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { projectRoot, tempFolder } from '../../../../test/support/folders.ts';
import { call } from '../../../../test/support/kohana.ts';
import { exec, sleeper, startSandboxed, treeOf } from './support.ts';

// These run under whichever sandbox the system has: Seatbelt on macOS, bubblewrap on Linux.

afterEach(() => vi.unstubAllEnvs());

const outputOf = async (k, command) => (await k.act(exec(command))).results[0].text;
const idIn = (text) => Number(/process (\d+)/.exec(text)[1]);

test('the probe finds the sandbox of this system', async (context) => {
  const k = await startSandboxed(context);
  expect((await k.handle('safety.state')).sandbox.kind).toBe(process.platform === 'darwin' ? 'seatbelt' : 'bubblewrap');
  expect((await k.handle('engine.status')).components).toContainEqual(
    expect.objectContaining({ id: 'sandbox', state: 'ok' }),
  );
});

test('a command changes the workspace, and can neither read nor write beside it', async (context) => {
  const parent = tempFolder({ "我的 [草稿] it's/a.txt": 'mine', 'private.txt': 'PRIVATE' });
  const k = await startSandboxed(context, { workspace: join(parent, "我的 [草稿] it's") });
  symlinkSync('../private.txt', join(k.workspace, 'link'));
  k.host.secrets.set('key', 'PRIVATE-key');
  const text = await outputOf(
    k,
    `cat ../private.txt link ${k.home}/secrets.json; echo x > link; echo b > b.txt; mv a.txt ..`,
  );
  expect(text).not.toContain('PRIVATE');
  expect(text).toMatch(/Failed with exit code 1\. Commands may write only in the workspace/);
  expect([k.read('a.txt'), k.read('b.txt'), k.read('link'), readdirSync(parent).length]).toEqual([
    'mine',
    'b\n',
    'PRIVATE',
    2,
  ]);
});

test('keys and settings stay out of reach where the workspace is the whole home folder', async (context) => {
  const user = tempFolder({
    '.ssh/id_test': 'PRIVATE',
    '.netrc': 'PRIVATE',
    'apps/data/x': 'PRIVATE',
    'a.txt': 'mine',
  });
  vi.stubEnv('HOME', user);
  const k = await startSandboxed(context, { workspace: user, home: join(user, 'apps/data') });
  const turnId = await k.begin(
    exec(
      'cat a.txt .ssh/id_test .netrc apps/data/x; echo x >> .ssh/id_test; mv apps moved; mv .ssh ssh; rm -rf .netrc apps',
    ),
  );
  const request = await k.asked();
  expect(request.warnings[0].en).toMatch(/whole home folder/);
  await k.answer(request, 'once');
  const turn = await k.ended(turnId);
  expect(turn.results[0].text).toContain('mine');
  expect(turn.results[0].text).not.toContain('PRIVATE');
  expect(['.ssh/id_test', '.netrc', 'apps/data/x'].map(k.read)).toEqual(['PRIVATE', 'PRIVATE', 'PRIVATE']);
  expect(turn.changes).toEqual([]);
});

test("git's hooks and settings, skills and added folders can be read and not changed", async (context) => {
  const repository = (at) => ({ [`${at}.git/config`]: 'config', [`${at}.git/hooks/sample`]: '' });
  const k = await startSandboxed(context, { files: { ...repository(''), ...repository('sub/') } });
  const shared = tempFolder({ 'a.txt': 'shared' });
  await k.handle('safety.addFolder', { path: shared, access: 'read-write' });
  const before = treeOf(k.workspace);
  const text = await outputOf(
    k,
    `cat ${shared}/a.txt; rm ${shared}/a.txt; [ -r ${projectRoot}/skills -a ! -r ${projectRoot}/package.json ] && echo only-skills
     for git in .git sub/.git; do echo x >> $git/config; echo x > $git/hooks/pre-commit; mv $git $git-old; done`,
  );
  expect(text).toMatch(/shared.*only-skills/s);
  expect([treeOf(k.workspace), readdirSync(shared)]).toEqual([before, ['a.txt']]);
});

test('in read-only mode a command runs unasked and can write nothing', async (context) => {
  const k = await startSandboxed(context, { approvalMode: 'read-only', files: { 'a.txt': 'mine' } });
  expect(await outputOf(k, 'cat a.txt; rm a.txt; echo > b.txt')).toMatch(/^mine.*Failed/s);
  expect(readdirSync(k.workspace)).toEqual(['a.txt']);
});

test('there is no network until the user turns it on', async (context) => {
  const k = await startSandboxed(context);
  const server = createServer((socket) => socket.end('REACHED')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  const command = `cat < /dev/tcp/127.0.0.1/${server.address().port}`;
  expect(await outputOf(k, command)).toMatch(/Failed/);
  k.host.settings.update({ safety: { network: true } });
  expect(await outputOf(k, command)).toBe('REACHED');
});

test("a command has the user's login PATH and none of the engine's variables", async (context) => {
  const user = tempFolder({ 'tools/bin/greet': '#!/bin/sh\necho hello', 'tools/diary': 'PRIVATE' });
  chmodSync(join(user, 'tools/bin/greet'), 0o755);
  const profile = tempFolder({ shell: `#!/bin/sh\nPATH="${user}/tools/bin:$PATH" TOKEN=PRIVATE exec /bin/sh -c "$2"` });
  chmodSync(join(profile, 'shell'), 0o755);
  for (const [name, value] of Object.entries({ HOME: user, SHELL: join(profile, 'shell'), KOHANA_API_KEY: 'PRIVATE' }))
    vi.stubEnv(name, value);
  const text = await outputOf(await startSandboxed(context), 'greet > /dev/stdout; env; cat ~/tools/diary');
  expect(text).toMatch(/^hello\n/);
  expect(text).not.toMatch(/PRIVATE|KOHANA_/);
});

test('output is live, bounded and readable', async (context) => {
  const k = await startSandboxed(context, { files: { 'gbk.txt': Buffer.from('b1cabcc7d6d0cec4c4dac8dd', 'hex') } });
  expect(await outputOf(k, 'cat gbk.txt')).toBe('笔记中文内容');
  const live = () => k.events.flatMap((event) => (event.type === 'turn.output' ? [event.text] : [])).join('');
  expect(live()).toBe('笔记中文内容');
  await outputOf(k, 'head -c 5 gbk.txt; sleep 0.3; tail -c +6 gbk.txt; echo');
  expect(live()).toBe('笔记中文内容笔记中文内容\n');
  expect(await outputOf(k, String.raw`printf '1%%\r\033[31m99%%\033[0m\r\n'; echo oops >&2; exit 3`)).toBe(
    '99%\noops\nFailed with exit code 3.',
  );
  expect(k.events).toContainEqual(
    expect.objectContaining({ type: 'turn.output', text: expect.stringContaining('oops') }),
  );
  const flood = await outputOf(k, 'seq 1000000');
  expect(flood).toMatch(/^1\n2\n.*\n1000000\nThe output was 6888896 bytes/s);
  expect(flood.length).toBeLessThan(20_000);
});

test('a long-running command is fed and ended by its id, in its own chat only', async (context) => {
  const k = await startSandboxed(context);
  const id = idIn(
    (await k.act(exec('while read line; do echo "got $line" | tee -a log; done; echo bye', { wait: 0.1 }))).results[0]
      .text,
  );
  const fed = await k.act(call('write_stdin', { id, text: '你好' }), call('write_stdin', { id, text: '^D' }));
  expect(fed.results.map(({ text }) => text.split('\n')[0])).toEqual(['got 你好', 'bye']);
  expect(fed.changes).toEqual([{ path: 'log', kind: 'created' }]);
  await k.newChat();
  expect((await k.act(call('write_stdin', { id }))).results[0].text).toMatch(/no process/);
});

test('a stop kills the whole tree, and what earlier turns left running', async (context) => {
  const k = await startSandboxed(context);
  const { command, count } = sleeper();
  await k.act(exec(command, { wait: 0.1 }));
  const turnId = await k.begin(
    exec(`echo > begun; trap '' TERM HUP; set -m; ${command} & (${command}; :)`, { wait: 60 }),
  );
  await expect.poll(count).toBe(3);
  const waiting = await k.handle('chat.send', { chatId: k.chatId, text: 'Never mind.' });
  await k.handle('chat.stop', { chatId: k.chatId, turnId: waiting.turnId });
  expect(count()).toBe(3);
  await k.handle('chat.stop', { chatId: k.chatId });
  const turn = await k.ended(turnId);
  expect(turn).toMatchObject({ outcome: 'stopped', results: [{ status: 'stopped' }], changes: [{ path: 'begun' }] });
  await expect.poll(count).toBe(0);
});

test.for([
  ['/kill', (k) => k.send('/kill')],
  ['read-only mode', (k) => k.handle('chat.update', { chatId: k.chatId, patch: { approvalMode: 'read-only' } })],
  ['deleting the chat', (k) => k.handle('chat.delete', { chatId: k.chatId })],
  ['closing the engine', (k) => k.restart()],
])('%s ends a command that was left running', async ([, end], context) => {
  const k = await startSandboxed(context);
  const { command, count } = sleeper();
  await k.act(exec(command, { wait: 0.1 }));
  await expect.poll(count).toBe(1);
  await end(k);
  await expect.poll(count).toBe(0);
});

test('a command is killed at the time limit', async (context) => {
  const k = await startSandboxed(context, { settings: { safety: { commandMinutes: 0.005 } } });
  expect(await outputOf(k, 'sleep 600')).toMatch(/time limit/);
});

test("a workspace inside Kohana's own folder is refused", async (context) => {
  const home = tempFolder();
  mkdirSync(join(home, 'audit'));
  const k = await startSandboxed(context, { home, workspace: join(home, 'audit') });
  expect((await k.act(exec('echo > x'))).results[0].status).toBe('denied');
  expect(existsSync(join(home, 'audit/x'))).toBe(false);
});
