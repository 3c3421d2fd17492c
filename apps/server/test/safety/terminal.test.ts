import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { projectRoot, tempFolder, writeFiles } from '../../../../test/support/folders.ts';
import { startScriptedServer } from '../../../../test/support/scripted-server.ts';
import { exec, sleeper, startActing, startSandboxed, treeOf, write } from './support.ts';

/** The built command, as its own process. */
async function terminal(replies, files = {}) {
  const model = await startScriptedServer(replies);
  onTestFinished(() => model.close());
  const [home, workspace, user] = [tempFolder(), tempFolder(files), tempFolder()];
  const kohana = (args, env = {}) => {
    const options = {
      env: { KOHANA_HOME: home, HOME: user, TMPDIR: user, KOHANA_LOCALE: 'en', ...env },
      reject: false,
      input: '',
    };
    const child = execa('node', [join(projectRoot, 'dist/engine/cli.js'), ...args], options);
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  };
  const flags = ['--yes', '--base-url', model.baseUrl, '--model', 'MiniCPM5-2B', '--workspace', workspace];
  return { home, workspace, kohana, run: (prompt, env = {}) => kohana(['run', prompt, ...flags], env) };
}

test('kill -9 in the middle of a command leaves no process, and its changes can be undone', async (context) => {
  await startSandboxed(context);
  const { command, count } = sleeper();
  const calls = [write('new.md', 'new'), exec(`rm a.txt; ${command} & ${command}`, { wait: 100 })];
  const { workspace, kohana, run } = await terminal(calls, { 'a.txt': 'mine' });
  const start = treeOf(workspace);
  const engine = run('Go on.');
  await expect.poll(count, { timeout: 50_000 }).toBe(2);
  engine.kill('SIGKILL');
  await expect.poll(count).toBe(0);
  writeFiles(workspace, { '.kohana-0123456789ab.tmp': 'half' });

  // Nobody saw the command end, so the deletion could be the user's own.
  expect(await kohana(['undo', '--workspace', workspace])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/a\.txt.*--force/s),
  });
  expect(await kohana(['undo', '--workspace', workspace, '--force'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('a.txt'),
  });
  expect(treeOf(workspace)).toEqual(start);
  expect((await kohana(['audit'])).stdout).toMatch(
    /outcome +ok +write .*created new\.md\n.*decision +approved.*exec_command cmd="rm a\.txt/,
  );
  expect((await kohana(['audit'], { KOHANA_LOCALE: 'zh' })).stdout).toMatch(
    /结果 +完成\s+写入 .*新建 new\.md\n.*决定 +(你|本轮)已批准\s+运行/,
  );
}, 120_000);

test.runIf(process.platform === 'linux')('--yes does not cover a command that has no sandbox', async () => {
  const { workspace, run } = await terminal([exec('echo > made'), 'It was declined.']);
  expect((await run('Go on.', { KOHANA_BWRAP: 'false' })).stderr).toMatch(/No sandbox works/);
  expect(readdirSync(workspace)).toEqual([]);
});

test('the built command can read a time in both languages', async () => {
  const { run } = await terminal([]);
  expect((await run('明早 8 点提醒我交报告')).stdout).toContain('08:00 提醒你：交报告');
  expect((await run('remind me every Monday at 9')).stdout).toContain('09:00, then every Monday');
});

test('a change that was recorded but not yet logged at a crash is put on its receipt', async () => {
  const k = await startActing();
  const crash = tempFolder();
  const keepLog = () => {
    cpSync(join(k.home, 'personas'), join(crash, 'personas'), { recursive: true });
    return write('a.md', 'a');
  };
  const keepCheckpoints = () => {
    cpSync(join(k.home, 'checkpoints'), join(crash, 'checkpoints'), { recursive: true });
    return 'Done.';
  };
  const { id } = await k.act(keepLog, keepCheckpoints);
  const after = await startActing({ home: crash, workspace: k.workspace, start: true });
  after.chatId = k.chatId;
  expect(await after.ended(id)).toMatchObject({ outcome: 'interrupted', changes: [{ path: 'a.md', kind: 'created' }] });
  await after.undo({ id });
  expect(treeOf(k.workspace)).toEqual({});
});
