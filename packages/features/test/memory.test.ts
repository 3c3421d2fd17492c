import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../../test/support/folders.ts';
import { lastMessage } from '../../../test/support/kohana.ts';
import { createMemory } from '../src/memory/index.ts';
import { Indexer } from '../src/search/index.ts';
import { add, fileOf, personaId, recalled, start, stored, undo } from './memory-support.ts';

const system = (k) => k.model.requests.at(-1).messages[0].content;

describe('recall', () => {
  const FACTS = [
    '我的猫叫团子',
    '我对花生过敏',
    '我的手机号是13800138000',
    '我住在杭州',
    '毕业论文的题目是宋代茶文化',
    '我的导师是王教授',
    '我喜欢喝咖啡',
    'My daughter Anna plays the violin',
    'I am allergic to shellfish',
    'The quarterly report is due on Friday',
    '我叫小林',
  ];

  test('the few relevant memories ride with the message, and no others', async () => {
    const k = await start();
    await add(k, ...FACTS);
    const cases = {
      给猫买什么玩具好: [FACTS[0]],
      我能吃花生酱吗: [FACTS[1]],
      我的电话是多少: [FACTS[2]],
      我住哪里: [FACTS[3]],
      帮我列一下论文的提纲: [FACTS[4]],
      给导师的邮件怎么开头: [FACTS[5]],
      'What instrument does my daughter play?': [FACTS[7]],
      'Do I have any allergies?': [FACTS[8]],
      'When are the reports due?': [FACTS[9]],
      写一首关于秋天的诗: [],
      'What is the capital of France?': [],
      '" OR NEAR(a b) * AND -x: ^': [],
    };
    const found = {};
    for (const message of Object.keys(cases)) found[message] = recalled(await k.send(message));
    expect(found).toEqual(cases);
    expect(lastMessage(k.model.requests[0])).toContain('我的猫叫团子');
    expect(new Set(k.model.requests.map(({ messages }) => messages[0].content)).size).toBe(1);
    await k.newChat({ personaId: 'ming' });
    expect(recalled(await k.send('我住哪里'))).toEqual([]);
  });

  test('among equal matches, the stronger and the newer come first', async () => {
    const k = await start();
    const line = (text, strength, at) => JSON.stringify({ text, strength, at });
    const lines = [line('tea old', 0.5, 1), line('tea strong', 1, Date.now()), line('tea fresh', 0.5, Date.now())];
    writeFiles(k.host.home.persona(personaId), { 'memory.jsonl': lines.join('\r\n') });
    expect(recalled(await k.send('tea?'))).toEqual(['tea strong', 'tea fresh', 'tea old']);
  });

  test('a rule goes once into every chat, and a fact just stored goes with the next message', async () => {
    const k = await start();
    await k.send('以后叫我小林');
    await k.newChat();
    await k.send('记住：我对花生过敏');
    expect(recalled(await k.send('推荐一道晚餐'))).toEqual(['我对花生过敏', '以后叫我小林']);
    expect(recalled(await k.send('再推荐一道'))).toEqual([]);
    await k.newChat();
    // No model has yet said that the allergy is no rule.
    expect(recalled(await k.send('讲个笑话'))).toEqual(['我对花生过敏', '以后叫我小林']);
  });

  test('a memory used five times answers its question by itself, until it is changed', async () => {
    const k = await start();
    await add(k, '我的猫叫团子');
    for (let use = 0; use < 5; use++) expect((await k.send('我的猫叫什么？')).answer).toBe('Fine.');
    expect((await k.send('我的猫叫什么名字')).steps).toMatchObject([
      { source: 'reflex', text: '你告诉过我：「我的猫叫团子」' },
    ]);
    expect((await k.send('我的猫在哪里')).answer).toBe('Fine.');
    expect((await k.send('我的猫叫什么', { options: { skipReflexes: true } })).answer).toBe('Fine.');
    await k.restart();
    const [{ id, reflex }] = (await k.handle('memory.list', { personaId })).memories;
    expect(reflex).toBe(true);
    await k.handle('memory.update', { personaId, id, text: '我的猫叫汤圆' });
    expect(recalled(await k.send('我的猫叫什么'))).toEqual(['我的猫叫汤圆']);
  });

  test('a question that two memories answer is never a reflex', async () => {
    const k = await start();
    writeFiles(k.host.home.persona(personaId), {
      'memory.jsonl': '{"text":"我对花生过敏","uses":9}\n{"text":"我对花粉过敏"}',
    });
    expect(recalled(await k.send('我对什么过敏'))).toHaveLength(2);
  });
});

describe('the files', () => {
  test.each(['deleted', 'damaged', 'impossible'])('an index that is %s loses nothing', async (fault) => {
    const k = await start();
    await add(k, '我的猫叫团子', '我住在杭州');
    await k.send('我住哪里');
    await k.restart();
    const folder = join(k.host.home.cache, 'memory');
    rmSync(folder, { recursive: true });
    if (fault === 'damaged') writeFiles(folder, { 'hanako.db': 'not a database'.repeat(500) });
    if (fault === 'impossible') writeFileSync(folder, 'a file where the folder should be');
    expect(recalled(await k.send('我的猫叫什么'))).toEqual(['我的猫叫团子']);
  });

  test('a line torn inside a character is reported and kept, and the rest work', async () => {
    const k = await start();
    await add(k, '我的猫叫团子', '我住在杭州');
    appendFileSync(fileOf(k, 'memory.jsonl'), Buffer.from('{"text":"半截的话').subarray(0, -1));
    await add(k, '我喜欢茶');
    await k.send('忘记：我的猫');
    expect(await stored(k)).toEqual(['我喜欢茶', '我住在杭州']);
    expect((await k.handle('memory.list', { personaId })).problem.code).toBe('DAMAGED_LINES');
    expect(readFileSync(fileOf(k, 'memory.jsonl'), 'utf8')).toContain('半截的');
  });

  test('a newer format is left untouched, and the chat goes on with a warning', async () => {
    const k = await start();
    const newer = '{"type":"header","version":2}\n{"text":"x"}\n';
    writeFiles(k.host.home.persona(personaId), { 'memory.jsonl': newer });
    expect((await k.send('Remember: I like tea')).answer).toContain('newer Kohana');
    expect(await k.send('Where do I live?')).toMatchObject({ answer: 'Fine.', cards: [{ kind: 'notice' }] });
    expect(readFileSync(fileOf(k, 'memory.jsonl'), 'utf8')).toBe(newer);
  });

  test('many memories are added in one go, and never twice', async () => {
    const k = await start();
    const memory = createMemory(k.host, { indexer: new Indexer(k.host, {}) });
    const items = [
      { text: '我住在杭州', at: 5 },
      { text: '我住在杭州。' },
      { text: '密码是123456' },
      { text: `${'甲'.repeat(1500)}。${'乙'.repeat(1500)}` },
    ];
    expect(memory.addMany(personaId, items)).toEqual({ added: 3, known: 1, secret: 1 });
    expect(memory.addMany(personaId, items).added).toBe(0);
    expect(recalled(await k.send('杭州有什么好玩的'))).toEqual(['我住在杭州']);
  });
});

describe('pins', () => {
  test('are in every prompt, and a change leaves the rest of the file as it was typed', async () => {
    const k = await start();
    writeFiles(k.host.home.persona(personaId), {
      'pins.md': '# Mine\n<!-- - hidden -->\n* I teach maths\n  to year nine\n\n1. No emoji\n',
    });
    await k.handle('pin.update', { personaId, pin: 'No emoji', text: 'Few emoji' });
    await add(k, 'I live in Leeds');
    const [{ id }] = (await k.handle('memory.list', { personaId })).memories;
    await k.handle('memory.pin', { personaId, id });
    await k.send('Tell a joke');
    expect(system(k)).toContain('- I teach maths\n  to year nine\n- Few emoji\n- I live in Leeds');
    expect(system(k)).not.toContain('hidden');
    expect((await k.send('Remember that I moved to York')).answer).toContain('still pinned');
    await k.handle('pin.remove', { personaId, pin: 'Few emoji', keep: true });
    expect(await stored(k)).toEqual(['Few emoji', 'I moved to York']);
    expect(readFileSync(fileOf(k, 'pins.md'), 'utf8')).toBe(
      '# Mine\n<!-- - hidden -->\n* I teach maths\n  to year nine\n\n- I live in Leeds\n',
    );
  });

  test.each([
    ['- old <!-- why -->\n- other\n', '- new <!-- why -->\n- other\n', '<!-- why -->\n- other\n'],
    ['- old <!-- why\n- hidden -->\n', '- new <!-- why\n- hidden -->\n', '<!-- why\n- hidden -->\n'],
    ['<!-- why\nnot -->- old\n', '<!-- why\nnot -->\n- new\n', '<!-- why\nnot -->\n'],
  ])('keep a comment that shares their line: %j', async (before, changed, removed) => {
    const k = await start();
    mkdirSync(k.host.home.persona(personaId), { recursive: true });
    writeFileSync(fileOf(k, 'pins.md'), before);
    await k.handle('pin.update', { personaId, pin: 'old', text: 'new' });
    expect(readFileSync(fileOf(k, 'pins.md'), 'utf8')).toBe(changed);
    await k.handle('pin.remove', { personaId, pin: 'new' });
    expect(readFileSync(fileOf(k, 'pins.md'), 'utf8')).toBe(removed);
  });

  test('stay within their budget, and what is past it is reported', async () => {
    const k = await start();
    await k.handle('pin.add', { personaId, text: '甲'.repeat(400) });
    await expect(k.handle('pin.add', { personaId, text: '乙'.repeat(400) })).rejects.toMatchObject({
      code: 'PINS_FULL',
    });
    appendFileSync(fileOf(k, 'pins.md'), `- ${'乙'.repeat(400)}\n- 短的\n`);
    expect((await k.handle('pin.list', { personaId })).pins.map(({ inPrompt }) => inPrompt)).toEqual([
      true,
      false,
      true,
    ]);
    await k.send('Tell a joke');
    expect(system(k)).not.toContain('乙');
    expect((await k.handle('engine.status')).components.find(({ id }) => id === 'memory').state).toBe('warning');
  });

  test.each([
    ['UTF-8 with a mark', Buffer.from('\ufeff- 中文\r\n')],
    ['UTF-16', Buffer.from('\ufeff- 中文\r\n', 'utf16le')],
    ['GBK', Buffer.from('2d20d6d0cec40d0a', 'hex')],
    ['Big5', Buffer.from('2d20a4a4a4e50d0a', 'hex')],
  ])('read the same in %s', async (_, bytes) => {
    const k = await start();
    mkdirSync(k.host.home.persona(personaId), { recursive: true });
    writeFileSync(fileOf(k, 'pins.md'), bytes);
    expect((await k.handle('pin.add', { personaId, text: 'new' })).pins.map(({ text }) => text)).toEqual([
      '中文',
      'new',
    ]);
  });
});

describe('what is taken back', () => {
  const withdrawn = (turn) => turn.briefing.notes.filter(({ kind }) => kind === 'withdrawn').map(({ text }) => text);
  const resend = async (k, { id }, text) =>
    k.ended((await k.handle('chat.resend', { chatId: k.chatId, turnId: id, text })).turnId);

  test('a deleted rule is withdrawn once, and applies again when it is put back', async () => {
    const k = await start();
    await k.send('From now on, answer in French');
    await k.send('Name a tree');
    const { memories } = await k.handle('memory.list', { personaId });
    await k.handle('memory.delete', { personaId, ids: [memories[0].id] });
    await k.send('Name a fish');
    expect(lastMessage(k.model.requests.at(-1))).toContain('no longer applies: "From now on, answer in French"');
    expect((await k.send('Name a bird')).briefing.notes).toEqual([]);
    await k.handle('memory.putBack', { personaId, memories });
    expect(recalled(await k.send('Name a dog'))).toEqual(['From now on, answer in French']);
  });

  test('a forgotten fact and an undone rule are withdrawn, and a pinned memory is not', async () => {
    const k = await start();
    await add(k, '我的手机号是13800138000', '我的猫叫团子');
    await k.send('我的手机号是多少');
    await k.send('我的猫叫什么');
    const [cat] = (await k.handle('memory.list', { personaId, query: '团子' })).memories;
    await k.handle('memory.pin', { personaId, id: cat.id });
    await undo(k, await k.send('以后回答简短点。现在解释一下光合作用'));
    await k.send('忘记：我的手机号');
    expect(withdrawn(await k.send('讲个笑话'))).toEqual([
      expect.stringContaining('以后回答简短点'),
      expect.stringContaining('13800138000'),
    ]);
  });

  test('a withdrawn rule is not carried past a compaction', async () => {
    const k = await start();
    const order = await k.send('Remember: From now on, answer in French');
    await k.send('Name a tree');
    await undo(k, order);
    for (const message of ['Name a fish', 'Name a bird', '/compact', 'Name a dog']) await k.send(message);
    expect(JSON.stringify(k.model.requests.at(-1).messages)).toMatch(/^(?!.*French).*<earlier>/);
  });

  test('sending again takes back what that turn stored, and keeps and names what later turns did', async () => {
    const k = await start();
    await add(k, '我住在杭州');
    const first = await k.send('记住我搬到上海了');
    await k.send('记住我对花生过敏');
    await k.restart();
    const again = await resend(k, first, '记住我的猫叫团子');
    expect((await stored(k)).sort()).toEqual(['我住在杭州', '我对花生过敏', '我的猫叫团子'].sort());
    expect(again.cards.find(({ kind }) => kind === 'notice').text.zh).toContain('我对花生过敏');
    expect((await resend(k, again)).cards).toMatchObject([{ kind: 'memory' }]);
    expect(await stored(k)).toHaveLength(3);
  });
});

test('talk before a question does not hide its memory, and an order names its chat', async () => {
  const k = await start();
  await k.send("Something I'd like you to remember: my thesis supervisor is Dr Amara Lindqvist");
  expect(k.host.chats.get(k.chatId).meta.title).toContain('remember');
  await k.newChat();
  const turn = await k.send('I have to fill in a form and my mind has gone blank. Who supervises my thesis?');
  expect(recalled(turn).join()).toContain('Lindqvist');
});
