import { estimateTokens } from '@kohana/core';
import { createTools } from '@kohana/tools';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { docxOf, encoded, xlsxOf } from '../../../test/support/documents.ts';
import { pageOf } from '../src/files/page.ts';
import { workbench } from './workbench.ts';

test('the registry is the eleven tools, and stays small', async () => {
  const { encode } = await import('gpt-tokenizer');
  const tools = createTools({});
  expect(tools.map(({ name }) => name).join(' ')).toBe(
    'read write edit grep find ls exec_command write_stdin file todo_write stage_files',
  );
  const specs = tools.map(({ name, description, schema }) => {
    const { $schema, ...parameters } = z.toJSONSchema(schema, { io: 'input' });
    return { name, description, parameters };
  });
  expect(encode(JSON.stringify(specs)).length).toBeLessThan(800);
});

test('text comes as it is, whatever it was saved as and however its name is spaced', async () => {
  const k = await workbench({
    'a.txt': encoded('第一行\r\n第二行\r\n', 'gbk'),
    '会议0612.docx': await docxOf(['# 纪要']),
    'empty.md': '',
  });
  expect((await k.use('read', { path: 'a.txt' })).text).toBe('第一行\n第二行');
  expect((await k.use('read', { path: '会议 ０612.docx' })).text).toBe('# 纪要');
  expect((await k.use('read', { path: 'empty.md' })).text).toBe('empty.md is empty.');
  expect((await k.use('read', { path: '.' })).text).toContain('a.txt\t16 B');
});

test('a missing file names the near ones', async () => {
  const k = await workbench({ 'docs/周报-0612.md': '', 'poem.md': '', 'a.txt': '', 'b.txt': '' });
  expect(await k.use('read', { path: 'poem.txt' })).toMatchObject({
    status: 'error',
    text: 'poem.txt does not exist. Nearest names: poem.md',
  });
  expect((await k.use('read', { path: '周报0612.md' })).text).toContain('docs/周报-0612.md');
  expect((await k.use('read', { path: 'zzz' })).text).toContain('Call ls');
});

test('a sheet comes with totals over all of its rows, also those past the first page', async () => {
  const rows = Array.from({ length: 3000 }, (_, at) => [`item ${at}`, 2]);
  const k = await workbench({ 'a.xlsx': await xlsxOf({ S: [['Item', 'Cost'], ...rows, ['Total', 6000]] }) });
  const { text } = await k.use('read', { path: 'a.xlsx' });
  expect(text).toMatch(/For more, call read with path "a.xlsx" and offset \d+/);
  expect(text).toContain('3000 data rows, not counting 1 total row (3002)\nCost: sum 6000');
  expect(text).not.toContain('characters left out');
});

const page = (text, request) => pageOf(text, { shown: 'a', budget: 300, ...request }, { countTokens: estimateTokens });

test('following the offsets gives every character once, also within a line longer than a page', () => {
  const lines = Array.from({ length: 200 }, (_, at) => `第${at}行${at % 70 ? '' : '很长🌸的一段话。'.repeat(300)}`);
  const text = lines.join('\n');
  let [gathered, offset] = ['', 1];
  while (offset) {
    const [, body, footer] = /^(.*)\n(\[Lines .*)$/s.exec(page(text, { offset }));
    expect(estimateTokens(body)).toBeLessThanOrEqual(300);
    offset = Number(/offset ([\d.]+)\.\]/.exec(footer)?.[1]);
    gathered += body + (Number.isInteger(offset) ? '\n' : '');
  }
  expect(gathered).toBe(text);
});

test('offset and limit count lines', () => {
  expect(page('a\nb\nc\nd\n', { offset: 2, limit: 2 })).toBe(
    'b\nc\n[Lines 2-3 of 4. For more, call read with path "a" and offset 4.]',
  );
  expect(page('a\nb\nc\n', { offset: 0, limit: 0 })).toBe('a\nb\nc');
  expect(page('a\nb\nc\n', { offset: -1 })).toBe('c\n[Lines 3-3 of 3. End of file.]');
  expect(() => page('a\n', { offset: 2 })).toThrow('has only 1 line');
});

test('an image goes to the image reader', async () => {
  const k = await workbench({ 'a.png': Buffer.of(0) });
  const guard = { resolve: async (path) => k.at(path), display: (path) => path };
  const [read] = createTools({ readImage: async (path) => `Seen: ${path}` });
  const prepared = await read.prepare({ path: 'a.png' }, { guard, tokenBudget: 500, countTokens: estimateTokens });
  expect((await prepared.run()).text).toBe(`Seen: ${k.at('a.png')}`);
});
