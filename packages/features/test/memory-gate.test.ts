import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../../test/support/folders.ts';
import { call, lastMessage } from '../../../test/support/kohana.ts';
import { startReader, unsure } from '../../../test/support/scripted-reader.ts';
import { add, answer, fileOf, personaId, recalled, start, stored, undo } from './memory-support.ts';

const seed = (k, ...texts) =>
  writeFiles(k.host.home.persona(personaId), {
    'memory.jsonl': texts.map((text) => JSON.stringify({ text })).join('\n'),
  });

describe('orders', () => {
  test('an exact one needs no model, and its receipt undoes it', async () => {
    const k = await start();
    const turn = await k.send('记住：我对花生过敏');
    expect([turn.answer, turn.cards[0].text.zh]).toEqual(['好，记住了。', '已记住「我对花生过敏」']);
    expect((await k.send('记住：我对花生过敏。')).answer).toContain('已经记着了');
    await undo(k, turn);
    expect([await stored(k), k.model.requests, k.model.questions]).toEqual([[], [], []]);
    expect((await k.ended(turn.id)).cards).toMatchObject([{ data: { undone: true } }]);
  });

  test('one with a task is stored, and the model gets the message', async () => {
    const k = await start();
    const turn = await k.send('记住我不吃香菜，然后帮我想一份菜单');
    expect([turn.answer, turn.cards.length, await stored(k)]).toEqual(['Fine.', 1, ['我不吃香菜']]);
    expect(lastMessage(k.model.requests[0])).toContain('帮我想一份菜单');
  });

  test('the reading leads to one, and its step hands back what was only talk', async () => {
    const says = ['remember', 'remember', '多背几遍。', 'forget', '是 2024001。'];
    const k = await startReader({ says, answer: (text, labels) => answer(text, labels) ?? labels.at(-1) });
    seed(k, '我的学号是2024001');
    expect((await k.send('记住我对花生过敏')).answer).toBe('好，记住了。');
    expect((await k.send('记住单词太难了')).answer).toBe('多背几遍。');
    const turn = await k.send('忘了我的学号了');
    expect([turn.answer, recalled(turn)]).toEqual(['是 2024001。', ['我的学号是2024001']]);
    expect(await stored(k)).toEqual(['我对花生过敏', '我的学号是2024001']);
  });

  test('a changed fact replaces the old one, and undo brings that back', async () => {
    const k = await start();
    await add(k, '我的手机号是13800138000', '我妈妈的手机号是13800138001');
    const turn = await k.send('记住我的电话改成13800138002了');
    expect(await stored(k)).toEqual(['我的电话改成13800138002了', '我妈妈的手机号是13800138001']);
    expect(turn.cards[0].data.added[0].earlier).toMatchObject([{ text: '我的手机号是13800138000' }]);
    await undo(k, turn);
    expect(await stored(k)).toContain('我的手机号是13800138000');

    const again = await k.send('记住我的电话改成13800138002了');
    await k.handle('memory.update', { personaId, id: again.cards[0].data.added[0].id, text: '我没有电话' });
    await expect(undo(k, again)).rejects.toMatchObject({ code: 'CHANGED_MEANWHILE' });
  });

  test('what else a changed memory said is kept', async () => {
    const k = await start();
    seed(k, '我住在杭州，我叫小林');
    await k.send('记住我搬到上海了');
    expect(await stored(k)).toEqual(['我搬到上海了', '我叫小林']);
  });

  test('keys, passwords and overlong text are refused, and the user is told', async () => {
    const k = await start();
    k.host.secrets.set('bot', 'plain-words-only');
    for (const text of ['my password is hunter2', 'I use sk-abcdefghijklmnopqrstuvwx', 'the bot uses plain-words-only'])
      expect((await k.send(`Remember: ${text}`)).answer).toMatch(/not stored|secret/);
    expect((await k.send('记住我的密码是abc123，然后帮我想个名字')).cards[0].text.zh).toContain('没有记下来');
    expect((await k.send(`记住：${'长'.repeat(2001)}`)).answer).toContain('最多 2000 字');
    await expect(k.handle('pin.add', { personaId, text: 'my PIN is 4821' })).rejects.toMatchObject({ code: 'SECRET' });
    expect(await stored(k)).toEqual([]);
  });

  test('with memory off, nothing is stored or recalled, and an order says so', async () => {
    const k = await start({ settings: { memory: { enabled: false } } });
    await add(k, '我的猫叫团子');
    for (const order of ['记住：我住在杭州', '记住我对花生过敏'])
      expect((await k.send(order)).cards).toMatchObject([{ text: { zh: expect.stringContaining('记忆已关闭') } }]);
    expect(recalled(await k.send('我的猫叫什么'))).toEqual([]);
    expect(await stored(k)).toEqual(['我的猫叫团子']);
  });
});

describe('forgetting', () => {
  test('takes what is meant and no more', async () => {
    const k = await start();
    await add(k, '我的手机号是13800138000', '我妈妈的手机号是13900139000');
    const turn = await k.send('忘记我的手机号');
    expect(turn.cards[0].text.zh).toBe('已忘记「我的手机号是13800138000」');
    expect((await k.send('忘记我的手机号')).answer).toContain('什么都没删');
    await k.send('Remember: I like tea');
    await k.send('forget that');
    expect(await stored(k)).toEqual(['我妈妈的手机号是13900139000']);
    await undo(k, turn);
    expect(await stored(k)).toHaveLength(2);
  });

  test('asks where several are named, and only the very next message can answer', async () => {
    const k = await start();
    await add(k, '我对花生过敏', '我对花粉过敏');
    await k.send('忘记：过敏');
    await k.send('先讲个笑话');
    await k.send('2');
    expect((await k.send('忘记：过敏')).answer).toMatch(/还没有删除[\s\S]*1\. 我对花生过敏\n2\. 我对花粉过敏$/);
    await k.send('2');
    expect(await stored(k)).toEqual(['我对花生过敏']);
  });

  test('asks where the model is unsure of the wish', async () => {
    const doubting = (_text, labels) => (labels.includes('forget') ? doubts.shift() : 'yes');
    const doubts = [unsure({ forget: 0.6, other: 0.4 }), 'forget: 我的学号'];
    const k = await startReader({ says: ['forget'], answer: doubting });
    seed(k, '我的学号是2024001');
    expect((await k.send('忘记我的学号了')).answer).toMatch(/还没有删除[\s\S]*2024001/);
    expect(await stored(k)).toHaveLength(1);
  });

  test('is done where the user picks it among the readings of a doubtful message', async () => {
    const says = [unsure({ forget: 0.2, delete: 0.4, remove: 0.4 })];
    const k = await startReader({ says, answer: () => 'yes' });
    seed(k, '我月薪一万二');
    const { cards } = await k.send('把我工资的记录删了');
    expect([cards[0].data.choices[0].label, await stored(k)]).toEqual(['forget', ['我月薪一万二']]);
    await k.send('1');
    expect(await stored(k)).toEqual([]);
  });

  test('"forget that" does not call a memory forgotten that has been pinned since', async () => {
    const k = await start();
    const [{ id }] = (await k.send('记住我对花生过敏')).cards[0].data.added;
    await k.handle('memory.pin', { personaId, id });
    expect((await k.send('忘记刚才的')).answer).toContain('置顶里还有');
  });
});

describe('after the reply', () => {
  const stayingUp = (options = {}) => start({ start: true, endpoint: { profile: 'cloud' }, ...options });
  const until = (value) => expect.poll(value, { timeout: 10_000 });
  /** Jobs run in order, so a later remark's receipt shows that all before it have been judged. */
  async function judged(k) {
    await k.send('我养了只鹦鹉，该喂它什么？');
    await until(() => stored(k)).toContain('我养了只鹦鹉');
    return (await stored(k)).filter((text) => text !== '我养了只鹦鹉');
  }

  test("a remark is stored in the user's words, once, with a receipt; files, replies and passing states are not", async () => {
    const words = '我住在成都';
    const replies = [call('read', { path: 'a.txt' }), words, ...Array(5).fill('Fine.')];
    const k = await stayingUp({ files: { 'a.txt': words }, replies });
    await k.send('看看 a.txt');
    const turn = await k.send('我住在杭州');
    expect([turn.cards, k.model.questions.filter(({ text }) => text === '我住在杭州')]).toEqual([[], []]);
    for (const message of ['我住在杭州', '我住在酒店']) await k.send(message);
    expect(await judged(k)).toEqual(['我住在杭州']);
    expect((await k.ended(turn.id)).cards[0].text.zh).toBe('已记住「我住在杭州」');
  });

  test.each([
    ['我喜欢喝可可', '不喜欢可可了'],
    ['I love Thai food', 'I hate Thai food'],
  ])('%s gives way to %s', async (first, then) => {
    const k = await stayingUp();
    seed(k, first);
    await k.send(then);
    await until(() => stored(k)).toEqual([then]);
  });

  test('a replaced memory can be brought back, and deleting it takes its history too', async () => {
    const k = await stayingUp();
    for (const message of ['我住在杭州', '我搬到上海了']) await k.send(message);
    await until(() => stored(k)).toEqual(['我搬到上海了']);
    const order = await k.send('记住：我住在成都');
    await until(async () => (await k.ended(order.id)).cards.map(({ text }) => text.zh)).toEqual([
      '已记住「我住在成都」，替换了「我搬到上海了」',
    ]);
    await k.restart();
    const [{ id, earlier }] = (await k.handle('memory.list', { personaId })).memories;
    expect(earlier.map(({ text }) => text)).toEqual(['我搬到上海了', '我住在杭州']);
    const restored = await k.handle('memory.update', { personaId, id, text: '我住在杭州' });
    expect(restored.earlier.map(({ text }) => text)).toEqual(['我住在成都', '我搬到上海了']);
    await k.handle('memory.delete', { personaId, ids: [id] });
    expect(readFileSync(fileOf(k, 'memory.jsonl'), 'utf8')).not.toMatch(/杭州|上海|成都/);
  });

  test('what is typed on the page is found to be a rule', async () => {
    const k = await stayingUp();
    await add(k, '以后叫我小林');
    await until(async () => (await k.handle('memory.list', { personaId })).memories[0].kind).toBe('rule');
  });

  test('a message stops the question, is answered, and the question is then put again', async () => {
    const hangs = [{ after: 'hang' }];
    const k = await stayingUp({ answer: (...question) => hangs.shift() ?? answer(...question) });
    await k.send('我住在杭州');
    await until(() => k.model.questions).toHaveLength(1);
    expect((await k.send('讲个笑话')).answer).toBe('Fine.');
    await until(() => stored(k)).toEqual(['我住在杭州']);
  });

  test('a message that was edited away is not stored', async () => {
    const k = await stayingUp();
    const { id } = await k.send('我住在杭州');
    await k.ended((await k.handle('chat.resend', { chatId: k.chatId, turnId: id, text: '讲个笑话' })).turnId);
    expect(await judged(k)).toEqual([]);
  });

  const weighing = (chances, floor = 'medium') =>
    stayingUp({
      endpoint: { kind: 'vllm', profile: 'cloud' },
      settings: { memory: { floor } },
      answer: (text, labels) => (chances[text] ? unsure(chances[text]) : (answer(text, labels) ?? labels.at(-1))),
    });

  test.each([
    ['high', ['我住在杭州']],
    ['medium', ['我喜欢爵士乐', '我住在杭州']],
    ['low', ['我好像喜欢围棋', '我喜欢爵士乐', '我住在杭州']],
  ])('the floor %s lets in what the model is that sure of', async (floor, expected) => {
    const chances = { 我喜欢爵士乐: { profile: 0.8, other: 0.2 }, 我好像喜欢围棋: { profile: 0.6, other: 0.4 } };
    const k = await weighing(chances, floor);
    for (const message of ['我住在杭州', ...Object.keys(chances)]) await k.send(message);
    expect(await judged(k)).toEqual(expected);
  });

  test('a remark that the model translated is stored in its own words', async () => {
    const k = await stayingUp();
    await k.send('我定居长沙了，不走了');
    await until(() => stored(k)).toEqual(['我定居长沙了，不走了']);
  });

  test('news that the reading took for a job still ends the old fact', async () => {
    const k = await startReader({ start: true, says: ['browse'], answer });
    seed(k, '我住在杭州');
    await k.send('我搬到上海了');
    await until(() => stored(k)).toEqual(['我搬到上海了']);
  });

  test('a remark that may or may not end a fact leaves it, and says how to change it', async () => {
    const k = await weighing({ 'Old: 我住在杭州\nNew: 我住在酒店': { changed: 0.6, temporary: 0.4 } });
    seed(k, '我住在杭州');
    const { id } = await k.send('我住在酒店');
    expect(await judged(k)).toEqual(['我住在杭州']);
    expect((await k.ended(id)).cards[0].text.zh).toContain('记住：我住在酒店');
  });
});
