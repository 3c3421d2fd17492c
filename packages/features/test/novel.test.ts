import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { estimateTokens, FOLDER_NOTE } from '@kohana/core';
import { readDocument } from '@kohana/documents';
import { describe, expect, test } from 'vitest';
import { docxOf, encoded } from '../../../test/support/documents.ts';
import { answering, call, lastMessage, startKohana } from '../../../test/support/kohana.ts';
import { chineseNumber, generateManuscript, SHORT_STORY } from '../../../test/support/manuscript.ts';

const BIBLE = '书.设定集.md';
const NOTES = {
  第一章:
    '梗概：林晚在渡口得到一块玉佩。\n人物：林晚 | 晚丫头 | 在渡口等了一夜\n人物：老周 | 无 | 船夫\n地点：渡口 | 无\n事件：一夜 | 老周递给她玉佩\n伏笔：玉佩背面刻的是谁的名字',
  第二章: '梗概：林晚走进客栈，沈舟在擦刀。\n人物：沈舟 | 无 | 左手少了一根手指\n伏笔：无',
  第三章: '梗概：沈舟看清了玉佩背面的名字。\n人物：沈舟 | 无 | 无',
};

function takeNotes(body) {
  const prompt = lastMessage(body);
  if (prompt.includes('留下过一个悬念')) return '玉佩背面刻的是他父亲的名字。';
  return prompt.startsWith('<chapter>') ? NOTES[/第.章/.exec(prompt)[0]] : '林晚得到了玉佩。';
}

const answer = answering({
  改得紧张一点: 'revise',
  保存一下: 'files',
  'Thanks, now save it to a file.': 'files',
  '删除 书.txt': 'files',
  起个书名: 'discuss',
  玉佩是谁给的: 'fact',
  沈舟是哪一回出场的: 'where: first | 沈舟',
  那个船夫哪章出来的: 'where: first | 老周',
  沈舟以后都叫沈洲: 'rename: 沈舟 | 沈洲',
  写得真不错: 'thanks',
  '接着来，让她出门': 'more',
  '“沈舟在客栈里擦刀”这句写得冷一点': 'revise',
});

async function opened(options = {}, name = '书.txt') {
  const k = await startKohana({ files: { [name]: SHORT_STORY }, answer, ...options });
  expect(await k.send(`/novel open ${name}`)).toMatchObject({ outcome: 'completed' });
  return k;
}

const cardOf = (turn, kind) => turn.cards.find((card) => card.kind === kind);
const tokensIn = (body) => estimateTokens(body.messages.map(({ content }) => content).join(''));

describe('modes', () => {
  test.each([
    ['/novel continue', { max_tokens: 1024, temperature: 0.65, top_p: 0.9 }],
    ['／novel　扩写', { max_tokens: 2048, temperature: 0.75, top_p: 0.92 }],
    ['/小说 审稿', { max_tokens: 1024, temperature: 0.2, top_p: 0.8 }],
    ['/novel RECALL', { max_tokens: 2048, temperature: 0.3, top_p: 0.85 }],
  ])('%s outlasts a restart, and the model never sees it', async (command, sampling) => {
    const k = await startKohana({ replies: ['天亮了。'] });
    await k.send(command);
    await k.restart();
    expect((await k.send('雨停了。')).answer).toBe('天亮了。');
    expect(k.model.requests).toMatchObject([sampling]);
    expect(JSON.stringify(k.model.requests)).not.toMatch(/[/／](novel|小说)/);
  });

  test('text after the mode is sent, the tools stay, and off restores the settings', async () => {
    const k = await startKohana({
      replies: ['天亮了。', call('write', { path: 'a.md', content: '天亮了。' }), '好了。', '二。'],
    });
    await k.send('/novel 续写 雨停了。');
    expect(lastMessage(k.model.requests[0])).toMatch(/no recap[\s\S]*\n雨停了。$/);
    await k.send('保存为 a.md');
    expect(k.read('a.md')).toContain('天亮了。');
    expect(k.model.requests.map(({ temperature }) => temperature)).toEqual([0.65, 0.2, 0.2]);
    await k.send('/novel off');
    await k.send('天为什么是蓝的？');
    expect(k.model.requests.at(-1).temperature).toBe(0.2);
  });

  test('set changes one mode, all or nothing, and wrong words get the usage', async () => {
    const k = await startKohana({ replies: ['一。'] });
    await k.send('/novel continue');
    await k.send('/novel set temp = 0.9 max_tokens=300 context＝8K');
    for (const wrong of [
      'set temp=0.1 topK=1.5',
      'set temp=9',
      'set temp=',
      'set colour=red',
      'set',
      'set output=8000',
    ])
      expect((await k.send(`/novel ${wrong}`)).answer).toContain('/novel set key=value');
    expect((await k.send('/novel continued')).answer).toMatch(/no “continued”[\s\S]*\/novel review/);
    expect((await k.send('/novel status')).answer).toContain(
      'context=8192 output=300 temp=0.9 topP=0.9 topK=40 minP=0.05 penalty=1.08',
    );
    await k.send('雨停了。');
    expect(k.model.requests).toMatchObject([{ temperature: 0.9, max_tokens: 300 }]);
    await k.send('/novel review');
    expect((await k.send('/novel status')).answer).toContain(
      'context=32768 output=1024 temp=0.2 topP=0.8 topK=20 minP=0 penalty=1.03',
    );
  });

  test('a manuscript that is missing, outside or no text is refused by name', async () => {
    const k = await startKohana({ files: { 'a.png': 'x' } });
    const codes = [];
    for (const name of ['none.txt', '../outside.txt', 'a.png'])
      codes.push((await k.send(`/novel open ${name}`)).problem.code);
    expect(codes).toEqual(['NOT_FOUND', 'PATH_DENIED', 'NOT_A_MANUSCRIPT']);
    expect(k.host.chats.get(k.chatId).meta.novel).toBeNull();
  });
});

test('in a million characters of GBK every planted fact is found, and requests stay inside a small window', async () => {
  const { text, facts } = generateManuscript(1_000_000);
  const k = await startKohana({ files: { '书.txt': encoded(text, 'gbk') }, endpoint: { window: 8192 } });
  expect((await k.send('/novel open 书.txt')).answer).toContain('300 chapters');
  for (const { thing, first, last, sentence } of facts) {
    const { answer } = await k.send(`${thing}第一次出现在哪章`);
    expect(answer).toContain(`第一次出现在${first}：\n\n> ${sentence}`);
    expect((await k.send(`${thing}最后一次出现在哪章？`)).answer).toContain(`最后一次出现在${last}`);
  }
  expect((await k.send('倚天剑第一次出现在哪章')).answer).toMatch(/^没有找到/);
  expect(k.model.requests).toEqual([]);

  const { thing, owner, sentence, first } = facts[1];
  k.model.replies.push(`回答：${owner}。\n原文：${sentence}`, '天亮了，江上起了雾。', '没有问题。');
  expect((await k.send(`是谁捞起了${thing}？`)).answer).toBe(`${owner}。\n\n> ${sentence}\n> — ${first}`);
  await k.send(`让${thing}再次现身`);
  expect(lastMessage(k.model.requests[1])).toContain(sentence);
  expect(lastMessage(k.model.requests[1])).toContain(text.trim().slice(-500));
  k.model.replies.push(...Array(5).fill('没有问题。'));
  await k.send('/novel review 第二十章');
  for (const body of k.model.requests) expect(tokensIn(body) + body.max_tokens).toBeLessThan(8192);
  expect(
    k.model.requests.flatMap(({ messages }) => messages).filter(({ content }) => content.includes('left out')),
  ).toEqual([]);
});

describe('the model reads', () => {
  test('a wish for a title, or a question with no question mark, as no draft', async () => {
    const k = await opened({ replies: ['《长夜渡》', '没有找到'] });
    const title = await k.send('起个书名');
    expect([title.answer, cardOf(title, 'draft')]).toEqual(['《长夜渡》', undefined]);
    expect((await k.send('玉佩是谁给的')).answer).toMatch(/^没有找到/);
  });

  test("a question of where, which code answers if the subject is the writer's own word", async () => {
    const k = await opened({ replies: ['没有找到'] });
    expect((await k.send('沈舟是哪一回出场的')).answer).toContain('“沈舟”第一次出现在第二章');
    expect(k.model.requests).toEqual([]);
    expect((await k.send('那个船夫哪章出来的')).answer).not.toContain('“老周”');
  });

  test('a new name, which is only previewed', async () => {
    const k = await opened();
    expect((await k.send('沈舟以后都叫沈洲')).answer).toContain('2 处“沈舟”改成“沈洲”');
    expect(k.read('书.txt')).toBe(SHORT_STORY);
  });

  test('praise as neither a draft nor its acceptance, and "more" as going on from the open one', async () => {
    const k = await opened({ replies: ['天亮了。', '她推开门。'] });
    await k.send('继续');
    for (const words of ['好的', '写得真不错']) expect((await k.send(words)).answer).toContain('回复「采纳」');
    expect(k.read('书.txt')).toBe(SHORT_STORY);
    await k.send('接着来，让她出门');
    await k.send('采纳');
    expect(k.read('书.txt')).toBe(`${SHORT_STORY}天亮了。\n她推开门。\n`);
  });

  test('a change to a quoted passage as a draft for its place', async () => {
    const k = await opened({ replies: ['沈舟一言不发，在客栈里擦刀。'] });
    await k.send('“沈舟在客栈里擦刀”这句写得冷一点');
    await k.send('替换原文');
    expect(k.read('书.txt')).toBe(SHORT_STORY.replace('沈舟在客栈', '沈舟一言不发，在客栈'));
  });
});

describe('questions', () => {
  test('follow later edits', async () => {
    const k = await opened();
    appendFileSync(join(k.workspace, '书.txt'), '\n第四章 出城\n城门上挂着一盏琉璃灯。\n');
    expect((await k.send('琉璃灯第一次出现在哪章')).answer).toContain('第四章 出城');
  });

  test('an answer whose quotation is not in the book is not given', async () => {
    const k = await opened({ replies: ['回答：是皇帝给的。\n原文：皇帝亲手把宝物赐给了她。'] });
    const { answer } = await k.send('玉佩是谁给的？');
    expect(answer).toMatch(/^没有找到/);
    expect(answer).not.toContain('皇帝');
  });

  test('an answer with no quotation gets its sentence from code; a first name joins the full one', async () => {
    const text =
      'Chapter 1\nTobias Venn met Mara Quill. That night he gave her a brass key.\nChapter 2\nThree days later Mara left.\n';
    const notes = [
      'Summary: Tobias met Mara.\nPerson: Mara Quill',
      'Summary: Mara left.\nPerson: Mara\nPlace: Three days later',
    ];
    const k = await opened(
      { files: { 'a.txt': text }, replies: ['Tobias Venn gave Mara the brass key.', ...notes] },
      'a.txt',
    );
    expect((await k.send('Who gave Mara the brass key?')).answer).toMatch(/^Tobias Venn gave[\s\S]*> — Chapter 1$/);
    await k.send('/novel recall');
    expect(k.read('a.bible.md')).toContain(
      '- Mara Quill (also: Mara): (Chapter 1 – Chapter 2)\n\n## Places\n\n## Timeline',
    );
  });

  test("a review's quotations are looked up, and an invented one is marked", async () => {
    const k = await opened({ replies: ['1. “他的左手少了一根手指”与“沈舟十指交叉放在桌上”矛盾。'] });
    const turn = await k.send('/novel review 看看有没有矛盾');
    expect(lastMessage(k.model.requests[0])).toContain('【待审 第三章 夜雨】');
    expect(turn.answer).toContain('手指”与“沈舟十指交叉放在桌上”（书稿里没有这句）');
    expect(cardOf(turn, 'quotations').data.quotations.map(({ chapter }) => chapter)).toEqual(['第二章 客栈', null]);
    expect((await k.send('看看第九章')).problem.code).toBe('NO_SUCH_CHAPTER');
  });
});

test.each(['第一到二章', '第1-2章', '第二章到第一章', 'chapters 1 to 2'])(
  'a review of %s takes both',
  async (range) => {
    const k = await opened({ replies: () => '没有问题。' });
    const { answer } = await k.send(`/novel review ${range}`);
    expect(answer.match(/第.章/g)).toEqual(['第一章', '第二章']);
  },
);

describe('drafts', () => {
  const accept = (k, turn, more = {}) => k.handle('novel.accept', { chatId: k.chatId, turnId: turn.id, ...more });

  test('Accept appends once, keeps GBK, CRLF and the indent, and can be undone', async () => {
    const before = '第一章 起\r\n　　雨停了。\r\n　　她醒了。';
    const k = await opened({ files: { '书.txt': encoded(before, 'gbk') }, replies: ['天亮了。\n\n江上起了雾。'] });
    const bytes = () => readFileSync(join(k.workspace, '书.txt'));
    const turn = await k.send('继续');
    expect(bytes()).toEqual(encoded(before, 'gbk'));
    await k.restart();
    const outcomes = await Promise.allSettled([accept(k, turn), accept(k, turn)]);
    expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
    expect(bytes()).toEqual(encoded(`${before}\r\n　　天亮了。\r\n　　江上起了雾。\r\n`, 'gbk'));
    await k.handle('turn.undo', { chatId: k.chatId, turnId: turn.id });
    expect(bytes()).toEqual(encoded(before, 'gbk'));
  });

  test('a docx gains paragraphs, unless Word has it open', async () => {
    const files = { '书.docx': await docxOf(['# 第一章 起', '雨停了。']), '~$书.docx': '' };
    const k = await opened({ files, replies: ['天亮了 & 雾散了。'] }, '书.docx');
    const turn = await k.send('继续');
    await expect(accept(k, turn)).rejects.toMatchObject({ code: 'FILE_IN_USE' });
    rmSync(join(k.workspace, '~$书.docx'));
    await accept(k, turn);
    expect((await readDocument(join(k.workspace, '书.docx'))).text).toMatch(
      /^# 第一章 起\s+雨停了。\s+天亮了 & 雾散了。\s*$/,
    );
  });

  test("a folder is read in its chapters' order, and the draft goes to the last", async () => {
    const files = {
      '书/第十章.md': '十有玉佩。\n',
      '书/第二章.md': '二有玉佩。\n',
      '书/第九章.txt': '九。\n',
      '书/大纲.md': '玉佩',
    };
    const k = await opened({ files, replies: ['甲稿写到这里。', '乙稿写到这里。'] }, '书');
    expect((await k.send('玉佩第一次出现在哪章')).answer).toContain('出现在第二章');
    await k.send('写她出城');
    await k.send('/novel retry');
    expect(lastMessage(k.model.requests[1])).toBe(lastMessage(k.model.requests[0]));
    await k.send('/novel 采纳');
    expect(k.read('书/第十章.md')).toBe('十有玉佩。\n\n乙稿写到这里。\n');
  });

  test('a named outline goes into the request; a long attachment is continued from its end', async () => {
    const k = await opened({
      files: { '书.txt': SHORT_STORY, '大纲.md': '下一章：沉船' },
      replies: ['天亮了。', '风起了。'],
    });
    await k.send('按大纲.md续写');
    expect(lastMessage(k.model.requests[0])).toContain('【大纲.md】\n下一章：沉船');
    await k.send('/novel close');
    const { text } = generateManuscript(60_000, 30);
    const turn = await k.send('续写', { attachments: [k.host.attachments.add('稿.txt', Buffer.from(text))] });
    expect(turn.answer).toBe('风起了。');
    expect(lastMessage(k.model.requests[1])).toContain(text.trim().slice(-200));
  });

  test('an expansion can take the place of its passage', async () => {
    const k = await opened({ replies: ['灯影里，沈舟在客栈里擦刀。'] });
    await accept(k, await k.send('/novel detailed 沈舟在客栈里擦刀。'), { replace: true });
    expect(k.read('书.txt')).toBe(SHORT_STORY.replace('沈舟在客栈', '灯影里，沈舟在客栈'));
  });

  test('the expansion of a long chapter keeps its sentences, and replaces it only when whole', async () => {
    const chapter = Array.from({ length: 80 }, (_, day) => `到了第${chineseNumber(day + 1)}天，她还在山里赶路。`).join(
      '',
    );
    const book = `第一章 起\n${chapter}\n第二章 承\n${'雨下个不停。'.repeat(700)}\n`;
    const longer = `山很高。${chapter}`;
    const replies = [{ text: longer, finish: 'length' }, { text: '她赶了八十天的路。' }, { text: longer }];
    const k = await opened({ files: { '书.txt': book }, replies: replies.map((reply) => ({ ...reply, chunk: 500 })) });
    for (const _unfinished of ['cut off', 'shorter']) {
      await k.send('/novel detailed 扩写第一章');
      expect((await k.send('/novel replace')).problem.code).toBe('NOTHING_TO_REPLACE');
    }
    await k.send('/novel detailed 扩写第一章');
    await k.send('/novel replace');
    expect(k.read('书.txt')).toBe(book.replace(chapter, longer));
  });

  test('a sentence that starts like a command does not act on the draft', async () => {
    const k = await opened({ replies: ['天亮了。'] });
    await k.send('继续');
    for (const words of ['接受不了这个结局', '放弃抵抗的是谁', '关闭城门', 'accept her fate'])
      expect((await k.send(`/novel ${words}`)).answer).toContain(`“${words}”`);
    expect(k.read('书.txt')).toBe(SHORT_STORY);
    await k.send('/novel 采纳草稿');
    expect(k.read('书.txt')).toContain('天亮了。');
  });

  test('"go on" and "make it…" work on the open draft', async () => {
    const k = await opened({ replies: ['天亮了。', '天猛地亮了。', '她推开门。'] });
    await k.send('继续');
    await k.send('改得紧张一点');
    expect(lastMessage(k.model.requests[1])).toMatch(/紧张一点\n\n天亮了。$/);
    await accept(k, await k.send('继续'));
    expect(k.read('书.txt')).toBe(`${SHORT_STORY}天猛地亮了。\n她推开门。\n`);
  });

  test.each([true, false])('1500 字 is reached in passes (with a manuscript: %s)', async (hasManuscript) => {
    let day = 0;
    const replies = () => ({
      chunk: 200,
      text: Array.from({ length: 35 }, () => `到了第${chineseNumber(++day)}天，她还在赶路。`).join(''),
    });
    const k = await (hasManuscript ? opened : startKohana)({ replies });
    const { answer } = await k.send('/novel continue 写 1500 字');
    expect(k.model.requests.length).toBeGreaterThan(2);
    expect(Math.abs(answer.replace(/\s/g, '').length - 1500)).toBeLessThan(300);
    expect(answer).toMatch(/。$/);
  });

  test('a loop is cut, and a draft that falls short says so', async () => {
    const k = await opened({
      replies: () => ({ text: `天亮了。${'她沿着江边一直往前走，没有回头。'.repeat(30)}`, after: 'hang' }),
    });
    const turn = await k.send('续写 800 字');
    expect(turn.answer).toBe('天亮了。她沿着江边一直往前走，没有回头。');
    expect(cardOf(turn, 'draft').text.en).toContain('(short of 800), with repeated text cut');
  });

  test('what was written before a failure is still a draft', async () => {
    const k = await opened({ replies: [{ text: '天亮了，她推开门。', after: 'cut' }] });
    const turn = await k.send('继续');
    expect(turn).toMatchObject({ outcome: 'failed', answer: '天亮了，她推开门。' });
    expect(cardOf(turn, 'draft').data.status).toBe('open');
  });
});

describe('the story bible', () => {
  test('is built, follows changed chapters only, keeps what the author wrote, and goes into requests', async () => {
    const k = await opened({ replies: takeNotes });
    await k.send('/novel recall');
    expect(k.read(BIBLE)).toContain('- 林晚（又名：晚丫头）：在渡口等了一夜（第一章）');
    expect(k.read(BIBLE)).toContain('- [x] 玉佩背面刻的是谁的名字（第一章；回收于第三章）');
    expect(k.read(BIBLE)).toContain('- 第一章：一夜 — 老周递给她玉佩');
    expect(k.events.filter(({ activity }) => activity?.total === 3).map(({ activity }) => activity.done)).toEqual([
      0, 1, 2,
    ]);

    const edited = k
      .read(BIBLE)
      .replace(/- 沈舟.*/, '- 沈舟（舟哥）：其实是左撇子')
      .replace(/- 老周.*\n/, '')
      .concat('\n## 规矩\n- 不写梦境\n');
    writeFileSync(join(k.workspace, BIBLE), edited);
    writeFileSync(join(k.workspace, '书.txt'), SHORT_STORY.replace('江上的雾气', '江上的寒气'));
    k.model.requests.length = 0;
    await k.restart();
    expect((await k.send('梳理一下林晚的经历')).answer).toBe('林晚得到了玉佩。');
    expect(k.model.requests.map(lastMessage)).toEqual([
      expect.stringMatching(/^<chapter>\n第二章/),
      expect.stringContaining('【设定集】'),
    ]);
    expect(k.read(BIBLE)).toBe(edited);

    expect((await k.send('舟哥第一次出现在哪章')).answer).toContain('第二章');
    const { parts } = cardOf(await k.send('/novel continue 天亮'), 'novelContext').data;
    expect(parts[0].text).toMatch(/其实是左撇子[\s\S]*不写梦境/);
    for (const { text } of parts) expect(lastMessage(k.model.requests.at(-1))).toContain(text);
  });

  test('can be stopped, and goes on from there', async () => {
    const k = await opened({ replies: [takeNotes, { after: 'hang' }, takeNotes, takeNotes, takeNotes] });
    const { turnId } = await k.handle('chat.send', { chatId: k.chatId, text: '/novel recall' });
    await expect.poll(() => k.model.requests.length).toBe(2);
    await k.handle('chat.stop', { chatId: k.chatId });
    expect(cardOf(await k.ended(turnId), 'notice').text.en).toContain('covers 1 of 3');
    expect(cardOf(await k.send('/novel recall'), 'notice').text.en).toContain('covers 3 of 3 chapters; 2 read');
    expect(k.read(BIBLE).match(/^- 第.章 /gm)).toEqual(['- 第一章 ', '- 第二章 ', '- 第三章 ']);
  });

  test('a bad answer about a changed chapter loses nothing, and a renumbered chapter is not read again', async () => {
    const k = await opened({ replies: [takeNotes, takeNotes, takeNotes, takeNotes, 'Sorry.', 'Sorry.'] });
    await k.send('/novel recall');
    const built = k.read(BIBLE);
    writeFileSync(join(k.workspace, '书.txt'), SHORT_STORY.replace('雾气', '寒气').replace('第三章', '第四章'));
    expect(cardOf(await k.send('/novel recall'), 'notice').text.en).toContain('covers 2 of 3');
    expect(k.read(BIBLE)).toBe(built.replaceAll('第三章', '第四章'));
  });

  test('a model that ignores the form is asked one thing at a time', async () => {
    const replies = [
      '这是一个好故事。',
      '林晚在渡口等了一夜。',
      '1. 老周：船夫',
      '- 渡口',
      '老周递给她一块玉佩。',
      '玉佩背面刻的是谁？',
    ];
    const k = await opened({ files: { '书.txt': SHORT_STORY.split('\n\n')[0] }, replies });
    await k.send('/novel recall');
    expect(k.read(BIBLE)).toMatch(/- 老周：船夫[\s\S]*- 渡口[\s\S]*第一章：老周递给[\s\S]*\[ \] 玉佩背面刻的是谁/);
  });

  test('is not touched by useless answers, a newer ledger or a read-only chat', async () => {
    const k = await opened({ replies: () => 'As an AI, I cannot help with that.' });
    expect(cardOf(await k.send('/novel recall'), 'notice').text.en).toContain('did not match the text');
    writeFileSync(join(k.workspace, '.书.设定集.json'), '{"version":2}');
    expect((await k.send('/novel recall')).problem.code).toBe('NEWER_FORMAT');
    await k.handle('chat.update', { chatId: k.chatId, patch: { approvalMode: 'read-only' } });
    expect(cardOf(await k.send('/novel recall'), 'notice').text.en).toContain('read-only');
    expect(existsSync(join(k.workspace, BIBLE))).toBe(false);
  });
});

describe('beside the other features', () => {
  const replies = () => '沈舟把玉佩收进了怀里，转身走进雨中。';

  test.each([
    ['让沈舟把玉佩保存起来，写 500 字', true],
    ['按 书.txt 续写，让她把那封信删掉', true],
    ['保存一下', false],
    ['Thanks, now save it to a file.', false],
    ['删除 书.txt', false],
    ['写一段打斗，保存到 打斗.md', false],
    ['Write a poem and save it as poem.md', false],
    ['/skill proofread 他们在在渡口等船。', false],
  ])('%s makes a warm draft, not cold tool work: %s', async (message, isDraft) => {
    const k = await opened({ replies });
    await k.send(message);
    expect(k.model.requests[0].messages[0].content.includes('代笔')).toBe(isDraft);
    expect(k.model.requests[0].temperature).toBe(isDraft ? 0.65 : 0.2);
  });

  test('every draft gets the folder note, and says how full the window is', async () => {
    const k = await opened({ replies, files: { '书.txt': SHORT_STORY, [FOLDER_NOTE]: '不要用成语。' } });
    await k.send('写他出门');
    await k.send('写他回来');
    expect(k.model.requests.at(-1).messages[0].content).toMatch(/代笔[\s\S]*不要用成语/);
    expect(k.events.findLast(({ type }) => type === 'turn.context').context.window).toBe(16_384);
  });

  test("/context and a long paste are judged by the mode's window", async () => {
    const k = await startKohana({ replies, endpoint: { window: 65_536 } });
    const paste = 'The rain went on and on. '.repeat(2400);
    expect((await k.send(`/novel review ${paste}`)).briefing.text).toBe(paste.trim());
    expect(cardOf(await k.send('/context'), 'context').data.window).toBe(32_768);
  });
});
