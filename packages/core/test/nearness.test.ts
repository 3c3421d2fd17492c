import { expect, test } from 'vitest';
import { nearnessOf } from '../src/understanding/nearness.ts';

const { signal } = new AbortController();

/** Texts about copying point one way, and all others a way that is 0.6 from it. */
function embedder() {
  const seen = [];
  const embed = async (texts) => {
    seen.push(...texts);
    return texts.map((text) => Float32Array.from(/copier|Xerox/.test(text) ? [1, 0] : [0.6, 0.8]));
  };
  return { seen, embed };
}

const FILES = [
  { path: 'memo.docx', text: 'We move in June.' },
  { path: 'scan31.pdf', text: 'Xerox lease' },
  { path: 'claims.xlsx', text: 'Name,Amount' },
];

test('only a file that is nearer than most gets a score', async () => {
  const scores = await nearnessOf('the copier contract', FILES, embedder(), signal);
  expect(scores.map(Math.round)).toEqual([0, 16, 0]);
});

test('a file is embedded once, and a large folder over several messages', async () => {
  const model = embedder();
  const files = Array.from({ length: 30 }, (_, at) => ({ path: `${at}.txt`, text: at === 29 ? 'Xerox' : 'tea' }));
  expect((await nearnessOf('copier', files, model, signal))[29]).toBe(0);
  expect((await nearnessOf('copier', files, model, signal))[29]).toBeGreaterThan(3);
  expect(model.seen).toHaveLength(32);
});

test('without the search model no file is nearer than another', async () => {
  expect(await nearnessOf('copier', FILES, { embed: async () => undefined }, signal)).toEqual([0, 0, 0]);
});
