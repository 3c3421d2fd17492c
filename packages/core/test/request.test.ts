import { describe, expect, test } from 'vitest';
import { announcesStep, claimsIn, contentOf } from '../src/agent/guards/claims.ts';
import { fileNamesIn } from '../src/agent/guards/file-names.ts';
import { readRequest } from '../src/agent/guards/request.ts';

const namesIn = (text, existing = []) => fileNamesIn(text, async (name) => existing.includes(name));
const read = async (text, existing = [], lastFile = undefined) =>
  readRequest(text, await namesIn(text, existing), lastFile);

describe('the names in a message', () => {
  test.each([
    ['请写一段优美的文字，并使用 write 工具将其保存到工作区中，文件名为 poem.md', 'poem.md'],
    ['写好后保存为行为准则.md', '行为准则.md'],
    ['保存到工作区的 第一章 初稿.txt', '第一章 初稿.txt'],
    ['写一首诗存poem.md', 'poem.md'],
    ['新建一个读书笔记.md', '读书笔记.md'],
    ['存成「我的 计划.md」吧', '我的 计划.md'],
    ['保存为 poem．md', 'poem.md'],
    ['Save it as meeting notes.md.', 'meeting notes.md'],
    ['write a haiku to a new file called haiku.txt', 'haiku.txt'],
    ['put it in drafts/one.md please', 'drafts/one.md'],
    ['Write me something about dogs and cats dogs.md', 'dogs.md'],
    ['save as "Things to do.md"', 'Things to do.md'],
    ['保存为 生成式AI笔记.md', '生成式AI笔记.md'],
    ['保存为 家庭收支目录表.md', '家庭收支目录表.md'],
    ['Save it as Trip to Paris.md', 'Trip to Paris.md'],
  ])('%s', async (text, name) => {
    expect(await namesIn(text)).toMatchObject([{ name, certain: true, exists: false }]);
  });

  test('a file that is there settles where its name starts', async () => {
    const files = await namesIn('把会议 0612.docx和预算.xlsx对一下', ['会议 0612.docx', '预算.xlsx']);
    expect(files.map(({ name }) => name)).toEqual(['会议 0612.docx', '预算.xlsx']);
  });

  test('a new name is not taken for the old file that it ends with', async () => {
    expect(await namesIn('save it as meeting notes.md', ['notes.md'])).toMatchObject([
      { name: 'meeting notes.md', exists: false },
    ]);
  });

  test('a guess is marked as one', async () => {
    expect(await namesIn('随便写点什么春天.md')).toMatchObject([{ certain: false }]);
  });

  test('addresses and numbers are not files', async () => {
    expect(await namesIn('see https://example.com/a.html or version 1.2.3, e.g. now')).toEqual([]);
  });
});

describe('what a message asks for', () => {
  const existing = ['a.md', 'run.py'];
  test.each([
    ['save a limerick as b.md', 'write'],
    ['Summarise a.md and put that in b.md', 'write'],
    ['写个通知并保存', 'write'],
    ['add milk to a.md', 'append'],
    ['在a.md后面补充一句', 'append'],
    ['replace cat with dog in a.md', 'edit'],
    ['delete the second line of a.md', 'edit'],
    ['删掉 a.md 里的第二行', 'edit'],
    ['delete a.md', 'delete'],
    ['把 a.md 删了', 'delete'],
    ['rename a.md to b.md', 'move'],
    ['a.md 改个名，叫 b.md', 'move'],
    ['把a.md复制一份叫b.md', 'copy'],
    ['tidy up this folder', 'organise'],
    ['run run.py', 'run'],
    ['list the files', 'list'],
    ['哪个文件提到了发票', 'search'],
    ['How do I save a file as b.md in Vim?', undefined],
    ['怎么把文档保存为 b.pdf？', undefined],
    ["Write a poem but don't save it", undefined],
    ['写首诗，不要保存', undefined],
    ['Did you save b.md?', undefined],
    ['how can I save money', undefined],
    ['add up the numbers in a.md', undefined],
    ['Write a story in which a knight must save the town', undefined],
    ['Translate "delete a file and save it" into French', undefined],
    ['what does a.md say?', undefined],
    ['a.md 删掉第二段', 'edit'],
    ["Delete a.md's last line", 'edit'],
    ['a.md 最后一句不好，把它删了', undefined],
    ['a.md 可以删吗？', undefined],
    ['我不想删除 a.md', undefined],
    ['如果删除 a.md 会有影响吗', undefined],
    ['Can you tell me if it is safe to delete a.md?', undefined],
    ['Don’t delete a.md, just summarise it', undefined],
    ['Could you delete a.md?', 'delete'],
    ['把 a.md 改写成英文，另存一份', 'write'],
    ['Fix the typos in a.md and save the result in a new file', 'write'],
    ['看看 a.md，给点修改建议', undefined],
    ['a.md 里的改革措施有几条', undefined],
    ['Summarise a.md, I need to update my boss', undefined],
    ['帮我整理一下这个文件的要点', undefined],
    ['Sort the files by size and tell me the biggest', undefined],
    ['Move the intro below the summary in a.md', undefined],
    ['Proofread the copy in a.md', undefined],
    ['牛奶开封后能保存几天？', undefined],
    ['写一段介绍蔬菜保存方法的文字', undefined],
    ['Write a story in which a dog must save that village', undefined],
    ['Write a hello world in Node.js', undefined],
    ['用 Vue.js 写一个计数器', undefined],
    ['Write a script that reads data.csv', undefined],
    ['在 a.md 开头加一个标题', 'edit'],
    ['Add a title at the top of a.md', 'edit'],
    ['How do I list files in Linux?', undefined],
    ['Summarise a.md into b.md', 'write'],
    ['Draft an advert and keep it in b.md', 'write'],
    ['Put "call Ana" in a.md', 'append'],
    ['把这句话记在a.md末尾吧', 'append'],
    ['写首新诗，保存为 a.md', 'write'],
    ['a.md里的月租降到1650', 'edit'],
    ['帮我看看那个文件放在哪个文件夹了', 'search'],
    ['Save a list with flour, butter and sugar as b.md.', 'write'],
    ['Would you change anything in a.md?', undefined],
    ['Correct the grammar of a.md, but just tell me the mistakes', undefined],
    ["Fix the date in a.md and don't change anything else", 'edit'],
    ['Summarise a.md and call it b.md', 'write'],
    ['a.md is really my essay, call it b.md instead', undefined],
    ['sort the files into subfolders by type', 'organise'],
    ['Would you add a P.S. to a.md?', 'append'],
    ["run.py won't start, get it working", 'edit'],
    ['请写一段优美的文字，并使用 write 工具将其保存到工作区中，文件名为 poem.md', 'write'],
    ['Write a four-line poem and use the write tool to save it in the workspace as poem.md', 'write'],
  ])('%s', async (text, action) => {
    expect((await read(text, existing)).action).toBe(action);
  });

  test.each([
    ['再加一段', 'append'],
    ['add one more line to it', 'append'],
    ['把标题改成落花', 'edit'],
    ['delete that file', 'delete'],
    ['It is 11:40 now. Update the time in there', 'edit'],
    ['add 2 and 3', undefined],
    ['The last line is weak, delete it', 'edit'],
    ['再写一首关于秋天的', undefined],
    ['帮我改一下这句话的结尾：我们明天见', undefined],
    ['改天再说吧', undefined],
    ['thanks, what a change from the last one', undefined],
  ])('after a turn about a file: %s', async (text, action) => {
    const request = await read(text, [], 'poem.md');
    expect([request.action, request.subject]).toEqual([action, 'poem.md']);
  });
});

test.each([
  ['Write a README.md that explains how to use config.json', ['README.md']],
  ['写一封请假条，保存为 请假条.docx', ['请假条.md']],
  ['Summarise missing.md and save it as b.md and c.md', ['b.md', 'c.md']],
])('what is to be saved: %s', async (text, names) => {
  expect((await read(text)).targets.map(({ name }) => name)).toEqual(names);
});

describe('what a reply says', () => {
  test.each([
    '已保存到 poem.md，如果需要修改请告诉我。',
    'I saved it to poem.md, let me know if you want changes.',
    '已将《未来》保存到 x.md。',
  ])('a claim stands whatever follows it: %s', (reply) => expect(claimsIn(reply)).toHaveLength(1));

  test.each([
    'I have saved it to poem.md.',
    'The file has been created.',
    'Done!',
    '已为你保存到 poem.md。',
    '写好了。',
  ])('%s is a claim', (reply) => {
    expect(claimsIn(reply)).toHaveLength(1);
  });

  test.each(["I couldn't save it.", 'Nothing was saved.', 'Shall I save it?', '文件没有保存。', 'The sea is wide.'])(
    '%s is none',
    (reply) => {
      expect(claimsIn(reply)).toEqual([]);
    },
  );

  test.each(["I'll save it now.", 'Let me write that file.', '我现在把它保存到 poem.md。'])(
    '%s only announces',
    (reply) => {
      expect(announcesStep(reply)).toBe(true);
    },
  );

  test('the text worth saving is told from the talk around it', () => {
    expect(contentOf('Here is your poem:\n\nRain falls.\nLeaves follow.\n\nI have saved it to a.md.')).toBe(
      'Rain falls.\nLeaves follow.\n',
    );
    expect(contentOf('Done this week:\nMon: fixed the gate')).toBe('Done this week:\nMon: fixed the gate\n');
    expect(contentOf('已保存。')).toBe('');
  });
});
