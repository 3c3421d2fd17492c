import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as SheetJS from '@e965/xlsx';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { encoded, xlsxOf } from '../../../test/support/documents.ts';
import { tempFolder } from '../../../test/support/folders.ts';
import { findProgram, need } from '../../../test/support/needs.ts';
import {
  changesForReplacement,
  changeTable,
  createWorkbook,
  parseChange,
  withInertFormulas,
} from '../src/sheets/index.ts';

// Sales with a title, formulas, a total, a comment, rules and a chart; a sheet that refers to them; and an Excel table.
const SALES = readFileSync(new URL('fixtures/sales.xlsx', import.meta.url));

const change = (bytes, ...changes) => changeTable({ name: 'a.xlsx', bytes }, changes.map(parseChange));
const sales = (...changes) => change(SALES, ...changes.map((one) => ({ sheet: '销售', ...one }))).bytes;
const sheetOf = (bytes, name) => SheetJS.read(bytes, { cellNF: true }).Sheets[name];
const rowsOf = (bytes, name) =>
  SheetJS.utils.sheet_to_json(sheetOf(bytes, name), { header: 1, blankrows: false, UTC: true });
const partOf = (bytes, name) => strFromU8(Object.entries(unzipSync(bytes)).find(([path]) => path.includes(name))[1]);
const summary = (bytes) =>
  rowsOf(bytes, '汇总')
    .slice(1)
    .map((row) => row[1]);
const where = (column, value, is = '=') => [{ column, is, value }];

describe('in a workbook', () => {
  test('a deleted row takes its formulas, rules, comment and chart along, and no other part changes', () => {
    const { bytes, diff, summary: said } = change(SALES, { do: 'delete_rows', where: where('姓名', '李四') });
    expect(said.zh).toBe('删除第 4 行：姓名 = 李四');
    expect(diff).toContain('-4: 李四 | 华南 | 5 | 30 | 150');
    expect(sheetOf(bytes, '销售')).toMatchObject({
      E4: { f: 'C4*D4', v: 25 },
      E6: { f: 'SUM(E3:E5)', v: 77 },
      A4: { c: { 0: { t: '新人' } } },
    });
    expect(summary(bytes)).toEqual([77, 25, 8, 7]);
    expect(partOf(bytes, 'worksheets/sheet1.xml').match(/(?<=<(?:cond|dataV)[^>]*sqref=")[^"]+/g)).toEqual([
      'E3:E5',
      'B3:B5',
    ]);
    expect(partOf(bytes, 'charts/chart')).toMatch(/\$E\$3:\$E\$5.*ptCount val="3"/s);
    for (const part of ['sheet3.xml', 'styles', 'sharedStrings', 'tables/table'])
      expect(partOf(bytes, part)).toBe(partOf(SALES, part));
  });

  test('a new row goes above the total, carries formulas on, and joins the ranges', () => {
    const bytes = sales({ do: 'add_rows', rows: [['孙七', '华南', '3', '1.5']] });
    expect(sheetOf(bytes, '销售')).toMatchObject({
      E7: { f: 'C7*D7', v: 4.5, z: '#,##0.00' },
      E8: { f: 'SUM(E3:E7)', v: 231.5 },
    });
    expect(summary(bytes)).toEqual([231.5, 25, 8, 15]);
    expect(partOf(bytes, 'charts/chart')).toContain('$E$3:$E$7');
  });

  test('after a sort or a swap of columns, other cells still mean what they meant', () => {
    const sorted = sales(
      { do: 'sort', column: '金额', descending: true },
      { do: 'swap_columns', columns: ['数量', '单价'] },
    );
    expect(rowsOf(sorted, '销售').slice(1, 4)).toEqual([
      ['姓名', '地区', '单价', '数量', '金额'],
      ['李四', '华南', 30, 5, 150],
      ['赵六', '华北', 8, 4, 32],
    ]);
    expect(summary(sorted)).toEqual(summary(SALES));
    expect(partOf(sorted, 'worksheets/sheet1.xml')).toMatch(/<formula>\$D3&gt;3/);
  });

  test('columns are computed live, raised in place, and deleted under a title', () => {
    const bytes = sales(
      { do: 'add_column', name: '占比', formula: '金额/SUM([金额])' },
      { do: 'update', column: '单价', formula: '[单价]*2', where: where('地区', '华东') },
      { do: 'delete_column', column: '地区' },
    );
    expect(sheetOf(bytes, '销售')).toMatchObject({
      A1: { v: '六月销售' },
      C3: { v: 20 },
      E3: { f: 'D3/SUM($D$3:$D$6)', v: expect.closeTo(40 / 272) },
    });
    expect(summary(bytes)).toEqual([272, 50, 8, 12]);
  });

  test("Excel's own table grows, and keeps its headers in step", () => {
    const changes = [
      { do: 'add_rows', rows: [['墨', 1]] },
      { do: 'add_column', name: '两倍', formula: '库存*2' },
      { do: 'delete_column', column: '备注' },
      { do: 'add_total' },
    ];
    const { bytes } = change(SALES, ...changes.map((one) => ({ sheet: '库存', ...one })));
    expect(partOf(bytes, 'tables/table')).toMatch(/ref="A1:C4".*count="3".*"货品".*"库存".*"两倍"/s);
    expect(rowsOf(bytes, '库存').at(-1)).toEqual(['合计', 10, 20]);
  });

  test('splitting and merging give back the rows', () => {
    const bytes = sales({ do: 'split', column: '地区' });
    expect(rowsOf(bytes, '华东').slice(1)).toEqual([
      ['张三', '华东', 2, 10, 20],
      ['王五', '华东', 1, 25, 25],
    ]);
    const months = createWorkbook('a.xlsx', [
      {
        do: 'add_sheet',
        name: 'May',
        rows: [
          ['a', 'b'],
          ['x', 1],
        ],
      },
      {
        do: 'add_sheet',
        name: 'June',
        rows: [
          ['b', 'a'],
          [2, 'y'],
        ],
      },
      { do: 'merge' },
    ]);
    expect(rowsOf(months.bytes, 'Merged')).toEqual([
      ['Source', 'a', 'b'],
      ['May', 'x', 1],
      ['June', 'y', 2],
    ]);
  });

  test.each([
    [{ do: 'delete_rows', where: where('姓名', '王五') }, 'the formula in 汇总!B3'],
    [{ do: 'delete_column', column: '单价' }, 'the formula in 销售!E3'],
    [{ do: 'delete_rows', where: where('姓名', '无名') }, 'no row where 姓名 = 无名'],
    [{ do: 'sort', column: '价格' }, 'The columns are: 姓名, 地区'],
    [{ do: 'add_column', name: 'x', formula: 'NOSUCH([数量])' }, 'cannot be worked out'],
    [{ do: 'add_column', name: 'x', formula: 'WEBSERVICE([姓名])' }, 'only what is in this workbook'],
    [{ do: 'add_total' }, 'Row 7 is a total already'],
    [{ do: 'sort' }, '{"do":"sort","column":"Price"'],
  ])('%j is refused by name', (one, message) => {
    expect(() => sales(one)).toThrow(message);
  });

  test('a formula that cannot be worked out here loses its stale value, and is named', () => {
    const parts = unzipSync(SALES);
    parts['xl/worksheets/sheet2.xml'] = strToU8(
      partOf(SALES, 'worksheets/sheet2.xml').replace('销售!E7', 'NUMBERSTRING(销售!E7,2)'),
    );
    const { bytes, summary: said } = change(Buffer.from(zipSync(parts)), {
      do: 'set_cell',
      sheet: '销售',
      cell: 'C3',
      value: 9,
    });
    expect(said.en).toContain('Excel will work out 汇总!B2');
    expect(partOf(bytes, 'worksheets/sheet2.xml')).toContain('NUMBERSTRING(销售!E7,2)</f></c>');
  });

  test("a pivot's source follows and is refreshed, and its columns cannot go", () => {
    const cache =
      '<pivotCacheDefinition><cacheSource><worksheetSource ref="A2:E6" sheet="销售"/></cacheSource></pivotCacheDefinition>';
    const bytes = Buffer.from(
      zipSync({ ...unzipSync(SALES), 'xl/pivotCache/pivotCacheDefinition1.xml': strToU8(cache) }),
    );
    const added = change(bytes, { do: 'add_rows', sheet: '销售', rows: [['孙七']] }).bytes;
    expect(partOf(added, 'pivotCacheDefinition')).toMatch(/refreshOnLoad="1".*ref="A2:E7"/);
    expect(() => change(bytes, { do: 'delete_column', column: '地区' })).toThrow('the pivot table');
  });

  test('text as read shows it can be replaced', () => {
    const file = { name: 'a.xlsx', bytes: SALES };
    const edited = (old, fresh) => rowsOf(changeTable(file, changesForReplacement(file, old, fresh)).bytes, '销售');
    expect(edited('张三,华东,2', '张三,华东,3')[2]).toEqual(['张三', '华东', 3, 10, 30]);
    expect(edited('李四,华南,5,30,150\n', '').map(([name]) => name)).not.toContain('李四');
    expect(edited('30,150', '30,150\n孙七,华南,1,2')[4]).toEqual(['孙七', '华南', 1, 2, 2]);
  });

  test('any moves of rows leave each row, and the total, right', async () => {
    const start = Array.from({ length: 6 }, (_, at) => [`n${at}`, (at * 7) % 11]);
    const rows = [['name', 'x'], ...start];
    const first = change(
      await xlsxOf({ S: rows }),
      { do: 'add_column', name: 'y', formula: 'x*2' },
      { do: 'add_total' },
    ).bytes;
    const move = fc.tuple(fc.constantFrom('delete', 'add', 'swap', 'sort'), fc.nat(), fc.nat());
    const property = fc.property(fc.array(move, { minLength: 1, maxLength: 4 }), (moves) => {
      const model = [...start];
      const changes = moves.map(([kind, a, b], turn) => {
        const [i, j] = [a % model.length, b % model.length];
        if (kind === 'delete') return model.splice(i, 1) && { do: 'delete_rows', rows: [i + 2] };
        if (kind === 'add')
          return model.splice(i, 0, [`new${turn}`, 13 + j]) && { do: 'add_rows', rows: [model[i]], before: i + 2 };
        if (kind === 'sort') return model.sort((p, q) => p[1] - q[1]) && { do: 'sort', column: 'x' };
        [model[i], model[j]] = [model[j], model[i]];
        return { do: 'swap_rows', rows: [i + 2, j + 2] };
      });
      const { bytes } = change(first, ...changes, { do: 'set_cell', cell: 'A1', value: 'name' });
      const total = model.reduce((sum, row) => sum + row[1], 0);
      expect(rowsOf(bytes, 'S').slice(1)).toEqual([
        ...model.map(([name, x]) => [name, x, x * 2]),
        ['Total', total, total * 2],
      ]);
    });
    fc.assert(property, { seed: 7, numRuns: 40 });
  });
});

const TYPED = [
  ['名', '号', '额', '日期', '率'],
  ['=1+1', '007', '1,200.5', '2026/1/5', '12.5%'],
  ['<&>', '110101199003071234', '3', '2026-02-01', '1%'],
];

test('a new workbook has real numbers and dates, and text stays text', () => {
  const { bytes } = createWorkbook('a.xlsx', [{ do: 'add_sheet', name: 'S', rows: TYPED }]);
  expect(rowsOf(bytes, 'S').slice(1)).toEqual([
    ['=1+1', '007', 1200.5, new Date('2026-01-05'), 0.125],
    ['<&>', '110101199003071234', 3, new Date('2026-02-01'), 0.01],
  ]);
  expect(sheetOf(bytes, 'S').A2.f).toBeUndefined();
});

test('LibreOffice opens what was changed and created, with its charts', (context) => {
  const office = findProgram('soffice', 'libreoffice');
  need(context, office, 'LibreOffice');
  const charts = ['bar', 'line', 'pie'].map((type) => ({ do: 'chart', type, labels: '名', columns: ['额'] }));
  const folder = tempFolder({
    'changed.xlsx': sales(
      { do: 'add_rows', rows: [['孙七', '华南', 3, 1]] },
      { do: 'sort', column: '数量' },
      { do: 'chart', type: 'pie', columns: ['数量'] },
    ),
    'created.xlsx': createWorkbook('a.xlsx', [{ do: 'add_sheet', name: 'S', rows: TYPED }, ...charts]).bytes,
  });
  execFileSync(
    office,
    [
      `-env:UserInstallation=file://${folder}/profile`,
      '--headless',
      '--convert-to',
      'fods',
      'changed.xlsx',
      'created.xlsx',
    ],
    { cwd: folder },
  );
  const [changed, created] = ['changed', 'created'].map((name) => readFileSync(join(folder, `${name}.fods`), 'utf8'));
  const chartsIn = (text) => text.match(/(?<=<chart:chart [^>]*chart:class="chart:)\w+/g).sort();
  expect([chartsIn(changed), chartsIn(created)]).toEqual([
    ['bar', 'circle'],
    ['bar', 'circle', 'line'],
  ]);
  expect(changed).toMatch(/SUM\(\[\.E3:\.E7\]\)" [^>]*office:value="230"/);
  expect(changed).toMatch(/新人[^王张李赵孙]*王五/);
  expect(created).toContain('office:date-value="2026-01-05"');
});

describe('in a csv', () => {
  const text = '名单\r\n"姓名";数;价\r\n"张三";2;1,5\r\n李四;10;2\r\n"张三";2;1,5\r\n';
  const changed = (one) => changeTable({ name: 'a.csv', bytes: encoded(text, 'gbk') }, [parseChange(one)]).bytes;

  test.each([
    [{ do: 'dedupe' }, '名单\n"姓名";数;价\n"张三";2;1,5\n李四;10;2\n'],
    [{ do: 'sort', column: '数', descending: true }, '名单\n"姓名";数;价\n李四;10;2\n"张三";2;1,5\n"张三";2;1,5\n'],
    [
      { do: 'add_column', name: '额', formula: '数*价/4' },
      '名单\n姓名;数;价;额\n张三;2;1,5;0,75\n李四;10;2;5\n张三;2;1,5;0,75\n',
    ],
    [{ do: 'set_cell', cell: 'A4', value: '=A1' }, text.replace('李四', "'=A1").replaceAll('\r', '')],
    [{ do: 'set_cell', cell: 'C4', formula: 'B4*2' }, text.replace('10;2', '10;=B4*2').replaceAll('\r', '')],
  ])('%j keeps the encoding, the line ends and the other lines', (one, wanted) => {
    expect(changed(one)).toEqual(encoded(wanted.replaceAll('\n', '\r\n'), 'gbk'));
  });

  test('only new text that Excel would run is made inert', () => {
    expect(withInertFormulas('a,=B1\n', 'a,=B1\n@x,-5\n-,=cmd|x\n')).toBe("a,=B1\n'@x,-5\n-,'=cmd|x\n");
  });
});
