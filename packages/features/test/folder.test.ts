import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { untilAborted } from '@kohana/core';
import { describe, expect, test } from 'vitest';
import { docxOf, pdfOf } from '../../../test/support/documents.ts';
import { tempFolder, writeFiles } from '../../../test/support/folders.ts';
import { startKohana } from '../../../test/support/kohana.ts';
import { useEmbedder } from '../../../test/support/scripted-embedder.ts';
import { startReader, unsure } from '../../../test/support/scripted-reader.ts';

const CLAUSE = '迟延交货的，每日支付违约金300元。';
const OTHERS = Object.fromEntries(Array.from({ length: 20 }, (_, day) => [`日记/${day}.txt`, '天气很好。']));
const FILES = { ...OTHERS, '合同/采购.txt': `采购合同\n\n买方为宏达公司。\n\n货到验收。${CLAUSE}争议提交仲裁。\n` };

const citationsOf = ({ cards }) => cards.find(({ kind }) => kind === 'citations')?.data;
const noticeOf = ({ cards }) => cards.find(({ kind }) => kind === 'notice')?.text.en;

/** A model that finds each answer in the passages that hold its words. */
const finding = (answers) => (text, labels) => {
  if (!labels.includes('yes')) return undefined;
  const [, answer] = Object.entries(answers).find(([words]) => text.includes(words)) ?? [];
  return answer === undefined ? 'no' : `yes: ${answer}`;
};

/** The model rewords the question as itself. */
function ask(k, question) {
  k.model.replies.push(question);
  return k.send(`/ask ${question}`);
}

describe('a message', () => {
  const answer = finding({ 那是跟谁签的: '宏达公司。', 违约金300元: '每天300元。' });

  test('about a large folder is answered from a passage that shares no word with it, with its place', async () => {
    useEmbedder([/迟延|送晚/]);
    const k = await startReader({ files: FILES, answer, says: ['ask', '赔偿'] });
    const turn = await k.send('东西送晚了咋办');
    expect(turn.answer).toBe('每天300元。');
    expect(citationsOf(turn).source).toEqual({ path: '合同/采购.txt', paragraph: 3, quote: CLAUSE });
    expect(turn.results[0].text).toContain(CLAUSE);
  });

  test('gets the passage and no answer where the model is unsure', async () => {
    const doubting = (text) => (text.includes(CLAUSE) ? unsure({ no: 0.8, yes: 0.2 }) : 'no');
    const k = await startReader({ files: FILES, answer: doubting, says: ['ask', '违约金'] });
    const turn = await k.send('东西送晚了咋办');
    expect([turn.answer.slice(0, 9), citationsOf(turn).source.quote]).toEqual(['没有找到确切的答案', CLAUSE]);
  });

  test('that goes on from the last is shown that file again', async () => {
    const k = await startReader({ files: FILES, answer, says: ['find', '违约金', 'ask', '天气'] });
    await k.send('哪份合同写了违约金');
    expect(citationsOf(await k.send('那是跟谁签的')).source).toMatchObject({ path: '合同/采购.txt', paragraph: 2 });
  });

  test('that names its file has it read whole, and no index is made', async () => {
    const k = await startReader({ files: FILES, says: ['ask', 'Answer', '买东西的。'] });
    expect((await k.send('采购.txt 讲了啥')).answer).toContain('合同/采购.txt');
    expect(existsSync(join(k.home, 'cache/folders'))).toBe(false);
  });

  test('that only shares a word with some table is still put to the folder', async () => {
    const files = { ...FILES, '账.csv': '项目,说明\n杂费,迟延交货违约金每日多少\n' };
    const k = await startReader({ files, answer, says: ['ask', '违约金'] });
    expect((await k.send('迟延交货违约金每日多少')).answer).toBe('每天300元。');
  });

  test('that a memory answers is left to the conversation, and one that nothing does is not found', async () => {
    useEmbedder([/母校|毕业/]);
    const says = ['ask', '学历', '厦门大学。', 'ask', '保险'];
    const k = await startReader({ files: FILES, answer: finding({ '厦门大学」\nQuestion: 母校': '' }), says });
    await k.handle('memory.add', { personaId: 'hanako', text: '我毕业于厦门大学' });
    const turn = await k.send('母校哪所');
    expect([turn.answer, citationsOf(turn)]).toEqual(['厦门大学。', undefined]);
    expect((await k.send('车险啥时到期')).answer).toMatch(/^没有找到/);
  });
});

test('"not found" comes with the nearest passages', async () => {
  const turn = await ask(await startKohana({ files: FILES, answer: finding({}) }), '违约金交给谁');
  expect(turn.answer).toBe('没有找到：查了 21 个文件，没有查到能回答这个问题的原文。');
  expect(citationsOf(turn)).toEqual({ others: [{ path: '合同/采购.txt', paragraph: 3, quote: CLAUSE }] });
});

test.each([
  ['a figure that the file lacks', '每日支付500元。'],
  ['nothing of the file', '违约金赔全部损失。'],
])("an answer with %s gives way to the file's own words", async (_what, said) => {
  const turn = await ask(await startKohana({ files: FILES, answer: finding({ 违约金: said }) }), '违约金多少');
  expect([turn.answer, citationsOf(turn).source.quote]).toEqual(['文件里是这样写的：', CLAUSE]);
});

test("a citation names a PDF's page and a long Word file's paragraph", async () => {
  const filler = Array.from({ length: 60 }, (_, at) => `Clause ${at} says nothing new. It only takes up room.`);
  const files = {
    'a.pdf': await pdfOf(['Welcome.', 'The boiler code is 4417.']),
    'b.docx': await docxOf(['# Terms', ...filler, 'The deposit is returned in May.', ...filler]),
  };
  const k = await startKohana({ files, answer: finding({ 4417: '4417', returned: 'In May.' }) });
  const sourceOf = async (question) => citationsOf(await ask(k, question)).source;
  expect(await sourceOf('boiler?')).toMatchObject({ path: 'a.pdf', page: 2 });
  expect(await sourceOf('deposit?')).toMatchObject({ path: 'b.docx', paragraph: 62 });
});

describe('the index', () => {
  /** The numbers in the passages that the model is shown. */
  const shown = async (k, question) => {
    const from = k.model.questions.length;
    await ask(k, question);
    return k.model.questions
      .slice(from)
      .flatMap(({ text }) => text.match(/\d{4}/g) ?? [])
      .sort();
  };

  test('follows files that change, come and go', async () => {
    const k = await startKohana({ files: { 'a.txt': 'The code is 1111.', 'b.txt': 'The code is 2222.' } });
    expect(await shown(k, 'code')).toEqual(['1111', '2222']);
    writeFiles(k.workspace, { 'a.txt': 'The code is 3333.', 'new/c.md': 'The code is 4444.' });
    rmSync(join(k.workspace, 'b.txt'));
    expect(await shown(k, 'code')).toEqual(['3333', '4444']);
  });

  test('holds no hidden file, and none that a link leads out to', async () => {
    const k = await startKohana({ files: { 'a.txt': 'code 1111', '.private/b.txt': 'code 2222' } });
    const outside = tempFolder({ 'c.txt': 'code 3333' });
    symlinkSync(outside, join(k.workspace, 'folder'));
    symlinkSync(join(outside, 'c.txt'), join(k.workspace, 'c.txt'));
    expect(await shown(k, 'code')).toEqual(['1111']);
  });

  test('names what it could not read, and can be deleted', async () => {
    const k = await startKohana({ files: { 'a.txt': 'tea', 'torn.docx': 'PK\x03\x04torn', 'old.ppt': '\0\0\0' } });
    const built = await k.send('/index');
    expect(built.answer).toMatch(/Files: 3; passages: 1\.\n.*only words/);
    for (const turn of [built, await ask(k, 'tea')])
      expect(noticeOf(turn)).toMatch(/- old\.ppt: .*\.pptx.*\n- torn\.docx: .*damaged/);
    await k.send('/index delete');
    expect(readdirSync(join(k.home, 'cache/folders'))).toEqual([]);
  });

  test('that was stopped is finished after a restart, with its progress shown and nothing done twice', async () => {
    const embedder = useEmbedder([]);
    const k = await startKohana({ files: FILES, start: true });
    embedder.before = (_text, signal) => {
      if (embedder.embedded.length < 5) return;
      void k.handle('chat.stop', { chatId: k.chatId });
      return untilAborted(new Promise(() => {}), signal);
    };
    expect((await k.send('/index')).outcome).toBe('stopped');
    await k.restart();
    embedder.before = () => {};
    await k.nextEvent('folder.indexing', ({ phase }) => phase === 'idle');
    expect(k.events).toContainEqual(expect.objectContaining({ phase: 'embedding', done: 5, total: 21 }));
    expect(embedder.embedded).toHaveLength(21);
  });
});
