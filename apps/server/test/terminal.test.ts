import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { projectRoot, tempFolder } from '../../../test/support/folders.ts';
import { call, lastMessage, startScriptedServer } from '../../../test/support/scripted-server.ts';
import { isYes } from '../src/cli/terminal.ts';

const WRITE = call('write', { path: 'poem.md', content: '风过，花落。\n' });
const REQUEST = '请写一段优美的文字，并使用 write 工具将其保存到工作区中，文件名为 poem.md';

async function terminalWith(replies) {
  const model = await startScriptedServer(replies);
  onTestFinished(() => model.close());
  const [home, workspace] = [tempFolder(), tempFolder()];
  const env = { KOHANA_HOME: home, HOME: tempFolder(), KOHANA_LOCALE: 'en' };
  const kohana = (args, options = {}) => {
    const child = execa('node', [join(projectRoot, 'dist/engine/cli.js'), ...args], {
      env,
      reject: false,
      input: '',
      ...options,
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  };
  const modelFlags = ['--base-url', model.baseUrl, '--model', 'MiniCPM5-2B'];
  const flags = [...modelFlags, '--workspace', workspace];
  return {
    env,
    model,
    home,
    workspace,
    kohana,
    flags,
    modelFlags,
    run: (...args) => kohana(['run', ...args, ...flags]),
  };
}

const firstOutput = (stream) => new Promise((resolve) => stream.once('data', (data) => resolve(String(data))));

describe('kohana run', () => {
  test('with --yes writes the file, prints only the answer, and stores no flag', async () => {
    const { run, workspace, home } = await terminalWith([WRITE, '已保存。']);
    expect(await run(REQUEST, '--yes')).toMatchObject({
      exitCode: 0,
      stdout: '已保存。',
      stderr: expect.stringContaining('+ poem.md'),
    });
    expect(readFileSync(join(workspace, 'poem.md'), 'utf8')).toBe('风过，花落。\n');
    expect(existsSync(join(home, 'settings.json'))).toBe(false);
  });

  test('prints a receipt on stderr, and a card that is the answer on stdout', async () => {
    const { run } = await terminalWith([]);
    expect(await run('Remember: I live in Leeds')).toMatchObject({
      stdout: 'All right, I will remember that.',
      stderr: expect.stringContaining('Remembered'),
    });
    expect((await run('/context')).stdout).toMatch(/\d+ tokens/);
  });

  test('with no terminal and no --yes declines', async () => {
    const { run, workspace, model } = await terminalWith([WRITE, '好的，没有保存。']);
    const declined = { exitCode: 1, stdout: '好的，没有保存。', stderr: expect.stringContaining('--yes') };
    expect(await run(REQUEST)).toMatchObject(declined);
    expect(lastMessage(model.requests[1])).toMatch(/declined/i);
    expect(existsSync(join(workspace, 'poem.md'))).toBe(false);
  });

  test.each([
    ['a cut stream', [{ text: 'Half', after: 'cut' }], 'Half', /before the model had finished/],
    ['a write that failed', [call('write', { path: 'a/', content: '' }), '已保存。'], '已保存。', /not done/],
  ])('fails on %s', async (_name, replies, stdout, cause) => {
    const { run } = await terminalWith(replies);
    expect(await run(REQUEST, '--yes')).toMatchObject({ exitCode: 1, stdout, stderr: expect.stringMatching(cause) });
  });

  test('takes --continue, --attach and --json', async () => {
    const { run, model } = await terminalWith(['Oak.', 'Blue.']);
    await run('Name a tree');
    const attached = join(tempFolder({ 'door.txt': 'The door is blue.' }), 'door.txt');
    const { stdout } = await run('What colour?', '--continue', '--json', '--attach', attached);
    expect(
      stdout
        .split('\n')
        .map((line) => JSON.parse(line))
        .at(-1).entry,
    ).toMatchObject({ type: 'end', outcome: 'completed' });
    expect(JSON.stringify(model.requests[1].messages)).toMatch(/Oak\..*The door is blue/);
  });

  test('is stopped by Ctrl-C, with the turn closed in the log', async () => {
    const { run, model } = await terminalWith([{ text: 'Once', after: 'hang' }]);
    const running = run('Go on for ever', '--json');
    await expect.poll(() => model.requests.length).toBe(1);
    running.kill('SIGINT');
    expect(await running).toMatchObject({ exitCode: 130, stdout: expect.stringContaining('"outcome":"stopped"') });
  });

  test('names a workspace, a home or a flag that will not do', async () => {
    const { kohana, modelFlags, home } = await terminalWith([]);
    writeFileSync(join(home, 'file'), '');
    const failures = [
      await kohana(['run', 'Hello there', ...modelFlags, '--workspace', '/no/such/folder']),
      await kohana(['run', 'Hello there', '--base-url', 'localhost']),
      await kohana(['status'], { env: { KOHANA_HOME: join(home, 'file', 'home') } }),
    ];
    expect(failures).toMatchObject(
      ['/no/such/folder', 'baseUrl', 'KOHANA_HOME'].map((cause) => ({
        exitCode: 1,
        stderr: expect.stringContaining(cause),
      })),
    );
  });
});

test('two Kohanas on one home share one engine, and a killed one leaves no lock', async () => {
  const { kohana, run } = await terminalWith(() => ({ text: 'Oak.', delay: 100, chunk: 1 }));
  expect(await Promise.all([run('Name a tree'), run('Name one more')])).toMatchObject(
    Array(2).fill({ exitCode: 0, stdout: 'Oak.' }),
  );

  const server = kohana(['serve', '--json']);
  const address = JSON.parse(await firstOutput(server.stdout));
  expect((await run('And a third')).stdout).toBe('Oak.');
  expect(JSON.parse((await kohana(['serve', '--json'])).stdout)).toEqual(address);
  server.kill('SIGKILL');
  await server;
  expect((await kohana(['status'])).stdout).toContain('Chats: 3');
});

test('kohana chat takes status, todo, an order to remember, and quit', async () => {
  const { kohana, flags, model } = await terminalWith(['Oak.']);
  const input = ['status', 'todo a,b,c', '记住：我的猫叫汤圆', 'Name a tree', 'quit', 'Never sent'].join('\n');
  const { stdout, stderr, exitCode } = await kohana(['chat', ...flags], { input });
  expect(stdout).toMatch(/Sandbox.*记住了.*Oak\./is);
  expect(stderr).toMatch(/\[ \] c.*汤圆/s);
  expect([exitCode, model.requests.length]).toEqual([0, 1]);
});

test('kohana chat prints another chat’s reminder while its own reply runs', async () => {
  const { kohana, flags, model, run } = await terminalWith([{ text: 'Once', after: 'hang' }]);
  let told = '';
  kohana(['chat', ...flags], { input: 'Go on for ever\n' }).stderr.on('data', (data) => {
    told += data;
  });
  await expect.poll(() => model.requests.length).toBe(1);
  await run('Remind me in 1 second to drink tea');
  await expect.poll(() => told).toContain('drink tea');
});

test('a yes may be full-width, and nothing else is one', () => {
  expect(['ｙ', ' Yes ', '好', '', 'n', 'yes but shorter'].filter(isYes)).toEqual(['ｙ', ' Yes ', '好']);
});

test('kohana doctor passes only with a live tool call', async () => {
  const { kohana, modelFlags, model } = await terminalWith(() => 'I would rather talk.');
  const { stdout, exitCode } = await kohana(['doctor', ...modelFlags]);
  expect(stdout).toMatch(/Runtime.*Model.*Sandbox.*✗ Tool call/s);
  expect([exitCode, model.requests.length > 0]).toEqual([1, true]);
});

test('kohana doctor --report writes versions, checks and a short eval, and no key', async () => {
  const { env, kohana, modelFlags } = await terminalWith(() => 'I would rather talk.');
  const file = join(tempFolder(), 'report.json');
  await kohana(['doctor', ...modelFlags, '--report', file], { env: { ...env, KOHANA_API_KEY: 'key-0123456789' } });
  const text = readFileSync(file, 'utf8');
  expect(text).not.toContain('key-0123456789');
  const report = JSON.parse(text);
  expect(report).toMatchObject({ versions: { node: process.versions.node }, toolCall: { ok: false } });
  expect(report.checks).toHaveProperty('sandbox');
  expect(report.eval).toContainEqual({ id: expect.any(String), passed: false, seconds: expect.any(Number) });
});

test('kohana eval judges by the files, reports by kind, and resumes', async () => {
  const edit = call('edit', { path: 'invite.md', old_text: 'Friday', new_text: 'Saturday' });
  const { kohana, modelFlags, model } = await terminalWith(['I have saved it.', edit, 'Changed.']);
  const evaluate = () => kohana(['eval', ...modelFlags, '--bare', '--only', 'en-write-1,en-edit-1']);
  const { stdout } = await evaluate();
  expect(stdout).toMatch(/write +0\/1 +0 +1 .*\nedit +1\/1 +0 +0 /);
  expect((await evaluate()).stdout).toBe(stdout);
  expect(model.requests).toHaveLength(3);
});
