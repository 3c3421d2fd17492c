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
  ['$ a + b $ and $ P(A|B) $', ['inline a + b', 'inline P(A|B)']],
  [
    '\\begin{align*}\na &= 1 \\\\\n- b &= 2\n\\end{align*}',
    ['display \\begin{align*}\na &= 1 \\\\\n- b &= 2\n\\end{align*}'],
  ],
  ['水是 \\ce{H2O}', ['inline \\ce{H2O}']],
  ['$x=1 \\tag{2}$', ['display x=1 \\tag{2}']],
  ['| $P(A|B)$ | b |\n|---|---|\n| $|x-1|<2$ | $5 |', ['inline P(A|B)', 'inline |x-1|<2']],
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
  '5 $ or 10 $ each',
  '| $ | $ |\n|-|-|\n| 5 $ | 6 $ |',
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

const textIn = (text) => tokensOf(text).flatMap(({ type, content }) => (type === 'text' ? [content] : []));

test.each([
  '2*3*4=24',
  '体积=长*宽*高',
  '(a+b)*(c+d)*e',
  'x**2 + y**2',
  '*.txt,*.md',
  '138****5678 或 139****1234',
  '填空：____，____。',
  '__init__.py',
  'C:\\Users\\_old\\*.md',
  '[1]: 张三，《论文》',
])('%s stays as typed', (text) => expect(textIn(text).join('')).toBe(text));

test.each(['an *aside* here', '**共**3人', '**Total**5', '**2*3**'])('%s is still emphasis', (text) =>
  expect(tokensOf(text).some(({ type }) => /^(em|strong)_open/.test(type))).toBe(true),
);

test('no cell of a table is dropped for a bar in it', () =>
  expect(textIn('| a | b |\n|---|---|\n| P(A|B) | 1 |\n| |x-1|<2 | 2 |\n| c | d | e |')).toEqual([
    'a',
    'b',
    'P(A|B)',
    '1',
    '|x-1|<2',
    '2',
    'c',
    'd | e',
  ]));
