import { appendText, decodeText, encodeText, reviseText } from '@kohana/core/encoding';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encoded } from '../../../test/support/documents.ts';

const SIMPLIFIED = [
  '第一章 雪夜\n林远推开门，屋里没有人。',
  '姓名,金额\n张三,12',
  '预算',
  '周报',
  'name,city\nBob,杭州\n',
  '采购清单',
];
const TRADITIONAL = ['第一章 雪夜\n林遠推開門，屋裡沒有人。', '姓名,金額\n張三,12', '會議記錄', '採購清單'];

test.each([
  ...['utf-8', 'gb18030', 'utf-16le', 'utf-16be', 'utf-32le', 'utf-32be'].map((name) => [SIMPLIFIED[0], name, true]),
  ...['utf-8', 'utf-16le', 'utf-16be'].flatMap((name) =>
    [SIMPLIFIED[0], 'plain\ntext'].map((text) => [text, name, false]),
  ),
  ...[
    ...SIMPLIFIED,
    ...TRADITIONAL,
    '總結',
    '請假單',
    '開會時間',
    '財務報表',
    '電腦',

    '謝謝',
    '書',
    'name\n國語',
    '喆',
  ].map((text) => [text, 'gb18030', false]),
  ...TRADITIONAL.map((text) => [text, 'big5', false]),
  ...['café crème', 'Müller;Straße;12 €', 'It’s “fine” – Zürich', 'José,São Paulo', '20°C'].map((text) => [
    text,
    'windows-1252',
    false,
  ]),
  ['これは日本語のテキストです。', 'shift_jis', false],
])('reads %j saved as %s (BOM: %s)', (text, encoding, bom) => {
  const bytes = encoded(`${bom ? '\ufeff' : ''}${text.replaceAll('\n', '\r\n')}`, encoding);
  const saved = decodeText(bytes);
  expect(saved).toMatchObject({ text, format: { encoding, bom } });
  expect(encodeText(text, saved.format).bytes).toEqual(bytes);
});

test('finds the encoding after a long ASCII start', () => {
  const text = `${'plain line\n'.repeat(5000)}最后一行是中文。`;
  expect(decodeText(encoded(text, 'gbk')).text).toBe(text);
});

test.each([
  ['Привет, это отчёт за прошлый месяц.', 'windows-1251'],
  ['Привет, это отчёт за прошлый месяц.', 'koi8-r'],
  ['이름,금액\n김철수,1200\n지난달 보고서입니다', 'euc-kr'],
  ['これは日本語のテキストです。', 'euc-jp'],
  ['Αυτή είναι η αναφορά του μήνα', 'windows-1253'],
])('%j saved as %s is refused, with the cause', (text, encoding) => {
  expect(() => decodeText(encoded(text, encoding))).toThrow(/encoding is not supported .* saved as UTF-8/);
});

test('a stray NUL does not make text binary', () => {
  const text = `${'an ordinary line\n'.repeat(4)}\0and more`;
  expect(decodeText(Buffer.from(text)).text).toBe(text);
});

test('binary bytes are not text', () => {
  const noise = fc.sample(fc.uint8Array({ minLength: 600, maxLength: 600 }), { seed: 1, numRuns: 30 });
  for (const bytes of [...noise, Buffer.alloc(64), Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')])
    expect(decodeText(bytes)).toBeUndefined();
});

test('a character that the encoding lacks upgrades the file, and nothing is lost', () => {
  const saved = decodeText(encoded('會議記錄\r\n', 'big5'));
  for (const changed of [appendText(saved, '简体 🌸'), reviseText(saved, '會議記錄\n简体 🌸')])
    expect(changed).toEqual({ upgraded: true, bytes: Buffer.from('\ufeff會議記錄\r\n简体 🌸') });
  const gbk = appendText(decodeText(encoded('会议记录', 'gbk')), '🌸');
  expect(gbk).toEqual({ upgraded: false, bytes: encoded('会议记录🌸', 'gb18030') });
});

test('a file with a broken byte can be read and added to, but is not rewritten', () => {
  const bytes = Buffer.concat([Buffer.from('今天的天气很好'), Buffer.of(0xff), Buffer.from('，出去走走。')]);
  const saved = decodeText(bytes);
  expect(saved.text).toBe('今天的天气很好\ufffd，出去走走。');
  expect(appendText(saved, '完').bytes).toEqual(Buffer.concat([bytes, Buffer.from('完')]));
  expect(() => reviseText(saved, `${saved.text}!`)).toThrow('not valid utf-8');
});

test('a revision leaves mixed line ends alone outside the change', () => {
  const saved = decodeText(Buffer.from('a\r\nb\nc\r\nd\ne\r\n'));
  expect(reviseText(saved, 'a\nb\nX\nY\nd\ne\n').bytes.toString()).toBe('a\r\nb\nX\r\nY\r\nd\ne\r\n');
});

test('any revision reads back as the new text', () => {
  const text = (units) => fc.array(fc.constantFrom(...units)).map((parts) => parts.join(''));
  const [before, after] = [text(['a', '中', '🌸', '🌼', '\n', '\r\n', '\r']), text(['a', '中', '🌸', '🌼', '\n'])];
  const property = fc.property(before, after, fc.constantFrom('utf-8', 'utf-16le'), (old, fresh, name) => {
    const { bytes } = reviseText(decodeText(encoded(`\ufeff${old}`, name)), fresh);
    expect(decodeText(bytes).text).toBe(fresh);
  });
  fc.assert(property, { seed: 4, numRuns: 400 });
});
