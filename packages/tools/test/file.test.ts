import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workbench } from './workbench.ts';

const tree = (k) => readdirSync(k.workspace, { recursive: true }).sort();

test('moves, copies, makes and deletes', async () => {
  const k = await workbench({ 'a 1.md': 'a', 'x.png': 'x', 'y.PNG': 'y', 'z.txt': 'z' });
  const file = async (action, path, target) => (await k.use('file', { action, path, ...(target && { target }) })).text;
  expect(await file('move', 'a 1.md', 'a1.md')).toBe('Moved a 1.md to a1.md.');
  expect(await file('move', '*.png', '图片')).toBe('Moved x.png, y.PNG to 图片/.');
  expect(await file('move', 'z.txt', 'notes')).toBe('Moved z.txt to notes/z.txt.');
  expect(await file('copy', '图片', 'old/2024')).toBe('Copied 图片 to old/2024.');
  expect(await file('copy', 'a1.md', 'notes')).toBe('Copied a1.md to notes/a1.md.');
  expect(await file('delete', '图片')).toBe('Deleted the folder 图片 and the 2 items in it.');
  await file('mkdir', 'new/deep');
  expect(await file('stat', 'a1.md')).toMatch(/^a1.md is a file of 1 B, last changed \d{4}-/);
  expect(tree(k).join(' ')).toBe(
    'a1.md new new/deep notes notes/a1.md notes/z.txt old old/2024 old/2024/x.png old/2024/y.PNG',
  );
});

test('never overwrites, and a batch with one clash moves nothing', async () => {
  const k = await workbench({ 'a.md': 'a', 'b.md': 'b', 'in/b.md': 'other' });
  const before = tree(k);
  for (const [action, path, target, reason] of [
    ['move', 'a.md', 'b.md', 'already exists'],
    ['copy', 'a.md', 'b.md', 'already exists'],
    ['move', '*.md', 'in', 'in/b.md already exists'],
    ['copy', 'in', 'in/again', 'inside itself'],
    ['move', 'a.md', '.', 'already there'],
    ['move', 'a.md', '', 'target is missing'],
    ['move', 'c.md', 'd.md', 'does not exist'],
    ['delete', '.', '', 'workspace itself'],
    ['mkdir', 'a.md', '', 'is a file'],
  ])
    expect((await k.use('file', { action, path, target })).text).toContain(reason);
  expect([tree(k), k.read('b.md'), k.read('in/b.md')]).toEqual([before, 'b', 'other']);
});

test('deleting a link leaves what it points to, and a copy leaves out what is protected', async () => {
  const k = await workbench({ 'repo/a.md': 'a', 'repo/.git/config': 'x' });
  symlinkSync('repo', k.at('link'));
  await k.use('file', { action: 'delete', path: 'link' });
  expect([existsSync(k.at('link')), k.read('repo/a.md')]).toEqual([false, 'a']);
  expect((await k.use('file', { action: 'copy', path: 'repo', target: 'copy' })).text).toContain(
    'Left out 1 protected',
  );
  expect(readdirSync(k.at('copy'))).toEqual(['a.md']);
});

test('at most one todo is in progress', async () => {
  const k = await workbench();
  const todos = [
    { content: 'a', status: 'completed' },
    { content: 'b', status: 'in_progress' },
    { content: 'c', status: 'in_progress' },
    { content: 'd' },
  ];
  const { text, display } = await k.use('todo_write', { todos });
  expect(display.todos.map(({ status }) => status)).toEqual(['completed', 'in_progress', 'pending', 'pending']);
  expect(text).toMatch(/1 of 4 done.*Now do: b$/);
});

test('only files that exist are handed over', async () => {
  const k = await workbench({ 'out/a.md': 'abc' });
  expect((await k.use('stage_files', { paths: ['out/a.md', './out/a.md'] })).display.delivered).toEqual([
    { path: k.at('out/a.md'), name: 'a.md', size: 3 },
  ]);
  for (const paths of [['out/a.md', 'b.md'], ['out']]) {
    const { status, display } = await k.use('stage_files', { paths });
    expect([status, display]).toEqual(['error', undefined]);
  }
});
