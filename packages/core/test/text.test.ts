import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byName } from '../src/base/text/name-order.ts';
import { cutMiddle, estimateTokens, languageOf, loopStart, piecesWithin, searchTerms } from '../src/index.ts';

const texts = fc.string({ unit: fc.constantFrom('a', ' ', '花', '。', '\n', '🌸', '7'), maxLength: 1500, size: 'max' });
const budgets = fc.integer({ min: 40, max: 300 });

test('cut text fits its budget and splits no character', () => {
  fc.assert(
    fc.property(texts, budgets, (text, budget) => {
      const cut = cutMiddle(text, budget, estimateTokens);
      expect(estimateTokens(cut)).toBeLessThanOrEqual(budget);
      expect(cut.isWellFormed()).toBe(true);
    }),
    { seed: 1 },
  );
});

test('pieces each fit, and join to the text', () => {
  fc.assert(
    fc.property(texts, budgets, (text, budget) => {
      const pieces = piecesWithin(text, budget, estimateTokens);
      expect(pieces.join('')).toBe(text);
      for (const piece of pieces) expect(estimateTokens(piece)).toBeLessThanOrEqual(budget);
    }),
    { seed: 2 },
  );
});

test('a list that goes round under new numbers is a loop; a long list and a column of figures are none', () => {
  const items = ['Sleeping bag', 'Spare batteries', 'Camp stove'];
  const list = (item) => Array.from({ length: 20 }, (_, at) => `${at + 1}. ${item(at)}\n`).join('');
  const round = list((at) => items[at % 3]);
  expect(round.slice(0, loopStart(round))).toBe('1. Sleeping bag\n2. Spare batteries\n3. Camp stove\n');
  expect(loopStart(JSON.stringify(`${round}2`).slice(0, -1))).toBeDefined();
  expect(loopStart(list((at) => `${items[at % 3]} for tent ${at}`))).toBeUndefined();
  expect(loopStart(Array.from({ length: 60 }, (_, at) => `${at}.50 yuan, paid\n`).join(''))).toBeUndefined();
});

test('a loop is cut after its first saying; a refrain and a rule are no loops', () => {
  const text = `It began well. ${'And the rain fell on the roof. '.repeat(8)}`;
  expect(text.slice(0, loopStart(text)).match(/rain/g)).toHaveLength(1);
  expect(
    loopStart(
      ['one', 'two', 'three', 'four']
        .map((verse) => `Verse ${verse} is new.\nAnd the rain fell on the roof.\n`)
        .join(''),
    ),
  ).toBeUndefined();
  expect(loopStart(`Title\n${'-'.repeat(200)}`)).toBeUndefined();
});

test('search terms are words, and pairs of Chinese characters', () => {
  expect(searchTerms('玉佩在ＡＢ盒 花')).toEqual(['玉佩', '佩在', 'ab', '盒', '花']);
});

test("a file's name does not change a message's language", () => {
  expect(languageOf('please open 会议.md for me', 'zh')).toBe('en');
  expect(languageOf('帮我打开 notes.md', 'en')).toBe('zh');
  expect(languageOf('1+1', 'zh')).toBe('zh');
});

test('chapters and months in Chinese numerals are listed by their numbers', () => {
  const names = ['二月', '十月', '第一章', '第二章', '第十章', '第十一章'];
  expect(names.toReversed().sort(byName)).toEqual(names);
});
