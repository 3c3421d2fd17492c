import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../../../../test/support/folders.ts';
import { findProgram, need } from '../../../../test/support/needs.ts';
import { call, lastMessage, startScriptedServer } from '../../../../test/support/scripted-server.ts';
import { CLI, settingsFor, spawnEngine } from './process.ts';

const BWRAP = ['bwrap', '--die-with-parent', '--dev-bind', '/', '/'];
const LONG = Array.from({ length: 600 }, (_, line) => `Line ${line} of a long text.`).join('\n');

/** An engine whose home or workspace is a real file system of 2 MB, which the test reaches through /proc. */
async function onSmallDisk(context, which, replies) {
  need(context, findProgram('bwrap'), 'bubblewrap, to mount a small disk');
  const model = await startScriptedServer(replies);
  onTestFinished(() => model.close());
  const folders = { home: tempFolder(), workspace: tempFolder() };
  const pidFile = join(tempFolder(), 'pid');
  const wrapper = [
    ...BWRAP,
    '--size',
    '2097152',
    '--tmpfs',
    folders[which],
    'sh',
    '-c',
    'echo $$ > "$0"; exec "$@"',
    pidFile,
  ];
  const running = await spawnEngine(folders.home, wrapper);
  await running.engine.handle('settings.update', { patch: settingsFor(model, folders.workspace) });
  const disk = `/proc/${readFileSync(pidFile, 'utf8').trim()}/root${folders[which]}`;
  return {
    ...running,
    disk,
    chatId: (await running.engine.handle('chat.create', {})).id,
    fill: () => expect(() => writeFileSync(join(disk, 'filler'), Buffer.alloc(4e6))).toThrow('ENOSPC'),
    free: () => rmSync(join(disk, 'filler')),
  };
}

test('with a full home, a message is refused by name, nothing is damaged, and all goes on once there is room', async (context) => {
  const { engine, say, chatId, disk, fill, free } = await onSmallDisk(context, 'home', (body) => {
    if (lastMessage(body).includes('at length')) fill();
    return { text: LONG, chunk: 5000 };
  });
  expect(await say(chatId, 'Tell me at length')).toMatchObject({ outcome: 'failed', problem: { code: 'DISK_FULL' } });
  await expect(say(chatId, LONG)).rejects.toMatchObject({ code: 'DISK_FULL' });
  await expect(engine.handle('settings.update', { patch: { userName: 'Lin' } })).rejects.toMatchObject({
    code: 'DISK_FULL',
  });
  free();
  expect((await say(chatId, 'Once more')).outcome).toBe('completed');
  const lines = readFileSync(join(disk, 'personas/hanako/chats', `${chatId}.jsonl`), 'utf8')
    .trim()
    .split('\n');
  expect(lines.map((line) => JSON.parse(line)).flatMap(({ type, text }) => (type === 'user' ? [text] : []))).toEqual([
    'Tell me at length',
    'Once more',
  ]);
  expect(JSON.parse(readFileSync(join(disk, 'settings.json'), 'utf8')).language).toBe('en');
});

test('with a full home, a chat that a crash left open still opens', async (context) => {
  const { engine, chatId, disk, fill } = await onSmallDisk(context, 'home', []);
  const chats = join(disk, 'personas/hanako/chats');
  const header = readFileSync(join(chats, `${chatId}.jsonl`), 'utf8');
  const message = JSON.stringify({ type: 'user', turnId: 'open', at: 1, text: 'Hello', attachments: [] });
  // It ends with a page of the disk, so that not one more line fits.
  writeFileSync(join(chats, 'crashed.jsonl'), `${header}${message}\n`.padEnd(65_536, '\n'));
  fill();
  const { turns } = await engine.handle('chat.open', { chatId: 'crashed' });
  expect(turns).toMatchObject([{ text: 'Hello', outcome: 'interrupted' }]);
});

test('with a full workspace, the file stays as it was, and the text is offered', async (context) => {
  const append = { text: call('write', { path: 'a.md', content: LONG, append: true }), chunk: 5000 };
  const { engine, say, chatId, disk, fill } = await onSmallDisk(context, 'workspace', [append, 'Added.', 'Added.']);
  writeFileSync(join(disk, 'a.md'), 'Mine.\n');
  fill();
  expect((await say(chatId, 'Add a paragraph to a.md')).problem.code).toBe('NOTHING_DONE');
  const [{ steps }] = (await engine.handle('chat.open', { chatId })).turns;
  expect(steps.find(({ type }) => type === 'result').text).toContain('disk is full');
  expect(steps.find(({ kind }) => kind === 'unsaved').data.content).toBe(LONG);
  expect([readdirSync(disk).sort(), readFileSync(join(disk, 'a.md'), 'utf8')]).toEqual([['a.md', 'filler'], 'Mine.\n']);
});

test('a read-only home is named, with the way out', async (context) => {
  need(context, findProgram('bwrap'), 'bubblewrap, to mount a read-only folder');
  const home = tempFolder();
  const [program, ...args] = [...BWRAP, '--ro-bind', home, home, process.execPath, CLI, 'status'];
  const { exitCode, stderr } = await execa(program, args, {
    env: { KOHANA_HOME: home, KOHANA_LOCALE: 'en' },
    reject: false,
  });
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/read-only.*KOHANA_HOME/)]);
});
