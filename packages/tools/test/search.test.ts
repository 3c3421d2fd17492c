import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { docxOf, encoded, pdfOf } from '../../../test/support/documents.ts';
import { tempFolder } from '../../../test/support/folders.ts';
import { workbench } from './workbench.ts';

test('grep finds Chinese words in every encoding and in documents', async () => {
  const text = '第一行\r\n今年的目標是三十\r\n';
  const k = await workbench({
    'big5.txt': encoded(text, 'big5'),
    'gbk.txt': encoded(text, 'gbk'),
    'utf16.txt': encoded(text, 'utf-16le', { bom: true }),
    'utf8.txt': text,
    'w.docx': await docxOf(['目標']),
    'scan.pdf': await pdfOf(['']),
    '.gitignore': '*.txt',
  });
  expect((await k.use('grep', { pattern: '目標' })).text.split('\n')).toEqual([
    ...['big5', 'gbk', 'utf8', 'utf16'].map((name) => `${name}.txt:2: 今年的目標是三十`),
    'w.docx:1: 目標',
    '[1 file could not be read, such as scan.pdf.]',
  ]);
  expect((await k.use('grep', { pattern: '三.$', glob: 'g*.TXT' })).text).toBe('gbk.txt:2: 今年的目標是三十');
});

test('a pattern is a regex or plain text, never an option', async () => {
  const k = await workbench({ 'a.md': `Costs $5 (draft\n--files\n${'前'.repeat(500)}needle${'后'.repeat(500)}` });
  const grep = async (pattern) => (await k.use('grep', { pattern })).text;
  for (const pattern of ['$5', '(DRAFT', 'cost|price']) expect(await grep(pattern)).toBe('a.md:1: Costs $5 (draft');
  expect(await grep('--files')).toBe('a.md:2: --files');
  expect(await grep('needle')).toMatch(/^a.md:3: …前{40}needle后+…$/);
  expect(await grep('absent')).toContain('No file contains');
});

test('results are bounded and say what was left out', async () => {
  const many = Object.fromEntries(Array.from({ length: 320 }, (_, at) => [`many/n${at}.txt`, 'hay']));
  const k = await workbench({ ...many, 'a.log': 'hit\n'.repeat(900), 'z.log': 'hit' });
  const hits = (await k.use('grep', { pattern: 'hit' })).text;
  expect(hits).toContain('z.log:1: hit\n[Showing 100 of 901 matching lines in 2 files.');
  expect((await k.use('grep', { pattern: 'hay' })).text).toContain('[20 more files not searched.');
  expect((await k.use('find', { pattern: '*.txt' })).text).toContain('many/n199.txt\n[120 more not shown.');
  expect((await k.use('ls', { path: 'many' })).text).toContain('n199.txt\t3 B\n[120 more not shown.');
});

test('find takes a glob or a part of a name, and ls lists folders first', async () => {
  const k = await workbench({ '报告/周报 (1).DOCX': '', '报告/jian.md': '', 'a.md': 'x', '.hidden': '' });
  const find = async (pattern, path = '.') => (await k.use('find', { pattern, path })).text;
  for (const pattern of ['*.docx', '周报', '**/周报*', '*(1).*', '报告/*.{docx,pdf}'])
    expect(await find(pattern)).toBe('报告/周报 (1).DOCX');
  expect(await find('报告')).toBe('报告/');
  expect(await find('*.md', '报告')).toBe('报告/jian.md');
  expect(await find('.hidden')).toBe('.hidden');
  expect((await k.use('ls')).text).toBe('报告/\na.md\t1 B\n[1 hidden item not shown.]');
  expect((await k.use('ls', { path: '报告' })).text).toContain('Follow the instructions in 报告/jian.md');
});

test('searches show nothing that PathGuard blocks', async () => {
  const workspace = tempFolder({ 'home/private.txt': 'needle', 'open.txt': 'needle' });
  const outside = tempFolder({ 'far.txt': 'needle' });
  symlinkSync(outside, join(workspace, 'folder-link'));
  symlinkSync(join(outside, 'far.txt'), join(workspace, 'file-link.txt'));
  const k = await workbench({}, { workspace, home: join(workspace, 'home') });
  expect((await k.use('grep', { pattern: 'needle' })).text).toBe('open.txt:1: needle');
  expect((await k.use('find', { pattern: '*.txt' })).text).toBe('open.txt');
  expect((await k.use('ls')).text).not.toMatch(/home|file-link.txt\t/);
  expect((await k.use('grep', { pattern: 'needle', path: 'folder-link' })).status).toBe('denied');
});

test('grep does not say that no file has a word where it could not read an old Word file', async () => {
  const k = await workbench({ 'a.md': 'other', '合同.doc': Buffer.from('d0cf11e0a1b11ae10000000000000000', 'hex') });
  expect((await k.use('grep', { pattern: '预算' })).text).toBe(
    'No match in the files that could be read.\n[1 file could not be read, such as 合同.doc.]',
  );
});
