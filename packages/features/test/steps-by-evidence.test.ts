import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { daysIn, leadingNumberOf, serialFit } from '@kohana/core';
import { readDocument } from '@kohana/documents';
import { expect, test } from 'vitest';
import { docxOf, pdfOf } from '../../../test/support/documents.ts';
import { startReader, unsure } from '../../../test/support/scripted-reader.ts';
import { dateGrammarFor, workingOf } from '../src/files/working.ts';
import { slipsMended } from '../src/office/slips.ts';

const textOf = async (k, path) => (await readDocument(join(k.workspace, path))).text;

test.each([
  ['八月小结.txt', '9月那份小结', 'other'],
  ['news dec 2023.md', 'the 2023 newsletters', 'same'],
  ['news march 2024.md', 'the 2023 newsletters', 'other'],
  ['第2章.md', '第二章的结尾', 'same'],
  ['八月小结.txt', '照八月的写九月的', undefined],
  ['小结.txt', '九月小结', undefined],
])('%s beside "%s"', (name, request, fit) => expect(serialFit(name, request)).toBe(fit));

test('days and leading numbers are read as people write them', () => {
  expect(daysIn('4月12日, March 19, 3rd of May, 2025-06-02, May 2025')).toEqual(['04-12', '03-19', '05-03', '06-02']);
  expect(['二、结果', '# Chapter Three', '3.5 kg', '背景'].map(leadingNumberOf)).toEqual([2, 3, undefined, undefined]);
});

test("a count of days starts at a day of the file's, and may have several spans", () => {
  expect(dateGrammarFor('delivered March 19', 'last day to return')).toMatch(/start ::= .*"03-19"/);
  expect(workingOf('2025-04-12 + 30 days + 15 days', 'zh')).toContain('= 2025年5月27日');
});

test("another month's file is not read for the one that is missing", async () => {
  const files = { '七月小结.txt': '销售额42万\n', '八月小结.txt': '销售额47万\n' };
  const k = await startReader({ files, says: ['ask', '八月小结.txt'] });
  expect((await k.send('九月小结的销售额是多少')).answer).toContain('没有找到');
});

test("another year's file is not moved", async () => {
  const names = ['news dec 2023.md', 'news june 2023.md', 'news march 2024.md'];
  const says = ['move', 'old/', names[0], ',', names[1], ',', 'Files: 2023 news\nFolder: old'];
  const k = await startReader({ files: Object.fromEntries(names.map((name) => [name, 'x'])), says });
  await k.send('put the 2023 news into a folder called old');
  expect(readdirSync(join(k.workspace, 'old'))).toEqual(names.slice(0, 2));
});

test('a file that shares no word with the request is not moved unasked', async () => {
  const files = { '加油.txt': '300元\n', '宽带.txt': '960元\n' };
  const k = await startReader({ files, says: ['move', '证件/', '加油.txt'] });
  expect((await k.send('车险保单挪到证件里')).steps.at(-1).kind).toBe('choice');
  expect(readdirSync(k.workspace).sort()).toEqual(Object.keys(files));
});

test.each([
  ['add', 'add sunscreen to my Lisbon packing list', 'book club.md'],
  ['edit', '把年会主持稿里的酒店改成万豪', '培训.txt'],
  ['edit', '婚礼名单上二舅家要来四个', '婚礼流程.txt'],
])('%s: "%s" changes no other file unasked', async (label, message, picked) => {
  const files = {
    'book club.md': 'Emma\n',
    '培训.txt': '在如家酒店\n',
    '婚礼流程.txt': '开席\n',
    '宾客.txt': '二舅家 2人\n',
  };
  const k = await startReader({ files, says: [label, picked] });
  const { steps, changes } = await k.send(message);
  expect([steps.at(-1).kind, changes]).toEqual(['choice', []]);
});

test('a figure that another file shares does not send a change there', async () => {
  const files = { '价目.txt': '甘露 16元\n', '进货.txt': '柠檬 15斤\n' };
  const k = await startReader({ files, says: ['edit', 'Change', ' 甘露 18元', 'Add', ' 酒酿 15元'] });
  await k.send('价目表甘露改18 再加个新品酒酿15');
  expect([k.read('价目.txt'), k.read('进货.txt')]).toEqual(['甘露 18元\n酒酿 15元\n', files['进货.txt']]);
});

test('a file that lacks the mark which is asked for is not moved unasked', async () => {
  const files = { '打车发票.txt': '已报销\n', '酒店发票.txt': '未报销\n', '文具发票.txt': '已报销\n' };
  const k = await startReader({
    files,
    says: ['move', '归档/', '酒店发票.txt', 'Files: 报过的发票\nFolder: 归档', '已报销;'],
  });
  const { steps, changes } = await k.send('报过的发票扔归档里');
  expect([steps.at(-1).kind, changes]).toEqual(['choice', []]);
});

test('a template is filled from the one row that the message names', async () => {
  const files = {
    '证明模板.docx': await docxOf(['【姓名】在【部门】']),
    '名册.csv': '姓名,部门\n骆小川,设计部\n祁峰,运营部\n',
  };
  const k = await startReader({ files, says: ['fill', 'none'] });
  await k.send('用证明模板给骆小川开一份，名册里有');
  expect(await textOf(k, '证明模板-已填.docx')).toBe('骆小川在设计部');
});

test('parts are joined by the numbers that they begin with', async () => {
  const files = { '阿宁.txt': '三、丙\n', '小彭.txt': '一、甲\n', '老周.txt': '二、乙\n' };
  const k = await startReader({ files, says: ['join', '阿宁.txt', '小彭.txt', ',', '全文'] });
  await k.send('按顺序连起来 叫全文');
  expect(k.read('全文.txt')).toBe('一、甲\n二、乙\n三、丙\n');
});

const MARKS = '姓名,分数\n张三,90\n李四,80\n';
const SET = ['set value', 'set value\n', " [分数] = 95 WHERE [姓名] = '李四';"];

test('an attached table is changed in a copy', async () => {
  const k = await startReader({ says: ['edit', ...SET] });
  await k.send('李四改成95', { attachments: [k.host.attachments.add('成绩.csv', Buffer.from(MARKS))] });
  expect(k.read('成绩.csv')).toBe(MARKS.replace('80', '95'));
});

test('a change to a table is taken back in words', async () => {
  const k = await startReader({ files: { '成绩.csv': MARKS }, says: ['edit', ...SET] });
  await k.send('成绩里李四改成95');
  expect(k.read('成绩.csv')).toContain('95');
  k.says.push('correct', 'undone');
  expect((await k.send('算了还是改回去')).outcome).toBe('completed');
  expect(k.read('成绩.csv')).toBe(MARKS);
});

test('a correction that was asked about still has the change before it', async () => {
  const says = ['edit', 'Change', ' 时间：三点'];
  const k = await startReader({ files: { '通知.txt': '时间：两点\n' }, says });
  await k.send('通知的时间改成三点');
  says.push(unsure({ correct: 0.5, ask: 0.5 }));
  const { choices } = (await k.send('四点')).steps.at(-1).data;
  says.push('Change', ' 时间：四点');
  await k.send(String(choices.findIndex(({ label }) => label === 'correct') + 1));
  expect(k.read('通知.txt')).toBe('时间：四点\n');
});

test('a template is filled once from the message, and a blank that is left is named', async () => {
  const files = { '借条模板.docx': await docxOf(['今向【出借人】借【金额】元。', '【日期】']) };
  const k = await startReader({ files, says: ['fill', ' 周敏\n', ' 3000\n', ' -\n', 'none'] });
  const turn = await k.send('照借条模板填一张 跟周敏借了3000');
  expect(await textOf(k, '借条模板-已填.docx')).toBe('今向周敏借3000元。\n\n【日期】');
  expect(await textOf(k, '借条模板.docx')).toContain('【金额】');
  expect(JSON.stringify(turn.steps)).toContain('还空着：【日期】');
});

test.each([
  ['认真负则，成绩优秀，希望应聘', '认真负责，成绩优异，希望能在', '认真负责，成绩优秀，希望应聘'],
  [
    'Dear parents, recieve it on Wensday',
    'Dear Parents, receive it upon Wednesday,',
    'Dear parents, receive it on Wednesday',
  ],
])('proofreading mends the slips of "%s" and does not reword', (text, line, mended) =>
  expect(slipsMended(text, line)).toBe(mended),
);

test.each(['Doc4.docx', 'scan4.pdf'])('%s is found by its words, though a picture makes it large', async (name) => {
  const { PDFDocument } = await import('@cantoo/pdf-lib');
  const [words, picture] = ['The boiler warranty ends in March.', randomBytes(900_000)];
  const pdf = await PDFDocument.load(await pdfOf([words]));
  pdf.context.register(pdf.context.stream(picture));
  const { Parts } = await import('../../documents/src/ooxml/parts.ts');
  const docx = new Parts({ name, bytes: await docxOf([words]) });
  docx.add('word/media/image1.png', 'image/png', picture);
  const files = { [name]: name.endsWith('.pdf') ? Buffer.from(await pdf.save()) : docx.save(), 'a.txt': 'Milk\n' };
  const k = await startReader({ files, says: ['ask', 'Answer', ' In March.'] });
  expect((await k.send('when does the boiler warranty end')).answer).toContain(`Read from \`${name}\``);
});
