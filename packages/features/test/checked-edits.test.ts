import { expect, test } from 'vitest';
import { startReader } from '../../../test/support/scripted-reader.ts';
import { withBars, withLastField, withOtherWords, wordsAppended } from '../src/files/new-line.ts';
import { withDraft } from '../src/files/redraft.ts';
import { supportFor } from '../src/files/support.ts';
import { idiomsMended } from '../src/office/idioms.ts';
import { slipsMended } from '../src/office/slips.ts';

const CARD = '联络卡\n地址：桂花路18号\n备注：放驿站\n';

async function edited(message, files, says) {
  const k = await startReader({ files, says });
  const turn = await k.send(message);
  return { turn, text: k.read(Object.keys(files)[0]) };
}

test.each([
  ['a dictated value', CARD.replace('桂花路18', '梧桐街66'), 0],
  ['no change', CARD, 2],
  ['a line of which the request says nothing, and a figure left out', CARD.replace('联络卡', '旧名片'), 2],
])('%s raises its doubts', (_, after, doubts) => {
  expect(supportFor(CARD, after, '我搬到梧桐街66号了').doubts).toBe(doubts);
});

test('a draft gives its changed lines, and loses none that it only left out', () => {
  const how = { mayTouch: () => true, mayAdd: () => false, mayRemove: () => false, isDictated: () => false };
  expect(withDraft(CARD, ['地址：梧桐街66号', '好的，已改'], how)).toBe(CARD.replace('桂花路18', '梧桐街66'));
});

test('where the model changed the wrong line, its draft of the file is taken', async () => {
  const right = CARD.replace('桂花路18', '梧桐街66');
  const says = ['edit', 'Change', '联络卡', ' 旧名片', right];
  expect((await edited('我搬到梧桐街66号了 card.txt还是旧的', { 'card.txt': CARD }, says)).text).toBe(right);
});

test('a line that the request does not speak of stays, where the draft keeps it', async () => {
  const says = ['edit', 'Change', '联络卡', ' 旧名片', CARD];
  const { turn, text } = await edited('我搬到梧桐街66号了 card.txt还是旧的', { 'card.txt': CARD }, says);
  expect([turn.problem.code, text]).toEqual(['NOTHING_DONE', CARD]);
});

test('of two like lines, the one under the heading that is named changes', async () => {
  const text = '# 人物设定\n## 沈青\n年龄：27\n## 陆川\n年龄：27\n';
  const says = ['edit', 'Change', '年龄：27', ' 年龄：32'];
  expect((await edited('人物设定里陆川年龄是32', { '人物设定.md': text }, says)).text).toBe(
    text.replace(/27\n$/, '32\n'),
  );
});

test('one sentence of a short paragraph goes alone', async () => {
  const line = 'Blue hybrid. The bell is broken. New tyres.';
  const says = ['remove', 'Remove', line, 'sentence'];
  const { text } = await edited('cut the bell from ad.txt', { 'ad.txt': `For sale\n${line}\n` }, says);
  expect(text).toBe('For sale\nBlue hybrid. New tyres.\n');
});

test('a new line is held to what was dictated', () => {
  expect(wordsAppended('参加了培训。', '参加了培训，并协助清点物料。', '加一句：协助清点物料。')).toBe(
    '协助清点物料。',
  );
  expect(withBars('水 | 120', '| 物料 | 数量 |\n')).toBe('| 水 | 120 |');
  expect(withLastField('vague', 'a 甲\nb 乙\nc 丙\n', '加一个 vague 模糊的')).toBe('vague 模糊的');
  expect(withOtherWords('On 18 November', 'On 25 October', "it's the 25th")).toBe('On 25 November');
});

test.each([
  ['我们按步就班地做', '我们按部就班地做'],
  ['他迫不急待地打开', '他迫不及待地打开'],
  ['今后再接再励', '今后再接再厉'],
  ['书单表里补一本活着', '书单表里补一本活着'],
  ['一如既往地支持', '一如既往地支持'],
])('the idioms of %s', async (text, mended) => {
  expect(await idiomsMended(text, async (all) => all.find((one) => one.endsWith('厉')))).toBe(mended);
});

test.each([
  ['from the harbour', 'from the harbor'],
  ['we organised the centre', 'we organized the center'],
  ['a study of erosion', 'a study on erosion'],
  ['by the waterside', 'by the waterfront'],
  ['the assistant post', 'the assistant position'],
])('"%s" has no slip', (text, said) => expect(slipsMended(text, said)).toBe(text));

test('a list is sorted by its figures, under its title', async () => {
  const { text } = await edited('成绩.txt从高到低排', { '成绩.txt': '成绩\n冯雪 86\n蒋涛 93\n曹颖 78\n' }, [
    'edit',
    'highest',
  ]);
  expect(text).toBe('成绩\n蒋涛 93\n冯雪 86\n曹颖 78\n');
});

test('a like file that the model picked first is spared', async () => {
  const files = {
    'letter_bank.txt': 'Please close my account on 14 March.\n',
    'letter_hr.txt': 'This is my resignation.\nMy last day is 14 March.\n',
  };
  const says = [
    'edit',
    'letter_bank.txt',
    ',',
    'yes',
    'Change',
    'My last day is 14 March.',
    ' My last day is 28 March.',
  ];
  const k = await startReader({ files, says });
  await k.send('In my resignation letter, change my last day to 28 March');
  expect([k.read('letter_bank.txt'), k.read('letter_hr.txt')]).toEqual([
    files['letter_bank.txt'],
    files['letter_hr.txt'].replace('14', '28'),
  ]);
});
