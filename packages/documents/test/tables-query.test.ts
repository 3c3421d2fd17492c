import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../../../test/support/folders.ts';
import { readDocument } from '../src/index.ts';
import { queryTables, schemaOf } from '../src/sql/index.ts';

const FILES = {
  '销售.csv':
    '姓名,地区,金额（元）,日期\n张三,华东,"1,200",2026/1/5\n李四,East,30,2026年2月1日\n王五,华东,待定,2026/2/3\n张 三,EAST,7,2026/2/9\n合计,,1237,\n',
  '名单.csv': '姓名\n张三\n李四\n赵六\n',
  'odd.csv': 'item,price,day\na,$5,01/02/2026\nb,€7,03/04/2026\n',
  'maybe.csv': 'name,n\na,1\nb,2\nc,3\n',
};

async function ask(sql, options = {}, given = FILES) {
  const folder = tempFolder(given);
  const files = Object.keys(given).map(async (file) => ({ file, ...(await readDocument(join(folder, file))) }));
  return queryTables(schemaOf(await Promise.all(files)), sql, { language: 'zh', ...options });
}

test('an answer says what was counted, and which rows', async () => {
  expect(await ask(`SELECT sum("金额（元）") AS total FROM 销售 WHERE 地区 = '华东';`)).toMatchObject({
    header: ['金额（元）的合计'],
    rows: [[1200]],
    counted:
      "金额（元）的合计；只算 地区 = '华东' 的行；数据是 销售.csv 第 2-5 行，共 4 行，不含合计行（第 6 行）；符合的有 2 行（第 2, 4 行）；「金额（元）」有 1 格不是数字（如「待定」），没有算",
  });
});

test.each([
  [
    "SELECT strftime('%Y-%m', 日期), sum(金额_元) FROM 销售 GROUP BY 1",
    [
      ['2026-01', 1200],
      ['2026-02', 37],
    ],
  ],
  ['SELECT 姓名 FROM 名单 WHERE 姓名 NOT IN (SELECT 姓名 FROM 销售)', [['赵六']]],
  ['SELECT 姓名, count(*) FROM 销售 GROUP BY 姓名 HAVING count(*) > 1', [['张三', 2]]],
  ['SELECT 姓名 FROM 销售 WHERE 金额_元 > 100', [['张三']]],
  ['SELECT sum(金额_元) / count(*) FROM 销售 WHERE 地区 = "east"', [[18.5]]],
  [
    'SELECT price_unit, sum(price) FROM odd GROUP BY price_unit',
    [
      ['$', 5],
      ['€', 7],
    ],
  ],
])('%s', async (sql, rows) => {
  expect((await ask(sql)).rows).toEqual(rows);
});

test.each([
  ['02.01.2026', '01.02.2026', '20.02.2026'],
  ['Jan 2, 2026', '1 February 2026', '2026年2月20日'],
  [46_024, 46_054, 46_073],
])('labels and dates such as %s count however they are spelled', async (...dates) => {
  const rows = ['East', 'EAST', 'Ｅａｓｔ.'].map((region, at) => `${dates[at]};${region};${10 ** at}`);
  const sql = "SELECT sum(Amount) FROM a WHERE Region = 'East' AND Date LIKE '2026-02%'";
  expect((await ask(sql, {}, { 'a.csv': ['Date;Region;Amount', ...rows].join('\n') })).rows).toEqual([[110]]);
});

test('a column that is named by its number or alias is spelled out', async () => {
  const { counted } = await ask('SELECT name, sum(n) AS t FROM maybe GROUP BY 1 ORDER BY t DESC', { language: 'en' });
  expect(counted).toContain('name, total n; for each name; ordered by total n from the highest');
});

test('a row in doubt gives two results', async () => {
  expect(await ask('SELECT sum(n) FROM maybe')).toMatchObject({
    rows: [[6]],
    otherwise: { reason: '第 4 行（可能是合计）', rows: [[3]] },
  });
});

test.each([
  ['DELETE FROM 销售', 'Only one SELECT'],
  ['SELECT 1 FROM 销售; DROP TABLE 销售', 'Only one SELECT'],
  ['SELECT 工资 FROM 销售', 'no such column'],
  ['SELECT sum(姓名) FROM 销售', 'does not hold numbers'],
  ["SELECT count(*) FROM 销售 WHERE 地区 = '华东区'", 'It has: 华东'],
  ['SELECT sum(price) FROM odd', 'different units ($, €)'],
  ['SELECT max(day) FROM odd', '01/02/2026 in "day" can be read in two ways'],
])('%s is refused', async (sql, message) => {
  await expect(ask(sql)).rejects.toThrow(message);
});

test('a query that never ends is stopped', async () => {
  const endless = 'WITH RECURSIVE c(x) AS (SELECT 1 FROM maybe UNION ALL SELECT x + 1 FROM c) SELECT count(*) FROM c';
  await expect(ask(endless, { seconds: 1 })).rejects.toMatchObject({ code: 'QUERY_TOO_SLOW' });
});

test('an empty cell that is taken from another counts as 0, and the answer says so', async () => {
  const files = { '账.csv': '客户,应收,已收\n甲,500,200\n乙,80,\n丙,40,40\n' };
  const { rows, counted } = await ask('SELECT sum(应收 - 已收) FROM 账', {}, files);
  expect(rows).toEqual([[380]]);
  expect(counted).toContain('「已收」空着的按 0 算');
  expect((await ask('SELECT avg(已收) FROM 账', {}, files)).rows).toEqual([[120]]);
});

test('a skipped place is put in words', async () => {
  const { rows, counted } = await ask('SELECT name FROM maybe ORDER BY n DESC LIMIT 1 OFFSET 1');
  expect(rows).toEqual([['b']]);
  expect(counted).toContain('跳过前 1 个');
});

test.each(["!= 'Paid'", "NOT IN ('paid')", "NOT LIKE 'pa%'"])(
  'a row with an empty cell is among those %s',
  async (denial) => {
    const files = { 'dues.csv': 'name,state\nAnn,Paid\nBo,\nCy,Late\n' };
    expect((await ask(`SELECT name FROM dues WHERE state ${denial}`, {}, files)).rows).toEqual([['Bo'], ['Cy']]);
  },
);

test('a rate is a percentage, and a price for 100 is not', async () => {
  const files = { 'a.csv': 'item,x,y\np,3,10\nq,1,10\n' };
  const { rows } = await ask('SELECT x / y * 100 AS percent, x / y * 100 AS price FROM a LIMIT 1', {}, files);
  expect(rows).toEqual([['30%', 30]]);
});

test("a year's column is found by its heading", async () => {
  const files = { 'a.csv': 'course,2024,2025\nLatin,31,16\nArt,9,12\n' };
  expect((await ask('SELECT "2024" - "2025" FROM a', {}, files)).rows).toEqual([[15], [-3]]);
});
