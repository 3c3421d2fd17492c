import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { untilAborted } from '@kohana/core';
import { describe, expect, test } from 'vitest';
import { docxOf, pdfOf } from '../../../test/support/documents.ts';
import { tempFolder, writeFiles } from '../../../test/support/folders.ts';
import { lastMessage, startKohana } from '../../../test/support/kohana.ts';
import { useEmbedder } from '../../../test/support/scripted-embedder.ts';
import { startReader } from '../../../test/support/scripted-reader.ts';

const CLAUSE = '迟延交货的，每日支付违约金300元。';
const OTHERS = Object.fromEntries(Array.from({ length: 20 }, (_, day) => [`日记/${day}.txt`, '天气很好。']));
const FILES = { ...OTHERS, '合同/采购.txt': `采购合同\n\n买方为宏达公司。\n\n货到验收。${CLAUSE}争议提交仲裁。\n` };

const reply = (quote, answer) => `Quote: ${quote}\nAnswer（中文）: ${answer}`;
const citationsOf = ({ cards }) => cards.find(({ kind }) => kind === 'citations')?.data;
const noticeOf = ({ cards }) => cards.find(({ kind }) => kind === 'notice')?.text.en;

/** The model rewords the question as `reworded`, and then says `said`. */
function ask(k, question, said, reworded = '') {
  k.model.replies.push(reworded || question, said);
  return k.send(`/ask ${question}`);
}

describe('a message', () => {
  test('about a large folder is answered from a passage that shares no word with it, with its place', async () => {
    useEmbedder([/迟延|送晚/]);
    const k = await startReader({ files: FILES, says: ['ask', '赔偿', reply('每日支付违约金300元', '每天300元。')] });
    const turn = await k.send('东西送晚了咋办');
    expect(turn.answer).toBe('每天300元。');
    expect(citationsOf(turn).source).toEqual({ path: '合同/采购.txt', paragraph: 3, quote: CLAUSE });
    expect(turn.results[0].text).toContain(CLAUSE);
  });

  test('that goes on from the last is shown that file again', async () => {
    const says = ['find', '违约金', reply(CLAUSE, '采购合同。'), 'ask', '天气', reply('买方为宏达公司', '宏达。')];
    const k = await startReader({ files: FILES, says });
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
    const k = await startReader({ files, says: ['ask', '违约金', reply(CLAUSE, '每天300元。')] });
    expect((await k.send('迟延交货违约金每日多少')).answer).toBe('每天300元。');
  });

  test('may be answered by a memory', async () => {
    useEmbedder([/母校|毕业/]);
    const k = await startReader({ files: FILES, says: ['ask', '学历', reply('我毕业于厦门大学', '厦门大学。')] });
    await k.handle('memory.add', { personaId: 'hanako', text: '我毕业于厦门大学' });
    const turn = await k.send('母校哪所');
    expect([turn.answer, citationsOf(turn)]).toEqual(['厦门大学。', undefined]);
  });
});

describe('the check', () => {
  test.each([
    ['none', 'None'],
    ['an invented quotation', reply('违约的要赔偿全部损失', '赔全部损失。')],
    ['an answer with no quotation', '违约金是500元。'],
  ])('makes "not found" of %s, and offers the nearest', async (_what, said) => {
    const turn = await ask(await startKohana({ files: FILES }), '违约金多少', said);
    expect(turn.answer).toBe('没有找到：查了 21 个文件，没有查到能回答这个问题的原文。');
    expect(citationsOf(turn)).toEqual({ others: [{ path: '合同/采购.txt', paragraph: 3, quote: CLAUSE }] });
  });

  test("shows the file's words for a quotation with a slip, and drops an answer whose figure the file lacks", async () => {
    const said = reply('迟延交货的，每日支付违约金500元', '每天500元。');
    const turn = await ask(await startKohana({ files: FILES }), '违约金多少', said);
    expect([turn.answer, citationsOf(turn).source.quote]).toEqual(['文件里是这样写的：', CLAUSE]);
  });
});

test("a citation names a PDF's page and a long Word file's paragraph", async () => {
  const filler = Array.from({ length: 60 }, (_, at) => `Clause ${at} says nothing new. It only takes up room.`);
  const files = {
    'a.pdf': await pdfOf(['Welcome.', 'The boiler code is 4417.']),
    'b.docx': await docxOf(['# Terms', ...filler, 'The deposit is returned in May.', ...filler]),
  };
  const k = await startKohana({ files });
  const sourceOf = async (question, quote) => citationsOf(await ask(k, question, reply(quote, 'So.'))).source;
  expect(await sourceOf('boiler?', 'The boiler code is 4417')).toMatchObject({ path: 'a.pdf', page: 2 });
  expect(await sourceOf('deposit?', 'deposit is returned in May')).toMatchObject({ path: 'b.docx', paragraph: 62 });
});

describe('the index', () => {
  const shown = async (k, question) => {
    await ask(k, question, 'None');
    k.model.replies.length = 0;
    return lastMessage(k.model.requests.at(-1));
  };

  test('follows files that change, come and go', async () => {
    const k = await startKohana({ files: { 'a.txt': 'The code is 1111.', 'b.txt': 'The code is 2222.' } });
    expect((await shown(k, 'code')).match(/\d{4}/g).sort()).toEqual(['1111', '2222']);
    writeFiles(k.workspace, { 'a.txt': 'The code is 3333.', 'new/c.md': 'The code is 4444.' });
    rmSync(join(k.workspace, 'b.txt'));
    expect((await shown(k, 'code')).match(/\d{4}/g).sort()).toEqual(['3333', '4444']);
  });

  test('holds no hidden file, and none that a link leads out to', async () => {
    const k = await startKohana({ files: { 'a.txt': 'code 1111', '.private/b.txt': 'code 2222' } });
    const outside = tempFolder({ 'c.txt': 'code 3333' });
    symlinkSync(outside, join(k.workspace, 'folder'));
    symlinkSync(join(outside, 'c.txt'), join(k.workspace, 'c.txt'));
    expect((await shown(k, 'code')).match(/\d{4}/g)).toEqual(['1111']);
  });

  test('names what it could not read, and can be deleted', async () => {
    const k = await startKohana({ files: { 'a.txt': 'tea', 'torn.docx': 'PK\x03\x04torn', 'old.ppt': '\0\0\0' } });
    const built = await k.send('/index');
    expect(built.answer).toMatch(/Files: 3; passages: 1\.\n.*only words/);
    for (const turn of [built, await ask(k, 'tea', 'None')])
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
