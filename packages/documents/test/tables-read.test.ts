import { join } from 'node:path';
import * as SheetJS from '@e965/xlsx';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { encoded, xlsxOf } from '../../../test/support/documents.ts';
import { tempFolder } from '../../../test/support/folders.ts';
import { readDocument } from '../src/index.ts';
import { totalsOf } from '../src/tables/index.ts';

const read = (name, content) => readDocument(join(tempFolder({ [name]: content }), name));
const plain = (table) => ({ ...table, header: table.columns.map(({ name }) => name) });
const totals = async (csv) => totalsOf((await read('a.csv', csv)).tables);

function workbook(rows, more = {}, bookType = 'xlsx') {
  const book = SheetJS.utils.book_new(Object.assign(SheetJS.utils.aoa_to_sheet(rows), more), 'S');
  SheetJS.utils.book_append_sheet(book, SheetJS.utils.aoa_to_sheet([['secret']]), 'Hidden');
  SheetJS.utils.book_set_sheet_visibility(book, 'Hidden', 1);
  return read(`a.${bookType}`, SheetJS.write(book, { type: 'buffer', bookType }));
}
const sheetTotals = async (...given) => totalsOf((await workbook(...given)).tables.filter(({ isHidden }) => !isHidden));
const merged = (...ranges) => ({ '!merges': ranges.map(SheetJS.utils.decode_range) });
const number = (v, z) => ({ t: 'n', v, z });

describe('xlsx', () => {
  test('gives each sheet as text and as a table below its titles', async () => {
    const day = { value: new Date(Date.UTC(2024, 5, 12)), format: 'm/d/yy' };
    const document = await read(
      'a.xlsx',
      await xlsxOf({
        销售: [
          ['六月销售表'],
          [],
          ['地区', '日期', '金额', '占比'],
          ['华东, 沪', day, 0.1 + 0.2, { value: 0.125, format: '0.0%' }],
        ],
        空: [[]],
        备注: [['only', 'words']],
      }),
    );
    expect(document.text).toBe(
      '[Sheet: 销售]\n六月销售表\n地区,日期,金额,占比\n"华东, 沪",2024-06-12,0.3,12.5%\n\n[Sheet: 备注]\nonly,words',
    );
    expect(plain(document.tables[0])).toMatchObject({
      name: '销售',
      titles: ['六月销售表'],
      header: ['地区', '日期', '金额', '占比'],
      rows: [['华东, 沪', '2024-06-12', 0.3, 0.125]],
    });
  });

  test('reads inline text, merged labels, formulas and a far-off formatted cell', async () => {
    const inline = (text) => `<x:c t="inlineStr"><x:is><x:t>${text}</x:t></x:is></x:c>`;
    const sheet = `<x:worksheet xmlns:x="urn:x"><x:sheetData>
      <x:row>${inline('Team')}${inline('Hours')}</x:row>
      <x:row>${inline('Ops')}<x:c><x:f>1+2</x:f><x:v>3</x:v></x:c></x:row>
      <x:row><x:c r="B3"><x:v>4</x:v></x:c></x:row>
      <x:row>${inline('Total')}<x:c><x:f>SUM(B2:B3)</x:f></x:c></x:row>
      <x:row r="1048576"><x:c r="XFD1048576" s="0"/></x:row>
      </x:sheetData><x:mergeCells><x:mergeCell ref="A2:A3"/></x:mergeCells></x:worksheet>`;
    const parts = { ...unzipSync(await xlsxOf({ S: [['x']] })), 'xl/worksheets/sheet1.xml': strToU8(sheet) };
    expect((await read('a.xlsx', zipSync(parts))).text).toBe('[Sheet: S]\nTeam,Hours\nOps,3\nOps,4\nTotal,7');
  });
});

test('a time of day in a sheet is never given a date in 1900', async () => {
  const { text } = await read('a.xlsx', await xlsxOf({ S: [['开始'], [{ value: 0.375, format: 'yyyy-mm-dd' }]] }));
  expect(text).toBe('[Sheet: S]\n开始\n09:00');
});

describe('csv', () => {
  const clean = '姓名,编号,金额\n张三,007,1200.5\n李四,008,-30\n';
  test.each(
    Object.entries({
      GBK: encoded(clean, 'gbk'),
      'UTF-16 with tabs': encoded(clean.replaceAll(',', '\t'), 'utf-16le', { bom: true }),
      'BOM and CRLF': `\ufeff${clean.replaceAll('\n', '\r\n')}`,
      'semicolons and decimal commas': '姓名;编号;金额\n张三;007;1.200,5\n李四;008;-30\n',
      'a declared separator': `sep=|\n${clean.replaceAll(',', '|')}`,
      'title rows': `2024 年报销表,,\n制表：王五, 财务部\n\n${clean}`,
      'a figure in the title': `Report no.,12\n${clean}`,
      'empty rows and columns': ',,,\n,姓名,编号,金额,\n,,,\n,张三,007,1200.5,\n,李四,008,-30,\n',
      'typed amounts': '姓名, 编号, 金额\n张三, 007, "¥1,200.50"\n李四, 008, (３０)\n',
      'a row of dashes': '姓名,编号,金额\n,——,-\n张三,007,1200.5\n李四,008,-30\n',
      'a row of units': '姓名,编号,金额\n,,(元)\n张三,007,1200.5\n李四,008,-30\n',
      'a repeated header': '姓名,编号,金额\n张三,007,1200.5\n姓名,编号,金额\n李四,008,-30\n',
    }),
  )('reads the same with %s', async (_, content) => {
    expect((await read('a.csv', content)).tables.map(plain)).toMatchObject([
      {
        name: 'a.csv',
        header: ['姓名', '编号', '金额'],
        rows: [
          ['张三', '007', 1200.5],
          ['李四', '008', -30],
        ],
      },
    ]);
  });

  test('a stray quote does not swallow the rows after it', async () => {
    const csv = 'item,cost\n"Big" box,1\n"open,2\npen,3\n"a, ""b""\nc",4\n';
    expect((await read('a.csv', csv)).tables[0].rows).toEqual([
      ['"Big" box', 1],
      ['"open', 2],
      ['pen', 3],
      ['a, "b"\nc', 4],
    ]);
  });

  test('a table with no header keeps its first row, and years can be a header', async () => {
    expect((await read('a.csv', 'a,1\nb,2\n')).tables[0].rows).toEqual([
      ['a', 1],
      ['b', 2],
    ]);
    expect(plain((await read('a.csv', 'City,2023,2024\nRome,1,2\n')).tables[0]).header).toEqual([
      'City',
      '2023',
      '2024',
    ]);
  });
});

describe('totals', () => {
  test.each(['合计,30', '总 计：,30', 'Grand Total,30', ',30', '小计,30\n合计（元）,30', '本周汇总,30'])(
    'leave out %j',
    async (last) => {
      expect(await totals(`name,amount\nTotal Energies,10\n会计,20\n${last}\n`)).toEqual([
        expect.stringMatching(/^Rows 2-3: 2 data rows, not counting \d total row/),
        'amount: sum 30, average 15, min 10, max 20',
      ]);
    },
  );

  test.each([
    ['a task called 汇总', '任务,工时\n写稿,2\n校对,3\n数据汇总,4\n', '工时: sum 9,'],
    ['an unusual label', '月,额\n一月,120\n二月,85\n三月,42\n全年,247\n', '额: sum 247,'],
    ['a total on top', '区,额\n全国,247\n东,120\n西,85\n南,42\n', '额: sum 247,'],
    ['sections with their own sums', '名,额\n甲,1\n乙,4\n一组,5\n丙,3\n丁,9\n二组,12\n', '额: sum 17,'],
    ['a chance sum in the middle', '名,数,额\n甲,1,10\n乙,1,10\n丙,2,20\n丁,5,50\n', '额: sum 90,'],
    ['labels typed differently', 'area,n\nEast,1\nEAST,2\nWest,4\nＥａｓｔ.,8\n', 'n by area: East 11, West 4'],
    ['a number that reads two ways', 'name;n\na;1.234\nb;2\n', 'not counted: 1 with text, such as "1.234"'],
    ['a decimal comma', 'name;n\na;1.234\nb;2,5\n', 'sum 1236.5'],
    ['a header of months', '店,1,2,3\n甲,10,30,20\n乙,5,1,7\n', '1: sum 15,'],
    ['no header', 'Rent,2000,1950\nFood,500,700\n', 'Column 2: sum 2500,'],
    ['one unit in several spellings', '名,价\n甲,￥5\n乙,7元\n丙,1\n', '价 (¥): sum 13,'],
    ['a footnote', '名,额\n甲,1\n乙,7\n注：含税\n', 'Rows 2-3: 2 data rows'],
  ])('are right with %s', async (_, csv, wanted) => {
    const text = (await totals(csv)).join('\n');
    expect(text).toContain(wanted);
    expect(text).not.toContain('If counted');
  });

  test.each([
    ['a last row that may be the sum', () => totals('name,n\na,1\nb,2\nc,3\n'), 'row 4 (possibly a total', 3, 6],
    [
      'a first row that may be sizes',
      () => totals('Size,36,38\nRed,5,1\nBlue,2,7\n'),
      'row 1 (possibly a header',
      7,
      43,
    ],
    [
      'a hidden row',
      () =>
        sheetTotals(
          [
            ['n', 'x'],
            ['a', 1],
            ['b', 5],
            ['c', 9],
          ],
          { '!rows': [{}, {}, { hidden: true }] },
        ),
      'row 3 (hidden',
      10,
      15,
    ],
  ])('are given both ways with %s', async (_, lines, reason, without, all) => {
    const text = (await lines()).join('\n');
    expect(text).toContain(reason);
    expect(text).toMatch(new RegExp(`If not counted, [^:]+: sum ${without},.*If counted, [^:]+: sum ${all},`, 's'));
  });

  test('are exact, skip numbers that are names, say what was not counted, and go by group', async () => {
    const rows = Array.from({ length: 1000 }, (_, at) => `${at},${at % 2 ? '东' : '西'},0.01`);
    expect(await totals(`序号,地区,金额\n${rows.join('\n')}\n1000,东,待定\n`)).toEqual([
      'Rows 2-1002: 1001 data rows',
      '金额: sum 10, average 0.01, min 0.01, max 0.01 (not counted: 1 with text, such as "待定")',
      '金额 by 地区: 西 5, 东 5',
    ]);
  });

  test('never mix currencies or units', async () => {
    const rows = [
      ['item', 'price', 'weight'],
      ['a', number(120, '"$"0'), number(5, '0"kg"')],
      ['b', number(80, '[$€-407]0'), number(500, '0"g"')],
    ];
    expect((await workbook(rows)).text).toContain('a,$120,5kg\nb,€80,500g');
    expect((await sheetTotals(rows)).slice(1)).toEqual([
      'price: in different units, so there is no one sum. By unit: 120 $, 80 €',
      'weight: in different units, so there is no one sum. By unit: 5 kg, 500 g',
    ]);
  });

  test('know a total by its formula', async () => {
    const rows = [
      ['n', 'x'],
      ['a', 1],
      ['b', 2],
      ['c', { t: 'n', v: 3, f: 'SUM(B2:B3)' }],
    ];
    expect((await sheetTotals(rows))[1]).toContain('x: sum 3,');
  });
});

describe('the shape of a sheet', () => {
  test.each([
    [
      'one below another',
      [['收入'], ['项目', '金额'], ['甲', 1], ['乙', 4], [], ['支出'], ['项目', '金额'], ['丙', 20], ['丁', 50]],
    ],
    ['with no titles', [['项目', '金额'], ['甲', 1], ['乙', 4], [], ['人', '天数'], ['丙', 20], ['丁', 50]]],
    [
      'side by side',
      [
        ['项目', '金额', null, '项目', '金额'],
        ['甲', 1, null, '丙', 20],
        ['乙', 4, null, '丁', 50],
      ],
    ],
  ])('two tables, %s, are two', async (_, rows) => {
    expect((await sheetTotals(rows)).join().match(/sum \d+/g)).toEqual(['sum 5', 'sum 70']);
  });

  test.each(['xlsx', 'xls'])('merged labels and a header of two rows, in %s', async (type) => {
    const rows = [
      ['部门', null, '一季度', null, '二季度'],
      [null, null, '收入', '支出', '收入', '支出'],
      ['研发', null, 300, 1, 2, 3],
      [null, null, 400, 4, 5, 6],
      ['销售', null, 90, 7, 8, 1],
    ];
    const { tables } = await workbook(rows, merged('A1:B2', 'C1:D1', 'E1:F1', 'A3:B4'), type);
    expect(plain(tables[0]).header).toEqual(['部门', '一季度 收入', '一季度 支出', '二季度 收入', '二季度 支出']);
    expect(totalsOf([tables[0]])).toContain('一季度 收入 by 部门: 研发 700, 销售 90');
  });

  test('a web page exported as .xls', async () => {
    const page = '<html><table><tr><td>编号</td><td>金额</td></tr><tr><td>007</td><td>1,200</td></tr></table></html>';
    expect((await read('a.xls', encoded(page, 'gbk'))).tables[0].rows).toEqual([['007', 1200]]);
  });

  test('a header of two rows in a csv', async () => {
    const { tables } = await read('a.csv', '部门,一季度,,二季度,\n,收入,支出,收入,支出\n研发,1,2,3,4\n');
    expect(plain(tables[0]).header).toEqual(['部门', '一季度 收入', '一季度 支出', '二季度 收入', '二季度 支出']);
  });

  test('a month is a month, and the preview is what Excel shows', async () => {
    const { text, shown } = await workbook([
      ['月', '额', '码'],
      [number(46_096, 'm"月"'), number(1234.5, '#,##0.00'), '1,200'],
    ]);
    expect(text).toContain('3月,1234.5');
    expect(shown).toEqual([
      { name: 'S', titles: [], header: ['月', '额', '码'], rows: [['3月', '1,234.50', '1,200']], totalRows: 1 },
    ]);
  });
});
