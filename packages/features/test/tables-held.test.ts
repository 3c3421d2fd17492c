import { describe, expect, test } from 'vitest';
import { run } from './table-steps.ts';

describe('a query', () => {
  const files = {
    '渔获.csv':
      '日期,品种,买主,斤数,单价,船\n2025-03-02,蟹,阿海,10,4,甲1\n2025-03-09,带鱼,阿海,20,2,甲2\n2025-04-01,蟹,老柯,30,4,甲3\n2025-04-05,带鱼,老柯,5,2,甲4\n',
  };
  const ask = async (request, sql, answer) => (await run('ask', request, sql, files, answer)).reply;

  test.each([
    [
      'keeps a value beside the one tested',
      '阿海收了多少斤带鱼',
      "SELECT SUM(斤数) FROM 渔获 WHERE 买主 = '阿海';",
      /\*\*20\*\*/,
    ],
    [
      'takes the first of a month for the month',
      'what did 阿海 buy in March',
      "SELECT SUM(斤数) FROM 渔获 WHERE 日期 = '2025-03-01' AND 买主 = '阿海';",
      /\*\*30\*\*/,
    ],
    [
      'adds up a product in each group',
      '每个买主该付多少',
      'SELECT 买主, 斤数 * 单价 FROM 渔获 GROUP BY 买主;',
      /老柯 \| 130.*阿海 \| 80/s,
    ],
    [
      'groups by the column that is named',
      '哪个买主收得最多',
      'SELECT 船, SUM(斤数) FROM 渔获 GROUP BY 船 ORDER BY SUM(斤数) DESC LIMIT 1;',
      /老柯.*35/s,
    ],
    [
      'keeps the name whose latest is asked for',
      '甲2最近一次是哪天',
      "SELECT 船, 日期 FROM 渔获 WHERE 船 = '甲2' ORDER BY 日期 DESC LIMIT 1;",
      /2025-03-09/,
    ],
    [
      'loses a name that the request does not give',
      '最近一次是哪天',
      "SELECT 船, 日期 FROM 渔获 WHERE 船 = '甲2' ORDER BY 日期 DESC LIMIT 1;",
      /2025-04-05/,
    ],
    [
      'loses a test of a column that is not there',
      '这周卖了多少斤',
      'SELECT SUM(斤数) FROM 渔获 WHERE 周次 = 52;',
      /周次.*\*\*65\*\*/s,
    ],
  ])('%s', async (_name, request, sql, shown) => {
    expect(await ask(request, sql, 'yes')).toMatch(shown);
  });

  test('takes one day of another year for the month that is given', async () => {
    const sql = "SELECT SUM(斤数) FROM 渔获 WHERE 日期 = '2027-04-30';";
    expect(await ask('25年4月卖了多少斤', sql, 'yes')).toContain('**35**');
  });

  test('spends a budget once', async () => {
    const { reply } = await run(
      'calculate',
      '带了1000去买还剩多少',
      'SELECT (1000 - (斤数 * 单价)) FROM 渔获;',
      files,
      'yes',
    );
    expect(reply).toContain('**790**');
  });

  test('joins by the columns that have values in common', async () => {
    const two = { '订单.csv': '货号,数量\nW1,3\nW2,2\n', '价目.csv': '货号,品名,价\nW1,笔,2\nW2,本,5\n' };
    const sql = 'SELECT SUM(订单.数量 * 价目.价) FROM 订单 JOIN 价目 ON 订单.货号 = 价目.品名;';
    expect((await run('ask', '订单照价目一共多少钱', sql, two, 'join')).reply).toContain('**16**');
  });

  test('looks for a person on the shift that is named', async () => {
    const rota = { '排班.csv': '星期,白班,大夜\n周一,唐璐,金巧\n周二,金巧,唐璐\n' };
    const sql = "SELECT 星期 FROM 排班 WHERE 白班 = '唐璐' AND 大夜 = '唐璐';";
    expect((await run('ask', '唐璐哪天大夜', sql, rota)).reply).toContain('**周二**');
  });
});

describe('a change', () => {
  const changed = async (request, script, text) =>
    (await run('edit', request, script, { 'a.csv': text })).text('a.csv');
  const bookings = '姓名,时间,状态\n包丽,上午,已确认\n崔浩,上午,已取消\n侯斌,下午,已确认\n廖青,下午,已取消\n';
  const kept = '姓名,时间,状态\n包丽,上午,已确认\n侯斌,下午,已确认\n';

  test.each([
    ['a category that nobody named', "[时间] IN ('上午', '下午')"],
    ['a blank that no row has', "[状态] = '已取消' AND [时间] IS NULL"],
  ])('deletes no row by %s', async (_name, where) => {
    expect(await changed('取消了的删了吧', `Do: delete rows\nDELETE FROM t WHERE ${where};`, bookings)).toBe(kept);
  });

  test('puts a new code in the column of such codes', async () => {
    const script = "Do: set value\nUPDATE t SET [分机] = 79 WHERE [姓名] = '唐婉';";
    const table = await changed('唐婉搬到C06了，分机换成79', script, '工位,姓名,分机\nA01,唐婉,12\nB02,施博,33\n');
    expect(table).toContain('C06,唐婉,79\nB02,施博,33');
  });

  test('raises a price from itself', async () => {
    const script = "Do: set value\nUPDATE t SET [周末价] = [平日价] + 30 WHERE [房型] = '大床';";
    expect(await changed('大床周末价涨30', script, '房型,平日价,周末价\n大床,300,400\n套房,600,800\n')).toContain(
      '大床,300,430',
    );
  });

  test('writes no figure that the request does not lead to', async () => {
    const script =
      "Do: set value\nUPDATE t SET [价格] = 72 WHERE [品名] = '鸭脖';\nDo: set value\nUPDATE t SET [价格] = 43 WHERE";
    expect(await changed('鸭脖改成43', script, '品名,价格\n牛肉,68\n鸭脖,32\n')).toContain('鸭脖,43');
  });

  test('takes weights in tenths for shares', async () => {
    const script = 'Do: add column\nName: 总评\nFormula: [平时]*4 + [期末]*6\n';
    expect(await changed('加一列总评，平时四成期末六成', script, '姓名,平时,期末\n陶然,90,80\n万青,75,85\n')).toContain(
      '陶然,90,80,84',
    );
  });
});
