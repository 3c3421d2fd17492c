import { readdirSync } from 'node:fs';
import { readDocument } from '@kohana/documents';
import { expect, test } from 'vitest';
import { docxOf, pdfOf } from '../../../test/support/documents.ts';
import { workbench } from '../../tools/test/workbench.ts';
import { createOffice } from '../src/office/index.ts';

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
    call: ([call]) => k.use(call.name, call.arguments),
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
        const answer = answers.shift();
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
  expect(await (await run('join', '合起来叫 材料', pdfs, ['材料'])).text('材料.pdf')).toBe('one\n\ntwo');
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
