import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PDFDocument } from '@cantoo/pdf-lib';
import { readDocument } from '@kohana/documents';
import { expect, test } from 'vitest';
import { docxOf, pdfOf, xlsxOf } from '../../../test/support/documents.ts';
import { tempFolder } from '../../../test/support/folders.ts';
import { call } from '../../../test/support/kohana.ts';
import { findProgram, need } from '../../../test/support/needs.ts';
import { CONTRACT } from '../../documents/test/word.ts';
import { workbench } from './workbench.ts';

const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="120"><circle cx="150" cy="60" r="50" fill="teal"/></svg>';
const REPORT = `# 季度报告

## 收入

他说**“你好”**，尺寸 60*40*50，比例 $\\frac{a}{2}$。

1. 华东
2. 华北

| 地区 | 金额 |
| --- | ---: |
| 华东 | 1200 |

![图](图.svg)
`;
const textOf = async (k, name) => (await readDocument(k.at(name))).text;

test('write makes Word files, PDFs and slides from Markdown', async () => {
  const k = await workbench({ '图.svg': PICTURE });
  for (const name of ['a.docx', 'a.pdf', 'a.pptx'])
    expect((await k.use('write', { path: name, content: REPORT })).text).toBe(`Created ${name}.`);
  expect(await textOf(k, 'a.docx')).toBe(
    REPORT.replaceAll('**', '').replace('---:', '---').replace('![图](图.svg)\n', '[Image: picture1.png]'),
  );
  expect(await textOf(k, 'a.pdf')).toMatch(
    /季度报告\n收入\n他说“你好”，尺寸 60\*40\*50.*\| 地区 \| 金额 \|\n.*\n\| 华东 \| 1200 \|/s,
  );
  expect(await textOf(k, 'a.pptx')).toMatch(
    /^\[Slide 1\]\n# 季度报告\n\n\[Slide 2\]\n# 收入\n.*1\. 华东\n2\. 华北.*\| 华东 \| 1200 \|.*\[Image/s,
  );
  for (const name of ['a.docx', 'a.pdf', 'a.pptx']) {
    expect((await k.use('write', { path: name, content: '# 新的\n\n![](没有.png)' })).text).toContain(
      '没有.png could not be opened',
    );
    expect(await textOf(k, name)).not.toContain('季度');
  }
});

test('an edit to a Word file is previewed in sentences, waits for approval, and can be undone', async () => {
  const k = await workbench({ '合同.docx': CONTRACT }, { approvalMode: 'ask' });
  k.model.replies.push(
    call('edit', { path: '合同.docx', old_text: '交货期', new_text: '到货期', track: true }),
    'Over.',
  );
  const asked = k.nextEvent('approval.requested');
  const sent = k.send('Go on.');
  const { request: approval } = await asked;
  expect(approval.preview.summary.zh).toBe('修改 合同.docx（以修订的方式）');
  expect(approval.preview.diff).toMatch(/^-第二条 交货期为.*\n\+第二条 到货期为/m);
  expect(k.bytes('合同.docx')).toEqual(CONTRACT);
  await k.handle('approval.answer', { id: approval.id, decision: 'once' });
  await sent;
  expect(await textOf(k, '合同.docx')).toContain('“交” → “到”');
  await k.send('/undo');
  expect(k.bytes('合同.docx')).toEqual(CONTRACT);
});

test('an append goes at the end of the body, and a whole new text keeps the header', async () => {
  const k = await workbench({ 'a.docx': CONTRACT, 'new.docx': '' });
  await k.use('write', { path: 'a.docx', content: '一式两份。', append: true });
  expect(await textOf(k, 'a.docx')).toContain('保修三年。\n\n一式两份。\n\n[^1]:');
  expect((await k.use('write', { path: 'a.docx', content: '作废' })).text).toContain('have not read it');
  await k.use('read', { path: 'a.docx' });
  await k.use('write', { path: 'a.docx', content: '作废' });
  expect(await textOf(k, 'a.docx')).toBe('作废\n\n[Header] 内部资料');
  await k.use('write', { path: 'new.docx', content: '第一行', append: true });
  expect(await textOf(k, 'new.docx')).toBe('第一行');
});

test('what cannot be changed rightly is refused, and stays as it was', async () => {
  const files = { 'report.docx': CONTRACT, '~$port.docx': '', 'b.pdf': await pdfOf(['Theirs']) };
  const k = await workbench(files);
  const edit = (path, old_text, new_text) => k.use('edit', { path, old_text, new_text }).then(({ text }) => text);
  expect(await edit('report.docx', '三成', '五成')).toContain('is open in Word, WPS');
  rmSync(k.at('~$port.docx'));
  expect(await edit('report.docx', '第二条', '第九条')).toContain('Automatic numbers');
  expect(await edit('b.pdf', 'Theirs', 'Mine')).toContain('cannot be changed in place');
  await k.use('read', { path: 'b.pdf' });
  expect((await k.use('write', { path: 'b.pdf', content: 'Mine' })).text).toContain('cannot be changed in place');
  expect([k.bytes('report.docx'), k.bytes('b.pdf')]).toEqual([CONTRACT, files['b.pdf']]);
});

test('file merges, splits and extracts PDF pages, and never replaces a file', async () => {
  const k = await workbench({ 'a.pdf': await pdfOf(['one', 'two', '第三页']), 'b.pdf': await pdfOf(['four']) });
  const pagesOf = async (name) => (await textOf(k, name)).replace(/\n*\[Page \d\]\n/g, ' ').trim();
  await k.use('file', { action: 'merge', path: 'b.pdf', others: ['a.pdf'], target: 'all.pdf' });
  expect(await pagesOf('all.pdf')).toBe('four one two 第三页');
  await k.use('file', { action: 'split', path: 'all.pdf', pages: '３-，1', target: 'some.pdf' });
  expect(await pagesOf('some.pdf')).toBe('two 第三页 four');
  await k.use('file', { action: 'split', path: 'a.pdf', target: 'parts' });
  expect(readdirSync(k.at('parts'))).toEqual(['a-1.pdf', 'a-2.pdf', 'a-3.pdf']);
  await k.use('file', { action: 'merge', path: 'parts/*.pdf', target: 'again' });
  expect(await pagesOf('again.pdf')).toBe('one two 第三页');
  expect((await k.use('file', { action: 'split', path: 'a.pdf', pages: '4', target: 'x.pdf' })).text).toContain(
    'pages 1 to 3',
  );
  expect((await k.use('file', { action: 'split', path: 'a.pdf', pages: '1', target: 'b.pdf' })).text).toContain(
    'already exists',
  );
});

test('a page that is left out does not come along behind a link, and filled values stay', async () => {
  const pdf = await PDFDocument.create();
  const [first, second] = [pdf.addPage(), pdf.addPage([123, 456])];
  const name = pdf.getForm().createTextField('name');
  name.setText('Mira');
  for (const page of [first, second]) name.addToPage(page);
  first.node.addAnnot(
    pdf.context.register(pdf.context.obj({ Subtype: 'Link', Rect: [0, 0, 9, 9], Dest: [second.ref, 'Fit'] })),
  );
  const k = await workbench({ 'a.pdf': await pdf.save() });
  await k.use('file', { action: 'split', path: 'a.pdf', pages: '1', target: 'b.pdf' });
  expect((await PDFDocument.load(k.bytes('b.pdf'))).context.enumerateIndirectObjects().join()).not.toContain('123 456');
  expect(await textOf(k, 'b.pdf')).toContain('Mira');
});

test('file converts Word to PDF and back to text, and compares two versions', async () => {
  const k = await workbench({
    'a.docx': CONTRACT,
    'v1.docx': await docxOf(['首句。房租 900 元。末句。']),
    'v2.md': '首句。房租 950 元。末句。',
  });
  expect((await k.use('file', { action: 'convert', path: 'a.docx', target: 'a.pdf' })).text).toContain('laid out anew');
  await k.use('file', { action: 'convert', path: 'a.pdf', target: 'a.txt' });
  expect(k.read('a.txt')).toMatch(/第一条 单价~~4800~~5200元。.*\| 桌子 \| {2}\| 1200 \|/s);
  await k.use('file', { action: 'copy', path: 'v2.md', target: 'v2.docx' });
  expect((await k.use('file', { action: 'compare', path: 'v1.docx', target: 'v2.docx' })).text).toBe(
    '- is only in v1.docx, + only in v2.docx:\n-房租 900 元。\n+房租 950 元。',
  );
});

test('file converts a sheet to a document, with its cells as Excel shows them', async () => {
  const k = await workbench({
    'a.xlsx': await xlsxOf({
      销售: [
        ['地区', '占比'],
        ['*华东*', { value: 0.125, format: '0.0%' }],
      ],
    }),
  });
  await k.use('file', { action: 'convert', path: 'a.xlsx', target: 'a.docx' });
  expect(await textOf(k, 'a.docx')).toBe('| 地区 | 占比 |\n| --- | --- |\n| *华东* | 12.5% |');
});

test('file fills a template once for each row', async () => {
  const k = await workbench({
    '通知.docx': await docxOf(['【{{姓名}}】同志：', [['编号', '【编号】']], '奖金{{ 奖金 }}元。【注意】']),
    '名单.csv': '姓名,编号,奖金\n张三,007,1200.50\n李/四,008,**3**\n张三,009,\n合计,,1200.50\n',
    '少.csv': '姓名,编号\n张三,1\n',
  });
  await k.use('file', { action: 'fill', path: '通知.docx', others: ['名单.csv'], target: 'out' });
  expect(readdirSync(k.at('out')).sort()).toEqual(['通知-张三 (2).docx', '通知-张三.docx', '通知-李 四.docx']);
  expect(await textOf(k, 'out/通知-张三.docx')).toBe(
    '【张三】同志：\n\n| 编号 | 007 |\n| --- | --- |\n\n奖金1200.50元。【注意】',
  );
  expect(await textOf(k, 'out/通知-李 四.docx')).toContain('奖金**3**元');
  expect((await k.use('file', { action: 'fill', path: '通知.docx', others: ['少.csv'] })).text).toContain(
    'no column for {{ 奖金 }}',
  );
});

test('a reply is saved as Word or PDF, under a name that is free', async () => {
  const k = await workbench({ '请假条.docx': 'taken' }, { replies: ['# 请假条\n\n明天请假一天。'] });
  const { id: turnId } = await k.send('Go on.');
  const save = (format) => k.handle('office.saveReply', { chatId: k.chatId, turnId, format });
  expect([await save('docx'), await save('pdf')]).toEqual([{ path: '请假条 (2).docx' }, { path: '请假条.pdf' }]);
  expect(await textOf(k, '请假条 (2).docx')).toBe('# 请假条\n\n明天请假一天。');
  await k.send('/undo');
  expect(existsSync(k.at('请假条.pdf'))).toBe(false);
});

test('LibreOffice opens what was made and what was changed', async (context) => {
  const office = findProgram('soffice');
  need(context, office, 'LibreOffice');
  const k = await workbench({ '图.svg': PICTURE, 'changed.docx': CONTRACT });
  for (const path of ['made.docx', 'slides.pptx']) await k.use('write', { path, content: REPORT });
  await k.use('edit', {
    path: 'changed.docx',
    old_text: '| 椅子',
    new_text: '| 柜子 | 新 | 80 |\n| 凳子',
    track: true,
  });
  await k.use('write', { path: 'changed.docx', content: '## 附件\n\n- 清单', append: true });
  await k.use('edit', { path: 'slides.pptx', old_text: '2. 华北', new_text: '2. 华北\n3. 华南' });
  await k.use('write', { path: 'slides.pptx', content: '# 展望\n- 再开两家店', append: true });
  const out = tempFolder();
  const profile = `-env:UserInstallation=file://${out}/profile`;
  execFileSync(
    office,
    [profile, '--headless', '--convert-to', 'pdf', '--outdir', out, 'made.docx', 'slides.pptx', 'changed.docx'],
    {
      cwd: k.workspace,
      stdio: 'ignore',
    },
  );
  const shown = async (name) => (await readDocument(join(out, `${name}.pdf`))).text.replace(/[ |]/g, '');
  for (const name of ['made', 'slides']) expect(await shown(name)).toMatch(/季度报告.*2\.华北.*华东1200/s);
  expect(await shown('slides')).toMatch(/华南.*Page3.*展望.*再开两家店/s);
  expect(await shown('made')).toMatch(/比例\W*a\W*2/);
  expect(await shown('changed')).toMatch(/第二条.*柜子新80.*~~椅~~凳子.*附件.*清单/s);
});
