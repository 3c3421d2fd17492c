import fc from 'fast-check';
import { unzipSync } from 'fflate';
import mammoth from 'mammoth';
import { describe, expect, test } from 'vitest';
import { WordDocument } from '../src/docx/change/index.ts';
import { CONTRACT, field, numbered, numbering, para, run, table, wordFile } from './word.ts';

const opened = (bytes, options) => new WordDocument({ name: 'a.docx', bytes }, options);
const xmlOf = (bytes, part = 'document') => Buffer.from(unzipSync(bytes)[`word/${part}.xml`]).toString();
const htmlOf = async (buffer) => (await mammoth.convertToHtml({ buffer })).value;

function edited(bytes, old, fresh, options) {
  const document = opened(bytes, options);
  expect(document.text).toContain(old);
  document.revise(document.text.replace(old, () => fresh));
  return document.save();
}

/** As Word's Reject All leaves it, done on the XML by other means than the code under test. */
function rejected(bytes) {
  const isOurs = 'w:id="\\d+" w:author="Kohana"[^>]*';
  return [
    ...xmlOf(bytes)
      .replace(new RegExp(`<w:ins ${isOurs}(?<!/)></w:ins>|<w:ins ${isOurs}(?<!/)>.*?</w:ins>`, 'g'), '')
      .matchAll(/<w:(?:t|delText)(?: [^>]*)?>([^<]*)/g),
  ]
    .map(([, text]) => text)
    .join('');
}

describe.each([false, true])('with tracking %s', (track) => {
  test.each([
    ['a figure in a bold run', '5200', '5300'],
    ['words across runs and a comment', '交货期为', '到货日是'],
    ['a superscript', '10^5', '10^6'],
    ['a date field', '2026年3月1日', '明年元旦'],
    ['an equation', '$\\frac{a}{2}$', '$\\frac{b}{3}$'],
    ['a cell', '| 1200 |', '| 1,350 |'],
    ['an empty cell', '| 桌子 |  |', '| 桌子 | 加急<br>含税 |'],
    ['a new row', '| 椅子', '| 柜子 |  | 800 |\n| 椅子'],
    ['a row removed', '| 桌子 |  | 1200 |\n', ''],
    ['a paragraph removed', '数量 3×10^5 件，尺寸 60*40*50。\n\n', ''],
    ['a new paragraph', '违约金', '另有 2*3*4 <约定> & 附件。\n\n违约金'],
    ['a new clause, numbered by Word', '   (1) 先付三成。', '   (1) 先付三成。\n   (2) 余款月结。'],
    ["words beside someone else's tracked change", '保修三年', '保修三十年'],
    ['a header', '内部资料', '公开资料'],
    ['a footnote', '顺延', '提前'],
    ['a paragraph made a heading', '保修三年。', '## 保修三年。'],
  ])('%s reads back as asked', async (_, old, fresh) => {
    const plain = (text) => text.replace(/\n*\[(Tracked change|Comment).*/g, '').replace(/\n+/g, '\n');
    const bytes = edited(CONTRACT, old, fresh, { track });
    expect(plain(opened(bytes).text)).toBe(plain(opened(CONTRACT).text.replace(old, () => fresh)));
    expect(await htmlOf(bytes)).toContain('采购合同');
    if (track) expect(rejected(bytes)).toBe(rejected(CONTRACT));
  });
});

test('new words take the formatting of those that they replace, and new bold is real', async () => {
  const bytes = wordFile(para(run('付款') + run('三十', '<w:b/>') + run('日内', '<w:i/>') + run('完成')));
  expect(await htmlOf(edited(bytes, '三十日内完成', '六十天内**务必**完成'))).toBe(
    '<p>付款<strong>六十</strong><em>天内</em><strong><em>务必</em></strong>完成</p>',
  );
});

test('a tracked change is as small as the change', () => {
  const bytes = wordFile(para('他的到来使我们感到非常高心，we recieve it.'));
  expect(
    opened(edited(bytes, '高心，we recieve', '高兴，we receive', { track: true })).text.match(/“[^”]*” → .*/g),
  ).toEqual(['“心” → “兴”', '“recieve” → “receive”']);
});

test('a document with tracking turned on gets tracked changes unasked', () => {
  expect(xmlOf(edited(wordFile(para('a b'), { settings: '<w:trackRevisions/>' }), 'b', 'c'))).toContain('<w:ins ');
});

test('a changed date is no longer a field that Word would write over, and text after one stays outside it', () => {
  const bytes = wordFile(para(run('于') + field('DATE', '3月1日')));
  expect(xmlOf(edited(bytes, '1日', '2日'))).not.toMatch(/fldChar|instrText/);
  expect(xmlOf(edited(bytes, '1日', '1日签订'))).toMatch(/fldCharType="end".*签订/);
});

test('later clauses are renumbered by Word, whether or not the new text renumbers them', () => {
  const bytes = wordFile([numbered('甲', 1), numbered('乙', 1)], {
    numbering: numbering([[['chineseCounting', '第%1条']]]),
  });
  for (const fresh of ['第二条 丙\n第三条 乙', '第二条丙\n第二条 乙'])
    expect(opened(edited(bytes, '第二条 乙', fresh)).text).toBe('第一条 甲\n第二条 丙\n第三条 乙');
});

test('paragraphs and rows that are reordered keep their own formatting', async () => {
  const bytes = wordFile([para(run('one', '<w:b/>')), para('two'), para(run('three', '<w:i/>'))]);
  expect(await htmlOf(edited(bytes, 'one\n\ntwo\n\nthree', 'three\n\ntwo\n\none'))).toBe(
    '<p><em>three</em></p><p>two</p><p><strong>one</strong></p>',
  );
  const rows = wordFile([table([['n'], [run('2', '<w:b/>')], ['1']]), para('')]);
  expect(await htmlOf(edited(rows, '| 2 |\n| 1 |', '| 1 |\n| 2 |'))).toMatch(/<p>1<\/p>.*<strong>2<\/strong>/);
});

test('a column is added or removed where every row says so, and refused otherwise', () => {
  const bytes = wordFile([
    table([
      ['a', 'b'],
      ['1', '2'],
    ]),
    para(''),
  ]);
  const { text } = opened(bytes);
  for (const fresh of ['| a | x | b |\n| --- | --- | --- |\n| 1 | 9 | 2 |', '| b |\n| --- |\n| 2 |'])
    expect(opened(edited(bytes, text, fresh)).text).toBe(fresh);
  expect(() => edited(bytes, '| 1 | 2 |', '| 1 | 2 | 3 |')).toThrow('must have 2 cells');
});

test('Markdown that is added becomes real headings, lists and tables, in the look of the text before it', async () => {
  const bytes = wordFile(para(run('正文。', '<w:rFonts w:eastAsia="仿宋"/>'), '<w:ind w:firstLineChars="200"/>'));
  const changed = edited(bytes, '正文。', '正文。\n\n又一段。\n\n## 附件\n\n1. 甲\n2. 乙\n\n| a |\n| --- |\n| 1 |');
  expect(await htmlOf(changed)).toMatch(
    /^<p>正文。<\/p><p>又一段。<\/p><h2>附件<\/h2><ol><li>甲<\/li><li>乙<\/li><\/ol><table>/,
  );
  expect(xmlOf(changed)).toMatch(
    /firstLineChars="200"\/><\/w:pPr><w:r><w:rPr><w:rFonts w:eastAsia="仿宋"\/><\/w:rPr><w:t[^>]*>又一段/,
  );
});

test("a removed paragraph leaves its section's end behind", () => {
  const bytes = wordFile([para('one', '<w:sectPr><w:pgSz w:orient="landscape"/></w:sectPr>'), para('two')]);
  expect(xmlOf(edited(bytes, 'one\n\n', ''))).toMatch(/^(?!.*>one).*landscape.*two/s);
});

describe('on random documents', () => {
  const word = fc.constantFrom('甲', '乙方', '合同', '，', '。', 'the ', 'fee ', '120', '😀', '&', '<');
  const words = (minLength) => fc.array(word, { minLength, maxLength: 4 }).map((all) => all.join(''));
  const runs = fc.array(fc.tuple(words(1), fc.constantFrom('', '<w:b/>', '<w:i/>')), { minLength: 1, maxLength: 4 });
  const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const xml = (spans) => para(run('首') + spans.map(([text, look]) => run(escaped(text), look)).join('') + run('尾'));

  test('an edit gives the text asked for and changes no other paragraph or part', async () => {
    const edit = fc.record({ which: fc.nat(), from: fc.nat(), length: fc.nat(6), text: words(0), track: fc.boolean() });
    await fc.assert(
      fc.asyncProperty(
        fc.array(runs, { minLength: 1, maxLength: 5 }),
        edit,
        async (paragraphs, { which, from, length, text, track }) => {
          const sources = paragraphs.map((spans, at) => xml([[`${at}`, ''], ...spans]));
          const bytes = wordFile(sources, { header: para('页眉') });
          const document = opened(bytes, { track });
          const lines = document.body.split('\n\n');
          const at = which % lines.length;
          const characters = [...lines[at]].slice(0, -1);
          characters.splice(2 + (from % characters.length), length, text);
          lines[at] = `${characters.join('')}尾`;
          document.revise(lines.join('\n\n'), { keepsMargins: true });
          const changed = document.save();
          expect((await mammoth.extractRawText({ buffer: changed })).value.trim()).toBe(lines.join('\n\n'));
          for (const source of sources.toSpliced(at, 1)) expect(xmlOf(changed)).toContain(source);
          const others = (file) => ({ ...unzipSync(file), 'word/document.xml': null });
          expect(others(changed)).toEqual(others(bytes));
          if (track) expect(rejected(changed)).toBe(rejected(bytes));
        },
      ),
      { seed: 16, numRuns: 120 },
    );
  });

  test('any new text of paragraphs, headings and a table is what the file then reads as', () => {
    const line = fc.tuple(fc.constantFrom('', '', '# ', '## '), words(1)).map(([mark, text]) => `${mark}首${text}尾`);
    const rows = fc.array(fc.tuple(words(0), words(1)), { minLength: 1, maxLength: 3 });
    const tableOf = (all) =>
      all
        .map((row) => `| ${row.map((cell) => cell.trim()).join(' | ')} |`)
        .toSpliced(1, 0, '| --- | --- |')
        .join('\n');
    const text = fc
      .tuple(fc.array(line, { maxLength: 4 }), fc.option(rows), fc.array(line, { maxLength: 3 }))
      .map(([above, cells, below]) => [...above, ...(cells ? [tableOf(cells)] : []), ...below].join('\n\n'));
    fc.assert(
      fc.property(fc.array(text, { minLength: 2, maxLength: 3 }), fc.boolean(), (versions, track) => {
        let bytes = wordFile(para(''));
        for (const version of versions) {
          const document = opened(bytes, { track });
          document.revise(version);
          bytes = document.save();
          expect(opened(bytes).body).toBe(version);
        }
      }),
      { seed: 16, numRuns: 200 },
    );
  });
});
