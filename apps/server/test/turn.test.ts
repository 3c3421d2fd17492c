import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, lastMessage, startKohana } from '../../../test/support/kohana.ts';

const POEM_REQUEST = '请写一段优美的文字，并使用 write 工具将其保存到工作区中，文件名为 poem.md';
const POEM = '# 落花\n\n风过，花落。\n';

describe('the poem.md request', () => {
  test('is approved, written, and shows no markup', async () => {
    const k = await startKohana({
      approvalMode: 'ask',
      replies: [`好的。${call('write', { path: '/home/user/Desktop/poem.md', content: POEM })}`, '已保存到 poem.md。'],
    });
    const asked = k.nextEvent('approval.requested');
    const sending = k.send(POEM_REQUEST);
    const { request } = await asked;
    expect(request.preview.summary.en).toBe('Create poem.md');
    expect(existsSync(join(k.workspace, 'poem.md'))).toBe(false);
    expect((await k.handle('chat.open', { chatId: k.chatId })).approvals).toEqual([request]);
    await k.handle('approval.answer', { id: request.id, decision: 'once' });

    const turn = await sending;
    expect(turn).toMatchObject({ outcome: 'completed', changes: [{ path: 'poem.md', kind: 'created' }] });
    expect(k.read('poem.md')).toBe(POEM);
    const streamed = k.events.flatMap((event) => (event.type === 'turn.delta' ? [event.text ?? ''] : [])).join('');
    expect(streamed).toBe('好的。已保存到 poem.md。');
  });

  test('a bad call runs nothing, and its error goes back as its result', async () => {
    const k = await startKohana({
      replies: [call('write', { path: 'poem.md' }), call('write', { path: 'poem.md', content: POEM }), '好了。'],
    });
    const turn = await k.send(POEM_REQUEST);
    expect(turn.results.map(({ status }) => status)).toEqual(['refused', 'ok']);
    expect(JSON.parse(lastMessage(k.model.requests[1]))).toMatchObject({
      error: 'invalid_arguments',
      message: expect.stringContaining('content'),
    });
  });
});

test('the settings reach the very next request', async () => {
  const k = await startKohana({ replies: ['One.', 'Two.'] });
  await k.send('Name a tree');
  await k.handle('settings.update', { patch: { generation: { temperature: 0.1, maxOutput: 300, topK: 7 } } });
  await k.send('Name another');
  expect(k.model.requests).toMatchObject([
    { temperature: 0.2, top_p: 0.9, top_k: 40, min_p: 0.05, max_tokens: 1024, stream: true },
    { temperature: 0.1, top_k: 7, max_tokens: 300 },
  ]);
  await expect(k.handle('settings.update', { patch: { generation: { topP: 7 } } })).rejects.toThrow('generation.topP');
});

test('the message is on disk before the model is asked', async () => {
  let logged = '';
  const k = await startKohana({
    replies: () => {
      logged = readFileSync(k.host.chats.get(k.chatId).path, 'utf8');
      return 'Yes.';
    },
  });
  await k.send('Is this kept?');
  expect(logged).toContain('Is this kept?');
});

test.each(['cut', 'die'])(
  'a stream that ends without a finish (%s) is an error that keeps what came',
  async (after) => {
    const k = await startKohana({ replies: [{ text: 'The answer is', after }, 'Fine.'] });
    expect(await k.send('Tell me the answer')).toMatchObject({ outcome: 'failed', answer: 'The answer is' });
    expect((await k.send('Once more')).outcome).toBe('completed');
  },
);

test('Stop ends a hanging reply, keeps its start, and stops what waits', async () => {
  const k = await startKohana({ replies: [{ text: 'Once upon', chunk: 99, after: 'hang' }] });
  const chatId = await k.newChat();
  const streaming = k.nextEvent('turn.delta');
  const first = await k.handle('chat.send', { chatId, text: 'Go on for ever' });
  const second = await k.handle('chat.send', { chatId, text: 'And then this' });
  await streaming;
  expect((await k.handle('chat.open', { chatId })).live).toMatchObject({ turnId: first.turnId, text: 'Once upon' });
  await k.handle('chat.stop', { chatId });
  expect(await k.ended(first.turnId)).toMatchObject({ outcome: 'stopped', answer: 'Once upon' });
  expect((await k.ended(second.turnId)).outcome).toBe('stopped');
  expect(k.model.requests).toHaveLength(1);
});

test('Stop during an approval gives every call its result', async () => {
  const writes = ['a.md', 'b.md'].map((path) => call('write', { path, content: 'x' }));
  const k = await startKohana({ approvalMode: 'ask', replies: [writes.join('\n')] });
  const asked = k.nextEvent('approval.requested');
  const sending = k.send('Save x as a.md and b.md');
  await asked;
  await k.handle('chat.stop', { chatId: k.chatId });
  expect((await sending).results.map(({ status }) => status)).toEqual(['stopped', 'stopped']);
});

test('a message typed meanwhile waits, and the same id is taken once', async () => {
  const k = await startKohana({ replies: [{ text: 'First answer.', delay: 10 }, 'Second answer.'] });
  const chatId = await k.newChat();
  await k.handle('chat.send', { chatId, text: 'First question' });
  for (let time = 0; time < 2; time++) await k.handle('chat.send', { chatId, text: 'Second question', turnId: 'two' });
  await k.ended('two');
  expect(k.model.requests.map(({ messages }) => messages.length)).toEqual([2, 4]);
  expect(k.host.chats.get(chatId).turns).toHaveLength(2);
});

test('a model that never stops calling meets the step cap', async () => {
  let step = 0;
  const k = await startKohana({ replies: () => call('find', { pattern: `name${step++}` }) });
  expect((await k.send('Look around')).problem.code).toBe('STEP_LIMIT');
});

test('edit and resend takes the old turn from the model, not from the file', async () => {
  const k = await startKohana({ replies: ['Old answer.', 'New answer.'] });
  const old = await k.send('Old question');
  await k.ended((await k.handle('chat.resend', { chatId: k.chatId, turnId: old.id, text: 'New question' })).turnId);
  expect(JSON.stringify(k.model.requests[1])).not.toContain('Old ');
  expect(readFileSync(k.host.chats.get(k.chatId).path, 'utf8')).toContain('Old answer.');
});

test('a reply at the output limit says so, and can be continued', async () => {
  const k = await startKohana({ replies: [{ text: 'The first half', finish: 'length' }, 'and the second.'] });
  expect((await k.send('Explain tides')).outcome).toBe('length');
  const { turnId } = await k.handle('chat.continue', { chatId: k.chatId });
  expect((await k.ended(turnId)).answer).toBe('and the second.');
});

test('a path is no slash command, and a wrong command is answered by code', async () => {
  const k = await startKohana({ replies: ['It is a folder.'] });
  expect((await k.send('/nosuch')).answer).toContain('/context');
  expect((await k.send('／help')).answer).toContain('/compact');
  expect((await k.send('/usr/bin is what?')).answer).toBe('It is a folder.');
  expect(JSON.stringify(k.model.requests)).not.toContain('nosuch');
});
