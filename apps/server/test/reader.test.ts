import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, startKohana } from '../../../test/support/kohana.ts';
import { startReader, unsure } from '../../../test/support/scripted-reader.ts';

const MENU = { '菜单.txt': '牛肉面 16元\n炒饭 12元\n', '进货.txt': '面粉两袋\n' };
const EDIT = ['Change', '牛肉面 16元', ' 牛肉面 18元'];

function approving(k, answer = () => ({ decision: 'once' })) {
  const requests = [];
  k.subscribe(({ type, request }) => {
    if (type === 'approval.requested')
      void k.handle('approval.answer', { id: request.id, ...answer(requests.push(request)) });
  });
  return requests;
}

test('no request of a step shows tools, and the receipt is written by code', async () => {
  const k = await startReader({ files: MENU, says: ['edit', ...EDIT] });
  const turn = await k.send('菜单上牛肉面涨到18了');
  expect([turn.answer, k.read('菜单.txt')]).toEqual(['已修改 `菜单.txt`。', '牛肉面 18元\n炒饭 12元\n']);
  expect(k.model.requests.filter(({ tools }) => tools)).toEqual([]);
  await k.send('/undo');
  expect(k.read('菜单.txt')).toBe(MENU['菜单.txt']);
});

test("the reading's prompt is the same whatever the message, the files and the turn before", async () => {
  const k = await startReader({ files: MENU, says: ['edit', ...EDIT, 'chat', 'Blue.'] });
  await k.send('菜单上牛肉面涨到18了');
  const from = k.model.requests.length;
  await k.send('What colour is the sky?');
  expect(k.model.requests[from].messages.slice(0, -1)).toEqual(k.model.requests[0].messages.slice(0, -1));
});

test('talk is answered in the conversation, with no tool in view, and a call cannot run', async () => {
  const k = await startReader({ says: ['chat', `Sure.${call('write', { path: 'a.md', content: 'x' })}`] });
  expect((await k.send('Is it any good?')).answer).toBe('Sure.');
  expect(k.model.requests.filter(({ tools }) => tools)).toEqual([]);
  expect(readdirSync(k.workspace)).toEqual([]);
});

describe('the message goes to the tool loop as it is', () => {
  const loop = [call('write', { path: 'a.md', content: 'Rain.' }), 'Saved.'];

  test.each([
    ['is none of the choices', 'Let me think about that.'],
    ['is a call', loop[0]],
    ['is refused by the server', { status: 400, text: 'No grammars here.' }],
  ])('where the reading %s', async (_name, reading) => {
    const k = await startKohana({ endpoint: { kind: 'vllm' }, replies: [reading, ...loop] });
    expect([(await k.send('A poem in a.md')).outcome, k.read('a.md')]).toEqual(['completed', 'Rain.']);
  });

  test('where it names a place outside the workspace', async () => {
    const k = await startKohana({ endpoint: { kind: 'vllm' }, replies: ['I cannot reach that.'] });
    await k.send('改一下/Users/me/Downloads/report.txt');
    expect(k.model.requests.map(({ tools }) => tools.length)).toEqual([11]);
  });

  test('where the settings say that this model does better so', async () => {
    const settings = { ways: { 'minicpm5-test': 'loop' } };
    const k = await startKohana({ endpoint: { kind: 'vllm' }, settings, replies: [...loop] });
    await k.send('A poem in a.md');
    expect([k.read('a.md'), k.model.requests.length]).toEqual(['Rain.', 2]);
  });
});

test('a planned change that the log does not hold fails the turn', async () => {
  const k = await startReader({
    files: MENU,
    says: ['edit', 'Change', '牛肉面 16元', ' 牛肉面 16元', MENU['菜单.txt']],
  });
  expect(await k.send('菜单上牛肉面改一下')).toMatchObject({ outcome: 'failed', problem: { code: 'NOTHING_DONE' } });
});

describe('in doubt the user is asked', () => {
  test.each(['1', '修改文件里的内容'])('what they meant, and "%s" takes the request up again', async (answer) => {
    const k = await startReader({ files: MENU, says: [unsure({ ask: 0.8, edit: 0.2 }), ...EDIT] });
    const asked = await k.send('菜单牛肉面');
    expect(asked.cards[0].text.zh).toContain('1. 修改文件里的内容\n2. 只回答，不改文件');
    expect(asked.changes).toEqual([]);
    await k.restart();
    await k.send(answer);
    expect(k.read('菜单.txt')).toContain('牛肉面 18元');
  });

  test('and the steps after the one in doubt are still done', async () => {
    const says = ['copy', '+', 'add', 'add', unsure({ a: 0.5, b: 0.5 }), 'kept', 'b.txt', 'Add', ' rice'];
    const k = await startReader({ files: { 'a.txt': 'tea 1\n', 'b.txt': 'tea 2\n' }, says });
    await k.send('back up the tea one, then put rice in it');
    await k.send('2');
    expect([k.read('kept.txt'), k.read('b.txt')]).toEqual(['tea 2\n', 'tea 2\nrice\n']);
  });

  test('which file they meant', async () => {
    const files = { 'a.txt': 'tea 1\n', 'b.txt': 'tea 2\n' };
    const k = await startReader({ files, says: ['add', unsure({ a: 0.5, b: 0.5 }), 'Add', ' rice 3'] });
    expect((await k.send('rice 3 goes under the tea')).cards[0].text.en).toContain('1. a.txt\n2. b.txt');
    await k.send('2');
    expect([k.read('a.txt'), k.read('b.txt')]).toEqual(['tea 1\n', 'tea 2\nrice 3\n']);
  });
});

describe('the same job over 30 files', () => {
  const names = Array.from({ length: 30 }, (_, at) => `请柬${at + 1}.txt`);
  const files = Object.fromEntries(names.map((name) => [name, `${name}\n地点：金桂\n`]));
  const pages = [0, 7, 14, 21, 28].flatMap((at) =>
    names
      .slice(at, at + 7)
      .flatMap((name, index, page) => (index ? [',', ...(page[index + 1] ? [name] : [])] : [name])),
  );
  const start = () =>
    startReader({ files, approvalMode: 'ask', says: ['edit', ...pages, 'Change', '地点：金桂', ' 地点：望江'] });
  const changed = (k) => names.filter((name) => k.read(name).includes('望江')).length;

  test('shows progress, and has one approval with every diff', async () => {
    const k = await start();
    const requests = approving(k);
    await k.send('所有请柬的地点换成望江');
    expect([changed(k), requests.length, requests[0].preview.diff.match(/^\+地点/gm).length]).toEqual([30, 1, 30]);
    expect(k.events.some(({ activity }) => activity?.done === 29 && activity.total === 30)).toBe(true);
  });

  test('is declined as one', async () => {
    const k = await start();
    const requests = approving(k, () => ({ decision: 'decline' }));
    const turn = await k.send('所有请柬的地点换成望江');
    expect([changed(k), requests.length, turn.outcome, turn.cards[0].kind]).toEqual([0, 1, 'completed', 'declined']);
  });

  test('asks again about a file that was saved meanwhile', async () => {
    const k = await start();
    const requests = approving(k, (count) => {
      if (count === 1) writeFileSync(join(k.workspace, names[4]), '新的一行\n地点：金桂\n');
      return { decision: 'once' };
    });
    await k.send('所有请柬的地点换成望江');
    expect([requests.length, k.read(names[4])]).toEqual([2, '新的一行\n地点：望江\n']);
  });
});

test('a second step that the end of the message does not ask for is not taken', async () => {
  const k = await startReader({ files: MENU, says: ['copy', '+', 'delete', 'chat', '菜单 备份', 'Built'] });
  await k.send('菜单备份一下，谢谢你啦');
  expect(readdirSync(k.workspace).sort()).toEqual(['菜单 备份.txt', '菜单.txt', '进货.txt']);
});

test('a later step does not run where the one before was declined', async () => {
  const says = ['copy', '+', 'edit', 'edit', '菜单 备份', ...EDIT];
  const k = await startReader({ files: MENU, approvalMode: 'ask', says });
  const requests = approving(k, () => ({ decision: 'decline' }));
  await k.send('菜单备份一下，再把牛肉面改18');
  expect([requests.length, k.read('菜单.txt')]).toEqual([1, MENU['菜单.txt']]);
});

test('every label that a feature offers is explained to the model', async () => {
  const k = await startKohana();
  const labels = k.engine.features.flatMap(({ steps = [] }) => steps.flatMap((kind) => Object.entries(kind.labels)));
  const explained = labels.filter(([, { about }]) => about).map(([label]) => label);
  expect(labels.map(([label]) => label).filter((label) => !explained.includes(label))).toEqual([]);
});
