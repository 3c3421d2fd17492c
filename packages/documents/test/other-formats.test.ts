import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { docxOf, encoded, pdfOf } from '../../../test/support/documents.ts';
import { readBytes } from '../src/index.ts';
import { CONTRACT, read } from './word.ts';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, data]) => [name, Buffer.from(data)])));

// python-pptx made it.
test('slides give their titles, bullets, notes, tables and charts', async () => {
  expect((await read('a.pptx', fixture('report.pptx'))).text).toBe(
    '[Slide 1]\n# 季度汇报\n\n- 收入增长\n- 成本下降\n\n[Notes] 讲两分钟\n\n' +
      '[Slide 2]\n# 数据\n\n| a | b |\n| --- | --- |\n| 1 | 2 |\n\n[Chart: 收入: Q1 3, Q2 5]',
  );
});

// LibreOffice saved it, from CONTRACT in word.ts.
test('a .doc reads in the same notation as a docx', async () => {
  const lines = (await read('a.doc', fixture('contract.doc'))).text.split('\n');
  for (const line of [
    '第一条 单价~~4800~~5200元。',
    '数量 3×10^5 件，尺寸 60*40*50。',
    '| 桌子 |  | 1200 |',
    '保修三年。',
  ])
    expect(lines).toContain(line);
  expect(lines.filter((line) => line.startsWith('['))).toEqual([
    '[Footnote] 遇节假日顺延。',
    '[Header or footer] 内部资料',
    '[Comment] 太紧了',
  ]);
  await expect(read('a.doc', fixture('contract.doc').subarray(0, 3000))).rejects.toThrow(/damaged|saved as/);
});

test('a web page saved as .doc reads as its text', async () => {
  const page =
    '<html><head><title>x</title></head><body><h2>通知</h2><table><tr><td>甲<td>1&nbsp;m<sup>2</sup></table>';
  expect((await read('a.doc', encoded(page.replace('通知', '关于放假的通知'), 'gbk'))).text).toBe(
    '## 关于放假的通知\n\n| 甲 | 1\u00a0m^2 |\n| --- | --- |',
  );
});

test('an e-book reads in the order of its spine, and a missing chapter is named', async () => {
  const book = zipOf({
    'META-INF/container.xml': '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>',
    'OPS/book.opf': `<package><manifest><item id="a" href="a%20b.html"/><item id="b" href="b.html"/><item id="c" href="c.html"/></manifest>
      <spine><itemref idref="b"/><itemref idref="a"/><itemref idref="c"/></spine></package>`,
    'OPS/a b.html': '<html><body><ol start="3"><li><p>三</p></li><li>四</li></ol></body></html>',
    'OPS/b.html': '<html><head><title/></head><body><h1>第一章</h1><p>雨停了&hellip;</p></body></html>',
  });
  expect((await read('a.epub', book)).text).toBe(
    '# 第一章\n\n雨停了…\n\n3. 三\n\n4. 四\n\n[Chapter, not read: OPS/c.html is missing or damaged]',
  );
});

test("a zip gives each file's text, under the names that Chinese Windows writes, and names the rest", async () => {
  const name = encoded('会议纪要和通知.txt', 'gbk');
  const standIn = 'x'.repeat(name.length);
  const files = {
    [standIn]: '九点',
    'in/b.docx': await docxOf(['Hello']),
    'c.bin': [0, 1, 0, 0, 255],
    'd.zip': zipOf({}),
  };
  const packed = Buffer.from(zipOf({ ...files, '__MACOSX/._b': '' })).toString('latin1');
  const { text } = await read('a.zip', Buffer.from(packed.replaceAll(standIn, name.toString('latin1')), 'latin1'));
  expect(text.split('\n\n')).toEqual([
    'Files in a.zip: 4\n- 会议纪要和通知.txt\n- in/b.docx\n- c.bin (not read: it is a binary file and cannot be read as text.)\n- d.zip (not read: it is another zip)',
    '[File: 会议纪要和通知.txt]\n九点',
    '[File: in/b.docx]\nHello',
  ]);
});

test('what would unpack past the limit is not unpacked', async () => {
  const bomb = Buffer.from(zipSync({ 'a.txt': strToU8('a') }));
  bomb.writeUInt32LE(2e9, bomb.lastIndexOf('PK\x01\x02') + 24);
  expect((await read('a.zip', bomb)).text).toContain('a.txt (not read: past the limit for one zip)');
});

test('a damaged file of any of these formats is read or refused by name, never anything else', async () => {
  const files = {
    'a.doc': fixture('contract.doc'),
    'a.docx': CONTRACT,
    'a.pdf': await pdfOf(['one']),
    'a.zip': zipOf({ 'a.txt': 'one' }),
  };
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(files)), damage, async (name, changes) => {
      const bytes = Buffer.from(files[name]);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      const outcome = await readBytes({ name, bytes }).catch((error) => error);
      expect(outcome instanceof Error ? outcome.localized?.en : name).toContain(name);
    }),
    { seed: 16, numRuns: 150 },
  );
});
