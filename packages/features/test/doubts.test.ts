import { overlap } from '@kohana/core';
import { describe, expect, test, vi } from 'vitest';
import { unsure } from '../../../test/support/scripted-reader.ts';
import { chanceOfSaving } from '../src/files/leanings.ts';
import { askIfReordered } from '../src/files/sort.ts';
import { wantsAnotherFile } from '../src/sheets/asks.ts';
import { namesRowOfRegister } from '../src/sheets/named-rows.ts';
import { isEntryTakenForColumn } from '../src/sheets/new-column.ts';
import { isCalledByDay } from '../src/sheets/row-tests.ts';
import { after } from './reader-turn.ts';
import { run } from './table-steps.ts';

const choicesOf = ({ cards }) => cards[0].data.choices;

describe('Kohana asks', () => {
  test('where a list would be saved again in another order, and no new file was surely wanted', () => {
    const askedFor = (text, toWrite) => {
      const askWhich = vi.fn();
      askIfReordered({ probabilityOf: () => toWrite, askWhich }, 'Sage\nBasil\nMint\n', text);
      return askWhich.mock.calls.flat(2).map(({ label }) => label);
    };
    expect(askedFor('Basil\nMint\nSage\n', 0.4)).toEqual(['edit', 'write']);
    expect(askedFor('Basil\nMint\nSage\n', 0.95)).toEqual([]);
    expect(askedFor('Basil\nMint\n', 0.4)).toEqual([]);
  });

  test('where the words that tell a file from the others would be taken out of it', async () => {
    const files = { 'trip.txt': 'Lake day\nCalled off\n' };
    const says = [unsure({ remove: 0.8, delete: 0.2 }), 'file'];
    const { tree, turn } = await after('the trip says called off, take that out', files, says);
    expect(tree).toEqual(files);
    expect(choicesOf(turn).map(({ effect }) => effect)).toEqual(expect.arrayContaining(['delete', 'change-file']));
  });

  test('which of some like files is meant, where one is to be deleted and the model lists them all', async () => {
    const files = { '随笔1.md': '# 雨\n下了一天。\n', '随笔2.md': '# 夜\n', '随笔3.md': '# 书\n旧的好。\n' };
    const says = ['delete', '随笔1.md', ',', '随笔2.md', ',', 'yes', 'yes', 'yes', 'one'];
    const { tree, turn, k } = await after('删掉没写正文的那篇随笔', files, says);
    expect([tree, k.says]).toEqual([files, []]);
    expect(choicesOf(turn).map(({ path }) => path)).toEqual(expect.arrayContaining(Object.keys(files)));
  });

  test('where a sure reading is of a new piece, and a second look is of a file that is not named', async () => {
    const files = { 'wardens.txt': 'Block 3 tank: Yeo\nBlock 1 gate: Qi\n' };
    const step = unsure({ write: 0.85, add: 0.15 });
    const { tree, turn, k } = await after('draft a notice that Yeo drains the Block 3 tank on Saturday', files, [
      step,
      'change',
    ]);
    expect([tree, k.says]).toEqual([files, []]);
    expect(choicesOf(turn).map(({ effect }) => effect)).toEqual(expect.arrayContaining(['change-file', 'new-file']));
  });

  test('where the model hears of no new table, and the second opinion does', async () => {
    const stepSaying = (own) => ({
      request: '排好序另存一份，原件别动',
      choose: async () => own,
      askWhich(choices) {
        throw choices;
      },
    });
    await expect(wantsAnotherFile(stepSaying([0.4, 0.6]))).rejects.toEqual([{ label: 'table' }, { label: 'write' }]);
    expect(await wantsAnotherFile(stepSaying([0.9, 0.1]))).toBe(true);
  });
});

test('a summary that is only to be told is no file, whatever the model says', async () => {
  expect(await chanceOfSaving('纪要太长了，两句话跟我讲讲', 0.95)).toBeLessThan(0.5);
  expect(await chanceOfSaving('纪要缩成两句，另存一份', 0.95)).toBeGreaterThan(0.5);
});

test('a join ends with its series', async () => {
  const files = { 'stats 1.md': 'Mean.\n', 'stats 2.md': 'Spread.\n', 'ethics 1.md': 'Consent.\n' };
  const says = ['join', 'stats 1.md', 'stats 2.md', ',', 'ethics 1.md', 'no', 'all'];
  const { tree, names } = await after('join my stats notes', files, says);
  expect(names.filter((name) => !(name in files)).map((name) => tree[name])).toEqual(['Mean.\nSpread.\n']);
});

test('"the 14th" has a word of the line for Oct 14', () => {
  expect(overlap('the 14th', 'Oct 14: open')).toBeGreaterThan(0);
  expect(overlap('the 14th', 'Oct 21: open')).toBe(0);
});

describe('in a table', () => {
  const lessons = { 'a.csv': '学生,星期,时间\n邓朵,周三,17:00\n米粒,周日,10:00\n' };

  test('a new value that the model looks for is set', async () => {
    const script = "Do: set value\nUPDATE t SET [时间] = '16:00' WHERE [学生] = '邓朵' AND [星期] = '周五';";
    const { text } = await run('edit', '邓朵改到周五', script, lessons, 'set value');
    expect(await text('a.csv')).toContain('邓朵,周五,17:00');
  });

  test('小邓 is the one whose name starts with 邓', async () => {
    const { reply } = await run('calculate', '小邓几点', "SELECT 时间 FROM a WHERE 学生 = '小邓';", lessons);
    expect(reply).toContain('17:00');
    expect(reply).not.toContain('10:00');
  });

  test('a correction that finds nothing by itself is of the cell just set', async () => {
    const set = ['edit', 'set value', 'set value\n', " [星期] = '周四' WHERE [学生] = '邓朵';"];
    const { k } = await after('a.csv 邓朵改到周四', lessons, set);
    k.says.push('correct', 'set value', 'set value\n', " [学生] = '米粒' WHERE [星期] = '周日';", "周五'\n");
    await k.send('说错了 是周五');
    expect(k.read('a.csv')).toBe(lessons['a.csv'].replace('周三', '周五'));
  });

  test('a correction that calls the right row by a part of its name puts the wrong one back', async () => {
    const files = { 'a.csv': '客户,箱数\n东风超市,9\n南山商贸,5\n' };
    const setFor = (name) => ['set value', 'set value\n', ` [箱数] = 12 WHERE [客户] = '${name}';`];
    const { k } = await after('a.csv 东风的箱数改成12', files, ['edit', ...setFor('东风超市')]);
    k.says.push('correct', ...setFor('南山商贸'));
    await k.send('搞错了，是南山那单');
    expect(k.read('a.csv')).toBe('客户,箱数\n东风超市,9\n南山商贸,12\n');
  });

  test('a figure keeps the unit that the request and its column give', async () => {
    const files = { 'a.csv': '客户,折扣\n东风,9折\n南山,8折\n' };
    const script = "Do: set value\nUPDATE t SET [折扣] = '85' WHERE [客户] = '东风';";
    const { text } = await run('edit', '东风改成85折', script, files, 'set value');
    expect(await text('a.csv')).toContain('东风,85折');
  });

  test('a name has one row in a register, and may have more in a ledger', () => {
    const tableOf = (columns, rows) => ({ columns: columns.map((kind) => ({ kind })), rows });
    const rows = [
      ['席文', 19],
      ['大鹏', 11],
    ];
    expect(namesRowOfRegister('席文又上了一节', tableOf(['text', 'number'], rows))).toBe(true);
    expect(namesRowOfRegister('新学员小柴', tableOf(['text', 'number'], rows))).toBe(false);
    expect(namesRowOfRegister('席文又上了一节', tableOf(['text', 'number'], [...rows, ['大鹏', 2]]))).toBe(false);
  });

  test('an entry is not made the name of an empty column', async () => {
    const step = { request: 'Katze = cat', choose: async () => [0.9, 0.1] };
    const column = { do: 'add_column', name: 'Katze' };
    expect(await isEntryTakenForColumn(step, [column], 0.3)).toBe(true);
    expect(await isEntryTakenForColumn(step, [column], 0.8)).toBe(false);
    expect(await isEntryTakenForColumn(step, [{ ...column, formula: '[a]+[b]' }], 0.3)).toBe(false);
  });

  test('a day without its month finds its row, and the model is shown that', async () => {
    const files = { 'a.csv': '日期,值班\n3月1日,小王\n3月2日,小李\n3月3日,小赵\n3月4日,小钱\n' };
    const script = "Do: set value\nUPDATE t SET [值班] = '小孙' WHERE [日期] = '3月4日';";
    const { text, questions } = await run('edit', '4号换小孙', script, files, 'set value');
    expect(questions[0]).toContain('3月4日');
    expect(await text('a.csv')).toContain('3月4日,小孙');
    expect(isCalledByDay('2026-03-04', 'swap the 4th')).toBe(true);
    expect(isCalledByDay('3月4日', '5月4号换小孙')).toBe(false);
  });

  test('a column of yes and no is not taken for one of 1 and 0', async () => {
    const files = { 'a.csv': 'client,fee,paid\nAda,10,yes\nBo,20,no\nCy,45,no\n' };
    const { reply } = await run(
      'calculate',
      'what am I owed',
      'SELECT SUM(fee * (paid - 1)) FROM a WHERE paid = 0;',
      files,
    );
    expect(reply).toContain('**65**');
  });

  test('a cell that is set to what it was gives way to the column that the request speaks of', async () => {
    const files = { 'a.csv': 'tree,fruit picked,state\nPear,no,sound\nPlum,yes,sick\n' };
    const scripts = [
      "Do: set value\nUPDATE t SET [state] = 'sound' WHERE [tree] = 'Pear';",
      "Do: set value\nUPDATE t SET [fruit picked] = 'yes'",
    ];
    const { text } = await run('edit', 'got the fruit off the Pear', scripts, files, 'set value');
    expect(await text('a.csv')).toContain('Pear,yes,sound');
  });
});
