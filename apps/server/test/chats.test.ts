import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, startKohana } from '../../../test/support/kohana.ts';

async function withChat(text = '这块玉佩是哪来的？', answer = '是祖母留下的。') {
  const k = await startKohana({ replies: () => answer });
  await k.send(text);
  return Object.assign(k, { path: k.host.chats.get(k.chatId).path });
}

test('a restart restores every chat, with its title and switches', async () => {
  const k = await withChat();
  await k.handle('chat.update', { chatId: k.chatId, patch: { pinned: true } });
  const { turns, chat } = await k.handle('chat.open', { chatId: k.chatId });
  await k.restart();
  expect(await k.handle('chat.open', { chatId: k.chatId })).toMatchObject(JSON.parse(JSON.stringify({ turns, chat })));
  expect((await k.handle('chat.list')).chats).toMatchObject([{ title: '这块玉佩是哪来的', pinned: true }]);
});

test('a torn line and a turn cut short are repaired, and the chat goes on', async () => {
  const k = await withChat();
  const calls = [{ id: 'c1', name: 'ls', arguments: {} }];
  const lines = [
    { type: 'user', turnId: 't2', at: 1, text: 'And then?', attachments: [] },
    { type: 'briefing', turnId: 't2', at: 1, text: 'And then?', notes: [] },
    { type: 'assistant', turnId: 't2', at: 1, id: 'a', source: 'model', text: '', calls },
  ];
  appendFileSync(k.path, `${lines.map((line) => JSON.stringify(line)).join('\n')}\n{"type":"result","turnId":"t2","te`);
  await k.restart();
  expect(await k.ended('t2')).toMatchObject({ outcome: 'interrupted', results: [{ callId: 'c1', status: 'stopped' }] });
  expect((await k.send('Go on with it')).outcome).toBe('completed');
  expect(k.model.requests.at(-1).messages.at(-3).content).toBe(call('ls'));
  await k.restart();
  expect(k.host.chats.get(k.chatId).turns).toHaveLength(3);
});

test.each([
  ['NEWER_FORMAT', (text) => text.replace('"version":1', '"version":2')],
  ['DAMAGED_FILE', (text) => `garbage\n${text}`],
])('a chat that cannot be opened (%s) is named and left untouched', async (code, spoil) => {
  const k = await withChat();
  const spoilt = spoil(readFileSync(k.path, 'utf8'));
  writeFileSync(k.path, spoilt);
  await k.restart();
  await expect(k.send('Hello there, again')).rejects.toMatchObject({ code });
  const { components } = await k.handle('engine.status');
  expect(components.find(({ id }) => id === 'chats').detail.en).toContain(k.path);
  expect(readFileSync(k.path, 'utf8')).toBe(spoilt);
});

test('a message that was taken back still counts as accepted, also after a restart', async () => {
  const k = await withChat();
  const [first] = k.host.chats.get(k.chatId).turns;
  const second = await k.send('Tell me more about it');
  k.host.chats.get(k.chatId).append({ type: 'rewind', turnId: second.id });
  await k.restart();
  const chat = k.host.chats.get(k.chatId);
  expect([first.id, second.id, 'other'].map((id) => chat.hasAccepted(id))).toEqual([true, true, false]);
  expect([chat.turns.length, chat.acceptedTurnIds()]).toEqual([1, new Set([first.id, second.id])]);
});

test('a deleted chat comes back whole', async () => {
  const k = await withChat();
  await k.handle('chat.delete', { chatId: k.chatId });
  expect((await k.handle('chat.list')).chats).toEqual([]);
  expect((await k.handle('chat.search', { query: '玉佩' })).hits).toEqual([]);
  expect((await k.handle('chat.trash')).chats).toHaveLength(1);
  await k.handle('chat.restore', { chatId: k.chatId });
  expect((await k.handle('chat.export', { chatId: k.chatId })).markdown).toContain('是祖母留下的。');
});

test('a chat that is both in the list and in the trash keeps both copies', async () => {
  const k = await withChat();
  const { chatId } = k;
  const backedUp = readFileSync(k.path);
  await k.send('Tell me more about it');
  await k.handle('chat.delete', { chatId });
  writeFileSync(k.path, backedUp);
  await k.handle('chat.delete', { chatId });
  const { chats } = await k.handle('chat.trash');
  expect(chats).toHaveLength(2);
  writeFileSync(k.path, backedUp);
  for (const { id } of chats) await k.handle('chat.restore', { chatId: id });
  const counts = (await k.handle('chat.list')).chats.map(({ id }) => k.host.chats.get(id).turns.length);
  expect(counts.sort()).toEqual([1, 1, 2]);
});

describe('search', () => {
  const found = async (k, query) => (await k.handle('chat.search', { query })).hits.length;

  test('finds one and two Chinese characters and the start of a word, and takes no query as syntax', async () => {
    const k = await withChat('这块玉佩是哪来的？', 'From her Grandmother.');
    const queries = ['玉佩', '的', 'grandm', '玉佩 her', '佩玉', '"玉佩" OR (', '*'];
    expect(await Promise.all(queries.map((query) => found(k, query)))).toEqual([1, 1, 1, 1, 0, 0, 0]);
  });

  test('follows new messages and titles, and outlives a damaged index', async () => {
    const k = await withChat();
    expect(await found(k, '铜镜')).toBe(0);
    await k.send('那面铜镜呢？');
    await k.handle('chat.update', { chatId: k.chatId, patch: { title: '传家宝' } });
    expect([await found(k, '铜镜'), await found(k, '传家')]).toEqual([1, 1]);
    await k.restart();
    for (const name of ['chat-search.db', 'chats.json']) writeFileSync(join(k.home, 'cache', name), 'not a database');
    expect([await found(k, '铜镜'), (await k.handle('chat.list')).chats.length]).toEqual([1, 1]);
  });
});

describe('settings', () => {
  test('keep the keys that this version does not know', async () => {
    const k = await startKohana();
    const path = join(k.home, 'settings.json');
    writeFileSync(path, `\uFEFF${JSON.stringify({ version: 1, future: { a: 1 }, generation: { mirostat: 2 } })}`);
    await k.handle('settings.update', { patch: { generation: { topK: 5 } } });
    expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({
      future: { a: 1 },
      generation: { mirostat: 2, topK: 5 },
    });
  });

  test.each(['{"language": "zh",', '{"version": 2}', '{"generation": {"topK": "many"}}'])(
    'that failed to load are never saved over: %s',
    async (text) => {
      const k = await startKohana();
      const path = join(k.home, 'settings.json');
      writeFileSync(path, text);
      await k.restart();
      expect(k.host.settings.problem.message.en).toContain(path);
      await expect(k.handle('settings.update', { patch: { userName: 'x' } })).rejects.toThrow(path);
      expect(readFileSync(path, 'utf8')).toBe(text);
    },
  );
});

test('a key is in a file that only the user can read, and in no log, prompt or event', async () => {
  const key = 'plain-looking-key-0123';
  const k = await startKohana({ replies: [{ status: 401, text: `Bad key ${key}` }] });
  await k.handle('model.saveEndpoint', { ...k.host.settings.current.model.endpoints[0], apiKey: key });
  expect((await k.send('Name a tree')).outcome).toBe('failed');
  expect(statSync(join(k.home, 'secrets.json')).mode & 0o077).toBe(0);
  const log = readFileSync(k.host.chats.get(k.chatId).path, 'utf8');
  expect(
    JSON.stringify([log, k.events, k.model.requests, await k.handle('settings.get'), await k.handle('model.list')]),
  ).not.toContain(key);
});

test('a workspace that vanished is named, is not made again, and the chat goes on', async () => {
  const k = await startKohana({
    replies: [call('write', { path: 'a.md', content: 'A' }), 'I could not save it.', 'I could not.', 'Oak.'],
  });
  await k.newChat();
  rmSync(k.workspace, { recursive: true });
  expect((await k.send('Save A as a.md')).results[0].text).toContain(k.workspace);
  expect(statSync(k.workspace, { throwIfNoEntry: false })).toBeUndefined();
  expect((await k.send('Name a tree')).outcome).toBe('completed');
});
