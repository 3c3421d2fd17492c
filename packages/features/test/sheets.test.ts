import { join } from 'node:path';
import { readDocument } from '@kohana/documents';
import { schemaOf } from '@kohana/documents/sql';
import { getLlama } from 'node-llama-cpp';
import { describe, expect, test } from 'vitest';
import { workbench } from '../../tools/test/workbench.ts';
import { queryGrammar, statementGrammar } from '../src/sheets/grammar.ts';
import { MARKS, run } from './table-steps.ts';

test('a question is answered by code, with what was counted, after one retry', async () => {
  const tries = ["SELECT AVG(分数) FROM 成绩 WHERE 班级 = '1班';", "SELECT AVG(分数) FROM 成绩 WHERE 班级 = '一班';"];
  const { reply, questions } = await run('ask', '一班平均多少', tries);
  expect(questions[1]).toContain("No row has '1班' in 班级. It has: 一班, 二班");
  expect(reply).toMatch(
    /^「班级」里没有「1班」.*\n\n分数的平均：\*\*80.5\*\*\n\n算法：.*班级 = '一班'.*符合的有 2 行（第 2, 4 行）/,
  );
});

test('a file that is not a table is passed on', async () => {
  for (const label of ['ask', 'edit']) expect((await run(label, '改一下', '', { 'a.md': 'x' })).end).toBe('pass');
});

test('changes are made one after another', async () => {
  const script = [
    "Do: set value\nUPDATE t SET [分数] = 95 WHERE [姓名] = '李四';",
    'Do: delete rows\nDELETE FROM t WHERE [分数] = (SELECT MIN([分数]) FROM t);',
    'Do: add row\n姓名: 赵六\n班级: -\n分数: 92',
    'Do: sort\nColumn: 分数\nOrder: largest first',
    'Do: nothing more\n',
  ];
  const wishes = { 去掉最低的: 'delete rows', 加上赵六: 'add row', 再排个序: 'sort' };
  const request = '李四补考95，去掉最低的，加上赵六 92，再排个序';
  const { text } = await run('edit', request, script.join('\n'), undefined, 'no', wishes);
  expect(await text('成绩.csv')).toBe('姓名,班级,分数\n李四,二班,95\n赵六,,92\n张三,一班,90\n');
});

test('rows of a table can be saved as a new workbook', async () => {
  const { text } = await run('summarize', '一班的姓名分数另存一张表', [
    'Make: extract\nName: 一班\n',
    "SELECT 姓名, 分数 FROM 成绩 WHERE 班级 = '一班'",
  ]);
  expect(await text('一班.xlsx')).toBe('[Sheet: Sheet1]\n姓名,分数\n张三,90\n王五,71');
});

test('saved rows keep every column, unless the request names some', async () => {
  const script = ['Make: extract\nName: 一班\n', 'SELECT 姓名 FROM 成绩 WHERE 分数 > 80'];
  const { text } = await run('summarize', '80以上的另存一张表', script, { '成绩.csv': MARKS.replace('缺考', '60') });
  expect(await text('一班.xlsx')).toBe('[Sheet: Sheet1]\n姓名,班级,分数\n张三,一班,90');
});

test('a new workbook never takes the name of a file that is there', async () => {
  const { text } = await run(
    'write',
    '做个 Excel 值日表，周一小林',
    'Make: table\nName: 值日.xlsx\n| 星期 | 人 |\n| 周一 | 小林 |\n',
    { '值日.xlsx': '' },
  );
  expect(await text('值日 (2).xlsx')).toBe('[Sheet: Sheet1]\n星期,人\n周一,小林');
});

test('dates are shown to the model only for a question about them', async () => {
  const files = { '进货.csv': '日期,斤数\n2026-06-01,3\n2026-06-02,4\n' };
  const shown = async (answer) =>
    (await run('ask', '多少斤', 'SELECT SUM(斤数) FROM 进货;', files, answer)).questions[0].includes('日期');
  expect([await shown('yes'), await shown('no')]).toEqual([true, false]);
});

test('a copy of some rows is an extract, and of all is left to the general step', async () => {
  const script = ['Make: extract\nName: 二班\n', "SELECT 姓名 FROM 成绩 WHERE 班级 = '二班'"];
  const { text } = await run('copy', '二班的姓名拷到新表', script, undefined, 'yes');
  expect(await text('二班.xlsx')).toBe('[Sheet: Sheet1]\n姓名\n李四');
  expect((await run('copy', '备份一下', '')).end).toBe('pass');
});

test.each([
  ["SELECT 姓名 FROM 报名 WHERE 组别 = '报名' AND 忌口 IS NOT NULL;", 'ask', /^\S+\*\*乙/],
  ['SELECT 姓名 FROM 报名 WHERE 分 = (SELECT MIN(分) FROM 报名) ORDER BY 分 DESC LIMIT 2;', 'ask', /丙.*\n.*甲 \|\n\n/],
  ["SELECT COUNT(*) FROM 报名 WHERE 组别 = '红队';", 'ask', /\*\*2\*\*\n\n甲、乙\n/],
  [['SELECT * FROM 报名;', 'SELECT 组别, SUM(分) FROM 报名 GROUP BY 组别;'], 'calculate', /红队 \| 5 \|/],
])('%s is mended', async (sql, label, expected) => {
  const files = { '报名.csv': '姓名,组别,忌口,分\n甲,红队,无,2\n乙,红队,花生,3\n丙,蓝队,无,1\n' };
  expect((await run(label, '按组别看', sql, files)).reply).toMatch(expected);
});

test("a table that is saved as Word keeps its total, which is code's", async () => {
  const script = 'Make: table\nName: a\n| Item | Cost |\n| Gym | 34 |\n| Refund | -8.5 |\n| Total | 43 |\n';
  const { text } = await run('write', 'a docx table: gym 34, refund -8.5, with a total', script);
  expect(await text('a.docx')).toMatch(/Refund \| -8.5 \|\n\| Total \| 25.5 \|/);
});

test("a new table's total is code's, and has no currency that nobody named", async () => {
  const script = 'Make: table\nName: a\n| Item | Cost |\n| Gym | $34 |\n| Paper | $8 |\n| Total | $43 |\n';
  const { text } = await run('write', 'an Excel sheet: gym 34, paper 8, with a total', script, {});
  expect(await text('a.xlsx')).toMatch(/Gym,34\nPaper,8\nTotal,42/);
});

test('tables are joined by the names of their columns', async () => {
  const files = { 'a.csv': '姓名,套数\n温博,2\n', 'b.csv': '套数,姓名\n1,毛豆\n' };
  const { text } = await run('join', '合成一张', 'Make: table\nName: 总\n', files);
  expect(await text('总.xlsx')).toBe('[Sheet: Sheet1]\n姓名,套数\n温博,2\n毛豆,1');
});

test('who is missing is looked up by the column that both lists have', async () => {
  const files = { '名单.csv': '学号,姓名\nA1,白露\nA2,霍启\n', '已交.csv': '姓名,题目\n白露,团购\n' };
  const { reply } = await run(
    'ask',
    '谁没交',
    'SELECT 学号 FROM 名单 WHERE 学号 NOT IN (SELECT 姓名 FROM 已交);',
    files,
    'lacking',
  );
  expect(reply).toMatch(/^学号：\*\*A2\*\*\n\n姓名：\*\*霍启/);
});

test('in a rota the days stay, and the people change places', async () => {
  const { text } = await run('edit', '周一和周三对调', 'Do: swap rows\n', {
    'a.csv': '星期,人\n周一,甲\n周二,乙\n周三,丙\n',
  });
  expect(await text('a.csv')).toBe('星期,人\n周一,丙\n周二,乙\n周三,甲\n');
});

test('a new row goes beside the one that the request names', async () => {
  const script = 'Do: add row\n姓名: 赵六\n班级: 三班\n分数: 92\n';
  const { text } = await run('edit', '张三后面加赵六 三班 92', script, undefined, '在张三后面');
  expect(await text('成绩.csv')).toBe(MARKS.replace('李四', '赵六,三班,92\n李四'));
});

test('an entry that was made twice is found in spite of its date, and a namesake stays', async () => {
  const rows = ['日期,姓名,学号', '10月8日,王悦,114', '10月9日,王悦,936', '10月10日,王悦,114'];
  const script = 'Do: remove duplicates\nSame: 姓名\n';
  const { text } = await run('edit', '重复的删掉', script, { 'a.csv': `${rows.join('\n')}\n` });
  expect(await text('a.csv')).toBe(`${rows.slice(0, 3).join('\n')}\n`);
});

test.each([
  [
    'a pattern with no words deletes nothing',
    '删掉那些',
    "Do: delete rows\nDELETE FROM t WHERE [姓名] LIKE '%';\n",
    MARKS,
  ],
  [
    'two columns are deleted',
    '班级和分数两列不要了',
    'Do: delete column\nColumn: 班级\nAnd: 分数\nAnd: none\n',
    '姓名\n张三\n李四\n王五\n',
  ],
  [
    'ties are sorted by a second column',
    '按班级排 同班的低分在前',
    'Do: sort\nColumn: 班级\nOrder: A to Z\nThen by: 分数\nOrder: smallest first\n',
    '姓名,班级,分数\n李四,二班,缺考\n王五,一班,71\n张三,一班,90\n',
  ],
  [
    'a second change that no clause asks for is not made',
    '张三改成91，别的不用动',
    "Do: set value\nUPDATE t SET [分数] = 91 WHERE [姓名] = '张三';\nDo: delete column\nColumn: 班级\n",
    MARKS.replace('90', '91'),
  ],
  [
    'several rows and cells are set, and the column that finds them last',
    '张三王五转三班，分数都减一',
    "Do: set value\nUPDATE t SET [姓名] = 'O''Neil', [分数] = [分数] - 1 WHERE [姓名] IN ('张三', '王五') AND [班级] = '一班';\n",
    "姓名,班级,分数\nO'Neil,一班,89\n李四,二班,缺考\nO'Neil,一班,70\n",
  ],
  [
    'a row that is named is the only one changed',
    '张三转三班',
    "Do: set value\nUPDATE t SET [班级] = '三班';\n",
    MARKS.replace('一班', '三班'),
  ],
  [
    'every row is not changed where some are named',
    '张三李四转三班',
    "Do: set value\nUPDATE t SET [班级] = '三班';\n",
    MARKS,
  ],
  [
    'a name in another clause narrows nothing',
    '班级都改三班，张三删掉',
    "Do: set value\nUPDATE t SET [班级] = '三班';\n",
    MARKS.replace(/.班,/g, '三班,'),
  ],
  ['a row of made-up figures is not added', '记上孙明', 'Do: add row\n姓名: 孙明\n班级: 一班\n分数: 90\n', MARKS],
  [
    'a row may take a figure from the one that is named',
    '加上小张，分数跟张三相同',
    'Do: add row\n姓名: 小张\n班级: 新班\n分数: 90\n',
    `${MARKS}小张,新班,90\n`,
  ],
  ['rows that are not there are not swapped', '把李四换过去', 'Do: swap rows\nRows:\n', MARKS],
  [
    'a column has the name that is quoted',
    '加一栏“折算”',
    ['Do: add column\nName: 新分\n', 'Do: add column\nName: 折算\nFormula: -\n'],
    '姓名,班级,分数,折算\n张三,一班,90,\n李四,二班,缺考,\n王五,一班,71,\n',
  ],
  [
    'a total has the label that is given',
    '底下加个全年级',
    'Do: add total row\nLabel: 全年级\n',
    `${MARKS}全年级,,161\n`,
  ],
])('%s', async (_name, request, script, expected) => {
  expect(await (await run('edit', request, script)).text('成绩.csv')).toBe(expected);
});

test('figures that were listed where their total was wanted are added up', async () => {
  const tries = ['SELECT 分数 FROM 成绩;', 'SELECT SUM(分数) FROM 成绩;'];
  expect((await run('calculate', '一共多少分', tries, undefined, 'yes')).reply).toMatch(/^分数的合计：\*\*161\*\*/);
});

test.each([
  [
    'a figure of a group is its sum',
    'SELECT 班级, 分数 FROM 成绩 GROUP BY 班级 ORDER BY 分数 DESC LIMIT 1;',
    /一班.*\*\*161\*\*/s,
  ],
  ['bare figures get their names', 'SELECT 分数 FROM 成绩 ORDER BY 分数 DESC LIMIT 1;', /^姓名：\*\*张三/],
  [
    'a likeness that no cell has goes',
    "SELECT SUM(分数) FROM 成绩 WHERE 班级 = '一班' AND 姓名 LIKE '高%';",
    /\*\*161\*\*/,
  ],
  ['a bound from nowhere goes', "SELECT SUM(分数) FROM 成绩 WHERE 班级 = '一班' AND 分数 > 80;", /\*\*161\*\*/],
  [
    'a retry that is nonsense gives no figure',
    ['SELECT 分数 - 满分 FROM 成绩;', 'SELECT 分数 - 分数 FROM 成绩;'],
    /^这个查询没法执行[^\n]*$/,
  ],
])('in a query, %s', async (_name, script, expected) => {
  expect((await run('ask', '哪个班高', script)).reply).toMatch(expected);
});

test('two people who trade shifts change places in that column, on the days named', async () => {
  const rota = (second, fifth) => `日期,白班,夜班\n10月2日,许静,${second}\n10月3日,刘芳,高峰\n10月5日,刘芳,${fifth}\n`;
  const files = { 'a.csv': rota('高峰', '袁野') };
  const { text } = await run('edit', '高峰跟袁野换2号和5号的夜班', 'Do: swap rows\n', files);
  expect(await text('a.csv')).toBe(rota('袁野', '高峰'));
});

describe('llama.cpp holds the model to', () => {
  const FILES = { '成绩.csv': `${MARKS}赵六,,60\n`, 'paid.csv': "Who,Rent due\nO'Neil,3\nBo,4\n" };
  const REQUEST = '一班的李四 and O\'Neil, "60" \\ 橙子';
  async function admits(grammarFor, text) {
    const { workspace } = await workbench(FILES);
    const read = async (file) => ({ file, tables: (await readDocument(join(workspace, file))).tables });
    const tables = schemaOf(await Promise.all(Object.keys(FILES).map(read)));
    const llama = await getLlama({ gpu: false, build: 'never' });
    return (await llama.createGrammar({ grammar: grammarFor(tables) }))._testText(` ${text};`);
  }

  test.each([
    ["AVG(分数) FROM 成绩 WHERE 班级 = '一班' AND 分数 >= 60", {}, true],
    ['姓名 FROM 成绩 WHERE 姓名 NOT IN (SELECT Who FROM paid)', {}, true],
    [
      "成绩.分数 - paid.Rent_due FROM 成绩 JOIN paid ON 成绩.姓名 = paid.Who WHERE paid.Who = 'O''Neil'",
      { use: 'join' },
      true,
    ],
    ["分数 FROM 成绩 WHERE 姓名 = '橙子'", { mayCopy: true }, true],
    ["分数 FROM 成绩 WHERE 姓名 = '橙子'", {}, false],
    ["分数 FROM 成绩 WHERE 姓名 = '王五'", { mayCopy: true }, false],
    ['Rent_due FROM 成绩', {}, false],
    ['成绩.分数 FROM 成绩, paid', { use: 'join' }, false],
    ['分数 FROM 成绩', { sum: {} }, false],
  ])('a query of the facts: %s %j', async (text, how, expected) => {
    expect(await admits((tables) => queryGrammar(tables, REQUEST, how), text)).toBe(expected);
  });

  test('a change of the columns that are there', async () => {
    const grammarFor = ([{ source }]) => statementGrammar('delete', source);
    expect(await admits(grammarFor, "[班级] IS NULL AND [分数] = 60 AND [姓名] IN ('甲', 'O''Neil')")).toBe(true);
    expect(await admits(grammarFor, '[年级] = 1')).toBe(false);
  });
});

test.each([
  ['没填的去掉', '[分数] = 0', ['乙']],
  ['没做完的去掉', "[状态] IN ('没做完', '完成')", ['丙', '丁']],
  ['单丁不要了', "[单号] = '单丁' AND [分数] = (SELECT MAX([分数]) FROM t)", ['丁']],
  ['小吴的去掉', "[单号] LIKE '%小吴%'", ['乙', '丁']],
  ['了结的去掉', '[分数] > 0', ['甲', '乙']],
  ['单戊不要了', "[单号] = '单戊'", []],
])('the rows to delete are held to the request: %s', async (request, where, gone) => {
  const rows = ['单甲,小周,完成,5', '单乙,小吴,完成,', '单丙,小周,没做完,3', '单丁,小吴,没做完,4'];
  const files = { 'a.csv': ['单号,人,状态,分数', ...rows].join('\n') };
  const script = `Do: delete rows\nDELETE FROM t WHERE ${where};\n`;
  const after = await (await run('remove', request, script, files, '完成')).text('a.csv');
  expect(rows.filter((row) => !after.includes(row)).map((row) => row[1])).toEqual(gone);
});

describe('a condition is held to the cells', () => {
  const files = { 'stock.csv': 'Item,Kind,Left,Least\nTubes,Part,4,9\nBells,Part,8,5\nOil,Care,1,3\nWax,Care,7,2\n' };
  const ask = async (request, sql, answer) => (await run('calculate', request, sql, files, answer)).reply;

  test('stray words are no condition, and the answer says so', async () => {
    const reply = await ask(
      'what is low at the bike shop',
      "SELECT Item FROM stock WHERE Left_ < Least AND Item IN ('bike');",
    );
    expect(reply).toMatch(/^「Item」里没有「bike」/);
    expect([reply.includes('Tubes'), reply.includes('Oil'), reply.includes('Bells')]).toEqual([true, true, false]);
  });

  test('a total keeps the value that the request names', async () => {
    expect(await ask('how many Care things are left', 'SELECT SUM(Left_) FROM stock;')).toContain('**8**');
  });

  test('a list that should have been a total is added up with the same conditions', async () => {
    expect(await ask('how many in all', "SELECT Left_ FROM stock WHERE Kind = 'Part';", 'yes')).toContain('**12**');
  });
});

test('joined tables say where each row is from, and may keep a repeated row once', async () => {
  const files = { '东区尺码.csv': '姓名,尺码\n温博,150\n温博,150\n', '西区尺码.csv': '姓名,尺码\n毛豆,130\n' };
  const wishes = {
    'Request: 合成一张，加一列校区\nDoes it want figures worked out from a table, and not files put together?': 'no',
    加一列校区: 'add column',
  };
  const script = ['Do: add column\nName: 校区\n', 'Make: table\nName: 全部.xlsx\n'];
  const { text } = await run('join', '合成一张，加一列校区', script, files, 'yes', wishes);
  expect(await text('全部.xlsx')).toBe('[Sheet: Sheet1]\n姓名,尺码,校区\n温博,150,东区\n毛豆,130,西区');
});

test('a formula may quote its text as SQL does', async () => {
  const script = "Do: add column\nName: 结果\nFormula: IF([分数] >= 80, '优', '良')\n";
  const { text } = await run('table', '加一列结果', script, { '成绩.csv': '姓名,分数\n张三,90\n王五,71\n' }, 'no', {
    加一列结果: 'add column',
  });
  expect(await text('成绩.csv')).toMatch(/90,优\n王五,71,良/);
});

test('an extract with no rows is not saved', async () => {
  const script = ['Make: extract\nName: 满分\n', 'SELECT 姓名 FROM 成绩 WHERE 分数 > 99'];
  await expect(run('summarize', '99以上的另存一张表', script)).rejects.toThrow('No row matches');
});

describe('beside a list', () => {
  const files = { '订单.csv': '单号,客户,金额\nA1,白露,10\nA2,霍启,20\nA3,温博,40\nA2,霍启,20\n' };
  const ask = async (request, sql, answer) => (await run('ask', request, sql, files, answer)).reply;

  test('its rows are counted, unless it is a ranking', async () => {
    expect(await ask('有哪些客户', 'SELECT DISTINCT 客户 FROM 订单;')).toContain('共 3 个。');
    expect(await ask('最大的三单', 'SELECT 单号, 金额 FROM 订单 ORDER BY 金额 DESC LIMIT 3;')).toMatch(/A2.*\n\n算法/);
  });

  test('its amounts are added up, where that is asked for too', async () => {
    const [request, sql] = ['列出客户和金额，一共多少钱', 'SELECT 客户, 金额 FROM 订单;'];
    expect(await ask(request, sql, 'yes')).toContain('「金额」加起来：**90**');
    expect(await ask(request, sql, 'no')).not.toContain('加起来');
  });

  test('of repeats, only the surplus rows are added up', async () => {
    expect(await ask('哪些单号重复了，多算了多少钱', '', 'yes')).toMatch(
      /--- \|\n(\| A2 \| 霍启 \| 20 \|\n){2}\n多出来的那几行，「金额」加起来：\*\*20\*\*/,
    );
  });
});

test('a comparison names the rows that only one version has', async () => {
  const files = { '旧.csv': '品名,价\n苹果,5\n香蕉,3\n桃子,8\n', '新.csv': '品名,价\n苹果,6\n香蕉,3\n荔枝,9\n' };
  const sql = 'SELECT 旧.品名 FROM 旧 JOIN 新 ON 旧.品名 = 新.品名 WHERE 新.价 > 旧.价;';
  const { reply } = await run('compare', '哪些涨价了', sql, files, 'yes');
  expect(reply).toMatch(/苹果.*只在 旧.csv 里的：桃子 8\n\n只在 新.csv 里的：荔枝 9/s);
});

test.each([
  ['each named row gets its own change', '王五改成75', 'change', MARKS.replace('90', '91').replace('71', '75')],
  ['a named row that is to stay is spared', '王五的分数不动', 'leave', MARKS.replace('90', '91')],
])('%s', async (_name, clause, answer, expected) => {
  const request = `张三改成91，${clause}`;
  const set = (name, mark) => `Do: set value\nUPDATE t SET [分数] = ${mark} WHERE [姓名] = '${name}';\n`;
  const wishes = { [request]: 'set value', 张三改成91: 'set value', [clause]: 'set value' };
  const { text } = await run('edit', request, [set('张三', 91), set('王五', 75)], undefined, answer, wishes);
  expect(await text('成绩.csv')).toBe(expected);
});

test('rows that a clause only says to leave are not changed with the others', async () => {
  const request = '二班的记60分，一班的不用动';
  const script = "Do: set value\nUPDATE t SET [分数] = 60 WHERE [班级] IN ('二班', '一班');\n";
  const wishes = { [`Request: ${request}\nPart: 一班的不用动`]: 'leave' };
  const { text } = await run('edit', request, script, undefined, 'change', wishes);
  expect(await text('成绩.csv')).toBe(MARKS.replace('缺考', '60'));
});

test('a new column goes where it is asked for, with the values that are dictated', async () => {
  const column = 'Do: add column\nName: 缴费\nFormula: -\n';
  const script = [column, column, '李四: 已交\n', '李四: 已交\nOthers: 未交\n'];
  const { text } = await run('edit', '班级前面加一列缴费，李四已交，其他人未交', script, undefined, '在班级前面');
  expect(await text('成绩.csv')).toBe(
    '姓名,缴费,班级,分数\n张三,未交,一班,90\n李四,已交,二班,缺考\n王五,未交,一班,71\n',
  );
});

test.each([
  ['总分', 240],
  ['语文加英语的总分', 170],
])('a sum of two subjects out of three, for "%s", is %i', async (words, sum) => {
  const files = { '成绩.csv': '姓名,语文,数学,英语\n张三,80,70,90\n王五,60,50,40\n' };
  const { reply } = await run('ask', `张三${words}多少`, "SELECT 语文 + 英语 FROM 成绩 WHERE 姓名 = '张三';", files);
  const { text } = await run('edit', `加一列${words}`, 'Do: add column\nName: 总分\nFormula: [语文]+[英语]\n', files);
  expect(reply).toContain(`**${sum}**`);
  expect(await text('成绩.csv')).toContain(`张三,80,70,90,${sum}\n`);
});

test.each([
  ['按房号顺序插入102 霍启', 'yes', '101,白露\n102,霍启\n103,温博\n'],
  ['加上102 霍启', 'no', '101,白露\n103,温博\n102,霍启\n'],
])('a new row has its place: %s', async (request, answer, rows) => {
  const files = { 'a.csv': '房号,住户\n101,白露\n103,温博\n' };
  const { text } = await run('edit', request, 'Do: add row\n房号: 102\n住户: 霍启\n', files, answer);
  expect(await text('a.csv')).toBe(`房号,住户\n${rows}`);
});

test('totals that add nothing up are grouped by the one column that is meant', async () => {
  const files = { '销售.csv': '月份,门店,金额\n七月,东店,1\n七月,西店,2\n八月,东店,30\n八月,西店,4\n' };
  const sql = 'SELECT 月份, 门店, SUM(金额) FROM 销售 GROUP BY 月份, 门店;';
  expect((await run('ask', '两个月加起来各店卖了多少', sql, files, '门店')).reply).toContain('| 东店 | 31 |');
});

test('a ranking is turned round where the request alone says so', async () => {
  const files = { 'jobs.csv': 'Team,Hours\nRed,2\nBlue,9\n' };
  const sql = 'SELECT Team, Hours FROM jobs ORDER BY Hours ASC LIMIT 1;';
  expect((await run('ask', 'which team is slowest', sql, files, 'high')).reply).toContain('**Blue**');
});

test('rows of a table can be saved as a PDF', async () => {
  const files = { 'bills.csv': 'Bill,Status\nK1,Paid\nK2,Open\n' };
  const script = ['Make: extract\nName: open\n', "SELECT * FROM bills WHERE Status = 'Open'"];
  const { text } = await run('write', 'a PDF of the Open bills', script, files);
  expect((await text('open.pdf')).match(/K\d/g)).toEqual(['K2']);
});

test('a change reaches only the rows that have all that its clause names', async () => {
  const files = { '库存.csv': '品名,颜色,数量\n布包,米白,15\n布包,黑色,15\n草帽,黑色,8\n' };
  const { text } = await run(
    'edit',
    '黑色布包改成9',
    "Do: set value\nUPDATE t SET [数量] = 9 WHERE [颜色] = '黑色';",
    files,
  );
  expect(await text('库存.csv')).toBe(files['库存.csv'].replace('黑色,15', '黑色,9'));
});

test('a yes or no is the one that the request alone means', async () => {
  const files = { '借阅.csv': '姓名,是否归还\n郝文,是\n栾平,否\n仲达,否\n' };
  const removal = await run(
    'edit',
    '还了的删掉',
    "Do: delete rows\nDELETE FROM t WHERE [是否归还] = '否';",
    files,
    '已归还',
  );
  expect(await removal.text('借阅.csv')).toBe('姓名,是否归还\n栾平,否\n仲达,否\n');
  const { reply } = await run('ask', '谁还了', "SELECT 姓名 FROM 借阅 WHERE 是否归还 = '否';", files, '已归还');
  expect(reply).toContain('**郝文**');
});

test('a column of which the request says nothing keeps its name', async () => {
  const files = { 'kit.csv': 'Player,Size\nKenji,M\n' };
  const { text } = await run('edit', 'Kenji needs a large', 'Do: rename column\nColumn: Size\nTo: 玩家\n', files);
  expect(await text('kit.csv')).toBe(files['kit.csv']);
});

test.each(["Size = 'M'", "Size IN ('size', 'size')"])('totals for each value are not held to %s', async (unasked) => {
  const files = { 'kit.csv': 'Size,Shirts\nS,2\nM,1\nS,3\n' };
  const sql = `SELECT Size, SUM(Shirts) FROM kit WHERE ${unasked} GROUP BY Size;`;
  expect((await run('ask', "I'm asking how many in each size", sql, files)).reply).toContain('| S | 5 |');
});

test('words that are several cells of one row find that row', async () => {
  const script = "Do: set value\nUPDATE t SET [分数] = 60 WHERE [姓名] = '一班王五';";
  const { text } = await run('edit', '一班王五改成60', script);
  expect(await text('成绩.csv')).toContain('张三,一班,90\n李四,二班,缺考\n王五,一班,60');
});

test('entries that differ in a column are still found to be in twice', async () => {
  const files = { 'a.csv': 'Name,Email\nAnn,a@x.org\nBo,b@x.org\nA. Lee,a@x.org\n' };
  const script = 'SELECT Name, Email FROM a GROUP BY Name, Email HAVING COUNT(*) > 1;';
  expect((await run('ask', 'who used the same email', script, files)).reply).toMatch(/Ann.*\n.*A\. Lee/);
});

test('words that tell one row from its like are not written into the others', async () => {
  const script = "Do: set value\nUPDATE t SET [杯型] = '大杯', [价格] = 19 WHERE [品名] = '拿铁';";
  const { text } = await run('edit', '大杯拿铁涨到19', script, {
    'a.csv': '品名,杯型,价格\n拿铁,小杯,14\n拿铁,大杯,18\n',
  });
  expect(await text('a.csv')).toContain('拿铁,小杯,14\n拿铁,大杯,19');
});

const SALES = { '销量.csv': '门店,品类,金额\n东区,咖啡,300\n西区,咖啡,100\n东区,面包,450\n北区,面包,150\n' };

test.each([
  ['share', '咖啡的金额占全部的百分之多少', "SELECT SUM(金额) FROM 销量 WHERE 品类 = '咖啡';", /40%.*400.*1,?000/s],
  ['gap', '东区比西区的金额多多少', "SELECT SUM(金额) FROM 销量 WHERE 门店 = '东区';", /650.*750.*100/s],
  [
    'each',
    '每个品类分别卖了多少',
    'SELECT 品类, 金额 FROM 销量;',
    /咖啡 \| 400.*面包 \| 600|面包 \| 600.*咖啡 \| 400/s,
  ],
])('a question for a %s gets one, whatever sort of query the model wrote', async (sort, request, sql, shown) => {
  expect((await run('ask', request, sql, SALES, 'no', { [request]: sort })).reply).toMatch(shown);
});

test('a place that the model skips is shown too', async () => {
  const sql = 'SELECT 门店, 金额 FROM 销量 ORDER BY 金额 DESC LIMIT 1 OFFSET 1;';
  expect((await run('ask', '金额第二高的是哪家', sql, SALES)).reply).toMatch(/东区 \| 450.*东区 \| 300/s);
});

test('a number that the request starts with is the key of repeats', async () => {
  const files = { 'lockers.csv': 'Name,Locker\nAnn,14\nBo,9\nCy,14\n' };
  const request = 'has any locker been given out twice';
  const { reply } = await run('ask', request, 'SELECT Name FROM lockers;', files, 'yes', { [request]: 'repeats' });
  expect(reply).toMatch(/Ann.*\n.*Cy/);
  expect(reply).not.toContain('Bo');
});
