import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { totalsOf } from '@kohana/core/totals';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { docxOf, encoded, pdfOf, xlsxOf } from '../../../test/support/documents.ts';
import { tempFolder } from '../../../test/support/folders.ts';
import { readDocument } from '../src/index.ts';
import { withPlainCharacters } from '../src/pdf/characters.ts';

const read = (name, content) => readDocument(join(tempFolder({ [name]: content }), name));
const refusal = (name, content) =>
  read(name, content).then(
    () => 'read',
    ({ code }) => code,
  );
const totals = async (csv) => totalsOf((await read('a.csv', csv)).tables[0], { named: false });

describe('PDF', () => {
  test('marks pages, and reads Chinese in a font that is not embedded', async () => {
    const { text } = await read('a.pdf', await pdfOf(['First line\nSecond line', '', '第三页的会议纪要']));
    expect(text).toBe(
      '[Page 1]\nFirst line\nSecond line\n\n[Page 2]\n(This page was not read: it is a picture.)\n\n[Page 3]\n第三页的会议纪要',
    );
  });

  test('gives characters for the radicals and ligatures that a browser prints', () => {
    expect(withPlainCharacters('\u2ed3江\u2f24桥，\u2ea0用\u2ecb o\ufb03ce')).toBe('长江大桥，民用车 office');
  });
});

describe('docx', () => {
  test('becomes Markdown with headings, lists and tables', async () => {
    const table = [
      [{ text: '项目', span: { columnSpan: 2 } }, '金额'],
      [{ text: '差旅', span: { rowSpan: 2 } }, 'a|b', 1],
      ['住宿', 2],
    ];
    const { text } = await read('a.docx', await docxOf(['# 周报', 'R&D <b> 1*2', '- 甲', '- 乙', '## 费用', table]));
    expect(text).toBe(
      '# 周报\n\nR&D <b> 1*2\n\n- 甲\n- 乙\n\n## 费用\n\n' +
        '| 项目 |  | 金额 |\n| --- | --- | --- |\n| 差旅 | a\\|b | 1 |\n|  | 住宿 | 2 |',
    );
  });

  test('is known by its content under a wrong name', async () => {
    expect(await read('old.doc', await docxOf(['Hello']))).toEqual({ format: 'docx', text: 'Hello' });
  });
});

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
    expect(document.tables[0]).toEqual({
      name: '销售',
      titles: ['六月销售表'],
      header: ['地区', '日期', '金额', '占比'],
      rows: [['华东, 沪', '2024-06-12', 0.3, '12.5%']],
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
    expect((await read('a.xlsx', zipSync(parts))).text).toBe('[Sheet: S]\nTeam,Hours\nOps,3\nOps,4\nTotal,=SUM(B2:B3)');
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
      'a row of units': '姓名,编号,金额\n,,(元)\n张三,007,1200.5\n李四,008,-30\n',
      'a repeated header': '姓名,编号,金额\n张三,007,1200.5\n姓名,编号,金额\n李四,008,-30\n',
    }),
  )('reads the same with %s', async (_, content) => {
    expect((await read('a.csv', content)).tables).toMatchObject([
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
    expect((await read('a.csv', 'City,2023,2024\nRome,1,2\n')).tables[0].header).toEqual(['City', '2023', '2024']);
  });
});

describe('totals', () => {
  test.each(['合计,30', '总 计：,30', 'Grand Total,30', ',30', '小计,30\n合计（元）,30'])(
    'leave out %j',
    async (last) => {
      const { columns } = await totals(`name,amount\nTotal Energies,10\n会计,20\n${last}\n`);
      expect(columns[0]).toMatch(/^2 data rows, not counting \d total row/);
      expect(columns[1]).toBe('amount: sum 30, average 15, min 10, max 20');
    },
  );

  test('take 汇总 for a total only where the figures are one', async () => {
    expect((await totals('任务,工时\n写稿,2\n校对,3\n数据汇总,4\n')).columns[1]).toContain('sum 9');
    expect((await totals('任务,工时\n写稿,2\n校对,3\n本周汇总,5\n')).columns[1]).toContain('sum 5');
  });

  test('put labels that are typed differently in one group', async () => {
    expect((await totals('area,n\nEast,1\nEAST,2\nWest,4\nＥａｓｔ.,8\n')).groups).toEqual([
      'n by area: East 11, West 4',
    ]);
  });

  test('do not guess at a number that reads two ways', async () => {
    expect((await totals('name;n\na;1.234\nb;2\n')).columns[1]).toContain('not counted: 1 with text, such as "1.234"');
    expect((await totals('name;n\na;1.234\nb;2,5\n')).columns[1]).toContain('sum 1236.5');
  });

  test('keep a last row that only happens to be the sum', async () => {
    expect((await totals('name,n\na,1\nb,2\nc,3\n')).columns[1]).toContain('sum 6');
  });

  test('are exact, skip numbers that are names, say what was not counted, and go by group', async () => {
    const rows = Array.from({ length: 1000 }, (_, at) => `${at},${at % 2 ? '东' : '西'},0.01`);
    expect(await totals(`序号,地区,金额\n${rows.join('\n')}\n1000,东,待定\n`)).toEqual({
      columns: [
        '1001 data rows',
        '金额: sum 10, average 0.01, min 0.01, max 0.01 (not counted: 1 with text, such as "待定")',
      ],
      groups: ['金额 by 地区: 西 5, 东 5'],
    });
  });
});

describe('refusals', () => {
  const compound = Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(100)]);

  test('name the cause', async () => {
    expect(await refusal('a.bin', Buffer.of(0, 1, 2, 3, 0, 0, 255))).toBe('BINARY_FILE');
    expect(await refusal('a.docx', (await docxOf(['Hello'])).subarray(0, 900))).toBe('DAMAGED_FILE');
    expect(await refusal('a.pdf', '%PDF-1.7 and no more')).toBe('DAMAGED_FILE');
    expect(await refusal('a.xlsx', '')).toBe('DAMAGED_FILE');
    const locked = Buffer.concat([compound, Buffer.from('EncryptedPackage', 'utf16le')]);
    expect(await refusal('a.xlsx', locked)).toBe('PASSWORD_PROTECTED');
    await expect(read('a.xls', compound)).rejects.toThrow('saved as .xlsx');
  });

  test('come before a huge file is read or unpacked', async () => {
    const path = join(tempFolder({ 'a.txt': '' }), 'a.txt');
    truncateSync(path, 3e9);
    await expect(readDocument(path)).rejects.toThrow('over the limit of 64 MB');
    const packed = zipSync({ 'word/document.xml': new Uint8Array(33 << 20) }, { level: 1 });
    await expect(read('a.docx', packed)).rejects.toThrow('32 MB unpacked');
  });
});
