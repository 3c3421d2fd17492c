import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { serialFit } from '@kohana/core';
import { expect, test } from 'vitest';
import { layOut, treeOf } from '../../../apps/server/src/eval/tree.ts';
import { startReader, unsure } from '../../../test/support/scripted-reader.ts';
import { fitOfLines } from '../src/files/line-fit.ts';
import { withItemMoved } from '../src/files/list-items.ts';
import {
  isNewEntry,
  withFieldsGiven,
  withOtherFields,
  withOtherFigures,
  withOtherWords,
} from '../src/files/new-line.ts';
import { placesIn, withLine } from '../src/files/place.ts';
import { isIdleChange } from '../src/files/support.ts';
import { withUnit } from '../src/files/swap.ts';
import { slipsMended } from '../src/office/slips.ts';

async function edited(message, text, says) {
  const k = await startReader({ files: { 'a.txt': text }, says });
  await k.send(`a.txt ${message}`);
  return k.read('a.txt');
}

test.each([
  ['书房的门锁密码换了', ['书房门锁：蓝色', '书房门锁密码：11', '车库门锁密码：11'], [1]],
  ["Ann Lee's Friday class is off", ['Fri Ann Lee', 'Fri Ann Lees', 'Mon Ann Lee'], [0]],
  ['周二晚上的瑜伽去掉', ['周二 08:00 瑜伽', '周二 19:30 瑜伽', '周二 20:00 拳击'], [1]],
  ['drop the rice', ['- Rice', '- Rice noodles'], [0]],
  ['drop the rice noodles', ['- Rice', '- Rice noodles'], [1]],
  ['drop the rice and the rice noodles', ['- Rice', '- Rice noodles'], [0, 1]],
  ['一组的赵明去掉，二组加个钱亮', ['## 一组', '- 赵明（甲）', '## 二组', '- 赵明（乙）'], [1]],
  ['卖掉的都删了', ['台灯 卖掉', '书架 在售', '风扇 卖掉'], [0, 2]],
])('"%s" fits only its own lines', (request, lines, meant) => {
  const { best } = fitOfLines(['Title', ...lines].join('\n'), request, 'a.txt');
  expect([...best.keys()]).toEqual(meant.map((at) => lines[at]));
});

test('one entry goes alone, though the model would go on to its like', async () => {
  const text = '借阅\n赵明 地图册 周一\n赵明 地图册 周五\n钱亮 字典 周二\n';
  const says = ['remove', 'Remove', '赵明 地图册 周一', 'Remove', '赵明 地图册 周五'];
  expect(await edited('赵明借的那本地图册删掉', text, says)).toBe('借阅\n赵明 地图册 周五\n钱亮 字典 周二\n');
});

test('a further line that has only a word of the file name is left', async () => {
  const k = await startReader({
    files: { '租房合同.txt': '甲方：老周\n本合同一式两份。\n' },
    says: ['edit', 'Change', '甲方：老周', ' 甲方：小孙', 'Change', '本合同一式两份。', 'yes', ' 本合同一份'],
  });
  await k.send('租房合同.txt甲方改成小孙');
  expect(k.read('租房合同.txt')).toBe('甲方：小孙\n本合同一式两份。\n');
  expect(isIdleChange('本合同一式两份。', '本合同一份', '甲方改成小孙')).toBe(true);
  expect(isIdleChange('合计 30', '合计 35', '茶改成8元')).toBe(false);
});

test('a line of the request that is changed to nothing goes', async () => {
  const says = ['edit', 'Change', 'Hot stones 40', ' \n'];
  expect(await edited('lose the hot stones', 'Prices\nHot stones 40\nFacial 30\n', says)).toBe('Prices\nFacial 30\n');
});

test('one thing goes from a sentence that lists several', async () => {
  const line = '茶水免费供应，雨伞免费借用，行李免费寄存。';
  expect(await edited('雨伞那句删掉', `须知\n${line}\n`, ['remove', 'Remove', line])).toBe(
    '须知\n茶水免费供应，行李免费寄存。\n',
  );
});

test("a change keeps the line's other fields", () => {
  expect(withOtherFigures('烘烤 180度 20分钟', '烘烤 25分钟', '烘烤改25分钟')).toBe('烘烤 180度 25分钟');
  expect(withOtherFields('周一 早班：甲乙 晚班：丙丁', '周一 早班：丙丁 晚班：老何', '周一晚班换老何')).toBe(
    '周一 早班：甲乙 晚班：老何',
  );
  expect(withOtherWords('周一 李鸣 钢琴', '周一 李明 吉他', '李鸣改学吉他')).toBe('周一 李鸣 吉他');
});

test('a new entry is its own line, with the values that were given', () => {
  expect(isNewEntry('- 9:00 散步', '- 9:30 吃药', '', '加一条 9:30 吃药')).toBe(true);
  expect(isNewEntry('- 9:00 散步', '- 9:30 吃药', '', '散步换成 9:30 吃药')).toBe(false);
  expect(withFieldsGiven('Cy - mornings', 'Al - mornings\nBo - evenings', 'add Cy, evenings')).toBe('Cy - evenings');
});

test('a timed entry goes in its turn', () => {
  const text = '# 安排\n## 上午\n- 8:00 早饭\n- 10:00 散步\n## 下午\n- 14:00 午睡\n';
  const place = placesIn(text, '上午加 9:00 吃药', '- 9:00 吃药').find(({ name }) => name === 'under ## 上午');
  expect(withLine(text, '- 9:00 吃药', place)).toContain('早饭\n- 9:00 吃药\n- 10:00');
});

test('an item moves between lists, and the others stay', () => {
  expect(withItemMoved('甲组：小赵、小钱\n乙组：小孙\n', '甲组：小钱\n乙组：小钱\n', '小钱从甲组调到乙组')).toBe(
    '甲组：小赵\n乙组：小孙、小钱\n',
  );
});

test("this month's file is not last month's", () => {
  expect(['本月账单.xlsx', '上月账单.xlsx'].map((name) => serialFit(name, '这个月的账单'))).toEqual(['same', 'other']);
});

test('a file is asked about where its copy fits as well', async () => {
  const files = { 'rates.md': 'Room 60\n', 'rates copy.md': 'Room 90\n' };
  const k = await startReader({ files, says: ['rename', unsure({ 'rates.md': 0.9, 'rates copy.md': 0.1 })] });
  const { steps, changes } = await k.send('rename the dearer rates to Summer');
  expect([steps.at(-1).kind, changes]).toEqual(['choice', []]);
});

test('a file that the request spares is not deleted with the others', async () => {
  const files = { 'essay first.md': 'a\n', 'essay second.md': 'b\n', 'essay final.md': 'c\n' };
  const says = ['delete', 'stays', 'file'];
  const k = await startReader({ files, says });
  await k.send('delete the essay files, except the final one');
  expect(readdirSync(join(k.workspace))).toEqual(['essay final.md']);
});

test('a slip that rhymes with the word meant is mended, and a rewording is not', () => {
  expect(slipsMended('积累了经检，很认真。', '积累了经验，很仔细。')).toBe('积累了经验，很认真。');
});

test("a figure in an entry's name is no bound for the others", async () => {
  const says = ['remove', 'Remove', '- Mock exam 2021'];
  const k = await startReader({ files: { 'a.txt': 'Revise\n- Unit 1\n- Unit 2\n- Mock exam 2021\n' }, says });
  await k.send('a.txt drop the 2021 mock exam');
  expect(k.read('a.txt')).toBe('Revise\n- Unit 1\n- Unit 2\n');
  expect(JSON.stringify(k.model.requests)).not.toContain('over 2021');
});

test('a table that is to stay gives its rows to the other', async () => {
  const files = { 'spring.csv': 'Name,Town\nBo,Hull\n', 'members.csv': 'Name,Town\nAl,York\n' };
  const k = await startReader({ files, says: ['add', 'onto', 'spring.csv'] });
  await k.send('add the spring ones to members, leave spring as it is');
  expect([k.read('members.csv'), k.read('spring.csv')]).toEqual(['Name,Town\nAl,York\nBo,Hull\n', files['spring.csv']]);
});

test.each([
  ['the one sheet whose columns fit', '# Fees\nMonth,Fee\nMay,3\n', '', 'Al,York\nBo,Hull'],
  ['the sheet that is named', '# Adults\nName,Town\nCy,Bath\n', ' under Juniors', 'Al,York\nBo,Hull'],
  ['neither of two like sheets', '# Adults\nName,Town\nCy,Bath\n', '', 'Al,York'],
])('rows go onto %s', async (_name, first, where, rows) => {
  const k = await startReader({ files: { 'spring.csv': 'Name,Town\nBo,Hull\n' }, says: ['add', 'onto', 'spring.csv'] });
  await layOut(k.workspace, { 'members.xlsx': `${first}# Juniors\nName,Town\nAl,York\n` });
  await k.send(`add the spring ones to members${where}, leave spring as it is`);
  expect((await treeOf(k.workspace))['members.xlsx'].replace(/\n+/g, '\n').trim()).toBe(
    `${first}# Juniors\nName,Town\n${rows}`,
  );
});

test('of two unnamed lists with the same word of the request, the user picks one', async () => {
  const files = { 'in.md': '- Collect the van\n', 'out.md': '- Return the van\n' };
  const k = await startReader({ files, says: ['add', 'out.md'] });
  const { steps, changes } = await k.send('put fuel on the arrivals list after the van');
  expect([steps.at(-1).kind, changes]).toEqual(['choice', []]);
});

test('a file whose name is only part of the one given is not deleted with it', async () => {
  const files = { 'route 14 old timetable.txt': 'Depot 05:40\n', 'route 14 timetable.txt': 'Depot 05:50\n' };
  const k = await startReader({ files, says: ['delete', 'route 14 old timetable.txt', ',', 'file'] });
  const { changes } = await k.send('bin the old route 14 timetable');
  expect([changes.length, k.read('route 14 timetable.txt')]).toEqual([1, 'Depot 05:50\n']);
});

test('a word of the reason does not bring in a second file', async () => {
  const files = { '大纲.txt': '课程目标\n实地考察\n', '上学期考察总结.txt': '共有26名学生参加。\n' };
  const k = await startReader({ files, says: ['remove', '大纲.txt', 'Remove'] });
  await k.send('这学期不出去了，大纲里实地考察拿掉');
  expect([k.read('大纲.txt'), k.read('上学期考察总结.txt')]).toEqual(['课程目标\n', files['上学期考察总结.txt']]);
});

test.each([
  ['Mercer', 'Anand', 'Dr Mercer has left and Dr Anand is here', 'See Dr Mercer.', 'Dr Mercer'],
  ['two', 'three', 'from two office days to three', 'Come in two days a week.', 'two days'],
])('%s is swapped for %s only with the word beside it', (old, fresh, request, line, whole) => {
  expect(withUnit({ old, fresh }, request, line).old).toBe(whole);
});

test('a line that is only trimmed, and of which the request says nothing, stays', async () => {
  const files = { 'cv.txt': 'Nadia\nRoom attendant, 2019 to 2022.\nAvailable from 3 November.\n' };
  const says = [
    'edit',
    'Change',
    'Room attendant, 2019 to 2022.',
    ' Room attendant, 2019 - 2022.',
    ' Available from 1 December.',
  ];
  const k = await startReader({ files, says });
  await k.send('cv.txt change start date, I am available from 1 December');
  expect(k.read('cv.txt')).toBe('Nadia\nRoom attendant, 2019 to 2022.\nAvailable from 1 December.\n');
});

test('a dictated sentence is not run into the one before it', async () => {
  const files = { '通知.txt': '地点在三楼。\n改期请找小宋。\n' };
  const says = ['edit', unsure({ Change: 0.7, Add: 0.3 }), '地点在三楼。', ' 地点在三楼，请携带身份证。'];
  const k = await startReader({ files, says });
  await k.send('通知里地点那段后面加上：请携带身份证。');
  expect(k.read('通知.txt')).toBe('地点在三楼。\n请携带身份证。\n改期请找小宋。\n');
});

test("a change to one month's table puts no rows onto another month's", async () => {
  const files = { '十月报销.csv': '姓名,状态\n周敏,待付\n', '九月报销.csv': '姓名,状态\n高翔,已付\n' };
  const k = await startReader({ files, says: ['edit', unsure({ other: 0.66, onto: 0.34 })] });
  await k.send('十月报销表，周敏待付的那几笔都标成已付');
  expect(k.read('九月报销.csv')).toBe(files['九月报销.csv']);
});

test("a line with a figure is not outdone by another clause's line", () => {
  const text = 'Nadia\nAvailable from 3 November.\nReferences available on request.\n';
  const request = 'I am available from 1 December, and remove the line about references';
  expect([...fitOfLines(text, request, 'cv.txt').lesser]).toEqual([]);
});
