import { expect, test } from 'vitest';
import { spellNumber } from '../src/list-labels.ts';
import { CONTRACT, field, numbered, numbering, para, read, run, table, wordFile } from './word.ts';

const textOf = async (body, others) => (await read('a.docx', wordFile(body, others))).text;

test('a contract reads as Word shows it, with what stands beside the body after it', async () => {
  const { text, body } = await read('a.docx', CONTRACT);
  expect(body.split('\n').filter(Boolean)).toEqual([
    '# 采购合同',
    '第一条 单价~~4800~~5200元。',
    '数量 3×10^5 件，尺寸 60*40*50。',
    '第二条 交货期为2026年3月1日之前。[^1]',
    '   (1) 先付三成。',
    '违约金按$\\frac{a}{2}$计算。',
    '| 品名 | 备注 | 金额 |',
    '| --- | --- | --- |',
    '| 桌子 |  | 1200 |',
    '| 椅子 | 这一格里的文字很长所以会折成两行或者三行 | 300 |',
    '保修三年。',
  ]);
  expect(text.slice(body.length).split('\n').filter(Boolean)).toEqual([
    '[^1]: 遇节假日顺延。',
    '[Header] 内部资料',
    '[Comment by 李明 on “交货期”] 太紧了',
    '[Tracked change by 王芳, after “保修”] “一” → “三”',
  ]);
});

const math = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
const box = `<w:txbxContent>${para('急件')}</w:txbxContent>`;

test.each([
  ['a subscript', run('H') + run('2', '<w:vertAlign w:val="subscript"/>') + run('O'), 'H_{2}O'],
  ['a superscript before a digit', run('2') + run('3', '<w:vertAlign w:val="superscript"/>') + run('4'), '2^{3}4'],
  ['a strike over two runs', run('48', '<w:strike/>') + run('00', '<w:b/><w:dstrike/>'), '~~4800~~'],
  ['a strike that is turned off', run('48', '<w:strike w:val="0"/>'), '48'],
  ['a strike from a style', run('48', '<w:rStyle w:val="Old"/>') + run('52'), '~~48~~52'],
  ['hidden text', run('a') + run('b', '<w:vanish/>'), 'a'],
  ['pinyin', `<w:r><w:ruby><w:rt>${run('hàn')}</w:rt><w:rubyBase>${run('汉')}</w:rubyBase></w:ruby></w:r>`, '汉(hàn)'],
  ['pinyin as a field', field('EQ \\* jc2 \\o\\ad(\\s\\up 9(zì),字)'), '字(zì)'],
  ['a simple field', `<w:fldSimple w:instr="DATE">${run('3月1日')}</w:fldSimple>`, '3月1日'],
  ['a field with no result', field('DATE') + field('XE "index"'), '[Field: DATE]'],
  ['a link', `<w:hyperlink r:id="hyperlink">${run('这里')}</w:hyperlink>`, '这里 (https://example.com/a)'],
  ['a content control', `<w:sdt><w:sdtPr/><w:sdtContent>${run('甲方')}</w:sdtContent></w:sdt>`, '甲方'],
  ['a ticked box', `<w:r><w:sym w:font="Wingdings 2" w:char="0052"/></w:r>${run('是')}`, '☑是'],
  [
    'an equation',
    `<m:oMathPara><m:oMath><m:rad><m:deg/><m:e><m:sSup><m:e>${math('x')}</m:e><m:sup>${math('2')}</m:sup></m:sSup></m:e></m:rad></m:oMath></m:oMathPara>`,
    '$$\\sqrt{x^{2}}$$',
  ],
  [
    'a text box, once',
    `${run('正文')}<w:r><mc:AlternateContent><mc:Choice><w:drawing>${box}</w:drawing></mc:Choice><mc:Fallback><w:pict>${box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>`,
    '正文\n\n[Text box] 急件',
  ],
  [
    'an old equation object',
    '<w:r><w:object><OLEObject ProgID="Equation.DSMT4"/></w:object></w:r>',
    '[Embedded object, not read: Equation.DSMT4]',
  ],
])('reads %s', async (_, content, expected) => {
  const styles = '<w:style w:type="character" w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>';
  expect(await textOf(para(content), { styles })).toBe(expected);
});

test('numbers go on across paragraphs and tables, restart where Word does, and come from styles', async () => {
  const again = `<w:num w:numId="9"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>`;
  const levels = [
    ['decimal', '%1.'],
    ['lowerLetter', '%1.%2)'],
  ];
  const styles =
    '<w:style w:styleId="1"><w:name w:val="heading 1"/><w:pPr><w:numPr><w:numId w:val="2"/></w:numPr></w:pPr></w:style>';
  const text = await textOf(
    [
      para('总则', '<w:pStyle w:val="1"/>'),
      numbered('a', 1),
      para('between'),
      numbered('b', 1),
      numbered('c', 1, 1),
      table([[numbered('d', 1).slice(5, -6)]]),
      numbered('e', 1, 1),
      numbered('f', 9),
      numbered('g', 9),
      numbered('h', 0),
    ],
    { styles, numbering: numbering([levels, [['chineseCounting', '第%1章']]], again) },
  );
  expect(text.split(/\n+ */).join('/')).toBe(
    '# 第一章 总则/1. a/between/2. b/2.a) c/| 3. d |/| --- |/3.a) e/7. f/8. g/h',
  );
});

test('spells numbers in the formats that documents use', () => {
  const spelled = (format, ...numbers) => numbers.map((number) => spellNumber(number, format)).join(' ');
  expect(spelled('chineseCountingThousand', 10, 11, 20, 101, 110)).toBe('十 十一 二十 一百零一 一百一十');
  expect(spelled('upperRoman', 4, 49)).toBe('IV XLIX');
  expect(spelled('lowerLetter', 1, 27)).toBe('a aa');
  expect(spelled('decimalEnclosedCircleChinese', 3, 21)).toBe('③ 21');
});
