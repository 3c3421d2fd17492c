import { describe, expect, test } from 'vitest';
import { layOut, treeOf } from '../../../apps/server/src/eval/tree.ts';
import { startReader, unsure } from '../../../test/support/scripted-reader.ts';
import { lineMeant } from '../src/files/own-line.ts';
import { piecesOf } from '../src/files/passages.ts';
import { placesIn, withLine } from '../src/files/place.ts';
import { asName, nameSpelledOut, nameToRespell } from '../src/files/respelling.ts';
import { swapIn } from '../src/files/swap.ts';
import { topOf } from '../src/sheets/query-kin.ts';
import { run } from './table-steps.ts';

describe('a query', () => {
  const year = new Date().getFullYear();
  test.each([
    [
      'takes the year that is given for this one',
      '24年一季度谁到期',
      `SELECT 姓名 FROM a WHERE 到期 BETWEEN '${year}-01-01' AND '${year}-03-31';`,
      `姓名,到期\n阿红,2024-02-01\n阿磊,${year}-02-01\n`,
      'yes',
      /\*\*阿红\*\*/,
    ],
    [
      'adds up totals of one row each',
      '一共多少人次',
      'SELECT SUM(人数) FROM a GROUP BY 路线;',
      '路线,人数\n甲,9\n乙,14\n',
      'no',
      /\*\*23\*\*/,
    ],
    [
      'names who owes a total',
      '谁没交齐，总共差多少',
      'SELECT 应交 - 已交 FROM a;',
      '幼儿,应交,已交\n一诺,9,9\n梓航,9,2\n',
      'total',
      /\*\*7\*\*\s+梓航/,
    ],
    [
      'ranks by the excess',
      'what is furthest over',
      'SELECT Item, Budget - Actual FROM a WHERE Actual > Budget ORDER BY Budget - Actual DESC LIMIT 1;',
      'Item,Budget,Actual\nHall,9,10\nBand,2,7\n',
      'no',
      /Band.*\*\*5\*\*/s,
    ],
    [
      'weights an average',
      '按学分加权平均是几分',
      'SELECT AVG(成绩 * 学分) FROM a GROUP BY 课程;',
      '课程,学分,成绩\n甲,1,60\n乙,3,80\n',
      '学分',
      /\*\*75\*\*/,
    ],
    [
      'finds 三月 in 3月, and the category that is meant in other words',
      '三月油钱花了多少',
      "SELECT SUM(金额) FROM a WHERE 日期 LIKE '三月%';",
      '日期,项目,金额\n3月2日,加油,4\n3月3日,过路费,10\n3月6日,加油,3\n3月8日,补胎,20\n4月1日,加油,40\n4月2日,补胎,80\n',
      '加油',
      /\*\*7\*\*/,
    ],
    [
      'lists no name that only shares a word with a column',
      'which are under 20 mins walk',
      'SELECT Street FROM a WHERE Walk < 20;',
      'Street,Walk\nAlder Row,12\nDray Lane,28\nFoundry Walk,19\nHythe Road,35\n',
      'no',
      /Street: text.*Alder/s,
    ],
    [
      'compares the column that the model picks of two that are spoken of',
      'anyone in twice? go by email, names are typed anyhow',
      'SELECT Name FROM a GROUP BY Name HAVING COUNT(*) > 1;',
      'Name,Email\nLu,a@x.org\nLu,b@x.org\nKate,k@x.org\nKatie,k@x.org\nPia,p@x.org\nP,p@x.org\nJo,j@x.org\n',
      'Email',
      /Katie/,
    ],
  ])('%s', async (_name, request, sql, table, answer, shown) => {
    const { reply, questions } = await run('ask', request, sql, { 'a.csv': table }, answer);
    expect(`${questions[0]}\n${reply}`).toMatch(shown);
  });
});

test.each([
  ['lacks its brackets', ['Do: add column\nName: Used\nFormula: Now - Before\n'], '3'],
  [
    'multiplies words',
    [
      'Do: add column\nName: Used\n',
      'Do: add column\nName: Used\nFormula: [Flat]*[Now]\n',
      'Do: add column\nName: Used\nFormula: [Before] * [Now]\n',
    ],
    '10',
  ],
])('a formula that %s is mended', async (_name, script, value) => {
  const { text } = await run('edit', 'add Used', script, { 'a.csv': 'Flat,Before,Now\nTop,2,5\n' });
  expect(await text('a.csv')).toBe(`Flat,Before,Now,Used\nTop,2,5,${value}\n`);
});

test.each([
  ['是锋利的锋不是山峰的峰', '第一名：张晓峰\n向张晓峰学习，勇攀高峰。', { old: '晓峰', fresh: '晓锋' }],
  ['是"婧"不是"静"', '有请沈静。请安静。沈静入场。', { old: '沈静', fresh: '沈婧' }],
  ['把苏雨改成王语嫣', '苏雨来了。苏雨走了。', undefined],
])('%s may respell a name, or none', (request, text, swap) => {
  const found = nameToRespell(text, request);
  expect(found && { old: found.old, fresh: found.fresh }).toEqual(swap);
});

test.each([
  ['新娘苏晴入场', '新娘苏卿入场', { old: '苏晴', fresh: '苏卿' }],
  ['请及时反应', '请及时反映', undefined],
  ['新娘苏晴入场', '新娘苏梅入场', undefined],
])('%s as %s respells a name, or does not', (old, line, swap) => {
  expect(asName(old, line)).toEqual(swap);
});

test('a field is changed, and not the title that is nothing like it', () => {
  const pieces = piecesOf('Match v Ashby Colts\nPitch: 2\n');
  expect(lineMeant(pieces[0], 'Pitch 5', pieces, 'change the match to pitch 5').text).toBe('Pitch: 2');
});

test('a new row takes its turn in a table that goes by the clock', () => {
  const [text, row] = ['| At | Who |\n| --- | --- |\n| 07:00 | Al |\n| 19:00 | Bo |\n', '| 15:00 | Cy |'];
  expect(withLine(text, row, placesIn(text, 'add it', row).at(-1))).toContain('Al |\n| 15:00 | Cy |\n| 19:00');
});

test('of two cells with the same words, only that of the named column changes', async () => {
  const text =
    '| 科室 | 上午 | 下午 |\n| --- | --- | --- |\n| 眼科 | 温医生 | 雷医生 |\n| 口腔门诊 | 雷医生 | 雷医生 |\n';
  const says = ['edit', 'Change', '| 口腔门诊 | 雷医生 | 雷医生 |', ' | 口腔门诊 | 裴医生 | 裴医生 |\n', 'Done'];
  const k = await startReader({ files: { 'a.md': text }, says });
  await k.send('a.md 口腔门诊下午换成裴医生');
  expect(k.read('a.md')).toContain('| 口腔门诊 | 雷医生 | 裴医生 |');
});

test('"it looks a mess" after a change sorts no folder unasked', async () => {
  const says = ['remove', '+', 'tidy', 'tidy', 'Remove', 'milk', 'Done'];
  const k = await startReader({ files: { 'a.txt': 'milk\neggs\n' }, says });
  await layOut(k.workspace, { 'b.pdf': 'Warranty' });
  const { steps } = await k.send('take milk off a.txt, it looks a mess');
  expect(await treeOf(k.workspace)).toMatchObject({ 'a.txt': 'eggs\n', 'b.pdf': expect.any(String) });
  expect(steps.some(({ kind }) => kind === 'choice')).toBe(true);
});

test.each([
  [
    '糖蒜几号能开',
    '2025年\n豆角：5月6日入坛，泡12天\n糖蒜：5月20日入坛，泡25天\n',
    ['ask', 'after'],
    '= 2025年6月14日',
  ],
  [
    '退租最晚几号说',
    '到期日：2026年8月20日\n退租须在到期日前45天通知\n选课：4月10日\n',
    ['ask', 'before'],
    '= 2026年7月6日',
  ],
  ['一人摊多少', '营位 240\n食材 60\n去的人：我、大鹏、小伊\n', ['calculate', 'Sum', ' 240 + 60\n', '每人'], '= 100'],
])('%s is worked out by code', async (message, text, says, working) => {
  const k = await startReader({ files: { 'a.txt': text }, says: [...says, ' 见下。'] });
  expect(JSON.stringify((await k.send(`a.txt ${message}`)).steps)).toContain(working);
});

test('the reason for a removal replaces no name', async () => {
  const says = [
    'remove',
    'Remove',
    'Prague was wild.',
    unsure({ Add: 0.52, Replace: 0.3, Done: 0.18 }),
    ' Clodagh\n',
    ' his nan\n',
  ];
  const k = await startReader({ files: { 'a.txt': 'Hello all.\nPrague was wild.\nThen he met Clodagh.\n' }, says });
  await k.send('take Prague out of a.txt, his nan will be there');
  expect(k.read('a.txt')).toBe('Hello all.\nThen he met Clodagh.\n');
});

test("the user picks the table where a stray word goes against the model's choice", async () => {
  const files = { 'crop.csv': 'Site,Kg\nHeath,3\n', 'jars.csv': 'Label,Boxes\nhoney,8\n' };
  const k = await startReader({ files, says: ['calculate', unsure({ crop: 0.6, jars: 0.4 })] });
  expect((await k.send('how much honey did I get')).steps.at(-1).kind).toBe('choice');
});

test('a new name does not take the place of a part of the old one', () => {
  const swap = swapIn('环洱海骑行，回洱海云居。', '环苍山别院骑行，回苍山别院。', '洱海云居全换成苍山别院');
  expect(swap).toEqual({ old: '洱海云居', fresh: '苍山别院' });
});

test('a new row is not named after the one that it follows', async () => {
  const script = ['Do: add row\n饮品: 甘露\n', 'Do: add row\n饮品: 乌龙\n奶: 0\n'];
  const { text } = await run(
    'edit',
    '甘露下面插一行：乌龙，奶0',
    script,
    { 'a.csv': '饮品,奶\n甘露,8\n绿茶,1\n' },
    '在甘露后面',
  );
  expect(await text('a.csv')).toBe('饮品,奶\n甘露,8\n乌龙,0\n绿茶,1\n');
});

test('the user is asked before several files are changed that may only be to be renamed', async () => {
  const files = { '111.txt': '顾客：邝美玲\n', '222.txt': '顾客：司徒健\n' };
  const k = await startReader({ files, says: [unsure({ edit: 0.55, rename: 0.45 }), '111.txt', ','] });
  const { steps, changes } = await k.send('change 111 and 222 to the customers');
  expect([steps.at(-1).kind, changes]).toEqual(['choice', []]);
});

test.each([
  ['yes', '苏语入场。\n苏语致辞。\n下雨改室内。\n'],
  ['no', '苏雨入场。\n苏雨致辞。\n下雨改室内。\n'],
])('a name is respelt throughout, or left, where the model says %s', async (answer, after) => {
  const text = '苏雨入场。\n苏雨致辞。\n下雨改室内。\n';
  const step = { request: '新娘是语文的语不是下雨的雨', choose: async () => [Number(answer === 'yes')] };
  const swap = await nameSpelledOut(step, text, '苏雨入场。');
  expect(swap ? text.replaceAll(swap.old, swap.fresh) : text).toBe(after);
});

test.each([
  ['is dropped', "[夜班] = '小赵' WHERE [夜班] = '高峰'", '周五,高峰,'],
  ['in another column is made', "[备注] = '小赵' WHERE [夜班] = '高峰'", '周五,高峰,小赵'],
])('after two cells have changed places, a new value for one of them %s', async (_name, update, row) => {
  const request = '高峰跟袁野换夜班，高峰备注小赵';
  const script = `Do: swap rows\nDo: set value\nUPDATE t SET ${update};`;
  const files = { 'a.csv': '日期,夜班,备注\n周一,高峰,\n周五,袁野,\n' };
  const wishes = { [request]: 'swap rows', 高峰备注小赵: 'set value' };
  const { text } = await run('edit', request, script, files, 'no', wishes);
  expect(await text('a.csv')).toBe(`日期,夜班,备注\n周一,袁野,\n${row}\n`);
});

test.each([
  ['SELECT 塘, MIN(氧) FROM a GROUP BY 塘;', 'ORDER BY MIN(氧) LIMIT 1;'],
  ['SELECT 塘, SUM(氧) FROM a GROUP BY 塘;', 'ORDER BY SUM(氧) DESC LIMIT 1;'],
  ['SELECT 塘, SUM(氧) FROM a GROUP BY 塘 ORDER BY SUM(氧);', 'ORDER BY SUM(氧) LIMIT 1;'],
])('the first of %s is found by code', (sql, ending) => {
  expect(topOf(sql)).toBe(`${sql.replace(/(?: ORDER BY .*)?;$/, '')} ${ending}`);
});

test('an average is not narrowed to the last of a column of words', async () => {
  const sql = 'SELECT AVG(蛋) FROM a WHERE 哪天 >= (SELECT MAX(哪天) FROM a);';
  const { reply } = await run('calculate', '平均下多少蛋', sql, { 'a.csv': '哪天,蛋\n头天,380\n次日,390\n' }, 'yes');
  expect(reply).toContain('**385**');
});

test('a Stop during a query is not taken for a fault to try again after', async () => {
  const files = { 'a.csv': '姓名,分\n张三,1\n' };
  await expect(
    run('ask', '谁几分', ['SELECT 分 FROM a;', 'SELECT 姓名 FROM a;'], files, 'no', {}, AbortSignal.abort()),
  ).rejects.toMatchObject({ name: 'AbortError' });
});

test('the ticked items go, though the model finds no line for them', async () => {
  const text = '- [x] tent\n- [ ] stove\n- [x] rope\n- [ ] map\n- [ ] mugs\n';
  const level = Object.fromEntries(
    text
      .trim()
      .split('\n')
      .map((line) => [line, 0.2]),
  );
  const says = ['remove', 'Remove', unsure({ ...level, '- [x] tent': 0.21 }), '[x];'];
  const k = await startReader({ files: { 'a.md': text }, says });
  await k.send('clear all the finished ones out of a.md');
  expect(k.read('a.md')).toBe('- [ ] stove\n- [ ] map\n- [ ] mugs\n');
});

test('rows that are listed by a category alone are named', async () => {
  const files = { 'a.csv': '学员,课程,缴费\n小宋,初级,已交\n小毕,初级,未交\n' };
  const { reply } = await run('ask', '哪个娃未交', "SELECT 课程 FROM a WHERE 缴费 = '未交';", files, 'yes');
  expect(reply).toContain('小毕');
});
