import { describe, expect, test } from 'vitest';
import { treeOf } from '../../../apps/server/src/eval/tree.ts';
import { unsure } from '../../../test/support/scripted-reader.ts';
import { areApart, heldToLedger, ledgerFor } from '../src/files/ledger.ts';
import { withLabelOf } from '../src/files/new-line.ts';
import { withShiftWorkedOut } from '../src/files/shift.ts';
import { withDaysOf } from '../src/files/translation.ts';
import { withoutRepeatsIfMeant, withTradeIfMeant } from '../src/files/whole-list.ts';
import { after } from './reader-turn.ts';

/** A step whose model gives these answers wherever one is on offer, and otherwise the last choice. */
const stepOf = (request, ...answers) => ({
  request,
  label: 'edit',
  choose: async (_prompt, _question, choices) => {
    const chosen = choices.find((choice) => answers.includes(choice)) ?? choices.at(-1);
    return choices.map((choice) => Number(choice === chosen));
  },
});

describe('a sum over a list', () => {
  test.each([
    [
      'gains the entry that was skipped',
      '还没结的多少',
      '甲 18 已结\n乙 65 未结\n丙 24 未结\n丁 12 未结',
      ['未结'],
      '65 + 24',
      '65 + 24 + 12',
    ],
    [
      'takes no date for an amount',
      '奶茶多少',
      '3.2 奶茶 18\n3.5 打车 32\n3.11 奶茶 22\n4.6 奶茶 19',
      ['奶茶;'],
      '3.2 + 3.11',
      '18 + 22 + 19',
    ],
    [
      'takes no house number for one',
      '该收多少',
      '每箱38元\n1. 3栋王姐 2箱\n2. 小鹿 1箱\n3. 老唐 4箱',
      [],
      '38 * (3 + 1 + 4)',
      '38 * (2 + 1 + 4)',
    ],
    [
      'is completed where all are wanted',
      '一共多少',
      '车 58元\n房 42元\n饭 13元\n票 9元',
      ['all'],
      '58 + 42 + 13',
      '58 + 42 + 13 + 9',
    ],
    [
      'is left where only some are',
      '不算玩的',
      '车 58元\n房 42元\n饭 13元\n票 9元',
      ['some'],
      '58 + 42 + 13',
      '58 + 42 + 13',
    ],
    [
      'is left where those taken share a word',
      'closed',
      'a 42 won\nb 25 lost\nc 17 won\nd 34 won',
      ['all'],
      '42 + 17 + 34',
      '42 + 17 + 34',
    ],
    [
      'gains no total line',
      '一共多少',
      '车 58元\n房 42元\n饭 13元\n合计 113元',
      ['all'],
      '58 + 42 + 13',
      '58 + 42 + 13',
    ],
  ])('%s', async (_name, request, text, answers, written, held) => {
    const step = stepOf(request, ...answers);
    expect(await heldToLedger(step, written, await ledgerFor(step, [text]))).toBe(held);
  });

  test('gains nothing from a list that was only read beside it', async () => {
    const texts = ['Train 84\nHotel 129\nTaxi 17\nDinner 23', 'Train 61\nLunch 12'];
    expect(await heldToLedger(stepOf('in all', 'all'), '84 + 129 + 17 + 23', { texts })).toBe('84 + 129 + 17 + 23');
  });

  test.each([
    ['hours in March', ['only'], 'Mar 3 Al 2\nMar 8 Bo 1'],
    ['hours since March', ['too'], 'Feb 25 Cy 4\nMar 3 Al 2\nMar 8 Bo 1\nApr 2 Di 5'],
  ])('of the %s is shown only those entries', async (request, answers, shown) => {
    const { texts } = await ledgerFor(stepOf(request, ...answers), ['Feb 25 Cy 4\nMar 3 Al 2\nMar 8 Bo 1\nApr 2 Di 5']);
    expect(texts).toEqual([shown]);
  });

  test('is narrowed by a status and then by a name', async () => {
    const text = 'Leo 2 paid\nLeo 3 not paid\nAna 1 not paid\nLeo 4 not paid';
    const { meant } = await ledgerFor(stepOf('what does leo owe', 'not paid'), [text]);
    expect(meant).toEqual(['Leo 3 not paid', 'Leo 4 not paid']);
  });

  test('has a second list in view only where that may hold its prices', () => {
    const bought = '苹果 2斤\n香蕉 3斤\n葡萄 1斤';
    expect(
      ['苹果 5元\n香蕉 4元\n葡萄 9元', '沙发 32元\n餐桌 15元\n书柜 9元'].map((one) => areApart(bought, one)),
    ).toEqual([false, true]);
  });
});

test.each([
  ['a.txt 四个人A一人多少', '营位 240\n食材 60\n', ['calculate', 'Sum', ' 240 + 60\n', '每人', ' 见下。'], '= 75'],
  ['要写480页，写了195，一天15还得几天', '', ['calculate', 'Sum', ' 480 - 195\n', '/ 15', ' 见下。'], '= 19'],
  [
    'a.txt 撤展是星期几',
    '撤展：2025年9月13日\n',
    ['calculate', 'Answer', ' 星期三。', ' 2025-09-13\n', ' 见下。'],
    '星期六',
  ],
])('%s is worked out by code', async (message, text, says, working) => {
  const { turn } = await after(message, text ? { 'a.txt': text } : {}, says);
  expect(JSON.stringify(turn.steps)).toContain(working);
});

describe('a new name', () => {
  const files = { 'asdf.md': '# The Salt Orchard\nThe trees lean inland.\n' };
  const torn = unsure({ Given: 0.8, Text: 0.2 });
  test.each([
    ["the poem's title", [torn, "poem's title", 'The Salt Orchard', 'The Salt Orchard;'], 'The Salt Orchard.md'],
    ['entry 3', [torn, 'entry 3', 'The Salt Orchard', unsure({ The: 0.98, entry: 0.02 })], 'entry 3.md'],
    ['entry 3', ['Given', '?', ' entry 3'], 'entry 3.md'],
    ['its heading', ['Text', 'The Salt Orchard The trees'], 'The Salt Orchard.md'],
    ['its title', ['Text', '1. The Salt Orchard, a poem'], 'The Salt Orchard.md'],
  ])('for %s, after %j, is %s', async (words, says, name) => {
    const { tree } = await after(`rename asdf.md to ${words}`, files, ['rename', ...says]);
    expect(Object.keys(tree)).toEqual([name]);
  });

  test('from its text goes to each of two files that are named', async () => {
    const two = { '111.txt': '借条\n今借到五千元。\n', '222.txt': '辞职信\n申请离职。\n' };
    const { tree } = await after('111和222各按第一行重新命名', two, [
      'rename',
      '111.txt',
      ';',
      'Text',
      '借条',
      '辞职信',
    ]);
    expect(Object.keys(tree).sort()).toEqual(['借条.txt', '辞职信.txt']);
  });

  test("of a copy is no folder's", async () => {
    const { tree } = await after('copy asdf.md as spare', files, ['copy', 'spare/', 'Given']);
    expect(Object.keys(tree).sort()).toEqual(['asdf.md', 'spare.md']);
  });
});

describe('moving some files', () => {
  const invoices = { 'inv-1.txt': 'Status: paid', 'inv-2.txt': 'Status: open', 'inv-3.txt': 'Status: paid' };

  test('offers those of the status together, where the model listed another', async () => {
    const says = ['move', 'done/', 'inv-2.txt', ';', 'Files: paid ones\nFolder: done', 'paid;', 'yes', 'yes', 'yes'];
    const { k, turn } = await after('move the paid inv files into done', invoices, says);
    expect(turn.steps.at(-1).text.en).toContain('1. inv-1.txt, inv-3.txt');
    says.splice(0, says.length, 'done/');
    await k.send('1');
    expect(Object.keys(await treeOf(k.workspace)).sort()).toEqual(['done/inv-1.txt', 'done/inv-3.txt', 'inv-2.txt']);
  });

  test('asks before it makes up a folder for what may be to go', async () => {
    const { turn, tree } = await after('put away inv-1.txt', invoices, [
      unsure({ move: 0.7, delete: 0.3 }),
      'old/',
      'Files: inv-1\nFolder: -',
    ]);
    expect([tree, turn.steps.at(-1).data.choices.map(({ label }) => label)]).toEqual([invoices, ['delete', 'move']]);
  });
});

test.each([
  ['yes', '1. 山猫\n2. 老K\n3. 山猫\n4. 阿布\n', '1. 山猫\n2. 老K\n3. 阿布\n'],
  ['no', '山猫\n山猫\n', undefined],
  ['yes', '# 周一\n跑步\n# 周二\n跑步\n', undefined],
])('after a %s, %j without repeats is %j', async (answer, text, left) => {
  expect(await withoutRepeatsIfMeant(stepOf('有人报重了', answer), text)).toBe(left);
});

test.each([
  ['yes', '2日 钱芳\n4日 何丽'],
  ['no', '2日 钱芳\n4日 钱芳'],
])('two names trade places only after a yes: %s', async (answer, traded) => {
  expect(await withTradeIfMeant(stepOf('何丽跟钱芳换班', answer), '2日 何丽\n4日 钱芳', '2日 钱芳\n4日 钱芳')).toBe(
    traded,
  );
});

test('a correction that puts a line back does not change it again', async () => {
  const says = ['edit', 'Change', '王梓涵 82', ' 王梓涵 88\n', 'Done'];
  const { k } = await after('a.txt 王梓涵改成88', { 'a.txt': '王梓涵 82\n李子木 79\n' }, says);
  says.push(
    'correct',
    '王梓涵和李子木改成90',
    'Change',
    '李子木 79',
    ' 李子木 90\n',
    'Change',
    '王梓涵 82',
    ' 王梓涵 90\n',
    'Done',
  );
  await k.send('不对，是李子木90');
  expect(k.read('a.txt')).toBe('王梓涵 82\n李子木 90\n');
});

test('a removal that the model passed over is done by itself', async () => {
  const says = [
    'add',
    '.',
    unsure({ Add: 0.8, Remove: 0.2 }),
    ' - bubbles\n',
    'Done',
    'remove',
    'Remove',
    '- balloons',
    'Done',
  ];
  const { k } = await after('take off the balloons, add bubbles to a.md', { 'a.md': '- balloons\n- rug\n' }, says);
  expect(k.read('a.md')).toBe('- rug\n- bubbles\n');
});

test('a new line has no bullet where the list has none', async () => {
  const { k } = await after('a.txt 加一步洗手', { 'a.txt': '开灯\n泡茶\n' }, ['add', 'Add', ' - 洗手\n', 'Done']);
  expect(k.read('a.txt')).toBe('开灯\n泡茶\n洗手\n');
});

test('a changed line keeps its day, and takes the hour that is given', () => {
  expect(withLabelOf('周四 小范', '丽姐', '')).toBe('周四 丽姐');
  expect(withLabelOf('牛奶 两盒', '酸奶', '')).toBe('酸奶');
  expect(withShiftWorkedOut('周六 9:00-18:00', '周六 9:00-22:00', '周六开到晚上9点')).toBe('周六 9:00-21:00');
});

test.each([
  ['本周四停水，周五恢复', 'Off on Wednesday, back on Friday', 'Off on Thursday, back on Friday'],
  ['周一或周三', 'Wednesday or Monday', 'Wednesday or Monday'],
  ['Closed on Sundays', '周六休息', '周日休息'],
  ['每周一次', 'Every Tuesday', 'Every Tuesday'],
  ['请在一月十日前下单。', 'Order by October 10th.', 'Order by January 10th.'],
  ['3月5日到，4月5日走。', 'In on 5 March, out on 5 April.', 'In on 5 March, out on 5 April.'],
  ['周二寄出。', 'Sent on Wednesday.\n\n周二寄出。', 'Sent on Tuesday.\n\n周二寄出。'],
])('a translation of %s has its weekdays and months', (source, text, mended) => {
  expect(withDaysOf(source, text)).toBe(mended);
});

test('the name that a copy has been given is not then given to its original', async () => {
  const says = ['copy', '+', 'rename', 'rename', '四月表', '三月表.txt', 'Given', '四月表'];
  const { tree } = await after('三月表.txt拷一份，叫四月表', { '三月表.txt': '配电房\n' }, says);
  expect(Object.keys(tree).sort()).toEqual(['三月表.txt', '四月表.txt']);
});

test('a renaming that is corrected is done anew', async () => {
  const { k } = await after('a1.txt改名叫心得', { 'a1.txt': '配电房\n' }, ['rename', 'Given', '心得']);
  k.says.push('correct', 'amended', 'a1.txt改名叫总结', 'file', 'Given', '总结');
  await k.send('不对，是总结');
  expect(Object.keys(await treeOf(k.workspace))).toEqual(['总结.txt']);
});
