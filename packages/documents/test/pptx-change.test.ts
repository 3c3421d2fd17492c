import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { createDocument } from '../src/index.ts';
import { revisedDeck } from '../src/pptx/change/index.ts';
import { read } from './word.ts';

// python-pptx made it.
const REPORT = readFileSync(new URL('fixtures/report.pptx', import.meta.url));
const OUTLINE = '# 封面\n\n## 目标\n\n- 招**新**30人\n- ~~旧~~预算\n\n## 日程\n\n- 周一摆摊\n\n## 联系\n\n- 找小林\n';
const own = Buffer.from((await createDocument('a.pptx', OUTLINE)).bytes);

const textOf = async (bytes) => (await read('a.pptx', bytes)).text;
const said = (text) => text.split('\n').filter((line) => line && !line.startsWith('[Slide'));
const partsOf = (bytes) => Object.fromEntries(Object.entries(unzipSync(bytes)).map(([k, v]) => [k, strFromU8(v)]));
async function changed(bytes, old, fresh) {
  const before = await textOf(bytes);
  expect(before).toMatch(old);
  return revisedDeck({ name: 'a.pptx', bytes }, before.replace(old, fresh));
}

test.each([
  ['a title', '季度汇报', '年度汇报'],
  ['a new point', '- 成本下降', '- 成本下降\n- <新> & 旧'],
  ['a first point', '# 季度汇报\n\n', '# 季度汇报\n\n- 总览\n'],
  ['a point taken out', '- 收入增长\n', ''],
  ['notes', '讲两分钟', '讲五分钟'],
  ['a cell', '| 1 | 2 |', '| 1 | 二<br>三 |'],
  ['a new row', '| 1 | 2 |', '| 1 | 2 |\n| 3 |  |'],
  ['a row taken out', '\n| 1 | 2 |', ''],
])('%s changes one part of a deck and no other', async (_, old, fresh) => {
  const bytes = await changed(REPORT, old, fresh);
  expect(await textOf(bytes)).toBe((await textOf(REPORT)).replace(old, fresh));
  const [before, after] = [partsOf(REPORT), partsOf(bytes)];
  expect(Object.keys(after).filter((part) => after[part] !== before[part])).toHaveLength(1);
});

test('new words take the formatting of those that they replace', async () => {
  const slide = partsOf(await changed(own, '招新30人\n- ~~旧~~预算', '招募30人\n- ~~旧~~经费'))[
    'ppt/slides/slide2.xml'
  ];
  expect(slide).toMatch(/b="1"(?:(?!<\/a:r>).)*<a:t>募<\/a:t>.*<a:t>30人<.*sngStrike.*<a:t>旧<.*<a:t>经费</s);
});

test('a slide that is taken out takes its notes and its chart with it', async () => {
  const names = async (old) => Object.keys(partsOf(await changed(REPORT, old, ''))).join();
  expect(await names(/# 季度汇报.*分钟/s)).not.toMatch(/slides\/slide1|notesSlide1/);
  expect(await names(/# 数据.*/s)).not.toMatch(/slides\/slide2|chart|\.xlsx/);
});

test('a slide moves whole, and a new one stands where it was written', async () => {
  const moved = await changed(REPORT, /(.*)(\[Slide 2\].*)/s, '$2\n$1');
  expect(await textOf(moved)).toMatch(/^\[Slide 1\]\n# 数据.*Chart.*\[Slide 2\]\n# 季度汇报.*讲两分钟$/s);
  for (const bytes of [REPORT, own])
    expect(await textOf(await changed(bytes, '[Slide 2]', '# 新页\n- 甲\n乙'))).toContain(
      '[Slide 2]\n# 新页\n\n- 甲\n- 乙\n\n[Slide 3]',
    );
});

test.each([
  ['a chart', 'Q1 3', 'Q1 4', 'cannot be'],
  ['a column', '| 1 | 2 |', '| 1 | 2 | 3 |', 'column'],
  ['every slide', /.*/s, '', 'has to stay'],
])('a change to %s is refused by name', (_, old, fresh, reason) =>
  expect(changed(REPORT, old, fresh)).rejects.toThrow(reason),
);

test('any line may be reworded, added or taken out, and the others read as before', async () => {
  const lines = said(await textOf(own));
  const words = fc.stringMatching(/^[a-z甲乙丙\d<&]{1,8}$/);
  const places = lines.flatMap((line, at) => (line.startsWith('- ') && !line.includes('~') ? at : []));
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...places), fc.nat(1), fc.array(words, { maxLength: 2 }), async (at, out, put) => {
      const wanted = lines.toSpliced(at, out, ...put.map((text) => `- ${text}`));
      expect(said(await textOf(revisedDeck({ name: 'a.pptx', bytes: own }, wanted.join('\n'))))).toEqual(wanted);
    }),
    { seed: 16, numRuns: 40 },
  );
});
