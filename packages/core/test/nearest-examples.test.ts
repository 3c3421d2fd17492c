import { expect, test } from 'vitest';
import { ExampleStore } from '../src/understanding/nearest-examples.ts';

const example = (table, request, reply) => ({ question: `Table ${table}\nRequest: ${request}`, reply });
const store = new ExampleStore([
  example('pears: grower, crates', 'how many crates altogether', 'sum'),
  example('loans: member, days', 'which member has the most days', 'top'),
  example('rooms: guest, nights', 'list every guest', 'list'),
  example('gifts: donor, pounds', 'average pounds please', 'average'),
]);
const question = 'Table pears: grower, crates\nRequest: which grower has the most crates';

test('the nearest example asks the same thing, though another has the same subject', () => {
  expect(store.nearest(question, 2).at(-1).reply).toBe('top');
});

test('an example that does not fit is left out', () => {
  const replies = store.nearest(question, 4, ({ reply }) => reply !== 'top').map(({ reply }) => reply);
  expect(replies).not.toContain('top');
});
