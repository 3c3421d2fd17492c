import { expect, test } from 'vitest';
import { parseBlocks } from '../../src/pages/markdown/parse.ts';

const flatten = (node) => [node.token, ...node.children.flatMap(flatten)];
const tokensOf = (text) => parseBlocks(text).flatMap(({ node }) => flatten(node));
const formulasIn = (text) =>
  tokensOf(text)
    .filter(({ type }) => type.startsWith('math_'))
    .map(({ type, content }) => `${type.slice(5)} ${content.trim()}`);

test.each([
  ['so $x^2$ grows', ['inline x^2']],
  ['设$a_1$与$b_2$相等', ['inline a_1', 'inline b_2']],
  ['$2^n$ ways', ['inline 2^n']],
  ['padded $ x_1 + x_2 $ by a small model', ['inline x_1 + x_2']],
  ['\\(a*b*c\\)', ['inline a*b*c']],
  ['$v = \\text{路程}/t$', ['inline v = \\text{路程}/t']],
  ['$$E = mc^2$$', ['display E = mc^2']],
  ['Then:\n$$\na\n=\n- b\n$$\nas shown', ['display a\n=\n- b']],
  ['\\[\n\\frac{1}{2}\n\\]', ['display \\frac{1}{2}']],
  ['1. Step\n   \\[\n   x = 1\n   \\]', ['display x = 1']],
  ['It costs $5, where $x$ is the rest', ['inline x']],
])('%j is maths', (text, formulas) => expect(formulasIn(text)).toEqual(formulas));

test.each([
  'It costs $5 or $10.',
  'From $5-$10 a month',
  '原价$100，现价$80。',
  '价格从5$涨到10$了',
  'US$ 5 and US$ 7',
  '$1,250/$2,000',
  'Either 5$ or 10$.',
  'Set $HOME and $PATH',
  'echo `$a` and `$b`',
  '\\$x\\$',
  'as in \\[1\\] and \\[2, 3\\]',
  '$$\nstill streaming',
  '```\n$x$\n```',
])('%j is not maths', (text) => expect(formulasIn(text)).toEqual([]));

test.each(['这是**「重点」**内容', '**注意：**请保存', '他说**“好。”**然后走了'])('bold works in %s', (text) =>
  expect(tokensOf(text).map(({ type }) => type)).toContain('strong_open'),
);

test('a file name is not a link, and an address is', () => {
  const links = tokensOf('See poem.md, main.py and https://example.com/a.').filter(({ type }) => type === 'link_open');
  expect(links.map((link) => link.attrGet('href'))).toEqual(['https://example.com/a']);
});

test('finished blocks keep their source while the text grows, so they are not drawn again', () => {
  const sources = (text) => parseBlocks(text).map(({ source }) => source);
  expect(sources('# A\n\nOne.\n\nTwo and more').slice(0, 2)).toEqual(sources('# A\n\nOne.\n\nTw').slice(0, 2));
});
