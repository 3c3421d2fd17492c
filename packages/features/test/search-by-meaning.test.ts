import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answering, lastMessage, startKohana } from '../../../test/support/kohana.ts';
import { generateManuscript } from '../../../test/support/manuscript.ts';
import { useEmbedder } from '../../../test/support/scripted-embedder.ts';
import { add, personaId, start } from './memory-support.ts';

const notesOf = (turn, kind) => turn.briefing.notes.filter((note) => note.kind === kind).map(({ text }) => text);

test('a memory asked for in other words goes with the message once, counts as no use, and is withdrawn if forgotten', async () => {
  useEmbedder([/母校|毕业/]);
  const k = await start();
  await add(k, '我毕业于厦门大学', ...Array.from({ length: 15 }, (_, at) => `Locker ${at} is mine`));
  const near = notesOf(await k.send('母校哪所'), 'near-memory');
  expect([near.length, near[0]]).toEqual([10, '用户以前说过：「我毕业于厦门大学」']);
  expect(lastMessage(k.model.requests.at(-1))).toContain('厦门大学');
  expect(notesOf(await k.send('母校哪所'), 'near-memory')).toEqual([]);
  expect((await k.handle('memory.list', { personaId })).memories.filter(({ uses }) => uses > 0)).toEqual([]);
  await k.send('忘记：厦门大学');
  expect(notesOf(await k.send('母校哪所'), 'withdrawn').join()).toContain('厦门大学');
});

test("a persona that is deleted for good takes its memories' index with it", async () => {
  const k = await start();
  const { id } = await k.handle('persona.create', { name: 'Quince' });
  await k.handle('memory.add', { personaId: id, text: 'I live in Zanzibar' });
  await k.newChat({ personaId: id });
  await k.send('Where do I live?');
  const indexes = () => readdirSync(join(k.home, 'cache/memory'));
  expect(indexes()).toContain(`${id}.db`);
  await k.handle('persona.purge', { path: (await k.handle('persona.delete', { personaId: id })).keptAt });
  expect(indexes()).toEqual([]);
});

test('a chat is found by its meaning, apart from those that hold the words', async () => {
  useEmbedder([/首饰|玉佩/]);
  const k = await startKohana({ replies: () => '好。' });
  for (const text of ['这块玉佩是哪来的', '首饰怎么保养', '明天吃什么菜']) {
    await k.newChat();
    await k.send(text);
  }
  const titles = async (byMeaning) =>
    (await k.handle('chat.search', { query: '首饰', byMeaning })).hits.map(({ title }) => title);
  expect([await titles(false), await titles(true)]).toEqual([['首饰怎么保养'], ['这块玉佩是哪来的']]);
});

test.each(['指南针打哪儿来', '指南针第一次出现在哪章'])(
  'a manuscript answers %s, though it says 罗盘',
  async (question) => {
    useEmbedder([/指南针|罗盘/]);
    const { text, facts } = generateManuscript(60_000, 60);
    const { sentence, first } = facts.find(({ thing }) => thing === '青铜罗盘');
    const k = await startKohana({
      files: { '书.txt': text },
      answer: answering({ 指南针打哪儿来: 'fact' }),
      replies: ['司南', `回答：是青铜罗盘。\n原文：${sentence}`],
    });
    await k.send('/novel open 书.txt');
    expect((await k.send(question)).answer).toBe(`是青铜罗盘。\n\n> ${sentence}\n> — ${first}`);
  },
);
