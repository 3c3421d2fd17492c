import { chmodSync, existsSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { encoded } from '../../../test/support/documents.ts';
import { findMatches, nearestPassages } from '../src/files/passage.ts';
import { workbench } from './workbench.ts';

test('write makes folders, and may replace what it wrote', async () => {
  const k = await workbench();
  expect(await k.use('write', { path: 'a/b/诗.md', content: '一\n二' })).toMatchObject({
    text: 'Created a/b/诗.md (2 lines).',
    display: { diff: '--- a/b/诗.md\n+++ a/b/诗.md\n@@ -0,0 +1,2 @@\n+一\n+二' },
  });
  await k.use('write', { path: 'a/b/诗.md', content: '三' });
  expect(k.read('a/b/诗.md')).toBe('三');
});

test('write replaces a file only once its present text was seen', async () => {
  const k = await workbench({ 'old.md': 'mine' });
  const replace = async () => (await k.use('write', { path: 'a.md', content: 'new' })).text;
  await k.use('file', { action: 'move', path: 'old.md', target: 'a.md' });
  await k.use('file', { action: 'stat', path: 'a.md' });
  await k.use('grep', { pattern: 'm', path: 'a.md' });
  await k.use('stage_files', { paths: ['a.md'] });
  expect(await replace()).toContain('you have not read it');
  await k.use('read', { path: 'a.md' });
  await sleep(80);
  writeFileSync(k.at('a.md'), 'mine, and more');
  expect(await replace()).toContain('was changed since');
  expect(k.read('a.md')).toBe('mine, and more');
  utimesSync(k.at('a.md'), new Date(), new Date(Date.now() + 3_600_000));
  await k.use('read', { path: 'a.md' });
  expect(await replace()).toContain('Replaced all');
});

test('a page, an append or an edit is not all of a file, but all of its pages are', async () => {
  const k = await workbench({ 'a.md': '一\n二\n三\n四\n' });
  const replace = async () => (await k.use('write', { path: 'a.md', content: 'new' })).text;
  await k.use('write', { path: 'a.md', content: '五', append: true });
  await k.use('edit', { path: 'a.md', old_text: '一', new_text: '壹' });
  expect(await replace()).toContain('you have not read it');
  await k.use('read', { path: 'a.md', limit: 2 });
  expect(await replace()).toContain('only a part');
  await k.use('read', { path: 'a.md', offset: -2 });
  expect(await replace()).toContain('only a part');
  await k.use('read', { path: 'a.md', offset: 3, limit: 1 });
  await sleep(80);
  await k.use('write', { path: 'a.md', content: '六', append: true });
  await k.use('edit', { path: 'a.md', old_text: '二', new_text: '贰' });
  expect(await replace()).toContain('Replaced all');
});

test('an append does not hide what the user changed since the read', async () => {
  const k = await workbench({ 'a.md': 'mine' });
  await k.use('read', { path: 'a.md' });
  await sleep(80);
  writeFileSync(k.at('a.md'), 'mine, and more');
  expect((await k.use('write', { path: 'a.md', content: 'x', append: true })).text).toContain('also changed');
  await k.use('write', { path: 'a.md', content: 'new' });
  expect(k.read('a.md')).toBe('mine, and more\nx');
});

test('an append and an edit keep the encoding, line ends and mode', async () => {
  const k = await workbench({
    'a.txt': encoded('第一章\r\n雪夜', 'gbk'),
    'b.txt': encoded('甲\r\n', 'utf-16be', { bom: true }),
  });
  chmodSync(k.at('a.txt'), 0o750);
  await k.use('write', { path: 'a.txt', content: '第二章\n天明', append: true });
  await k.use('edit', { path: 'a.txt', old_text: '雪夜\n第二章', new_text: '雨夜\n\n第二章' });
  expect(k.bytes('a.txt')).toEqual(encoded('第一章\r\n雨夜\r\n\r\n第二章\r\n天明', 'gbk'));
  expect(statSync(k.at('a.txt')).mode & 0o777).toBe(0o750);
  await k.use('write', { path: 'b.txt', content: '乙', append: true });
  expect(k.bytes('b.txt')).toEqual(encoded('甲\r\n乙', 'utf-16be', { bom: true }));
});

test('a change of encoding is said, and a new Chinese csv opens in Excel', async () => {
  const k = await workbench({ 'a.txt': encoded('會議記錄', 'big5') });
  expect((await k.use('edit', { path: 'a.txt', old_text: '記錄', new_text: '记录' })).text).toContain('saved as UTF-8');
  expect(k.read('a.txt')).toBe('\ufeff會議记录');
  await k.use('write', { path: 'a.csv', content: '名,数' });
  expect(k.read('a.csv')).toBe('\ufeff名,数');
});

test('what cannot be written as text is refused, with the way out', async () => {
  const k = await workbench({ 'a.dat': Buffer.of(0, 1, 2), 'folder/a': '' });
  const refusal = async (path) => (await k.use('write', { path, content: 'x', append: true })).text;
  expect(await refusal('周报.doc')).toContain('Call write with path "周报.docx"');
  expect(await refusal('账目.et')).toContain('Call write with path "账目.csv"');
  expect(existsSync(k.at('周报.doc'))).toBe(false);
  expect(await refusal('a.dat')).toContain('binary');
  expect(await refusal('folder')).toContain('not a file');
  expect(await refusal('a.dat/b/c.md')).toContain('a.dat is a file, not a folder');
});

test('an edit that misses or is unclear changes nothing and says what to copy', async () => {
  const text = '# 春\n春眠不觉晓，处处闻啼鸟。\n夜来风雨声，花落知多少。\n';
  const k = await workbench({ 'a.md': text });
  const edit = async (old_text, new_text = 'x') => (await k.use('edit', { path: 'a.md', old_text, new_text })).text;
  expect(await edit('夜来风雨声，花落了多少。')).toMatch(/nearest passage:\n夜来风雨声，花落知多少。$/);
  expect(await edit('春')).toMatch(/more than once.*\n# 春\n春眠不觉晓/);
  expect(await edit('')).toContain('append');
  expect(await edit('花落', '花落')).toContain('the same');
  expect(k.read('a.md')).toBe(text);
});

test.each([
  ['a $1 b', '$1', '$& $$', 'a $& $$ b'],
  [
    'if x:\n\tgo()\n\tstop()\nend',
    '    go()\n    stop()',
    '    go()\n    wait()\n    stop()',
    'if x:\n\tgo()\n\twait()\n\tstop()\nend',
  ],
  ['  if a:\n    b\nc', 'if a:\n  b\n', 'if a:\n  b\n  d\n', '  if a:\n    b\n    d\nc'],
  ['  a\n    b\n', 'a\nb', 'a\nc', '  a\n    c\n'],
  ['　　他说：“好。”\n　　走了。', '他说:"好。"\n走了。', '他说：“不。”\n留下。', '　　他说：“不。”\n　　留下。'],
  ['one  \n\ntwo\nthree', 'one\ntwo', 'both', 'both\nthree'],
  ['a\n  b c\nd', 'b  c', '', 'a\nd'],
  ['共3人 到场', '共 3 人', '共4人', '共4人 到场'],
])('a forgiving match in %j', (text, oldText, newText, expected) => {
  const [{ start, end, replacement }, ...others] = findMatches(text, oldText, newText);
  expect(others).toEqual([]);
  expect(text.slice(0, start) + replacement + text.slice(end)).toBe(expected);
});

test('other words are no match, and the nearest passage of a long paragraph is its sentence', () => {
  expect(findMatches('the rapist', 'therapist', '')).toEqual([]);
  const paragraph = `${'山路很长。'.repeat(40)}林远在黄昏时到了渡口。${'河水很急。'.repeat(40)}`;
  expect(nearestPassages(paragraph, '林远黄昏到了渡口')).toEqual(['林远在黄昏时到了渡口。']);
});

test('passages that are equally near are all given', () => {
  expect(nearestPassages('Rooms\nIda: 4B-201\nMax: 4B-237\n', '4B-299')).toEqual(['Ida: 4B-201', 'Max: 4B-237']);
});

test('another text that takes a file’s place counts as a change, though its modification time is old', async () => {
  const k = await workbench({ 'a.md': 'read', 'older.md': 'never read' });
  await k.use('read', { path: 'a.md' });
  await sleep(80);
  renameSync(k.at('older.md'), k.at('a.md'));
  expect((await k.use('write', { path: 'a.md', content: 'new' })).text).toContain('was changed since');
  expect(k.read('a.md')).toBe('never read');
});
