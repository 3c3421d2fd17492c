import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder, writeFiles } from '../../../test/support/folders.ts';
import { startKohana } from '../../../test/support/kohana.ts';
import { treeOf } from './safety/support.ts';

const files = { 'a.md': 'a', '报告.docx': 'b', 'in/a.md': 'other', 'in/deep/c.md': 'c' };

test.each([
  ['desk.move', { paths: ['a.md', '报告.docx'], folder: 'in' }, ['in/a (2).md', 'in/报告.docx']],
  ['desk.copy', { paths: ['a.md', 'in', 'in/deep'], folder: '' }, ['a (2).md', 'in (2)']],
  ['desk.delete', { paths: ['a.md', 'in'] }, ['a.md', 'in']],
])('%s takes several, overwrites nothing, and is undone and redone', async (command, input, paths) => {
  const k = await startKohana({ files });
  const before = treeOf(k.workspace);
  const done = await k.handle(command, input);
  const after = treeOf(k.workspace);
  expect(done.paths).toEqual(paths);
  expect(after).not.toEqual(before);
  const undone = await k.handle('desk.undo', done);
  expect(treeOf(k.workspace)).toEqual(before);
  await k.handle('desk.undo', undone);
  expect(treeOf(k.workspace)).toEqual(after);
});

test('a batch with one bad item does nothing', async () => {
  const k = await startKohana({ files });
  const before = treeOf(k.workspace);
  for (const [command, input] of [
    ['desk.move', { paths: ['a.md', 'in'], folder: 'in/deep' }],
    ['desk.move', { paths: ['a.md'], folder: '..' }],
    ['desk.copy', { paths: ['a.md'], folder: '报告.docx' }],
    ['desk.delete', { paths: ['a.md', 'a .md'] }],
    ['desk.delete', { paths: ['.'] }],
  ])
    await expect(k.handle(command, input)).rejects.toThrow();
  expect(treeOf(k.workspace)).toEqual(before);
});

test('the trash outlasts a restart, restores beside a newer file, and can be emptied', async () => {
  const k = await startKohana({ files });
  await k.handle('desk.delete', { paths: ['a.md', 'in/deep/c.md'] });
  writeFiles(k.workspace, { 'a.md': 'newer' });
  await k.restart();
  const { items } = await k.handle('desk.trash');
  const idOf = (name) => [items.find((item) => item.name === name).id];
  await k.handle('desk.restore', { ids: idOf('a.md') });
  await k.handle('desk.purge', { ids: idOf('c.md') });
  expect([k.read('a.md'), k.read('a (2).md'), (await k.handle('desk.trash')).items]).toEqual(['newer', 'a', []]);
});

test.each([
  ['终稿', '终稿.docx'],
  ['终稿 v1.2', '终稿 v1.2.docx'],
  ['给 Mr.Li', '给 Mr.Li.docx'],
  ['终稿.DOCX', '终稿.DOCX'],
  ['终稿.zip', '终稿.zip'],
])('a document renamed to %s is %s', async (name, path) => {
  const k = await startKohana({ files });
  const renamed = await k.handle('desk.rename', { path: '报告.docx', name });
  expect(renamed.path).toBe(path);
  await k.handle('desk.undo', renamed);
  expect(k.read('报告.docx')).toBe('b');
});

test('a new workbook is one, and a format that cannot be made is refused', async () => {
  const k = await startKohana();
  const create = (name) => k.handle('desk.create', { folder: '', name, text: '' });
  expect((await k.handle('desk.open', await create('账.xlsx'))).preview.kind).toBe('sheets');
  for (const name of ['a.doc', 'a.png']) await expect(create(name)).rejects.toMatchObject({ code: 'NOT_TEXT' });
});

test.skipIf(process.platform === 'win32')('a document is handed to the system, and a script is not', async () => {
  const script = '#!/bin/sh\nprintf %s "$1" > "$(dirname "$0")/opened"\n';
  const programs = tempFolder({ open: script, 'xdg-open': script });
  for (const name of ['open', 'xdg-open']) chmodSync(join(programs, name), 0o755);
  vi.stubEnv('PATH', programs + delimiter + process.env.PATH);
  onTestFinished(() => void vi.unstubAllEnvs());
  const k = await startKohana({ files: { '$(a) b.docx': '', 'run.command': '' } });
  await expect(k.handle('desk.launch', { path: 'run.command' })).rejects.toMatchObject({ code: 'NOT_A_DOCUMENT' });
  expect(existsSync(join(programs, 'opened'))).toBe(false);
  await k.handle('desk.launch', { path: '$(a) b.docx' });
  await expect.poll(() => readFileSync(join(programs, 'opened'), 'utf8')).toBe(join(k.workspace, '$(a) b.docx'));
});
