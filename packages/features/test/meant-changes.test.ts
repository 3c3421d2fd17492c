import { keyTerms } from '@kohana/core';
import { describe, expect, test } from 'vitest';
import { unsure } from '../../../test/support/scripted-reader.ts';
import { daysBetweenIn } from '../src/files/day-count.ts';
import { isCrowdedOut } from '../src/files/details.ts';
import { chanceOfOwnAffair } from '../src/files/leanings.ts';
import { heldToLedger } from '../src/files/ledger.ts';
import { withLastWords, withMarkerOf } from '../src/files/new-line.ts';
import { groupNamesIn } from '../src/files/place.ts';
import { withSignCorrected } from '../src/files/respelling.ts';
import { hasFigureFromNowhere } from '../src/files/support.ts';
import { swapIn } from '../src/files/swap.ts';
import { isAtOddsWith } from '../src/files/working.ts';
import { slipsMended } from '../src/office/slips.ts';
import { after } from './reader-turn.ts';
import { run } from './table-steps.ts';

const labelsOffered = (turn) => turn.cards[0].data.choices.map(({ label }) => label);
const takesFirst = async (_prompt, _question, all) => all.map((_, at) => Number(at === 0));

describe('a question that is read as a change', () => {
  test('writes no day of its own into the file', async () => {
    const files = { '租车单.txt': '取车：6月26日\n还车：7月8日\n' };
    const says = ['edit', 'Change', '还车：7月8日', ' 还车：7月15日'];
    const { tree, turn } = await after('租车单改改还车的日子', files, says);
    expect([tree, labelsOffered(turn)]).toEqual([files, ['ask', 'edit']]);
  });

  test.each(['还车往后推一周', '还车改到15号', 'push the return back a week'])('is not seen in %s', (request) => {
    expect(hasFigureFromNowhere('7月8日', '7月15日', request)).toBe(false);
  });

  test('adds no opinion to the story', async () => {
    const files = { 'story.txt': 'It rained.\n' };
    const { tree, turn } = await after('keep going with my story?', files, ['continue', 'opinion']);
    expect([tree, labelsOffered(turn)]).toEqual([files, ['review', 'continue']]);
  });
});

describe('the days between two', () => {
  test.each([
    ['这趟一共住几晚', '2025年10月28日 入住\n11月4日 退房', '2025-10-28 - 2025-11-04'],
    ['一共放几天假', '2025年12月29日起放假，1月3日结束', '2025-12-29 - 2026-01-03'],
    ['how many nights are we staying', 'In: January 28, 2027\nOut: February 3, 2027', '2027-01-28 - 2027-02-03'],
    ['一共花了多少钱', '2025年10月28日 300\n11月4日 200', undefined],
    ['离退房还有几天', '2025年10月28日 入住\n11月4日 退房', undefined],
    ['这趟一共住几晚', '2025年10月28日 入住', undefined],
  ])('%s: %s', async (request, note, wanted) => {
    expect(await daysBetweenIn({ request }, note, '')).toBe(wanted);
  });

  test('are shown by code alone where the model gives another count', () => {
    const result = '9 天（头尾都算是 10 天）';
    expect(['住9晚', '共10天', '共516天'].map((answer) => isAtOddsWith(answer, result, ''))).toEqual([
      false,
      false,
      true,
    ]);
  });
});

describe('a line', () => {
  test('that is a new title replaces the title, though the text has its words', async () => {
    const files = { '汇报.md': '# 工作汇报\n本季度巡检管道。\n' };
    const says = ['edit', 'Change', '# 工作汇报', ' ## 三季度巡检小结'];
    const { k } = await after('汇报的标题改成“三季度巡检小结”', files, says);
    expect(k.read('汇报.md')).toBe('# 三季度巡检小结\n本季度巡检管道。\n');
  });

  test('goes under its group, in a list with no empty lines', async () => {
    const files = { '拼车.txt': '周六场\n阿紫\n大熊\n周日场\n老K\n桃桃\n' };
    const { k } = await after('拼车名单周六场加个皮蛋', files, ['add', 'Add', ' 皮蛋']);
    expect(k.read('拼车.txt')).toBe('周六场\n阿紫\n大熊\n皮蛋\n周日场\n老K\n桃桃\n');
  });

  test('that is dictated goes beside the one named, though the model would write over that', async () => {
    const files = { '流程.txt': '11:30 交换戒指\n11:40 抛捧花\n' };
    const says = ['add', '.', unsure({ Change: 0.85, Add: 0.15 }), '11:30 交换戒指', ' 11:35 致辞', ' 11:35 致辞'];
    const { k } = await after('流程里交换戒指后面加一项 11:35 致辞', files, says);
    expect(k.read('流程.txt').trim().split('\n').sort()).toEqual(['11:30 交换戒指', '11:35 致辞', '11:40 抛捧花']);
  });

  test('that was removed in error comes back, where the right one is called by its second field', async () => {
    const files = { '取货单.txt': '周五 蔺女士 草莓\n周六 小简 芋泥\n周日 仇先生 寿桃\n' };
    const { k } = await after('取货单里把小简那单删了', files, ['remove', 'Remove', '周六 小简 芋泥']);
    k.says.push('correct', '取货单里把仇先生那单删了', 'Remove', '周日 仇先生 寿桃');
    await k.send('不对，删错了，是仇先生');
    expect(k.read('取货单.txt')).toBe('周五 蔺女士 草莓\n周六 小简 芋泥\n');
  });

  test('has only the character respelt that a correction spells out', async () => {
    const step = {
      turn: { text: '错啦，是弓长张' },
      facts: { last: { request: '主持人换成章明' } },
      choose: takesFirst,
    };
    expect(await withSignCorrected(step, '主持人：章明', '主持人：张弓长')).toBe('主持人：张明');
    expect(await withSignCorrected(step, '主持人：章明', '主持人：张铭')).toBe('主持人：张铭');
  });
});

test.each([
  [groupNamesIn('周六场\n周日场\n老K\n桃桃'), []],
  [withLastWords('周二 10:00 茹雪 侧方', '周二 11:00 茹雪', '是11:00'), '周二 11:00 茹雪 侧方'],
  [withLastWords('周二 10:00 茹雪 侧方', '周二 11:00 茹雪', '11:00，侧方去掉'), '周二 11:00 茹雪'],
  [withMarkerOf('## 结尾', '### 结尾'), '### 结尾'],
  [
    swapIn('It is in the Old Hall.', 'It is at the New Barn.', 'swap Old Hall for New Barn'),
    { old: 'Old Hall', fresh: 'New Barn' },
  ],
  [swapIn('Bring an apple.', 'Bring a pear.', 'swap apple for pear'), undefined],
  [keyTerms('礼拜天轮到谁').includes('周日'), true],
  [isCrowdedOut('写个万圣节文案，10月31号变装立减', '万圣节快来', '中秋到店送月饼'), true],
  [isCrowdedOut('照名单写个通知，10月31号的', '通知', '名单 10月31号'), false],
  [
    slipsMended('I need money and it is near my house, becuase', "I need income and it's close to my home, because"),
    'I need money and it is near my house, because',
  ],
  [slipsMended('They left there coats.', 'They left their coats.'), 'They left their coats.'],
])('what code finds: %j', (got, wanted) => {
  expect(got).toEqual(wanted);
});

test("a term that is none of a list's amounts is not added", async () => {
  const texts = ['大舅 2000\n二姨 1200\n表姐 888'];
  expect(await heldToLedger({ request: '加一块儿多少' }, '2000 + 1200 + 888 + 1', { texts })).toBe('2000 + 1200 + 888');
});

test('a question about their own notes is told from one that anyone can answer, against the model', async () => {
  expect(await chanceOfOwnAffair('我去年总结里写了几条计划', 0.2)).toBeGreaterThan(0.5);
  expect(await chanceOfOwnAffair('一斤等于多少克', 0.6)).toBeLessThan(0.5);
});

describe('whole files', () => {
  test('go to the folder that was named, and to none that the model puts it in', async () => {
    const { names } = await after('总结移到“往年”文件夹', { '总结.txt': 'a\n' }, ['move', '2023/往年/']);
    expect(names).toEqual(['往年/总结.txt']);
  });

  test('leave behind the one that is named to stay', async () => {
    const files = { '开庭备忘.txt': '带原件\n', '樊某起诉状.txt': '货款\n' };
    const { names } = await after('樊某的材料移到旧案文件夹，开庭备忘不用动', files, [
      'move',
      '旧案/',
      'leave',
      '樊某起诉状.txt',
    ]);
    expect(names).toEqual(['开庭备忘.txt', '旧案/樊某起诉状.txt']);
  });

  test('that share the word by which one is to be deleted are asked about', async () => {
    const files = {
      'coupon b.txt': 'Pizza. Expired.\n',
      'coupon c.txt': 'Golf. Expired.\n',
      'coupon d.txt': 'Wash.\n',
    };
    const { tree, turn } = await after('delete the coupon files marked expired', files, ['delete', 'coupon b.txt']);
    expect(tree).toEqual(files);
    expect(turn.cards[0].data.choices.at(-1)).toMatchObject({ path: 'coupon b.txt', others: ['coupon c.txt'] });
  });
});

describe('a table', () => {
  const files = { 'a.csv': '树苗,产地,棵数\n桂花,湖州,150\n银杏,邳州,40\n' };

  test('gets a value for each row that is named, with no comma between them', async () => {
    const scripts = [
      "Do: set value\nUPDATE t SET [棵数] = 110 WHERE [树苗] = '桂花';",
      "Do: set value\nUPDATE t SET [棵数] = 25 WHERE [树苗] = '银杏';",
    ];
    const { text } = await run('edit', '桂花剩110了银杏剩25', scripts, files, 'set value');
    expect(await text('a.csv')).toMatch(/桂花,湖州,110\n银杏,邳州,25/);
  });

  test('has no cell emptied in a column that the request does not name', async () => {
    const script = "Do: set value\nUPDATE t SET [产地] = NULL WHERE [树苗] = '桂花';";
    await expect(run('edit', '桂花的棵数不对', script, files)).rejects.toMatchObject({ code: 'NOTHING_DONE' });
  });

  test('is compared with its other version by their differences, and by no query', async () => {
    const both = { ...files, 'b.csv': files['a.csv'].replace('150', '90') };
    expect(await run('compare', '哪样变了', 'SELECT 1;', both, 'yes')).toMatchObject({ end: 'pass', questions: [] });
  });
});
