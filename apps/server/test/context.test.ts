import { readFileSync } from 'node:fs';
import { estimateTokens } from '@kohana/core';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { call, lastMessage, startKohana } from '../../../test/support/kohana.ts';

afterEach(() => vi.useRealTimers());

/** One JSON line a tool, spaced as Jinja's `tojson` spaces it. */
const toolLines = (body) =>
  (body.tools ?? [])
    .map((tool) =>
      JSON.stringify(tool, null, 1)
        .replace(/,\n\s*/g, ', ')
        .replace(/\n\s*/g, ''),
    )
    .join('\n');
const promptOf = (body) =>
  toolLines(body) + body.messages.map(({ role, content }) => `<im_start>${role}\n${content}<im_end>\n`).join('');
const isSummaryRequest = (body) => lastMessage(body).includes('<conversation>');
const filler = (turn, words) => Array.from({ length: words }, (_, word) => `第${turn * 1000 + word}号`).join('，');

function expectWithinWindow(k, window) {
  for (const body of k.model.requests)
    expect(countTokens(promptOf(body)) + body.max_tokens).toBeLessThanOrEqual(window);
}

describe('the fixed prompt', () => {
  /** What MiniCPM's template says around the tool list, which ships with the weights and is not in this project. */
  const TEMPLATE_TOKENS = 150;

  test.each(['zh', 'en'])('is at most 1,500 tokens in %s, with all 11 tools', async (language) => {
    const k = await startKohana({ settings: { language }, replies: ['Oak.'] });
    await k.send('Name a tree');
    const [body] = k.model.requests;
    expect(body.tools).toHaveLength(11);
    expect(body.messages[0].content.match(/^\d\. /gm)).toHaveLength(5);
    expect(
      countTokens(promptOf({ ...body, messages: body.messages.slice(0, 1) })) + TEMPLATE_TOKENS,
    ).toBeLessThanOrEqual(1500);
  });

  test('is the same across turns, chats, homes and days, and each request extends the last', async () => {
    const k = await startKohana({ files: { 'a.md': 'A' }, replies: [`Looking.\n${call('ls')}`, 'One file.', 'Oak.'] });
    await k.send('What is here?');
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3 * 86_400_000 });
    await k.send('Name a tree');
    const prompts = k.model.requests.map(promptOf);
    for (const [index, prompt] of prompts.slice(1).entries()) expect(prompt.startsWith(prompts[index])).toBe(true);
    expect(prompts[2].match(/Today is/g)).toHaveLength(2);

    const other = await startKohana({ replies: ['Ash.'] });
    await other.send('Name a tree');
    expect([other.model.requests[0].messages[0], other.model.requests[0].tools]).toEqual([
      k.model.requests[0].messages[0],
      k.model.requests[0].tools,
    ]);
  });

  test('is fuller for a cloud model', async () => {
    const k = await startKohana({ endpoint: { model: 'large', profile: 'cloud' }, replies: ['Oak.'] });
    await k.send('Name a tree');
    expect(k.model.requests[0].messages[0].content).toContain('Honesty and care');
  });
});

describe.each([
  ['writes summaries', 'The user and I went through numbered items together.'],
  ['fails at every summary', { status: 400, text: 'no' }],
])('200 turns with a model that %s', (_name, summary) => {
  test('never pass the window, and keep a fact from turn 1', async () => {
    let turn = 0;
    const k = await startKohana({
      files: { 'list.md': filler(0, 300) },
      replies: (body) => {
        if (isSummaryRequest(body)) return summary;
        const reads = turn % 10 === 5 && body.messages.at(-1).role === 'user';
        return { text: reads ? call('read', { path: 'list.md' }) : filler(turn, 25), chunk: 500 };
      },
    });
    await k.send('这个项目的代号是青鸟七号。');
    for (turn = 1; turn < 200; turn++) expect((await k.send(`接着说${filler(turn, 12)}`)).outcome).toBe('completed');

    expect(k.model.requests.some(isSummaryRequest)).toBe(true);
    expectWithinWindow(k, 16_384);
    expect(promptOf(k.model.requests.at(-1))).toContain('青鸟七号');
    for (const { messages } of k.model.requests) {
      const calls = messages.filter(({ content }) => content.includes('<function')).length;
      expect(messages.filter(({ role }) => role === 'tool')).toHaveLength(calls);
    }
    await k.restart();
    expect(k.host.chats.get(k.chatId).turns).toHaveLength(200);
  });
});

test('old tool output goes before any summary is made', async () => {
  const files = Object.fromEntries([1, 2, 3, 4, 5].map((number) => [`${number}.md`, filler(number, 2000)]));
  const k = await startKohana({
    files,
    replies: [...Object.keys(files).map((path) => call('read', { path })), 'Read them.'],
  });
  expect((await k.send('Look through everything')).outcome).toBe('completed');
  expect(k.model.requests.some(isSummaryRequest)).toBe(false);
  expect(promptOf(k.model.requests.at(-1))).toContain('Old output removed');
  expectWithinWindow(k, 16_384);
});

test('a paste far past the window is kept whole, and no request passes it', async () => {
  const paste = filler(1, 6000);
  expect(estimateTokens(paste)).toBeGreaterThan(30_000);
  const k = await startKohana({ replies: () => '- 一些编号。' });
  expect((await k.send(`总结一下：\n${paste}`)).outcome).toBe('completed');
  expect((await k.send('还有呢')).outcome).toBe('completed');
  expectWithinWindow(k, 16_384);
  expect(readFileSync(k.host.chats.get(k.chatId).path, 'utf8')).toContain(paste);
});

test('a call larger than a small window is cut in the copy that is sent', async () => {
  const content = filler(1, 1500);
  const k = await startKohana({
    settings: { generation: { context: 4096 } },
    replies: (body) =>
      body.messages.length > 2 || isSummaryRequest(body)
        ? 'It is saved.'
        : { text: call('write', { path: 'a.md', content }), chunk: 500 },
  });
  expect((await k.send('Save a list as a.md')).outcome).toBe('completed');
  expect(k.read('a.md')).toBe(content);
  expectWithinWindow(k, 4096);
});

test('/compact and /context work with no trace in what the model sees', async () => {
  const k = await startKohana({ replies: ['Oak.', 'Rose.', 'They asked for a tree and got an oak.', 'Cod.'] });
  await k.send('Name a tree');
  await k.send('Name a flower');
  expect((await k.send('/compact')).answer).toContain('Compacted');
  const [card] = (await k.send('/context')).cards;
  expect(card.data.parts.map(({ label }) => label.en)).toEqual(
    expect.arrayContaining(['Rules', 'Tools', 'Summary', 'Conversation']),
  );
  await k.send('Name a fish');
  const prompt = promptOf(k.model.requests.at(-1));
  expect(prompt).toContain('got an oak');
  expect(prompt).toContain('Rose.');
  expect(prompt).not.toMatch(/Oak\.|\/compact|[^<]\/context/);
});

test('a server whose window is smaller than it was said to be gets a shorter history', async () => {
  const tooLong = { status: 400, text: "This model's maximum context length is 7000 tokens." };
  const k = await startKohana({
    replies: (body) => (countTokens(promptOf(body)) > 7000 ? tooLong : { text: filler(1, 150), chunk: 500 }),
  });
  for (let turn = 0; turn < 12; turn++) expect((await k.send(`接着说${filler(turn, 3)}`)).outcome).toBe('completed');
  expect(k.model.requests.some((body) => countTokens(promptOf(body)) > 7000)).toBe(true);
});

test('the date, standing rules and the folder note are in every request, once, through compactions', async () => {
  const k = await startKohana({
    files: { 'jian.md': 'Sign everything Gull.' },
    replies: (body) =>
      isSummaryRequest(body) ? 'We went through numbered items.' : { text: filler(1, 300), chunk: 500 },
  });
  await k.send('From now on, answer in French');
  for (let turn = 0; turn < 16; turn++) await k.send(`接着说${filler(turn, 3)}`);
  expect(k.model.requests.filter(isSummaryRequest).length).toBeGreaterThan(1);
  k.model.requests.forEach((body, index) => {
    if (isSummaryRequest(body)) return;
    expect(
      promptOf(body)
        .match(/Today is|in French|everything Gull/g)
        .sort(),
    ).toEqual(['Today is', 'everything Gull', 'in French']);
    const before = k.model.requests[index - 1];
    if (before && !isSummaryRequest(before)) expect(promptOf(body).startsWith(promptOf(before))).toBe(true);
  });
});

test('an Undo and a Redo are each told to the model once', async () => {
  const k = await startKohana({
    replies: [call('write', { path: 'a.md', content: 'Oak' }), ...Array(5).fill('Fine.')],
  });
  await k.send('Save a word as a.md');
  const next = async () => {
    await k.send('Name a tree');
    return lastMessage(k.model.requests.at(-1));
  };
  await k.send('/undo');
  expect(await next()).toMatch(/undid .*a\.md is gone/);
  expect(await next()).not.toContain('a.md');
  await k.send('/redo');
  expect(await next()).toMatch(/redid .*a\.md is back/);
  expect(await next()).not.toContain('a.md');
});
