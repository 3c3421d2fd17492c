import { linkSync, readdirSync, statSync } from 'node:fs';
import { matchesWildcard } from '@kohana/core';
import { expect, test } from 'vitest';
import { workbench } from './workbench.ts';

const names = (k) => readdirSync(k.workspace).sort();
const filesNamed = (...all) => Object.fromEntries(all.map((name) => [name, name]));

test.each([
  ['[old]*.txt', ['[old] a.txt', '[old].txt'], ['o.txt', 'data.txt']],
  ['{a,b}*', ['{a,b}.md'], ['a.md', 'b.md']],
  ['(1)*', ['(1).md'], ['1.md']],
  ['!a*', ['!a.md'], ['b.md']],
  ['a|b*', ['a|b.md'], ['a', 'b.md']],
  ['1 2*', ['1 2.md'], ['12.md']],
  ['第?章.md', ['第一章.md', '第𠀀章.md'], ['第十一章.md']],
])('deleting %s takes only what * and ? match', async (path, gone, kept) => {
  const k = await workbench(filesNamed(...gone, ...kept));
  await k.use('file', { action: 'delete', path });
  expect(names(k)).toEqual(kept.toSorted());
});

test('a pattern of many stars ends', () =>
  expect(matchesWildcard(`${'*a'.repeat(100)}b`, 'a'.repeat(255))).toBe(false));

test('brackets are a part of a name in a search too', async () => {
  const k = await workbench(filesNamed('[old] a.txt', 'o.txt', 'b.md'));
  expect((await k.use('find', { pattern: '[old]*' })).text).toBe('[old] a.txt');
  expect((await k.use('find', { pattern: '?.{txt,md}' })).text).toBe('b.md\no.txt');
});

test('a near name serves a read, and never a change', async () => {
  const k = await workbench(filesNamed('12.txt', 'Mira’s plan – 2.txt', '旧稿/a.md'));
  expect((await k.use('read', { path: "mira's plan - 2.txt" })).text).toBe('Mira’s plan – 2.txt');
  const before = names(k);
  for (const [tool, args] of [
    ['file', { action: 'delete', path: '1 2.txt' }],
    ['file', { action: 'move', path: '１２.txt', target: 'b.txt' }],
    ['edit', { path: '1 2.txt', old_text: '12', new_text: '13' }],
    ['write', { path: '1 2.txt', content: 'more', append: true }],
  ])
    expect(await k.use(tool, args)).toMatchObject({ status: 'error', text: expect.stringContaining('names: 12.txt') });
  expect((await k.use('file', { action: 'delete', path: '旧 稿/*.md' })).status).toBe('error');
  expect([names(k), k.read('旧稿/a.md')]).toEqual([before, '旧稿/a.md']);
  await k.use('read', { path: '12.txt' });
  await k.use('write', { path: '1 2.txt', content: 'new' });
  expect([k.read('12.txt'), k.read('1 2.txt')]).toEqual(['12.txt', 'new']);
});

test.each(['.env', 'in/.gitignore', 'Makefile', 'LICENSE'])('a file renamed to %s is a file', async (target) => {
  const k = await workbench({ 'a.txt': 'a' });
  await k.use('file', { action: 'move', path: 'a.txt', target });
  expect(k.read(target)).toBe('a');
});

test('an edit and its undo show under every hard link', async () => {
  const k = await workbench({ 'a.md': 'a long first text' });
  linkSync(k.at('a.md'), k.at('b.md'));
  const { turnId, changes } = await k.use('edit', { path: 'a.md', old_text: 'a long first', new_text: 'short' });
  expect([k.read('b.md'), changes.map(({ path }) => path)]).toEqual(['short text', ['a.md', 'b.md']]);
  await k.handle('turn.undo', { chatId: k.chatId, turnId });
  expect([k.read('b.md'), statSync(k.at('a.md')).nlink]).toEqual(['a long first text', 2]);
});

test.each(['summed up', 'cleared'])('a file whose text was %s no longer counts as read', async (how) => {
  const k = await workbench({ 'a.md': 'mine' });
  const read = await k.use('read', { path: 'a.md' });
  const { turnId } = await k.use('ls');
  const cut =
    how === 'cleared'
      ? { summary: '', fromTurnId: read.turnId, clearedCalls: [read.callId] }
      : { summary: 'It was read.', fromTurnId: turnId, clearedCalls: [] };
  k.host.chats.get(k.chatId).append({ type: 'compaction', turnId, fromStep: 0, ...cut });
  expect((await k.use('write', { path: 'a.md', content: 'new' })).text).toContain('you have not read it');
  await k.use('read', { path: 'a.md' });
  expect((await k.use('write', { path: 'a.md', content: 'new' })).status).toBe('ok');
});
