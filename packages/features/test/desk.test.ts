import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { docxOf, encoded, xlsxOf } from '../../../test/support/documents.ts';
import { tempFolder, writeFiles } from '../../../test/support/folders.ts';
import { call, lastMessage, startKohana } from '../../../test/support/kohana.ts';

const codeOf = (work) =>
  work.then(
    () => 'done',
    ({ code }) => code,
  );

test('lists folders first in natural order, and only the first of a large folder', async () => {
  const many = Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`many/${50 - at}.txt`, '']));
  const k = await startKohana({ files: { ...many, '周报.md': '', '报告.md': '', '.hidden': '', '~$lock.docx': '' } });
  const names = ({ entries }) => entries.map(({ name }) => name);
  expect(names(await k.handle('desk.list', { path: '' }))).toEqual(['many', '报告.md', '周报.md']);
  const first = await k.handle('desk.list', { path: 'many', limit: 3 });
  expect([names(first), first.total]).toEqual([['1.txt', '2.txt', '3.txt'], 50]);
});

test('finds files by their name before their folder', async () => {
  const k = await startKohana({
    files: { 'Plan/a.md': '', 'x/my plan.md': '', 'y/plan.md': '', 'node_modules/plan.js': '' },
  });
  const { files } = await k.handle('desk.find', { query: 'ＰＬＡＮ' });
  expect(files.map(({ path }) => path)).toEqual(['y/plan.md', 'x/my plan.md', 'Plan/a.md']);
});

test('reaches nothing that the policy blocks', async () => {
  const outside = tempFolder({ 'far.md': 'far' });
  const k = await startKohana({ files: { 'a.md': `---\ncover: ../${outside}/far.png\n---\n` } });
  symlinkSync(join(outside, 'far.md'), join(k.workspace, 'link.md'));
  for (const path of ['link.md', join(outside, 'far.md'), join(k.home, 'settings.json')]) {
    expect(await codeOf(k.handle('desk.open', { path }))).toBe('PATH_DENIED');
    expect(await codeOf(k.handle('desk.save', { path, text: '', version: null }))).toBe('PATH_DENIED');
  }
  expect(await codeOf(k.handle('desk.rename', { path: 'a.md', name: '../a.md' }))).toBe('INVALID_NAME');
  expect((await k.handle('desk.open', { path: 'a.md' })).preview.markdown.cover).toBeUndefined();
});

test('tells of changes in a watched folder, also of a workspace that goes and comes back', async () => {
  const workspace = join(tempFolder({ 'desk/a.md': '' }), 'desk');
  const k = await startKohana({ workspace });
  await k.handle('desk.watch', { watcherId: 'w', folders: [''] });
  const after = (change) => Promise.all([k.nextEvent('desk.changed'), change()]).then(([event]) => event);
  expect(await after(() => writeFiles(workspace, { 'b.md': '' }))).toMatchObject({ watcherId: 'w', folder: '' });
  await after(() => renameSync(workspace, `${workspace}-away`));
  expect(await codeOf(k.handle('desk.list', { path: '' }))).toBe('WORKSPACE_MISSING');
  await after(() => mkdirSync(workspace));
  await after(() => writeFiles(workspace, { 'c.md': '' }));
  expect((await k.handle('desk.list', { path: '' })).total).toBe(1);
});

test('a save keeps encoding and mode, and never replaces a change made elsewhere', async () => {
  const k = await startKohana({ files: { 'a.txt': encoded('第一章\r\n', 'gbk') } });
  const path = join(k.workspace, 'a.txt');
  chmodSync(path, 0o640);
  const { version } = (await k.handle('desk.open', { path })).preview;
  const saved = await k.handle('desk.save', { path, text: '第一章\n雪夜\n', version });
  expect([readFileSync(path), statSync(path).mode & 0o777]).toEqual([encoded('第一章\r\n雪夜\r\n', 'gbk'), 0o640]);
  expect(await k.handle('desk.save', { path, text: '第一章\n雪夜\n', version })).toEqual(saved);
  writeFileSync(path, 'theirs');
  for (const stale of [saved.version, null])
    expect((await k.handle('desk.save', { path, text: 'mine', version: stale })).saved).toBe(false);
  expect(k.read('a.txt')).toBe('theirs');
});

test('adding and renaming never overwrite', async () => {
  const k = await startKohana({ files: { 'a.md': 'old', 'b c.md': 'b' } });
  const attachment = k.host.attachments.add('a.md', Buffer.from('new'));
  await Promise.all([1, 2].map(() => k.handle('desk.add', { folder: '', attachment })));
  expect(await codeOf(k.handle('desk.rename', { path: 'b c.md', name: 'a.md' }))).toBe('ALREADY_EXISTS');
  await k.handle('desk.rename', { path: 'b c.md', name: 'bc.md' });
  expect(readdirSync(k.workspace).sort()).toEqual(['a (2).md', 'a (3).md', 'a.md', 'bc.md']);
  expect(k.read('a.md')).toBe('old');
});

test('previews documents, and says why a file has none', async () => {
  const k = await startKohana({
    files: {
      'a.docx': await docxOf(['# 周报']),
      'a.xlsx': await xlsxOf({ S: [['Title'], ['a', 'b'], ...Array(1200).fill(['x', 1])] }),
      'a.bin': Buffer.of(0, 1, 2),
      'long.txt': '很长的一行。\n'.repeat(150_000),
    },
  });
  const preview = async (path) => (await k.handle('desk.open', { path })).preview;
  expect(await preview('a.docx')).toMatchObject({ kind: 'document', markdown: '# 周报' });
  expect((await preview('a.xlsx')).sheets).toMatchObject([
    { titles: ['Title'], totalRows: 1200, rows: { length: 1000 } },
  ]);
  expect(await preview('a.bin')).toMatchObject({ kind: 'none', problem: { code: 'BINARY_FILE' } });
  expect(await preview('long.txt')).toMatchObject({ partial: true, encoding: 'utf-8' });
});

test.each(['# Title\r\n', '---\r\ntitle: Mine # kept\r\n---\r\nBody', '---\r\nA rule, then prose.\r\n---\r\n'])(
  'a cover comes and goes and leaves %j as it was',
  async (text) => {
    const k = await startKohana({ files: { 'in/a.md': text } });
    const set = async (cover) => {
      await k.handle('desk.setCover', { path: 'in/a.md', cover });
      return (await k.handle('desk.open', { path: 'in/a.md' })).preview.markdown.cover;
    };
    expect(await set('plum')).toEqual({ gallery: 'plum' });
    expect((await set(k.host.attachments.add('我的 图.png', Buffer.from('picture')))).url).toMatch(/^\/files\//);
    expect(k.read('in/covers/我的 图.png')).toBe('picture');
    expect(await set(null)).toBeUndefined();
    expect(k.read('in/a.md')).toBe(text);
  },
);

describe('a folder note', () => {
  async function withNotes(files) {
    const k = await startKohana({ files });
    const sent = async (text, ...calls) => {
      k.model.replies.push(...calls, 'I see.');
      const before = k.model.requests.length;
      await k.send(text);
      return lastMessage(k.model.requests[before]);
    };
    return { k, sent };
  }

  test('is sent once, again when it changes, and taken back when it goes', async () => {
    const { k, sent } = await withNotes({ 'jian.md': encoded('一律用中文回答。', 'gbk') });
    expect(await sent('Why is the sky blue?')).toContain('一律用中文回答。');
    expect(await sent('And the sea?')).not.toContain('instructions');
    writeFiles(k.workspace, { 'jian.md': 'Be brief.' });
    expect(await sent('And ice?')).toContain('Be brief.');
    rmSync(join(k.workspace, 'jian.md'));
    expect(await sent('And snow?')).toContain('no longer apply');
    expect(await sent('And fog?')).not.toContain('instructions');
  });

  test('of a folder below counts once that folder is named or worked in', async () => {
    const { sent } = await withNotes({ 'art/jian.md': 'Use ink.', '周报/jian.md': '分两节。', 'art/a.md': 'x' });
    expect(await sent('Where do we start?', call('read', { path: 'art/a.md' }))).not.toContain('Use ink.');
    expect(await sent('And then?')).toContain('the folder art, as they are now:\nUse ink.');
    expect(await sent('周报里一般有什么？')).toContain('分两节。');
  });

  test('that is very long is cut to its budget, and not sent again', async () => {
    const { sent } = await withNotes({ 'jian.md': '规矩很多。'.repeat(5000) });
    const first = await sent('Why is the sky blue?');
    expect(first).toContain('The rest is in jian.md');
    expect(first.length).toBeLessThan(1000);
    expect(await sent('And the sea?')).not.toContain('规矩');
  });
});
