import { appendFileSync, existsSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readDocument } from '@kohana/documents';
import { describe, expect, test } from 'vitest';
import { encoded } from '../../../test/support/documents.ts';
import { answering, lastMessage, startKohana } from '../../../test/support/kohana.ts';
import { SHORT_STORY } from '../../../test/support/manuscript.ts';
import { chaptersOf } from '../src/novel/manuscript/chapters.ts';

async function opened(options = {}, name = '书.txt') {
  const readings = answering({ 改得紧张一点: 'revise', '“沈舟在客栈里擦刀”再写细一点': 'revise' });
  const k = await startKohana({ files: { [name]: SHORT_STORY }, answer: readings, ...options });
  const { outcome, answer } = await k.send(`/novel open ${name}`);
  expect(outcome).toBe('completed');
  return Object.assign(k, { opening: answer, path: (file) => join(k.workspace, file) });
}

describe('an expansion replaces', () => {
  const LONGER = '灯芯爆了一下，屋里更暗了些。窗外有人打更，一慢三快，声音顺着长街远远地荡开去，许久才散，四下又静了。';
  const PARAGRAPH = '沈舟在客栈里擦刀。他的左手少了一根手指。';

  test.each([
    ['把“沈舟在客栈里擦刀”写细一点', '沈舟在客栈里擦刀。'],
    ['沈舟在客栈里擦刀,他的左手少了一根手指', PARAGRAPH],
    ['沈舟在客栈里擦刀。\n\n　　他的左手少了一根手指。 这段展开写', PARAGRAPH],
    ['沈舟擦刀、少了手指那段', PARAGRAPH],
    ['扩写', '雨下了整夜。沈舟借着灯看清了，玉佩背面刻的是他父亲的名字。\n林晚站在窗前，一句话也没有说。'],
  ])('the passage that %j points at', async (message, passage) => {
    const k = await opened({ replies: [`${LONGER}雨还在下。`] });
    await k.send(`/novel detailed ${message}`);
    expect(lastMessage(k.model.requests[0]).endsWith(passage)).toBe(true);
    await k.send('替换原文');
    expect(k.read('书.txt')).toBe(SHORT_STORY.replace(passage, `${LONGER}雨还在下。`));
  });

  test.each(['中间打架那段', '他在屋里磨着一把旧剑。', '玉佩背面刻的是'])(
    'nothing where %s names no one place',
    async (words) => {
      const k = await opened({ replies: [`${LONGER}雨还在下。`] });
      await k.send(`/novel detailed ${words}`);
      expect((await k.send('/novel replace')).problem.code).toBe('NOTHING_TO_REPLACE');
      expect(k.read('书.txt')).toBe(SHORT_STORY);
    },
  );

  test("its own passage, not the open draft's, and not one that has changed", async () => {
    const k = await opened({ replies: [LONGER, `${LONGER}雨停了。`] });
    await k.send('/novel detailed 林晚在渡口等了一夜。');
    await k.send('“沈舟在客栈里擦刀”再写细一点');
    writeFileSync(k.path('书.txt'), SHORT_STORY.replace('擦刀', '擦剑'));
    expect((await k.send('/novel replace')).problem.code).toBe('PASSAGE_CHANGED');
  });
});

describe('a draft', () => {
  test.each([
    [[], '天终于亮了。\n'],
    [['继续'], '天终于亮了。\n她推开门。\n'],
    [['玉佩第一次出现在哪章', '谢谢', '继续'], '天终于亮了。\n她推开门。\n'],
  ])("keeps the author's edits through %j", async (messages, added) => {
    const k = await opened({ replies: ['天亮了。', '她推开门。', '她走了。'] });
    const { id } = await k.send('继续');
    await k.handle('novel.edit', { chatId: k.chatId, turnId: id, text: '天终于亮了。' });
    await k.restart();
    for (const message of [...messages, '采纳']) await k.send(message);
    expect(k.read('书.txt')).toBe(SHORT_STORY + added);
  });

  test("is revised from the author's text", async () => {
    const k = await opened({ replies: ['天亮了。', '天猛地亮了。'] });
    const { id } = await k.send('继续');
    await k.handle('novel.edit', { chatId: k.chatId, turnId: id, text: '天终于亮了。' });
    await k.send('改得紧张一点');
    expect(lastMessage(k.model.requests[1])).toMatch(/天终于亮了。$/);
  });

  test('is dropped by 撤销 while open, and taken out of the book by it once accepted', async () => {
    const k = await opened({ replies: ['天亮了。', '她走了。'] });
    for (const message of ['继续', '采纳。', '继续']) await k.send(message);
    expect((await k.send('撤销')).answer).toContain('草稿已放弃');
    expect(k.read('书.txt')).toBe(`${SHORT_STORY}天亮了。\n`);
    await k.send('撤销');
    expect([k.read('书.txt'), k.model.requests.length]).toEqual([SHORT_STORY, 2]);
  });
});

test.each([
  ['第一章 起\n甲。\n第二章门开了，人没来\n乙。\n第三章 转\n丙。', ['第一章 起', '第二章门开了，人没来', '第三章 转']],
  ['第一章雪停了，天亮了\n甲。\n第二章门开了，人没来\n乙。', ['第一章雪停了，天亮了', '第二章门开了，人没来']],
  ['第一章 起\n第二章里，他写了雨\n第二章 承\n第三章写完了。\n乙。', ['第一章 起', '第二章 承']],
  ['第一话 起\n甲。\n第二话\n乙。', ['第一话 起', '第二话']],
  ['☆、第1章\n甲。\n2.第2章 承\n乙。\n[第3章]转\n丙。', ['第1章', '第2章 承', '第3章 转']],
  ['第一幕\n第二篇论文写完了\n第二幕 雨\n乙。', ['第一幕', '第二幕 雨']],
])('the chapters of %j', (text, titles) => expect(chaptersOf(text).map(({ title }) => title)).toEqual(titles));

test.each([
  [
    ['第一章.md', '第二章.md'],
    ['大纲2026.md', '第一章 副本.md', '第二章(1).md', '第二章大纲.md', '2026计划.md'],
  ],
  [
    ['长夜01.txt', '长夜02.txt'],
    ['采访3.txt', '长夜02 - Copy.txt'],
  ],
  [['第一章.md', '第一章 下.md', '02 旧梦.md'], []],
  [
    ['Chapter 1.md', 'Chapter 2.md'],
    ['Chapter 2 2.md', 'notes v2.md'],
  ],
])('of a folder with %j, %j are left out and named', async (chapters, strays) => {
  const files = Object.fromEntries([...chapters, ...strays].map((name) => [`书/${name}`, '雨停了。\n']));
  const { opening } = await opened({ files }, '书');
  expect(opening).toContain(`${chapters.length} chapters`);
  for (const name of strays) expect(opening).toContain(name);
});

describe('after a rename', () => {
  test.each([
    ['a file', '书.txt', '书.设定集.md', '书.txt', '夜.txt', '夜.设定集.md', '夜.txt'],
    ['a folder', '书/第一章.txt', '书/书.设定集.md', '书', '夜', '夜/夜.设定集.md', '夜/第一章.txt'],
  ])('the draft and the bible follow %s', async (_, text, bible, from, to, bibleNow, textNow) => {
    const files = { [text]: SHORT_STORY, [bible]: '## 人物\n- 沈舟（舟哥）\n' };
    const k = await opened({ files, replies: ['天亮了。'] }, from);
    const { id } = await k.send('继续');
    renameSync(k.path(from), k.path(to));
    await k.handle('novel.accept', { chatId: k.chatId, turnId: id });
    expect(k.read(textNow)).toBe(`${SHORT_STORY}天亮了。\n`);
    expect([k.read(bibleNow), existsSync(k.path(bible))]).toEqual([files[bible], false]);
    expect((await k.send('舟哥第一次出现在哪章')).answer).toContain('第二章');
  });

  test('a file saved anew is known by its start, and a deleted one is not mistaken for another', async () => {
    const k = await opened();
    writeFileSync(k.path('夜.txt'), `${SHORT_STORY}天亮了。`);
    rmSync(k.path('书.txt'));
    expect((await k.send('/novel status')).answer).toContain('Manuscript: 夜.txt');
    rmSync(k.path('夜.txt'));
    writeFileSync(k.path('别的.txt'), '别的文字。');
    expect((await k.send('/novel status')).problem.code).toBe('NOT_FOUND');
  });
});

describe('chores', () => {
  test('words are counted by chapter and by day', async () => {
    const k = await opened({ files: { '书.txt': '第一章\n雨停了。\n第二章\n风起。\n' } });
    expect((await k.send('/novel chapters')).answer).toMatch(/^1\. 第一章 · 7\n2\. 第二章 · 6\n\n13 words/);
    for (const [day, text] of [
      [1, '天亮了。'],
      [1, '好。'],
      [3, '她走了。'],
    ]) {
      appendFileSync(k.path('书.txt'), text);
      utimesSync(k.path('书.txt'), new Date(), new Date(2026, 2, day, 12));
      await k.send('/novel status');
    }
    expect((await k.send('/novel 字数')).answer).toBe('全书 23 字。\n\n- 2026-03-01: +6\n- 2026-03-03: +4');
  });

  test('the writer corrects the chapters, and the text stays', async () => {
    const text = SHORT_STORY.replace('林晚推门', '雾中人\n林晚推门');
    const k = await opened({ files: { '书.txt': text } });
    expect(k.opening).toMatch(/^3\. 第三章 夜雨.*\/novel mark/ms);
    await k.send('/novel mark 雾中人');
    expect((await k.send('/novel unmark 4')).answer.match(/^\d\. \S+/gm)).toEqual([
      '1. 第一章',
      '2. 第二章',
      '3. 雾中人',
    ]);
    expect((await k.send('窗前第一次出现在哪章')).answer).toContain('雾中人');
    expect((await k.send('/novel mark 没有这行')).problem.code).toBe('NOT_FOUND');
    expect(k.read('书.txt')).toBe(text);
  });

  test('a character is renamed after a preview, in the same encoding, and it can be undone', async () => {
    const files = { '书.txt': encoded(SHORT_STORY, 'gbk'), '书.设定集.md': '- 沈舟\n- 沈舟远\n' };
    const k = await opened({ files });
    expect((await k.send('/novel confirm')).problem.code).toBe('NOT_FOUND');
    expect((await k.send('/novel 改名 沈舟 沈舟远')).answer).toContain('2 章里的 2 处');
    expect(readFileSync(k.path('书.txt'))).toEqual(files['书.txt']);
    await k.send('/novel 确认');
    expect(readFileSync(k.path('书.txt'))).toEqual(encoded(SHORT_STORY.replaceAll('沈舟', '沈舟远'), 'gbk'));
    expect(k.read('书.设定集.md')).toBe('- 沈舟远\n- 沈舟远\n');
    await k.send('/undo');
    expect(readFileSync(k.path('书.txt'))).toEqual(files['书.txt']);
  });

  test('a Latin name is a whole word, and a read-only chat changes nothing', async () => {
    const k = await opened({ files: { 'a.md': "Ann met Anna. Ann's key.\n" } }, 'a.md');
    await k.send('/novel rename Ann "Mary $& Jo"');
    await k.handle('chat.update', { chatId: k.chatId, patch: { approvalMode: 'read-only' } });
    expect((await k.send('/novel confirm')).problem.code).toBe('READ_ONLY');
    await k.handle('chat.update', { chatId: k.chatId, patch: { approvalMode: 'ask' } });
    await k.send('/novel confirm');
    expect(k.read('a.md')).toBe("Mary $& Jo met Anna. Mary $& Jo's key.\n");
  });

  test.each(['docx', 'epub'])('an export to %s holds all the text, and overwrites nothing', async (format) => {
    const files = { '书.txt': `献给母亲\n${SHORT_STORY}1. 甲 <b> & 乙\n`, [`书.${format}`]: 'Mine' };
    const k = await opened({ files });
    expect((await k.send(`/novel export ${format}`)).answer).toBe(`Exported as 书 (2).${format}.`);
    const { text } = await readDocument(k.path(`书 (2).${format}`));
    for (const line of files['书.txt'].trim().split(/\n+/))
      expect(text.replaceAll('\\', '').split(line)).toHaveLength(2);
    expect(k.read(`书.${format}`)).toBe('Mine');
  });

  test('a split renumbers its volume, and a join takes it back', async () => {
    const book = (middle, next) =>
      `## 第九章 起\n\n雨停了。\n\n${middle}她一个人走出了城门。\n\n## 第${next}章 承\n\n乙。\n\n## 第一章 落\n\n丙。\n`;
    const k = await opened({ files: { '书.md': book('', '十') } }, '书.md');
    await k.send('/novel 拆分 她一个人走出了城门');
    expect(k.read('书.md')).toBe(book('## 第十章\n\n', '十一'));
    await k.send('/novel 合并 第十章');
    expect(k.read('书.md')).toBe(book('', '十'));
    expect((await k.send('/novel join 1')).problem.code).toBe('CANNOT_DIVIDE');
  });
});
