import { readdirSync } from 'node:fs';
import { readDocument } from '@kohana/documents';
import { expect, test } from 'vitest';
import { docxOf, pdfOf } from '../../../test/support/documents.ts';
import { workbench } from '../../tools/test/workbench.ts';
import { homophonesMended } from '../src/office/homophones.ts';
import { createOffice } from '../src/office/index.ts';
import { slipsMended } from '../src/office/slips.ts';

const factsOf = (paths, score = 3) => {
  const files = paths.map((path) => ({ path, named: 0, score }));
  return { files, likely: score ? files : [] };
};

/** Runs the step for a label over the real tools. The model gives `answers` in turn. */
async function run(label, request, files, answers) {
  const k = await workbench(files);
  const facts = factsOf(Object.keys(files));
  const replies = [];
  const turn = {
    language: 'zh',
    progress() {},
    reply: (text) => replies.push(text),
    async call(calls) {
      for (const call of calls) await k.use(call.name, call.arguments);
    },
  };
  const { steps } = createOffice(k.host, { safety: { guardFor: async () => ({ resolve: k.at }) } });
  const end = await steps
    .find(({ labels }) => label in labels)
    .run({
      label,
      request,
      facts,
      turn,
      pickFiles: async ({ most = 1, among = () => true }) => facts.files.filter(among).slice(0, most),
      read: (path) => readDocument(k.at(path)),
      peek: async (path) => (await readDocument(k.at(path))).text,
      probabilityOf: (other) => Number(other === label),
      async choose(_prompt, _question, choices) {
        // Of a character and its rivals, the model expects the one that is there.
        const answer = /^\p{sc=Han}$/u.test(choices[0]) ? choices[0] : answers.shift();
        return choices.map((choice) => Number(choice === answer));
      },
      complete: async () => ({ text: answers.shift(), reason: 'stop' }),
    });
  const text = async (path) => (await readDocument(k.at(path))).text.replace(/\[Page \d\]\n/g, '');
  return { end, replies, text, list: (folder) => readdirSync(k.at(folder)) };
}

test('no step is on offer for a message that is about no such file', () => {
  const offered = (facts, text = '改一下') =>
    createOffice(undefined, {}).steps.flatMap(({ labels, isPossible }) =>
      isPossible(facts, { text }) ? Object.keys(labels) : [],
    );
  expect(offered(factsOf(['a.md', 'b.txt']))).toEqual(['proofread']);
  expect(offered(factsOf(['a.docx', 'b.pdf', 'c.xlsx'], 0))).toEqual([]);
  expect(offered(factsOf(['a.md']), '转成Word')).toEqual(['convert', 'proofread']);
  expect(offered(factsOf(['a.pdf']))).toEqual(['convert', 'pages']);
});

test('pages are dropped into a new file, under a name by code where the request gives none', async () => {
  const { text } = await run('pages', '第二页不要', { 'a.pdf': await pdfOf(['one', 'two', 'three', 'four']) }, [
    'drop',
    '2',
    '新文件',
  ]);
  expect(await text('a-1,3-4.pdf')).toBe('one\n\nthree\n\nfour');
});

test('PDFs are merged under the name asked for, and other files are left to the general step', async () => {
  const pdfs = { 'a.pdf': await pdfOf(['one']), 'b.pdf': await pdfOf(['two']) };
  expect(await (await run('join', '合起来叫 材料', pdfs, ['a', '材料'])).text('材料.pdf')).toBe('one\n\ntwo');
  expect((await run('join', '合起来', { ...pdfs, 'c.md': '' }, [])).end).toBe('pass');
});

test('a file is converted, and a template filled, without the model writing any text', async () => {
  expect(await (await run('convert', '转成Word', { 'a.md': '# 题' }, ['Word', 'Word'])).text('a.docx')).toBe('# 题');
  const { list } = await run(
    'fill',
    '每人一份',
    { '函.docx': await docxOf(['{{姓名}}']), 'n.csv': '姓名,分\n张三,1\n' },
    ['each', 'none'],
  );
  expect(list('函')).toEqual(['函-张三.docx']);
});

test('proofreading is tracked, drops a correction that alters a figure, and may find nothing', async () => {
  const files = { 'a.docx': await docxOf(['# 工作按排', '共有 12 人参加。']) };
  const { text } = await run('proofread', '改错别字', files, ['工作安排', '共有 21 人参加。']);
  expect(await text('a.docx')).toBe(
    '# 工作安排\n\n共有 12 人参加。\n\n[Tracked change by Kohana, after “工作”] “按” → “安”',
  );
  const clean = await run('proofread', '改错别字', files, ['工作按排', '共有 12 人参加。']);
  expect(clean).toMatchObject({ end: 'unneeded', replies: ['看了 2 段中的 2 段。没有发现要改的地方。'] });
});

test('proofreading keeps the mending of slips, and drops rewording', async () => {
  const files = { 'a.docx': await docxOf(['共组织培训，按排好了了。', 'We will move and recieve keys.']) };
  const answers = ['共组织了培训，安排好了。', 'We will be moving and receive keys.'];
  const { text } = await run('proofread', '改错别字', files, answers);
  expect((await text('a.docx')).split('\n\n').slice(0, 2)).toEqual([
    '共组织培训，安排好了。',
    'We will move and receive keys.',
  ]);
});

test.each([
  ['他工作认真负则。', '他工作认真负责。', 1000, '他工作认真负责。'],
  ['他工作认真负则', '他工作认真负责', 1000, '他工作认真负责'],
  ['请大家保特安静', '请大家保持安静', 1000, '请大家保持安静'],
  ['祝您早日恢复建康', '祝您早日恢复健康', 1000, '祝您早日恢复健康'],
  ['请做好储水准背', '请做好储水准备', 1000, '请做好储水准备'],
  ['我们己经到了', '我们已经到了', 1000, '我们已经到了'],
  ['这个周未去爬山', '这个周末去爬山', 1000, '这个周末去爬山'],
  ['他工作认真负则。', '他工作认真负责。', 5, '他工作认真负则。'],
  ['请按排好工作', '请安排好工作', 20, '请安排好工作'],
  ['既使再忙', '即使再忙', 20, '即使再忙'],
  ['表示忠心的感谢', '表示衷心的感谢', 1000, '表示衷心的感谢'],
  ['他很忠心的', '他很衷心的', 20, '他很忠心的'],
  ['小齐：对', '小记：对', 1000, '小齐：对'],
  ['请按时到场', '请暗时到场', 1000, '请按时到场'],
])('%s, where the model finds %s likelier by %i times, is %s', async (text, usual, odds, mended) => {
  const chancesOf = async (start, choices) =>
    choices.map((choice) => (usual.startsWith(start + choice) ? 1 : 1 / odds));
  expect(await homophonesMended(text, chancesOf)).toBe(mended);
});

test('a character stays that is unlikely only where its word is cut in two', async () => {
  const chancesOf = async (start, choices) =>
    choices.map((choice) => (start === '自下' && choice[0] === '月' ? 1e-4 : choice.includes('月') ? 0.0125 : 1));
  expect(await homophonesMended('自下月起，加班', chancesOf)).toBe('自下月起，加班');
});

test.each([
  ['I enjoy cataloguing', 'I enjoy cataloging'],
  ['an ageing grey tyre', 'an aging gray tire'],
  ['my favorite color', 'my favourite colour'],
])('%s is spelled rightly', (text, line) => {
  expect(slipsMended(text, line)).toBe(text);
});

test('slips that the user only wants to be told are listed, and the file stays as it is', async () => {
  const files = { 'a.txt': 'We recieve keys on Wensday.\n' };
  const answers = ['We receive keys on Wednesday.', 'tell'];
  const { replies, text } = await run('proofread', '有错别字吗？列出来就行，先别改', files, answers);
  expect(replies).toEqual(['- recieve → receive\n- Wensday → Wednesday', '看了 1 段中的 1 段。文件没有改动。']);
  expect(await text('a.txt')).toBe(files['a.txt']);
});

test('one page that is asked for by a word of its own comes without the pages that the model lists beside it', async () => {
  const files = { 'a.pdf': await pdfOf(['Menus', 'Birthday dinner', 'Wedding dinner', 'Our costs']) };
  const request = 'the wedding page, to send to the couple';
  const one = await run('pages', request, files, ['keep', '2,3,4', 'one', 'none']);
  expect(await one.text('a-3.pdf')).toBe('Wedding dinner');
  const more = await run('pages', 'from the wedding page on', files, ['keep', '3,4', 'more', 'none']);
  expect(await more.text('a-3,4.pdf')).toContain('Our costs');
});

test('a page that is asked for by its title is that page, whichever the model names', async () => {
  const files = { 'a.pdf': await pdfOf(['Report', 'Staff', 'Budget']) };
  const { text } = await run('pages', 'keep only the Budget page', files, ['keep', '2', 'none']);
  expect(await text('a-3.pdf')).toBe('Budget');
});

test.each([
  ['拆成1-2页和第3页，叫“正文”和“附件”', []],
  ['拆成1-2页和第3页，叫正文、附件', ['正文、附件']],
])('the parts of a PDF get their names in turn: %s', async (request, names) => {
  const files = { 'a.pdf': await pdfOf(['one', 'two', 'three']) };
  const { text } = await run('pages', request, files, ['parts', '1-2,3', ...names]);
  expect([await text('正文.pdf'), await text('附件.pdf')]).toEqual(['one\n\ntwo', 'three']);
});

test('a template is filled for each row of the sheet that has its blanks', async () => {
  const sheets = { 'a.csv': '品名,价\n苹果,5\n', 'b.csv': '姓名,分\n张三,1\n李四,2\n' };
  const files = { '函.docx': await docxOf(['{{姓名}}得{{分}}分']), ...sheets };
  const { list, text } = await run('fill', '每人一份', files, ['everyone', 'none']);
  expect(list('函').sort()).toEqual(['函-张三.docx', '函-李四.docx']);
  expect(await text('函/函-李四.docx')).toBe('李四得2分');
});

test.each([
  ['the quote for the garden fence as Word', ['a.docx']],
  ['each quote as Word', ['a.docx', 'b.docx']],
])('a like file is converted only where it is meant: %s', async (request, made) => {
  const files = { 'a.md': 'Quote for the garden fence', 'b.md': 'Quote for the roof' };
  const { list } = await run('convert', request, files, ['Word', 'none']);
  expect(list('.').filter((name) => name.endsWith('.docx'))).toEqual(made);
});
