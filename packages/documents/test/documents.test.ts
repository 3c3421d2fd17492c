import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { docxOf, pdfOf } from '../../../test/support/documents.ts';
import { tempFolder } from '../../../test/support/folders.ts';
import { readDocument } from '../src/index.ts';
import { withPlainCharacters } from '../src/pdf/characters.ts';

const read = (name, content) => readDocument(join(tempFolder({ [name]: content }), name));
const refusal = (name, content) =>
  read(name, content).then(
    () => 'read',
    ({ code }) => code,
  );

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
