import { expect, test } from 'vitest';
import { startReader, unsure } from '../../../test/support/scripted-reader.ts';
import { totalMoved, withShiftWorkedOut } from '../src/files/shift.ts';

test.each([
  ['往后挪半个钟头', '周二 16:30 钢琴', '周二 17:30 钢琴', '周二 17:00 钢琴'],
  ['提前一个半小时', '09:00-10:00 例会', '08:00-09:00 例会', '07:30-08:30 例会'],
  ['push it back 45 minutes', 'Doors 23:30', 'Doors 23:45', 'Doors 0:15'],
  ['half an hour earlier', 'Bus 8:10', 'Bus 7:10', 'Bus 7:40'],
  ['顺延两周', '截稿 5月25日', '截稿 6月5日', '截稿 6月8日'],
  ['推迟三天', '12月30日 交货', '1月3日 交货', '1月2日 交货'],
  ['改到下午3点，还是讲半小时', '14:00 汇报', '15:00 汇报', '15:00 汇报'],
  ['时长改成40分钟', '14:00 汇报 30分钟', '14:00 汇报 40分钟', '14:00 汇报 40分钟'],
  ['课改成上90分钟', '14:00-15:00 素描', '14:00-15:30 素描', '14:00-15:30 素描'],
])('"%s" moves a time by what it says', (request, old, written, line) => {
  expect(withShiftWorkedOut(old, written, request)).toBe(line);
});

test('a job for the files with one value in a field leaves the others', async () => {
  const days = { 甲: '周六', 乙: '周三', 丙: '周六' };
  const files = Object.fromEntries(
    Object.entries(days).map(([name, day]) => [`课单${name}.txt`, `上课：${day}\n带教材\n`]),
  );
  const picks = ['课单丙.txt', ',', '课单甲.txt', ','];
  const k = await startReader({
    files,
    says: ['add', ...picks, 'Add', ' 周六上课的，课单末尾', ' 下周停课一次', ' end\n'],
  });
  await k.send('周六上课的，课单末尾都加一行：下周停课一次');
  expect(Object.keys(files).map((path) => k.read(path))).toEqual([
    '上课：周六\n带教材\n下周停课一次\n',
    '上课：周三\n带教材\n',
    '上课：周六\n带教材\n下周停课一次\n',
  ]);
});

test("a form's other blanks are filled from the request, and no words go into two", async () => {
  const k = await startReader({
    files: { 'a.txt': 'Guest: ____\nNights: ____\nSigned: ____\n' },
    says: ['edit', 'Change', 'Guest: ____', ' Guest: Ann Roe', 'Done', ' 3\n', ' Ann Roe\n'],
  });
  await k.send('a.txt put in Ann Roe for 3 nights');
  expect(k.read('a.txt')).toBe('Guest: Ann Roe\nNights: 3\nSigned: ____\n');
});

test('a later clause is read by itself, where the model would only do more of the same', async () => {
  const k = await startReader({
    files: { 'a.txt': '行程\n5号 住云边小院\n备注：还没付定金\n' },
    says: [
      'edit',
      'Change',
      '5号 住云边小院',
      ' 5号 住海月居',
      unsure({ Change: 0.8, Remove: 0.2 }),
      'remove',
      '备注：还没付定金',
    ],
  });
  await k.send('a.txt 5号改住海月居，定金那条删掉');
  expect(k.read('a.txt')).toBe('行程\n5号 住海月居\n');
});

test.each([
  ['years in numerals', ['二〇一五年退休。', '一九七八年入职。', '一九九二年支教。']],
  ['weekdays', ['Friday: handover.', 'Monday: drug round.', 'Wednesday: observations.']],
])('parts are joined in the order of their %s, whichever the model saw first', async (_, texts) => {
  const files = Object.fromEntries(texts.map((text, at) => [`memoir/${'abc'[at]}.txt`, `${text}\n`]));
  const k = await startReader({ files, says: ['join', 'memoir/a.txt', 'memoir/b.txt', ',', 'earliest', 'all.txt'] });
  await k.send('join the memoir pieces in order');
  expect(k.read('all.txt')).toBe(`${texts[1]}\n${texts[2]}\n${texts[0]}\n`);
});

async function changed(message, text, says) {
  const k = await startReader({ files: { 'a.csv': text }, says: ['edit', ...says] });
  await k.send(`a.csv ${message}`);
  return k;
}

test('a column is split into new ones, and no word of it is lost', async () => {
  const text = 'Name,Day\nAnn Roe,Mon\nJo van Dam,Tue\nCher,Fri\nRaj Rao,Sat\n';
  const says = ['split column', 'split column\n', ' First\n', ' Last\n'];
  const k = await changed('split the name column into First and Last', text, says);
  expect(k.read('a.csv')).toBe('First,Last,Day\nAnn,Roe,Mon\nJo,van Dam,Tue\nCher,,Fri\nRaj,Rao,Sat\n');
});

test('columns are joined into one', async () => {
  const says = ['join columns', ' 住址\n'];
  const k = await changed('楼号和房号并成一列叫住址', '楼号,房号,户主\n3栋,201,老吴\n5栋,102,小何\n', says);
  expect(k.read('a.csv')).toBe('住址,户主\n3栋201,老吴\n5栋102,小何\n');
});

test('a number that is taken off a count deletes no row', async () => {
  const says = ['delete rows', 'set value\n', " [Copies] = [Copies] - 3 WHERE [Title] = 'Herons';"];
  const k = await changed('knock three Herons off', 'Title,Copies\nHerons,9\nBees,5\n', says);
  expect(k.read('a.csv')).toBe('Title,Copies\nHerons,6\nBees,5\n');
});

test('a correction that names another row takes the first change back', async () => {
  const setting = (day) => ['set value', 'set value\n', ` [值班人] = '卓娅' WHERE [星期] = '${day}';`];
  const k = await changed('周二换成卓娅', '星期,值班人\n周二,商路\n周四,尹芳\n', setting('周二'));
  expect(k.read('a.csv')).toContain('周二,卓娅');
  k.says.push('correct', ...setting('周四'));
  await k.send('说错了，是周四');
  expect(k.read('a.csv')).toBe('星期,值班人\n周二,商路\n周四,卓娅\n');
});

test('notes that are not there are not answered from other notes', async () => {
  const k = await startReader({
    files: { '解剖学笔记.md': '成人有206块骨。\n', '基础护理笔记.md': '铺床法。\n' },
    says: ['ask', unsure({ none: 0.96, 基础护理笔记: 0.04 })],
  });
  expect(JSON.stringify(await k.send('我那份药理笔记里的重点是哪几条'))).toContain('没有找到你说的文件');
});

test('a total moves with its item, and another figure is no total', () => {
  const text = 'Quote 7\nVan 380\nPiano 1,500\nTotal 1,880\nDeposit 200\n';
  expect(totalMoved(text, 'Total 1,880', -80)).toBe('Total 1,800');
  expect(totalMoved(text, 'Deposit 200', -80)).toBeUndefined();
});

test('a size in numerals tells like rows apart, and not an old figure that the model guessed', async () => {
  const says = ['set value', 'set value\n', " [单价] = 295 WHERE [品名] = '桂花树' AND [单价] = 85;"];
  const k = await changed(
    '两米的桂花树涨到295，改一下',
    '品名,规格,单价\n桂花树,1米,85\n桂花树,2米,260\n红枫,2米,90\n',
    says,
  );
  expect(k.read('a.csv')).toBe('品名,规格,单价\n桂花树,1米,85\n桂花树,2米,295\n红枫,2米,90\n');
});

test('two like prices that are the sum of those above by chance are no totals', async () => {
  const says = ['set value', 'set value\n', " [价格] = 68 WHERE [项目] = '羽绒服';"];
  const text = '项目,价格\n衬衫水洗,15\n西装干洗,45\n羽绒服干洗,60\n羊毛大衣干洗,60\n';
  const k = await changed('羽绒服改成68', text, says);
  expect(k.read('a.csv')).toContain('羽绒服干洗,68');
});

test.each([
  [
    'Mr Achebe takes the Wednesday group',
    '| B | Wednesday | Ms Szabo |',
    '| C | Friday | Mr Achebe |',
    0.8,
    '| B | Wednesday | Mr Achebe |',
  ],
  ['报价里平开窗改成12天', '| 卧室平开窗 | 7天 |', '报价7天内有效。', 0.45, '| 卧室平开窗 | 12天 |'],
])('"%s" changes its own row', async (request, row, other, chance, line) => {
  const says = ['edit', 'Change', unsure({ [row]: chance, [other]: 1 - chance }), ` ${line}`];
  const k = await startReader({ files: { 'a.md': `${row}\n${other}\n` }, says });
  await k.send(`a.md ${request}`);
  expect(k.read('a.md')).toBe(`${line}\n${other}\n`);
});
